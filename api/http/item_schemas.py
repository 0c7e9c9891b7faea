"""What the queue's routes take and return."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StrictStr

from api.http.schemas import Report, ScoreOptions, ScoreRequest
from api.moderation import Choice, Label, Order, Status
from api.moderation.records import MAX_PAGE, EventKind
from detector.report import Action, UnscoredReason, Verdict

_VERSION = "The item's version when it was read. If anything has changed since, the answer is 409."


class ItemOptions(ScoreOptions):
    external_id: StrictStr | StrictInt | None = Field(
        None, description="The article's id in your system. With it, a request is safe to repeat."
    )
    url: str | None = Field(None, description="Shown to moderators, and never fetched.")
    author: str | None = None


class ItemRequest(ItemOptions, ScoreRequest):
    model_config = ConfigDict(strict=True, json_schema_extra={"description": "An article for the queue."})

    metadata: dict[str, Any] | None = Field(None, description="Yours; it comes back with the item.")


class _Judgement(BaseModel):
    # A misspelt `revision` must not switch the check off unnoticed.
    model_config = ConfigDict(strict=True, extra="forbid")

    decision: Choice
    label: Label | None = Field(
        None, description="Who wrote it. `disclosed` is AI use that the author declared."
    )
    note: str | None = None
    override: bool = Field(False, description="Needed to change an earlier decision.")


class DecisionRequest(_Judgement):
    revision: int | None = Field(
        None, description="The revision that was read. If it is stale, the answer is 409."
    )
    version: int | None = Field(None, description=_VERSION)


class SeenItem(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    id: str
    version: int | None = Field(None, description="The item's version when it was read.")


class BulkRequest(_Judgement):
    items: list[SeenItem] = Field(max_length=MAX_PAGE)


class DismissalRequest(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    finding: int = Field(description="An index into the report's findings.")
    restore: bool = Field(False, description="Takes a dismissal back.")
    note: str | None = None
    version: int | None = Field(None, description=_VERSION)


class ListQuery(BaseModel):
    status: list[Status] = Field([], description="Any of these.")
    action: list[Action] = Field([], description="Any of these.")
    verdict: list[Verdict] = Field([], description="Any of these.")
    contradicted: bool | None = None
    audit: bool | None = Field(None, description="Drawn for the audit sample.")
    author: str | None = None
    external_id: str | None = Field(None, description="With this, the role submit is enough.")
    search: str | None = Field(None, description='Words or "phrases" in the text, title, author, URL or ids.')
    order: Order = "risk"
    limit: int = Field(50, ge=1, le=MAX_PAGE)
    cursor: str | None = Field(None, description="The last page's next_cursor.")


class EventQuery(BaseModel):
    after: int = Field(0, ge=0, description="The last answer's next_after.")
    kind: EventKind | None = None
    limit: int = Field(MAX_PAGE, ge=1, le=MAX_PAGE)


class Event(BaseModel):
    """A line of history."""

    sequence: int
    item_id: str
    external_id: str | None
    kind: EventKind
    revision: int
    status: Status = Field(description="The item's status after the event.")
    actor: str
    at: datetime
    decision: Choice | None
    label: Label | None
    note: str | None
    details: dict[str, Any]


class ItemState(BaseModel):
    id: str
    external_id: str | None
    status: Status
    revision: int = Field(description="Counts texts, from 1.")
    version: int = Field(description="Counts every change of text, report or status.")
    title: str | None
    headline: str = Field(description="The title, or else the first line.")
    url: str | None
    author: str | None
    metadata: dict[str, Any]
    verdict: Verdict
    action: Action
    unscored_reason: UnscoredReason | None
    score: float | None
    ai_probability: float | None
    contradictions: int = Field(description="Those that are not dismissed.")
    words: int
    model: str
    held_for: list[str] = Field(description="Why it was held, or would have been but for shadow mode.")
    audit: bool
    label: Label | None
    submitted_by: str
    decided_by: str | None
    created_at: datetime
    submitted_at: datetime = Field(description="When this revision came in.")
    updated_at: datetime
    decided_at: datetime | None


class ListedItem(ItemState):
    report: Report | None = Field(None, description="Without its `text`.")


class Item(ItemState):
    """A submit key gets `text`, `report` and `dismissed` only for its own items, and no `history`."""

    text: str | None = None
    report: Report | None = None
    dismissed: list[int] | None = Field(None, description="Indexes into the report's findings.")
    history: list[Event] | None = None


class ItemPage(BaseModel):
    items: list[ListedItem]
    next_cursor: str | None


class Revision(BaseModel):
    revision: int
    title: str | None
    text: str
    format: str | None
    published: str | None
    fpr: float | None
    report: Report
    dismissed: list[int]
    label: Label | None
    submitted_by: str
    submitted_at: datetime


class History(BaseModel):
    events: list[Event]


class Events(History):
    next_after: int


class BulkResult(BaseModel):
    decided: list[ItemState]
    refused: dict[str, str] = Field(description="The reason, by id, for each item that was left as it was.")


class Counts(BaseModel):
    passed: int
    pending: int
    escalated: int
    approved: int
    rejected: int
    audit: int = Field(description="Passed items that wait for a label.")
