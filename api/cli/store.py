"""The options that say where the queue is kept."""

from pathlib import Path

import click

from api.cli.options import Command, setting

DEFAULT_DATA_DIR = Path("copydesk-data")


def store_options(command: Command) -> Command:
    """Adds `data_dir` and `database`, the arguments of `Store.open`."""
    command = setting(
        "--database", metavar="URL", help="A PostgreSQL URL, in place of SQLite in the data folder."
    )(command)
    return setting(
        "--data-dir",
        type=click.Path(path_type=Path, file_okay=False),
        default=DEFAULT_DATA_DIR,
        metavar="DIR",
        help="The folder that holds the queue.",
    )(command)
