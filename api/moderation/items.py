"""Reading the queue."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Select, func, select

from api.moderation import listing, shelves
from api.moderation.checks import check_choice
from api.moderation.cursors import read_cursor, write_cursor
from api.moderation.database import Database
from api.moderation.records import (
    MAX_PAGE,
    STATUSES,
    WAITING,
    Event,
    EventKind,
    Filter,
    Item,
    Order,
    Page,
    Revision,
)
from api.moderation.rows import load_item, load_revision, revision_from_row
from api.moderation.tables import history, items, revisions
from detector.errors import InputError

EVERYTHING = Filter()
AUDIT_SAMPLE = Filter(status=("passed",), audit=True)
MAX_SEQUENCE = 2**63 - 1


class Items:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, item_id: str) -> Item:
        with self._database.read() as connection:
            return load_item(connection, item_id)

    def revision(self, item_id: str, number: int | None = None) -> Revision:
        """The latest, unless `number` names another."""
        with self._database.read() as connection:
            return load_revision(connection, load_item(connection, item_id), number)

    def revisions(self, item_id: str) -> list[Revision]:
        with self._database.read() as connection:
            load_item(connection, item_id)
            query = select(revisions).filter_by(item_id=item_id).order_by(revisions.c.revision)
            return [revision_from_row(row) for row in connection.execute(query)]

    def reports(self, listed: list[Item]) -> dict[str, dict[str, Any]]:
        """The items' reports by id, without the analysed text."""
        with self._database.read() as connection:
            query = select(revisions.c.item_id, revisions.c.revision, revisions.c.report)
            rows = connection.execute(query.where(revisions.c.item_id.in_([item.id for item in listed])))
            wanted = {(item.id, item.revision) for item in listed}
            return {row.item_id: row.report for row in rows if (row.item_id, row.revision) in wanted}

    def history(self, item_id: str) -> list[Event]:
        """Oldest first. A deleted item's is still there, without its notes."""
        with self._database.read() as connection:
            found = _events(connection, _HISTORY.where(history.c.item_id == item_id))
            if not found:
                load_item(connection, item_id)
            return found

    def events(self, after: int = 0, kind: EventKind | None = None, limit: int = MAX_PAGE) -> list[Event]:
        """The history of all items past a `sequence`. No event ever turns up behind one already seen."""
        _check_limit(limit)
        query = _HISTORY.where(history.c.sequence > max(0, min(after, MAX_SEQUENCE))).limit(limit)
        if kind is not None:
            check_choice("kind", kind, EventKind)
            query = query.where(history.c.kind == kind)
        with self._database.read() as connection:
            return _events(connection, query)

    def page(
        self,
        wanted: Filter = EVERYTHING,
        *,
        order: Order = "risk",
        limit: int = 50,
        cursor: str | None = None,
    ) -> Page:
        check_choice("order", order, Order)
        _check_limit(limit)
        after = read_cursor(order, cursor) if cursor else None
        with self._database.read() as connection:
            found = listing.first_items(connection, wanted, order, limit + 1, after)
        if len(found) <= limit:
            return Page(found, None)
        return Page(found[:limit], write_cursor(order, listing.position(found[limit - 1], order)))

    def walk(self, wanted: Filter = EVERYTHING, *, order: Order = "oldest") -> Iterator[Item]:
        """Every match, read a page at a time, so that the caller may change them on the way."""
        page = self.page(wanted, order=order, limit=MAX_PAGE)
        yield from page.items
        while page.next_cursor:
            page = self.page(wanted, order=order, limit=MAX_PAGE, cursor=page.next_cursor)
            yield from page.items

    def next(self, item: Item, wanted: Filter = EVERYTHING, *, order: Order = "risk") -> Item | None:
        """The one after `item` in that list, or else the first; `item` need not be in the list."""
        check_choice("order", order, Order)
        with self._database.read() as connection:
            for after in (listing.position(item, order), None):
                for other in listing.first_items(connection, wanted, order, 2, after):
                    if other.id != item.id:
                        return other
        return None

    def by_author(self, item: Item, limit: int = 10) -> list[Item]:
        """The author's other items, newest first."""
        if not item.author:
            return []
        theirs = self.page(Filter(author=item.author), order="newest", limit=min(limit + 1, MAX_PAGE))
        return [other for other in theirs.items if other.id != item.id][:limit]

    def count(self, wanted: Filter = EVERYTHING) -> int:
        with self._database.read() as connection:
            sizes = shelves.matching(shelves.shelf_sizes(connection), wanted)
            conditions = listing.conditions(connection, wanted)
            if not conditions:
                return sum(sizes.values())
            query = select(func.count()).where(listing.on_shelves(sizes, wanted), *conditions)
            return connection.execute(query).scalar_one()

    def counts(self) -> dict[str, int]:
        """Items by status, and as `audit` the passed ones that wait for a label."""
        with self._database.read() as connection:
            sizes = shelves.shelf_sizes(connection)
        filters = {status: Filter(status=(status,)) for status in STATUSES} | {"audit": AUDIT_SAMPLE}
        return {name: sum(shelves.matching(sizes, wanted).values()) for name, wanted in filters.items()}

    def oldest_waiting(self) -> datetime | None:
        oldest = self.page(Filter(status=WAITING), order="oldest", limit=1).items
        return oldest[0].submitted_at if oldest else None


_HISTORY = (
    select(history, items.c.external_id)
    .outerjoin_from(history, items, items.c.id == history.c.item_id)
    .order_by(history.c.sequence)
)


def _events(connection: Connection, query: Select[Any]) -> list[Event]:
    return [Event.from_row(row) for row in connection.execute(query)]


def _check_limit(limit: int) -> None:
    if not 1 <= limit <= MAX_PAGE:
        raise InputError(f"limit must be from 1 to {MAX_PAGE}.")
