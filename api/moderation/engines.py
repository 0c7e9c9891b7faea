"""Connection settings for SQLite and PostgreSQL."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from api.moderation.errors import StoreError

SQLITE_FILE = "queue.db"
LOCK_WAIT_SECONDS = 15

# A host that vanishes without closing its connections must not hang a request.
_POSTGRES_DEFAULTS = {
    "connect_timeout": "3",
    "tcp_user_timeout": "10000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "application_name": "copydesk",
    "client_encoding": "utf8",
}


def database_url(data_dir: Path | str | None, database: str | None) -> URL:
    if not database:
        if data_dir is None:
            raise StoreError("The queue needs a data folder or a database URL.")
        return URL.create("sqlite", database=str(Path(data_dir).absolute() / SQLITE_FILE))
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        raise StoreError("The database URL should look like postgresql://user:password@host/name.") from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **url.query})
    if backend != "sqlite":
        raise StoreError(f"The queue runs on SQLite or PostgreSQL, not on {backend}.")
    if url.database in (None, "", ":memory:"):
        raise StoreError("An SQLite URL must name a file, as in sqlite:///queue.db.")
    return URL.create("sqlite", database=str(Path(str(url.database)).absolute()))


def make_engine(url: URL, *, durable: bool = True) -> Engine:
    """An engine that is not `durable` skips the wait for the disk, so a power cut may undo its commits."""
    # Parameters hold articles and secrets, and errors end up in logs.
    options: dict[str, Any] = {"hide_parameters": True, "pool_timeout": LOCK_WAIT_SECONDS}
    if url.get_backend_name() == "sqlite":
        engine = create_engine(url, max_overflow=-1, connect_args={"timeout": LOCK_WAIT_SECONDS}, **options)
        event.listen(engine, "connect", lambda connection, _: _set_up_sqlite(connection, durable))
        return engine
    try:
        return create_engine(url, pool_pre_ping=True, pool_size=4, max_overflow=8, **options)
    except ImportError:
        raise StoreError("PostgreSQL needs its driver: pip install 'copydesk[postgres]'") from None


def _set_up_sqlite(connection: Any, durable: bool) -> None:
    connection.isolation_level = None  # `Database` says BEGIN itself.
    connection.create_function("casefold", 1, str.casefold, deterministic=True)
    for pragma in ("foreign_keys=ON", "secure_delete=ON", f"synchronous={'FULL' if durable else 'NORMAL'}"):
        connection.execute(f"PRAGMA {pragma}")
