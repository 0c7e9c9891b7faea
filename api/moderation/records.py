"""What goes into the queue and what comes out of it. Times are in UTC."""

from dataclasses import dataclass, field, fields
from datetime import date, datetime
from typing import Any, Literal, TypeVar, get_args

from detector.report import Action, UnscoredReason, Verdict

Status = Literal["passed", "pending", "escalated", "approved", "rejected"]
Choice = Literal["approve", "reject", "escalate"]
Label = Literal["human", "machine", "mixed", "disclosed"]
Order = Literal["risk", "oldest", "newest"]
EventKind = Literal["scored", "rescored", "decided", "finding_dismissed", "finding_restored", "deleted"]

STATUSES: tuple[Status, ...] = get_args(Status)
WAITING: tuple[Status, ...] = ("pending", "escalated")
MAX_PAGE = 200

R = TypeVar("R", bound="Record")


@dataclass(frozen=True, kw_only=True)
class Record:
    @classmethod
    def from_row(cls: type[R], row: Any, **extra: Any) -> R:
        values = {**row._mapping, **extra}
        return cls(**{each.name: values[each.name] for each in fields(cls)})

    def to_dict(self) -> dict[str, Any]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {name: v.isoformat() if isinstance(v, date) else v for name, v in values.items()}


@dataclass(frozen=True, kw_only=True)
class NewItem:
    """An article as it is submitted."""

    text: str
    title: str | None = None
    format: str | None = None
    published: date | str | None = None
    fpr: float | None = None
    external_id: str | None = None
    url: str | None = None
    author: str | None = None
    metadata: dict[str, Any] | None = None


@dataclass(frozen=True, kw_only=True)
class Item(Record):
    """An item's present state, without its text.

    `revision` counts texts; `version` counts every change of text, report or status.
    `headline` is the title, or else the first line. `contradictions` leaves dismissed ones out.
    `held_for` names why this revision was held, or would have been but for shadow mode.
    """

    id: str
    external_id: str | None
    status: Status
    revision: int
    version: int
    title: str | None
    headline: str
    url: str | None
    author: str | None
    metadata: dict[str, Any]
    verdict: Verdict
    action: Action
    unscored_reason: UnscoredReason | None
    score: float | None
    ai_probability: float | None
    contradictions: int
    words: int
    model: str
    held_for: list[str]
    audit: bool
    label: Label | None
    submitted_by: str
    decided_by: str | None
    created_at: datetime
    submitted_at: datetime
    updated_at: datetime
    decided_at: datetime | None


@dataclass(frozen=True, kw_only=True)
class Revision(Record):
    """One text of an item. `report` is `Report.to_dict()`; `dismissed` indexes its findings."""

    revision: int
    title: str | None
    text: str
    format: str | None
    published: str | None
    fpr: float | None
    report: dict[str, Any]
    dismissed: list[int]
    label: Label | None
    submitted_by: str
    submitted_at: datetime

    @property
    def analysed_text(self) -> str:
        """The text that the report's offsets refer to."""
        analysed: str = self.report.get("text", self.text)
        return analysed


@dataclass(frozen=True, kw_only=True)
class Event(Record):
    """A line of history. `sequence` rises in the order of commits; `status` is the item's afterwards."""

    sequence: int
    item_id: str
    external_id: str | None
    kind: EventKind
    revision: int
    status: Status
    actor: str
    at: datetime
    decision: Choice | None
    label: Label | None
    note: str | None
    details: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Decision:
    """`revision` and `version` say what the moderator saw; a decision on anything else is refused."""

    decision: Choice
    label: Label | None = None
    note: str | None = None
    revision: int | None = None
    version: int | None = None
    override: bool = False


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Which items to list. Conditions add up; one that is empty or None lets every item through."""

    status: tuple[Status, ...] = ()
    action: tuple[Action, ...] = ()
    verdict: tuple[Verdict, ...] = ()
    contradicted: bool | None = None
    audit: bool | None = None
    author: str | None = None
    external_id: str | None = None
    search: str | None = None


@dataclass(frozen=True)
class Page:
    items: list[Item]
    next_cursor: str | None


@dataclass(frozen=True)
class BulkResult:
    """`refused` gives the reason for each item that was left as it was."""

    decided: list[Item] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
