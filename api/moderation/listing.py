"""The queries behind a list of items."""

import re
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, func, literal, or_, select, tuple_, union_all

from api.moderation import shelves
from api.moderation.columns import AnyText
from api.moderation.cursors import Position
from api.moderation.records import Filter, Item, Order
from api.moderation.tables import items, revisions
from detector.errors import InputError

MAX_SEARCH_CHARS = 500
MAX_SEARCH_TERMS = 20

_PHRASE_OR_WORD = re.compile(r'["“]([^"”]+)["”]|(\S+)')
_LIKE_SPECIAL = re.compile(r"[/%_]")


def position(item: Item, order: Order) -> Position:
    return (shelves.placement(vars(item))["rank"] if order == "risk" else item.submitted_at), item.id


def first_items(
    connection: Connection, wanted: Filter, order: Order, limit: int, after: Position | None
) -> list[Item]:
    chosen = sorted(shelves.matching(shelves.shelf_sizes(connection), wanted))
    where = conditions(connection, wanted)
    if not chosen:
        return []
    key = items.c.rank if order == "risk" else items.c.submitted_at
    if after is not None:
        here, there = tuple_(key, items.c.id), tuple_(literal(after[0], key.type), literal(after[1], AnyText))
        where.append(here < there if order == "newest" else here > there)

    def first(*columns: Any) -> list[Any]:
        return [column.desc() if order == "newest" else column for column in columns]

    if _names_few(wanted):
        query = select(items).where(on_shelves(chosen, wanted), *where).limit(limit)
    else:
        start = (
            select(key.label("key"), items.c.id).where(*where).order_by(*first(key, items.c.id)).limit(limit)
        )
        heads = union_all(*(select(start.where(items.c.shelf == shelf).subquery()) for shelf in chosen))
        merged = heads.subquery()
        best = select(merged.c.id).order_by(*first(merged.c.key, merged.c.id)).limit(limit)
        query = select(items).where(items.c.id.in_(best))
    return [Item.from_row(row) for row in connection.execute(query.order_by(*first(key, items.c.id)))]


def on_shelves(chosen: Iterable[str], wanted: Filter) -> ColumnElement[bool]:
    # As an expression, the shelf cannot lure SQLite's planner away from the far better index.
    shelf = items.c.shelf + "" if _names_few(wanted) else items.c.shelf
    return shelf.in_(list(chosen))


def conditions(connection: Connection, wanted: Filter) -> list[ColumnElement[bool]]:
    """The parts of a filter that shelves do not cover."""
    where = []
    if wanted.author:
        where.append(items.c.author == wanted.author)
    if wanted.external_id is not None:
        where.append(items.c.external_id == wanted.external_id)
    for term in _search_terms(wanted.search or ""):
        beside = (items.c.title, items.c.author, items.c.external_id, items.c.url)
        in_text = exists().where(
            revisions.c.item_id == items.c.id,
            revisions.c.revision == items.c.revision,
            _contains(connection, func.coalesce(revisions.c.analysed, revisions.c.text), term),
        )
        matches = (_contains(connection, column, term) for column in beside)
        where.append(or_(items.c.id == term, *matches, in_text))
    return where


def _names_few(wanted: Filter) -> bool:
    return bool(wanted.author) or wanted.external_id is not None


def _search_terms(search: str) -> list[str]:
    terms = [phrase or word for phrase, word in _PHRASE_OR_WORD.findall(search[:MAX_SEARCH_CHARS])]
    if len(search) > MAX_SEARCH_CHARS or len(terms) > MAX_SEARCH_TERMS:
        raise InputError(
            f"A search may have {MAX_SEARCH_CHARS} characters, and {MAX_SEARCH_TERMS} words or phrases."
        )
    return terms


def _contains(connection: Connection, column: ColumnElement[Any], term: str) -> ColumnElement[bool]:
    # Nobody types the apostrophe that the article happens to use.
    pattern = "%" + re.sub("['’]", "_", _LIKE_SPECIAL.sub(r"/\g<0>", term)) + "%"
    if connection.dialect.name != "sqlite":
        return column.ilike(literal(pattern, AnyText), escape="/")
    if not pattern.isascii():  # SQLite's LIKE ignores the case of ASCII letters only.
        column, pattern = func.casefold(func.coalesce(column, "")), pattern.casefold()
    return column.like(literal(pattern, AnyText), escape="/")
