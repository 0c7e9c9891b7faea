"""A consistent copy of a live SQLite queue."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from api.moderation.database import Database
from api.moderation.errors import StoreError


def back_up(database: Database, target: Path) -> None:
    """The copy gets its name only when it is whole."""
    if database.file is None:
        raise StoreError("Back up a PostgreSQL queue with pg_dump.")
    if target.exists():
        raise StoreError(f"{target} exists already. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            partial = Path(folder, target.name)
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(database.file)) as live, closing(sqlite3.connect(partial)) as copy:
                live.backup(copy)
            os.replace(partial, target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot write {target}: {getattr(error, 'strerror', error)}.") from error
