"""Loading and saving one item, inside the caller's transaction."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Row, select

from api.moderation import shelves
from api.moderation.errors import NotFoundError
from api.moderation.records import Event, EventKind, Item, Revision
from api.moderation.tables import history, items, revisions


def load_item(connection: Connection, item_id: str) -> Item:
    row = connection.execute(select(items).where(items.c.id == item_id)).first()
    if row is None:
        raise NotFoundError("There is no item with that id. It may have been deleted.")
    return Item.from_row(row)


def find_item(connection: Connection, external_id: str | None) -> Item | None:
    if external_id is None:
        return None
    row = connection.execute(select(items).where(items.c.external_id == external_id)).first()
    return None if row is None else Item.from_row(row)


def save_item(connection: Connection, before: Item | None, after: Item) -> None:
    values = asdict(after)
    values |= shelves.placement(values)
    if before is None:
        connection.execute(items.insert(), values)
    else:
        del values["id"]
        connection.execute(items.update().where(items.c.id == after.id), values)
    shelves.move(connection, shelf_of(before) if before else None, values["shelf"])


def shelf_of(item: Item) -> str:
    return str(shelves.placement(vars(item))["shelf"])


def load_revision(connection: Connection, item: Item, number: int | None = None) -> Revision:
    number = item.revision if number is None else number
    if not 1 <= number <= item.revision:
        raise NotFoundError(f"The item has no such revision; its latest is {item.revision}.")
    row = connection.execute(select(revisions).filter_by(item_id=item.id, revision=number)).one()
    return revision_from_row(row)


def revision_from_row(row: Row[Any]) -> Revision:
    report = row.report if row.analysed is None else row.report | {"text": row.analysed}
    return Revision.from_row(row, report=report)


def report_columns(report: dict[str, Any]) -> dict[str, Any]:
    return {"analysed": report.get("text"), "report": without_text(report)}


def without_text(report: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in report.items() if name != "text"}


def update_revision(connection: Connection, item: Item, **values: Any) -> None:
    connection.execute(revisions.update().filter_by(item_id=item.id, revision=item.revision), values)


def add_history(connection: Connection, item: Item, kind: EventKind, actor: str, **said: Any) -> Event:
    """`said` may give `decision`, `label`, `note` and `details`."""
    values: dict[str, Any] = {"decision": None, "label": None, "note": None, "details": {}} | said
    values |= {"item_id": item.id, "revision": item.revision, "status": item.status, "at": item.updated_at}
    values |= {"kind": kind, "actor": actor}
    sequence = connection.execute(history.insert().returning(history.c.sequence), values).scalar_one()
    return Event(sequence=sequence, external_id=item.external_id, **values)
