"""How a page and its counts cost the same in a queue of any size.

Items that agree in status, action, verdict, contradiction and audit share a shelf. Each shelf has a
running count, and its own stretch of the indexes on risk and age. So any mix of filters is a set of
shelves: its count is a sum, and its page is a merge of their first rows.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, select

from api.moderation.records import Filter
from api.moderation.tables import shelf_counts
from api.moderation.tallies import add_to_count

_SCORE_BOUND = 1000.0


def placement(item: Mapping[str, Any]) -> dict[str, Any]:
    """The `shelf` and `rank` columns of an item. The riskiest has the lowest rank."""
    contradicted = item["contradictions"] > 0
    marks = f"{contradicted:d}/{item['audit']:d}"
    if item["score"] is None:
        tier, score = -2, 0.0
    else:
        tier, score = 2 * (item["action"] == "flag"), max(-_SCORE_BOUND, min(item["score"], _SCORE_BOUND))
    return {
        "shelf": f"{item['status']}/{item['action']}/{item['verdict']}/{marks}",
        "rank": -((tier + contradicted) * 3 * _SCORE_BOUND + score),
    }


def move(connection: Connection, old: str | None, new: str | None) -> None:
    if old == new:
        return
    if old:
        add_to_count(connection, shelf_counts, {"shelf": old}, -1)
    if new:
        add_to_count(connection, shelf_counts, {"shelf": new}, 1)


def shelf_sizes(connection: Connection) -> dict[str, int]:
    return {row.shelf: row.total for row in connection.execute(select(shelf_counts)) if row.total}


def matching(sizes: dict[str, int], wanted: Filter) -> dict[str, int]:
    return {shelf: size for shelf, size in sizes.items() if _matches(shelf, wanted)}


def _matches(shelf: str, wanted: Filter) -> bool:
    status, action, verdict, contradicted, audit = shelf.split("/")
    return (
        (not wanted.status or status in wanted.status)
        and (not wanted.action or action in wanted.action)
        and (not wanted.verdict or verdict in wanted.verdict)
        and wanted.contradicted in (None, contradicted == "1")
        and wanted.audit in (None, audit == "1")
    )
