"""What moderators do to an item. Each step runs in a write transaction, and checks before it writes."""

from dataclasses import replace

from sqlalchemy import Connection, select

from api.moderation import outbox
from api.moderation.columns import now
from api.moderation.errors import ConflictError, NotFoundError
from api.moderation.records import Choice, Decision, Item, Status
from api.moderation.rows import add_history, load_revision, save_item, update_revision
from api.moderation.scoring import count_contradictions
from api.moderation.tables import revisions
from api.moderation.tallies import outcome_of, tally

STATUS_AFTER: dict[Choice, Status] = {"approve": "approved", "reject": "rejected", "escalate": "escalated"}


def check_unchanged(item: Item, *, revision: int | None = None, version: int | None = None) -> None:
    if revision is not None and revision != item.revision:
        raise ConflictError(f"The item is now at revision {item.revision}. Read that one first.")
    if version is not None and version != item.version:
        by = f" by {item.decided_by}" if item.decided_by else ""
        raise ConflictError(
            f"The item has changed since you read it: revision {item.revision} is now {item.status}{by}. "
            "Read it again."
        )


def decide(connection: Connection, before: Item, decision: Decision, actor: str) -> Item:
    check_unchanged(before, revision=decision.revision, version=decision.version)
    status, at = STATUS_AFTER[decision.decision], now()
    overrides = before.status in ("approved", "rejected", status)
    if overrides and not decision.override:
        raise ConflictError(
            f"The item was already {before.status} by {before.decided_by}. Use override to change that."
        )
    item = replace(
        before,
        status=status,
        label=decision.label,
        decided_by=actor,
        decided_at=at,
        updated_at=at,
        version=before.version + 1,
    )
    save_item(connection, before, item)
    _settle_revision(connection, item, decision)
    details = {
        "verdict": item.verdict,
        "model": item.model,
        "previous_status": before.status,
        "override": overrides,
    }
    said = {"decision": decision.decision, "label": decision.label, "note": decision.note or None}
    event = add_history(connection, item, "decided", actor, details=details, **said)
    outbox.enqueue(connection, "item.decided", item, event, load_revision(connection, item).report)
    return item


def dismiss(
    connection: Connection, before: Item, index: int, actor: str, note: str | None, restore: bool
) -> Item:
    revision = load_revision(connection, before)
    findings = revision.report["findings"]
    if not 0 <= index < len(findings):
        raise NotFoundError(f"The report has no such finding: it has {len(findings)}, counted from 0.")
    if (index in revision.dismissed) != restore:
        return before
    dismissed = sorted(set(revision.dismissed) ^ {index})
    contradictions = count_contradictions(revision.report, dismissed)
    item = replace(before, contradictions=contradictions, version=before.version + 1, updated_at=now())
    save_item(connection, before, item)
    update_revision(connection, item, dismissed=dismissed)
    add_history(
        connection,
        item,
        "finding_restored" if restore else "finding_dismissed",
        actor,
        note=note or None,
        details={"finding": index, "kind": findings[index]["kind"]},
    )
    return item


def _settle_revision(connection: Connection, item: Item, decision: Decision) -> None:
    """A revision's last decision counts, in the overview and as a label. An escalation settles nothing."""
    query = select(revisions.c.outcome, revisions.c.decided_at).filter_by(
        item_id=item.id, revision=item.revision
    )
    earlier = connection.execute(query).one()
    if earlier.outcome:
        tally(connection, earlier.decided_at, earlier.outcome, -1)
    if decision.decision == "escalate":
        update_revision(connection, item, label=None, outcome=None, decided_at=None)
        return
    outcome = outcome_of(item, decision)
    tally(connection, item.updated_at, outcome)
    update_revision(connection, item, label=decision.label, outcome=outcome, decided_at=item.updated_at)
