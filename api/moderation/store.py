"""Everything that the service keeps, in one database."""

import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from api.moderation.backup import back_up
from api.moderation.database import Database
from api.moderation.engines import database_url
from api.moderation.errors import StoreError
from api.moderation.items import Items
from api.moderation.keys import Keys
from api.moderation.labels import labelled_records
from api.moderation.policy import Policy, read_policy, write_policy
from api.moderation.queue import Queue
from api.moderation.records import Label
from api.moderation.settings import read_setting, write_setting
from api.moderation.tallies import Overview, read_overview
from api.moderation.webhooks import Webhooks


class Store:
    """SQLite in `data_dir`, unless `database` gives a URL. Thread-safe.

    Making one touches nothing: the first call creates or upgrades the schema. Any call raises
    `StoreUnavailableError` while the database is down.
    """

    def __init__(self, data_dir: Path | str | None = None, database: str | None = None) -> None:
        self.database = Database(database_url(data_dir, database))
        self.queue = Queue(self.database)
        self.items = Items(self.database)
        self.keys = Keys(self.database)
        self.webhooks = Webhooks(self.database)

    @classmethod
    def open(
        cls, data_dir: Path | str | None = None, database: str | None = None, *, create: bool = True
    ) -> "Store":
        """Make a store and check it. Without `create`, a missing SQLite file is an error."""
        store = cls(data_dir, database)
        file = store.database.file
        if not create and file and not file.exists():
            raise StoreError(f"There is no queue at {file}. Name its place with --data-dir or --database.")
        store.check()
        return store

    def check(self) -> None:
        """Raise a `StoreError` unless the database answers."""
        self.policy()

    def close(self) -> None:
        """Drop the connections, as is needed before a fork. The next call opens new ones."""
        self.database.close()

    def secret_key(self) -> str:
        """A random key for signing sessions, the same on every replica."""
        with self.database.write() as connection:
            if (key := read_setting(connection, "secret_key")) is None:
                write_setting(connection, "secret_key", key := secrets.token_hex(32))
        return str(key)

    def policy(self) -> Policy:
        with self.database.read() as connection:
            return read_policy(connection)

    def set_policy(self, policy: Policy) -> None:
        with self.database.write() as connection:
            write_policy(connection, policy)

    def overview(self, days: int = 30) -> Overview:
        """Figures for the last `days` days in UTC, today included."""
        oldest_waiting = self.items.oldest_waiting()
        with self.database.read() as connection:
            return read_overview(connection, days, oldest_waiting)

    def labels(
        self, labels: tuple[Label, ...] = (), *, source: str = "moderation", audit_only: bool = False
    ) -> Iterator[dict[str, Any]]:
        return labelled_records(
            self.database, labels or get_args(Label), source=source, audit_only=audit_only
        )

    def back_up(self, target: Path) -> None:
        self.check()
        back_up(self.database, target)
