"""`copydesk keys`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from api.cli.store import store_options

if TYPE_CHECKING:
    from api.moderation import ApiKey, Store

_COLUMNS = ("name", "role", "rate_limit", "prefix", "created_at", "revoked_at")


@click.group("keys")
def command() -> None:
    """Make, list and revoke the keys of people and systems."""


@command.command()
@click.argument("name")
@click.option(
    "--role",
    type=click.Choice(["submit", "moderate", "admin"]),
    default="submit",
    help="Each role can do all that the one before it can.",
)
@click.option(
    "--rate-limit", type=click.IntRange(1, 10**9), metavar="N", help="Requests a minute.  [default: no limit]"
)
@store_options
def create(name: str, role: Any, rate_limit: int | None, data_dir: Path, database: str | None) -> None:
    """Make a key for the person or system NAME, and print it.

    From the first key on, the service needs one for every request.
    """
    with _changing_keys(data_dir, database, create=True) as store:
        key, token = store.keys.create(name, role, rate_limit)
    click.echo(f"Made a key with the role {key.role} for {key.name}. It cannot be shown again:", err=True)
    click.echo(token)


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
@store_options
def list_keys(as_json: bool, data_dir: Path, database: str | None) -> None:
    """List the keys, revoked ones too."""
    import json

    from api.moderation import Store

    rows = [_row(key) for key in Store.open(data_dir, database, create=False).keys.all()]
    if as_json:
        for row in rows:
            click.echo(json.dumps(row))
    elif rows:
        _print_table(rows)
    else:
        click.echo("There are no keys, so the service answers only its own machine.", err=True)


@command.command()
@click.argument("name")
@store_options
def revoke(name: str, data_dir: Path, database: str | None) -> None:
    """Revoke the key of NAME, on running servers too."""
    with _changing_keys(data_dir, database, create=False) as store:
        store.keys.revoke(name)
        any_left = bool(store.keys.live_by_hash())
    click.echo(f"Revoked the key of {name}.", err=True)
    if not any_left:
        click.echo("It was the last one. The service stays locked until you make another.", err=True)


@contextmanager
def _changing_keys(data_dir: Path, database: str | None, *, create: bool) -> Iterator["Store"]:
    """Ends only when every running server's copy of the keys has expired."""
    from api.http.settings import KEY_CACHE_SECONDS
    from api.moderation import Store

    store = Store.open(data_dir, database, create=create)
    try:
        yield store
    finally:
        store.close()
    time.sleep(KEY_CACHE_SECONDS)


def _row(key: "ApiKey") -> dict[str, Any]:
    row = {column: getattr(key, column) for column in _COLUMNS}
    return row | {
        column: row[column] and row[column].isoformat(timespec="seconds") for column in _COLUMNS[-2:]
    }


def _print_table(rows: list[dict[str, Any]]) -> None:
    lines = [list(_COLUMNS), *([str(value or "-") for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())
