"""Transactions that behave the same on SQLite and PostgreSQL.

Writers take turns, across processes and replicas: SQLite demands it, and on PostgreSQL an advisory
lock does it. Scoring happens outside, so a turn is short. In return, check-then-write needs no further
locking, counts are exact, and history is numbered in the order of commits.
"""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, exc

from api.moderation.engines import LOCK_WAIT_SECONDS, make_engine
from api.moderation.errors import StoreError, StoreUnavailableError
from api.moderation.migrations import migrate

_WRITER_LOCK = int.from_bytes(b"copydesk")
# The idle limit frees the lock if the replica that holds it freezes.
_TAKE_TURN = (
    f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s';"
    "SET LOCAL idle_in_transaction_session_timeout = '10s';"
    f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
)
_CAUSES = {
    "password authentication failed": "it refused the password",
    "no password supplied": "it wants a password",
    "pg_hba.conf": "it does not admit this host or user",
    "does not exist": "the database, role or table does not exist",
    "permission denied": "permission was denied",
    "read-only": "it is read-only",
    "readonly": "it is read-only",
    "disk is full": "its disk is full",
    "No space left": "its disk is full",
    "lock": "it is busy",
    "unable to open": "its file cannot be opened",
    "disk I/O": "its file cannot be read or written",
    "not a database": "its file is damaged, or is no database",
    "malformed": "its file is damaged",
}


class Database:
    """Connects, and brings the schema up to date, on first use."""

    def __init__(self, url: URL) -> None:
        self.file = Path(str(url.database)) if url.get_backend_name() == "sqlite" else None
        self._engine = make_engine(url)
        self._hasty_engine = make_engine(url, durable=False) if self.file else self._engine
        self._ready = False
        self._inode: int | None = None
        # Threads wait here, in order, rather than poll SQLite's lock or fill the pool.
        self._turn = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent snapshot, which holds up no writer."""
        self._prepare()
        with _plain_errors(), self._engine.connect() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection
            connection.commit()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """The only writer until the block ends. It is on disk when the block has ended."""
        self._prepare()
        with self._take_turn(self._engine) as connection:
            yield connection

    @contextmanager
    def write_hastily(self) -> Iterator[Connection]:
        """For single statements that a power cut may undo. On PostgreSQL they run beside the writer."""
        self._prepare()
        if self.file:
            with self._take_turn(self._hasty_engine) as connection:
                yield connection
            return
        with _plain_errors(), self._engine.begin() as connection:
            connection.exec_driver_sql("SET LOCAL synchronous_commit = off")
            yield connection

    def empty_log(self) -> bool:
        """Remove old copies of pages from SQLite's write-ahead log. False if a long read was in the way."""
        if not self.file:
            return True
        with _plain_errors(), closing(sqlite3.connect(self.file, timeout=1)) as connection:
            return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    def close(self) -> None:
        self._engine.dispose()
        self._hasty_engine.dispose()

    @contextmanager
    def _take_turn(self, engine: Engine) -> Iterator[Connection]:
        if not self._turn.acquire(timeout=LOCK_WAIT_SECONDS):
            raise _unavailable("it is busy")
        try:
            with _plain_errors(), engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else _TAKE_TURN)
                yield connection
        finally:
            self._turn.release()

    def _prepare(self) -> None:
        if self._ready:
            # SQLite would go on accepting writes to a file that no longer has a name.
            if self.file and _inode(self.file) != self._inode:
                raise _unavailable("its file was moved, deleted or replaced while in use")
            return
        if self.file:
            with _plain_errors():
                _create_sqlite_file(self.file)
            self._inode = _inode(self.file)
        with self._take_turn(self._engine) as connection:
            migrate(connection)
        self._ready = True


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None


def _create_sqlite_file(file: Path) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing any handle on the file would drop this process's SQLite locks, so open it only if new.
        if not file.exists():
            file.touch(mode=0o600)
    except OSError as error:
        raise StoreError(f"Cannot create {file}: {error.strerror}.") from error
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            with closing(sqlite3.connect(file)) as connection:
                connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            # When two processes switch at once, SQLite refuses one of them without waiting.
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _unavailable(cause: str) -> StoreUnavailableError:
    return StoreUnavailableError(f"The queue's database is unavailable: {cause}.")


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Name the cause of an outage in our own words: the driver's may quote hosts, users or rows."""
    try:
        yield
    except exc.TimeoutError:
        raise _unavailable("it is busy") from None
    except (exc.IntegrityError, exc.DataError):
        raise
    except (exc.DBAPIError, sqlite3.DatabaseError) as error:
        said = str(getattr(error, "orig", error))
        cause = next((cause for phrase, cause in _CAUSES.items() if phrase in said), "it does not answer")
        raise _unavailable(cause) from error
