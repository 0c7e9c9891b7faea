"""What the commands that work on the queue's database share."""

import getpass
import json
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import datetime
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from api.cli.options import Command, setting

if TYPE_CHECKING:
    from api.moderation.records import Record

DEFAULT_DATA_DIR = Path("copydesk-data")

json_option = click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")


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


def with_store(*, create: bool = False) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds those options, and hands the command the open store as its first argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def opened(data_dir: Path, database: str | None, **options: Any) -> None:
            from api.moderation import Store

            with closing(Store.open(data_dir, database, create=create)) as store:
                command(store, **options)

        return store_options(opened)

    return decorate


@cache
def local_actor() -> str:
    """Who a command's changes are put down to in an item's history."""
    try:
        return f"{getpass.getuser()} (command line)"
    except (KeyError, OSError):
        return "command line"


def print_records(records: Iterable["Record"], columns: tuple[str, ...], as_json: bool, if_none: str) -> None:
    """Whole records as JSON Lines, or a table of some of their fields."""
    if as_json:
        for record in records:
            click.echo(json.dumps(record.to_dict()))
        return
    rows = [[_cell(getattr(record, column)) for column in columns] for record in records]
    if not rows:
        click.echo(if_none, err=True)
        return
    widths = [max(map(len, cells)) for cells in zip(columns, *rows, strict=True)]
    for row in (columns, *rows):
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _cell(value: object) -> str:
    match value:
        case None:
            return "-"
        case datetime():
            return f"{value:%Y-%m-%dT%H:%M:%SZ}"
        case float():
            return f"{value:.2f}"
        case list():
            return ",".join(value)
    # A submitted title must not steer the terminal.
    return "".join(letter if letter.isprintable() else " " for letter in str(value))
