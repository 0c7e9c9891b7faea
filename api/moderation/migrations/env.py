"""Run by Alembic, on the connection that `migrate` hands over."""

from alembic import context

from api.moderation.migrations import VERSION_TABLE
from api.moderation.tables import metadata

# Alembic loads this file under a name of its own; a plain import must do nothing.
if __name__ == "env_py":
    context.configure(
        connection=context.config.attributes["connection"],
        target_metadata=metadata,
        version_table=VERSION_TABLE,
        render_as_batch=True,
        transactional_ddl=True,
    )
    context.run_migrations()
