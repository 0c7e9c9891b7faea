"""Changing the queue. When a call returns, the item, its history and its webhooks are committed together."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, func, select

from api.moderation import decisions, outbox, scoring, shelves
from api.moderation.checks import check_decision, check_new_item, check_text
from api.moderation.columns import now
from api.moderation.database import Database
from api.moderation.errors import ConflictError, NotFoundError
from api.moderation.records import MAX_PAGE, STATUSES, WAITING, BulkResult, Decision, Item, NewItem, Revision
from api.moderation.rows import add_history, find_item, load_item, load_revision, save_item, shelf_of
from api.moderation.tables import history, items
from detector.errors import InputError, TooLargeError

if TYPE_CHECKING:
    from detector import Detector

_PURGED_PER_TURN = 50


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def submit(
        self, new: NewItem, detector: "Detector", *, actor: str, fpr: float | None = None
    ) -> tuple[Item, bool]:
        """Score and store; `fpr` applies if the article names none. False with the item if it is a repeat."""
        check_new_item(new)
        return self.add(new, _score(detector, new, fpr), actor=actor)

    def add(self, new: NewItem, report: dict[str, Any], *, actor: str) -> tuple[Item, bool]:
        """As `submit`, for an article that has been scored already."""
        check_new_item(new)
        with self._database.write() as connection:
            before = find_item(connection, new.external_id)
            if before is None or not scoring.is_repeat(connection, before, new):
                item = scoring.add_revision(connection, before, new, report, actor)
                return load_item(connection, item.id), True
            item = replace(before, **scoring.particulars(new))
            if item != before:
                save_item(connection, before, item)
            return load_item(connection, item.id), False

    def rescore(self, item_id: str, detector: "Detector", *, actor: str, fpr: float | None = None) -> Item:
        """Give a waiting item a new report. Its `version` stays the same if nothing changed."""
        with self._database.read() as connection:
            item = load_item(connection, item_id)
            revision = load_revision(connection, item)
        if item.status not in WAITING:
            raise ConflictError(f"Only waiting items are rescored, and this one is {item.status}.")
        if revision.report["library"] != "not_configured" and detector.library is None:
            raise InputError(
                "It was checked against a library, and without one it would lose those findings."
            )
        report = _score(detector, revision, fpr)
        with self._database.write() as connection:
            current = load_item(connection, item_id)
            decisions.check_unchanged(current, version=item.version)
            return scoring.replace_report(connection, current, revision, report, actor)

    def decide(self, item_id: str, decision: Decision, *, actor: str) -> Item:
        check_decision(decision)
        with self._database.write() as connection:
            return decisions.decide(connection, load_item(connection, item_id), decision, actor)

    def decide_many(
        self, versions: Mapping[str, int | None], decision: Decision, *, actor: str
    ) -> BulkResult:
        """One decision for many items, each with the version that was seen. A refused one fails alone."""
        check_decision(decision)
        if len(versions) > MAX_PAGE:
            raise TooLargeError(f"One decision can cover {MAX_PAGE} items, not {len(versions):,}.")
        result = BulkResult()
        with self._database.write() as connection:
            for item_id, version in versions.items():
                try:
                    item = load_item(connection, item_id)
                    result.decided.append(
                        decisions.decide(connection, item, replace(decision, version=version), actor)
                    )
                except (ConflictError, NotFoundError) as error:
                    result.refused[item_id] = str(error)
        return result

    def dismiss(
        self,
        item_id: str,
        finding: int,
        *,
        actor: str,
        version: int | None = None,
        note: str | None = None,
        restore: bool = False,
    ) -> Item:
        """Mark the finding at that index as wrong, or with `restore` take the mark away."""
        check_text("note", note)
        with self._database.write() as connection:
            item = load_item(connection, item_id)
            decisions.check_unchanged(item, version=version)
            return decisions.dismiss(connection, item, finding, actor, note, restore)

    def delete(self, item_id: str, *, actor: str) -> None:
        """Erase the item's texts, reports and notes. Who did what, and when, stays in the history."""
        with self._database.write() as connection:
            _erase(connection, load_item(connection, item_id), actor)
        self._database.empty_log()

    def purge(self, before: datetime, *, actor: str, waiting_too: bool = False, dry_run: bool = False) -> int:
        """Delete the items that have not changed since `before`, and say how many."""
        statuses = [status for status in STATUSES if waiting_too or status not in WAITING]
        expired = (items.c.status.in_(statuses), items.c.updated_at < before)
        with self._database.read() as connection:
            due = connection.execute(select(func.count()).where(*expired)).scalar_one()
        if dry_run or not due:
            return due
        deleted = 0
        while True:
            with self._database.write() as connection:
                rows = connection.execute(select(items).where(*expired).limit(_PURGED_PER_TURN)).all()
                for row in rows:
                    _erase(connection, Item.from_row(row), actor)
            deleted += len(rows)
            # Also lets other processes' writers in between turns.
            self._database.empty_log()
            if len(rows) < _PURGED_PER_TURN:
                return deleted


def _score(detector: "Detector", article: NewItem | Revision, default_fpr: float | None) -> dict[str, Any]:
    fpr = default_fpr if article.fpr is None else article.fpr
    report = detector.score(
        article.text, title=article.title, format=article.format, published=article.published, fpr=fpr
    )
    return report.to_dict()


def _erase(connection: Connection, item: Item, actor: str) -> None:
    connection.execute(items.delete().where(items.c.id == item.id))
    shelves.move(connection, shelf_of(item), None)
    connection.execute(history.update().where(history.c.item_id == item.id), {"note": None})
    outbox.scrub(connection, item.id)
    add_history(connection, replace(item, updated_at=now()), "deleted", actor)
