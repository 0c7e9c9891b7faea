"""The schema. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

from api.moderation.columns import AnyText, JsonText, UtcTime

# SQLite only counts up in a column that is declared INTEGER, which there has 64 bits.
_Serial = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

# The present state of each item. `shelf` and `rank` are derived: see `shelves.py`.
items = Table(
    "items",
    metadata,
    Column("id", AnyText, primary_key=True),
    Column("external_id", AnyText, unique=True),
    Column("status", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("title", AnyText),
    Column("headline", AnyText, nullable=False),
    Column("url", AnyText),
    Column("author", AnyText),
    Column("metadata", JsonText, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("unscored_reason", Text),
    Column("score", Double),
    Column("ai_probability", Double),
    Column("contradictions", Integer, nullable=False),
    Column("words", Integer, nullable=False),
    Column("model", AnyText, nullable=False),
    Column("held_for", JsonText, nullable=False),
    Column("audit", Boolean, nullable=False),
    Column("label", Text),
    Column("submitted_by", AnyText, nullable=False),
    Column("decided_by", AnyText),
    Column("created_at", UtcTime, nullable=False),
    Column("submitted_at", UtcTime, nullable=False),
    Column("updated_at", UtcTime, nullable=False),
    Column("decided_at", UtcTime),
    Column("shelf", Text, nullable=False),
    Column("rank", Double, nullable=False),
    Index("ix_items_by_risk", "shelf", "rank", "id"),
    Index("ix_items_by_age", "shelf", "submitted_at", "id"),
    Index("ix_items_by_author", "author", "submitted_at"),
    Index("ix_items_by_update", "status", "updated_at"),
)

# `analysed` is the report's `text`, kept apart so that it can be searched.
revisions = Table(
    "revisions",
    metadata,
    Column("item_id", AnyText, ForeignKey("items.id", ondelete="CASCADE"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("submitted_by", AnyText, nullable=False),
    Column("submitted_at", UtcTime, nullable=False),
    Column("audit", Boolean, nullable=False),
    Column("label", Text),
    Column("outcome", Text),
    Column("decided_at", UtcTime),
    Column("dismissed", JsonText, nullable=False),
    Column("format", Text),
    Column("published", AnyText),
    Column("fpr", Double),
    Column("title", AnyText),
    Column("analysed", AnyText),
    Column("text", AnyText, nullable=False),
    Column("report", JsonText, nullable=False),
    Index("ix_revisions_by_label", "label", "item_id", "revision"),
)

# Outlives its item. Rows are only added, except that deleting the item erases their notes.
history = Table(
    "history",
    metadata,
    Column("sequence", _Serial, primary_key=True),
    Column("item_id", AnyText, nullable=False),
    Column("kind", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("actor", AnyText, nullable=False),
    Column("at", UtcTime, nullable=False),
    Column("decision", Text),
    Column("label", Text),
    Column("note", AnyText),
    Column("details", JsonText, nullable=False),
    Index("ix_history_by_item", "item_id", "sequence"),
    Index("ix_history_by_kind", "kind", "sequence"),
)

shelf_counts = Table(
    "shelf_counts",
    metadata,
    Column("shelf", Text, primary_key=True),
    Column("total", BigInteger, nullable=False),
)

daily_counts = Table(
    "daily_counts",
    metadata,
    Column("day", Date, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("total", BigInteger, nullable=False),
)

endpoints = Table(
    "endpoints",
    metadata,
    Column("id", AnyText, primary_key=True),
    Column("url", AnyText, nullable=False, unique=True),
    Column("secret", Text, nullable=False),
    Column("types", JsonText, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("paused_until", UtcTime),
    Column("disabled_at", UtcTime),
)

# The outbox. A row goes when its receiver has accepted it.
deliveries = Table(
    "deliveries",
    metadata,
    Column("id", AnyText, primary_key=True),
    Column("endpoint_id", AnyText, ForeignKey("endpoints.id", ondelete="CASCADE"), nullable=False),
    Column("item_id", AnyText, nullable=False),
    Column("type", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("last_error", AnyText),
    Column("created_at", UtcTime, nullable=False),
    Column("next_attempt_at", UtcTime),
    Column("payload", JsonText, nullable=False),
    Index("ix_deliveries_due", "state", "endpoint_id", "next_attempt_at"),
    Index("ix_deliveries_by_item", "item_id"),
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", AnyText, primary_key=True),
    Column("name", AnyText, nullable=False),
    Column("role", Text, nullable=False),
    Column("rate_limit", Integer),
    Column("prefix", Text, nullable=False),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("created_at", UtcTime, nullable=False),
    Column("revoked_at", UtcTime),
)

# `spent_until` is the Unix time at which the key has its whole allowance again.
key_usage = Table(
    "key_usage",
    metadata,
    Column("key_id", AnyText, ForeignKey("api_keys.id", ondelete="CASCADE"), primary_key=True),
    Column("spent_until", Double, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JsonText, nullable=False),
)
