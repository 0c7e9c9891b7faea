"""How a report changes an item: on a new text, and on rescoring. Each step runs in a write transaction."""

import random
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import Connection

from api.moderation import outbox
from api.moderation.columns import now, well_formed
from api.moderation.ids import new_id
from api.moderation.policy import Policy, read_policy
from api.moderation.records import EventKind, Item, NewItem, Revision
from api.moderation.rows import add_history, load_revision, report_columns, save_item, update_revision
from api.moderation.tables import revisions
from api.moderation.tallies import tally

HEADLINE_CHARS = 160
SUMMARY = ("verdict", "action", "unscored_reason", "score", "ai_probability", "words", "model")


def is_repeat(connection: Connection, item: Item, new: NewItem) -> bool:
    """A changed title is a change: it is scored, and readers see it."""
    if new.title is not None and well_formed(new.title) != (item.title or ""):
        return False
    return well_formed(new.text) == load_revision(connection, item).text


def particulars(new: NewItem) -> dict[str, Any]:
    """What a submission says beside its text; what it leaves out stays as it was."""
    given = {"url": new.url, "author": new.author, "metadata": new.metadata}
    return {name: value for name, value in given.items() if value is not None}


def add_revision(
    connection: Connection, before: Item | None, new: NewItem, report: dict[str, Any], actor: str
) -> Item:
    policy, at = read_policy(connection), now()
    contradictions = count_contradictions(report, [])
    held_for = policy.reasons_to_hold(report, contradictions)
    # Otherwise an author could undo a rejection, or edit until the model is content, unseen.
    if before and before.status != "passed":
        held_for.append("revised")
    held = bool(held_for) and not policy.shadow
    values: dict[str, Any] = {
        **_summary(report),
        **particulars(new),
        "status": "pending" if held else "passed",
        "title": new.title or None,
        "headline": _headline(new.title or report.get("text", new.text)),
        "contradictions": contradictions,
        "held_for": held_for,
        "audit": not held and _drawn_for_audit(policy),
        "label": None,
        "submitted_by": actor,
        "submitted_at": at,
        "updated_at": at,
        "decided_by": None,
        "decided_at": None,
    }
    if before:
        item = replace(before, revision=before.revision + 1, version=before.version + 1, **values)
    else:
        values = {"url": None, "author": None, "metadata": {}} | values
        item = Item(
            id=new_id("itm"), external_id=new.external_id, revision=1, version=1, created_at=at, **values
        )
    save_item(connection, before, item)
    _insert_revision(connection, item, new, report)
    for name, counts in (("submitted", True), ("flagged", item.action == "flag"), ("held", held_for)):
        if counts:
            tally(connection, at, name)
    _announce(connection, item, "scored", actor, report)
    return item


def replace_report(
    connection: Connection, before: Item, revision: Revision, report: dict[str, Any], actor: str
) -> Item:
    """A pending item passes if the policy no longer holds it. One that a person has touched stays."""
    policy = read_policy(connection)
    dismissed = _carry_over_dismissals(revision, report)
    contradictions = count_contradictions(report, dismissed)
    held_for = policy.reasons_to_hold(report, contradictions)
    if "revised" in before.held_for:
        held_for.append("revised")
    released = before.status == "pending" and not held_for and not revision.dismissed
    if report == revision.report and held_for == before.held_for and not released:
        return before
    item = replace(
        before,
        **_summary(report),
        contradictions=contradictions,
        held_for=held_for,
        status="passed" if released else before.status,
        audit=_drawn_for_audit(policy) if released else before.audit,
        version=before.version + 1,
        updated_at=now(),
    )
    save_item(connection, before, item)
    update_revision(connection, item, dismissed=dismissed, audit=item.audit, **report_columns(report))
    _announce(connection, item, "rescored", actor, report)
    return item


def count_contradictions(report: dict[str, Any], dismissed: list[int]) -> int:
    findings = enumerate(report["findings"])
    return sum(
        finding["severity"] == "contradiction" and index not in dismissed for index, finding in findings
    )


def _insert_revision(connection: Connection, item: Item, new: NewItem, report: dict[str, Any]) -> None:
    row = {
        name: getattr(item, name) for name in ("revision", "submitted_by", "submitted_at", "audit", "title")
    }
    published = new.published.isoformat() if isinstance(new.published, date) else new.published
    row |= {
        "item_id": item.id,
        "text": new.text,
        "format": new.format,
        "published": published,
        "fpr": new.fpr,
    }
    connection.execute(revisions.insert(), row | {"dismissed": []} | report_columns(report))


def _announce(
    connection: Connection, item: Item, kind: EventKind, actor: str, report: dict[str, Any]
) -> None:
    details = {name: report[name] for name in ("verdict", "action", "score", "model")}
    event = add_history(connection, item, kind, actor, details=details)
    outbox.enqueue(connection, "item.scored", item, event, report)


def _summary(report: dict[str, Any]) -> dict[str, Any]:
    return {name: report[name] for name in SUMMARY}


def _drawn_for_audit(policy: Policy) -> bool:
    return random.SystemRandom().random() < policy.audit_rate


def _headline(text: str) -> str:
    line = " ".join(text.lstrip("\ufeff# \t\r\n").partition("\n")[0][: 4 * HEADLINE_CHARS].split())
    return line if len(line) <= HEADLINE_CHARS else line[:HEADLINE_CHARS].rsplit(" ", 1)[0] + "…"


def _carry_over_dismissals(revision: Revision, report: dict[str, Any]) -> list[int]:
    def identity(finding: dict[str, Any]) -> tuple[Any, ...]:
        return finding["kind"], finding["severity"], finding["start"], finding["end"]

    dismissed = {identity(revision.report["findings"][index]) for index in revision.dismissed}
    return [index for index, finding in enumerate(report["findings"]) if identity(finding) in dismissed]
