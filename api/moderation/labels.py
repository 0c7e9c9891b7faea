"""Moderators' labels, as records for `copydesk train`, `evaluate` and `calibrate`."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import func, literal, select, tuple_

from api.moderation.database import Database
from api.moderation.records import Label
from api.moderation.tables import revisions

_BATCH = 200
_KEY = (revisions.c.item_id, revisions.c.revision)


def labelled_records(
    database: Database, labels: tuple[Label, ...], *, source: str, audit_only: bool = False
) -> Iterator[dict[str, Any]]:
    """One record for each labelled revision. An item's revisions share a `group`."""
    text = func.coalesce(revisions.c.analysed, revisions.c.text).label("text")
    for label in labels:
        query = select(*_KEY, text, revisions.c.audit).filter_by(label=label).order_by(*_KEY).limit(_BATCH)
        if audit_only:
            query = query.where(revisions.c.audit)
        after: tuple[str, int] = ("", 0)
        while True:
            with database.read() as connection:
                rows = connection.execute(query.where(tuple_(*_KEY) > tuple_(*map(literal, after)))).all()
            if not rows:
                break
            for row in rows:
                yield {
                    "id": f"{row.item_id}-r{row.revision}",
                    "text": row.text,
                    # A disclosure does not say how much a model wrote, so it teaches neither class.
                    "label": "mixed" if label == "disclosed" else label,
                    "source": source,
                    "group": row.item_id,
                    "audit": row.audit,
                    "disclosed": label == "disclosed",
                }
            after = rows[-1].item_id, rows[-1].revision
