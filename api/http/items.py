"""The routes of the moderation queue."""

from dataclasses import replace
from typing import Any

from apiflask import APIBlueprint
from flask import Response, jsonify, url_for

from api.http import item_schemas as schemas
from api.http.access import admit, current_caller, require
from api.http.context import current_detector, current_store, effective_fpr
from api.http.inputs import query_input
from api.http.item_requests import NEW_ITEM_INPUT, read_new_item, read_query
from api.http.metrics import count_verdict
from api.moderation import Decision, Filter, Item

blueprint = APIBlueprint("items", __name__, tag="Queue", url_prefix="/v1")

_MISSING: dict[Any, Any] = {404: "There is no such item"}
_CONFLICT = _MISSING | {409: "The item has changed, or is already decided"}
_REPEATED: dict[Any, Any] = {
    200: {
        "description": "The same external_id and text again: the same item",
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Item"}}},
    }
}


@blueprint.post("/items")
@require("submit")
@blueprint.output(schemas.Item, status_code=201, description="A new item, or a new revision of one")
@blueprint.doc(extensions=NEW_ITEM_INPUT, responses=_REPEATED)
def submit_item() -> Response:
    """Score an article and put it in the queue

    Takes the same kinds of body as /v1/score. A changed text or title under a known `external_id` is a new
    revision. When the answer comes, the item is committed.
    """
    item, stored = current_store().queue.submit(
        read_new_item(), current_detector(), actor=current_caller().name, fpr=effective_fpr()
    )
    count_verdict(item.verdict)
    response = jsonify(_in_full(item, text_known=True))
    response.status_code = 201 if stored else 200
    response.headers["Location"] = url_for(".get_item", item_id=item.id)
    return response


@blueprint.get("/items")
@require("submit")
@blueprint.output(schemas.ItemPage, description="A page of items")
@blueprint.doc(extensions=query_input(schemas.ListQuery))
def list_items() -> Response:
    """List items, highest risk first

    Needs the role moderate, except to look up one `external_id`.
    """
    query, caller, items = read_query(schemas.ListQuery), current_caller(), current_store().items
    if query.external_id is None or query.search:
        admit(caller.key, "moderate", rate_limited=False)
    conditions = query.model_dump(exclude={"order", "limit", "cursor"})
    conditions.update({name: tuple(conditions[name]) for name in ("status", "action", "verdict")})
    page = items.page(Filter(**conditions), order=query.order, limit=query.limit, cursor=query.cursor)
    reports = items.reports([item for item in page.items if _may_read_text(item)])
    listed = [item.to_dict() | {"report": reports.get(item.id)} for item in page.items]
    return jsonify(items=listed, next_cursor=page.next_cursor)


@blueprint.get("/items/<item_id>")
@require("submit")
@blueprint.output(schemas.Item, description="The item")
@blueprint.doc(responses=_MISSING)
def get_item(item_id: str) -> Response:
    """Get an item, with its text, report and history"""
    return jsonify(_in_full(current_store().items.get(item_id)))


@blueprint.delete("/items/<item_id>")
@require("admin")
@blueprint.output({}, status_code=204, description="The item's texts, reports and notes are gone")
@blueprint.doc(responses=_MISSING)
def delete_item(item_id: str) -> Response:
    """Delete an item"""
    current_store().queue.delete(item_id, actor=current_caller().name)
    return Response(status=204)


@blueprint.post("/items/<item_id>/decision")
@require("moderate")
@blueprint.input(schemas.DecisionRequest)
@blueprint.output(schemas.Item, description="The item, as decided")
@blueprint.doc(responses=_CONFLICT)
def decide_item(item_id: str, json_data: schemas.DecisionRequest) -> Response:
    """Approve, reject or escalate an item"""
    decision = Decision(**json_data.model_dump())
    return jsonify(_in_full(current_store().queue.decide(item_id, decision, actor=current_caller().name)))


@blueprint.post("/decisions")
@require("moderate")
@blueprint.input(schemas.BulkRequest)
@blueprint.output(schemas.BulkResult, description="What was decided, and what was refused")
def decide_items(json_data: schemas.BulkRequest) -> Response:
    """Give many items the same decision

    An item that has changed, or is already decided, is refused alone.
    """
    decision = Decision(**json_data.model_dump(exclude={"items"}))
    versions = {seen.id: seen.version for seen in json_data.items}
    result = current_store().queue.decide_many(versions, decision, actor=current_caller().name)
    return jsonify(decided=[item.to_dict() for item in result.decided], refused=result.refused)


@blueprint.post("/items/<item_id>/dismissal")
@require("moderate")
@blueprint.input(schemas.DismissalRequest)
@blueprint.output(schemas.Item, description="The item")
@blueprint.doc(responses={404: "There is no such item or finding", 409: "The item has changed"})
def dismiss_finding(item_id: str, json_data: schemas.DismissalRequest) -> Response:
    """Mark a finding as wrong"""
    item = current_store().queue.dismiss(item_id, actor=current_caller().name, **json_data.model_dump())
    return jsonify(_in_full(item))


@blueprint.get("/items/<item_id>/history")
@require("moderate")
@blueprint.output(schemas.History, description="The item's events, oldest first")
@blueprint.doc(responses=_MISSING)
def get_history(item_id: str) -> Response:
    """Get an item's history

    It is kept when the item is deleted, without its notes.
    """
    return jsonify(events=[event.to_dict() for event in current_store().items.history(item_id)])


@blueprint.get("/items/<item_id>/revisions/<int:revision>")
@require("moderate")
@blueprint.output(schemas.Revision, description="The revision")
@blueprint.doc(responses={404: "There is no such item or revision"})
def get_revision(item_id: str, revision: int) -> Response:
    """Get one of an item's texts, with its report"""
    return jsonify(current_store().items.revision(item_id, revision).to_dict())


@blueprint.get("/events")
@require("submit")
@blueprint.output(schemas.Events, description="The next events, oldest first")
@blueprint.doc(extensions=query_input(schemas.EventQuery))
def list_events() -> Response:
    """Follow what happens to all items

    Pass each answer's `next_after` as the next `after`, and no event is missed or repeated. Notes are shown
    to the role moderate only.
    """
    query = read_query(schemas.EventQuery)
    events = current_store().items.events(query.after, query.kind, query.limit)
    if not current_caller().allows("moderate"):
        events = [replace(event, note=None) for event in events]
    next_after = events[-1].sequence if events else query.after
    return jsonify(events=[event.to_dict() for event in events], next_after=next_after)


@blueprint.get("/counts")
@require("moderate")
@blueprint.output(schemas.Counts, description="Items by status")
def count_items() -> Response:
    """Count the items"""
    return jsonify(current_store().items.counts())


def _may_read_text(item: Item) -> bool:
    return current_caller().allows("moderate") or current_caller().name == item.submitted_by


def _in_full(item: Item, *, text_known: bool = False) -> dict[str, Any]:
    items, shown = current_store().items, item.to_dict()
    if text_known or _may_read_text(item):
        revision = items.revision(item.id, item.revision)
        shown |= {"text": revision.text, "report": revision.report, "dismissed": revision.dismissed}
    if current_caller().allows("moderate"):
        shown["history"] = [event.to_dict() for event in items.history(item.id)]
    return shown
