"""Alembic migrations, which run when the store is first used."""

from pathlib import Path
from threading import Lock

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from api.moderation.errors import StoreError
from api.moderation.tables import metadata

VERSION_TABLE = "copydesk_version"

# Alembic keeps the running migration in module globals.
_alembic = Lock()


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def migrate(connection: Connection) -> None:
    """Upgrade inside the caller's write transaction, so that replicas take turns and a kill undoes it."""
    config = alembic_config(connection)
    with _alembic:
        known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        current = context.get_current_revision()
        if current is None:
            _check_fit_for_a_new_queue(connection)
        elif current not in known:
            raise StoreError(
                f"The queue's database is from a newer release of Copydesk (schema {current}; "
                f"this release knows up to {known[0]}). Upgrade Copydesk."
            )
        if current != known[0]:
            command.upgrade(config, "head")


def _check_fit_for_a_new_queue(connection: Connection) -> None:
    if taken := sorted(set(inspect(connection).get_table_names()) & set(metadata.tables)):
        raise StoreError(f"The database has another program's table named {taken[0]}. Use an empty one.")
    if connection.dialect.name == "postgresql":
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise StoreError(f"The database's encoding is {encoding}. Create it with the encoding UTF8.")
