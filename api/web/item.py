"""`/queue/{id}`: one item's evidence and history, and what a moderator does about it."""

from dataclasses import replace

from flask import redirect, request
from flask.typing import ResponseReturnValue

from api.http.access import current_caller
from api.http.context import current_store
from api.http.problems import describe
from api.moderation import ConflictError, Item
from api.web.changes import compare
from api.web.display import shorten
from api.web.evidence import gather_evidence
from api.web.forms import read_decision, whole_number
from api.web.rendering import render, tell
from api.web.selection import Selection, read_selection
from api.web.words import STATUSES
from detector import InputError


def show_item(item_id: str) -> ResponseReturnValue:
    return _item_page(item_id)


def decide(item_id: str) -> ResponseReturnValue:
    """A first decision moves on to the next item. A correction stays, to show what it did."""
    store, selection = current_store(), read_selection()
    decision = replace(read_decision(), version=whole_number("version", request.form.get("version")))
    try:
        item = store.queue.decide(item_id, decision, actor=current_caller().name)
    except (ConflictError, InputError) as error:
        problem = describe(error)
        return _item_page(item_id, problem.status, f"Your decision was not saved. {problem.detail}")
    if decision.override:
        tell(f"The decision was changed: this item is now {item.status}.")
        return redirect(selection.url("web.show_item", item_id=item.id), 303)
    tell(f"{STATUSES[item.status]} “{shorten(item.headline, 70)}”.", item_id=item.id)
    return _move_on(item, selection)


def skip(item_id: str) -> ResponseReturnValue:
    return _move_on(current_store().items.get(item_id), read_selection())


def dismiss(item_id: str) -> ResponseReturnValue:
    back = read_selection().url("web.show_item", item_id=item_id)
    restore = "restore" in request.form
    index = whole_number("finding", request.form.get("restore" if restore else "dismiss"))
    version = whole_number("version", request.form.get("version"))
    try:
        current_store().queue.dismiss(
            item_id, index, actor=current_caller().name, version=version, restore=restore
        )
    except ConflictError as error:
        tell(f"The finding was left as it was. {error}", failed=True)
        return redirect(back, 303)
    # A contradiction stands twice on the page: go back to where the button was.
    anchor = "contradictions" if "listed" in request.args else f"finding-{index}"
    return redirect(f"{back}#{anchor}", 303)


def _move_on(item: Item, selection: Selection) -> ResponseReturnValue:
    following = current_store().items.next(item, selection.wanted, order=selection.order)
    return redirect(
        selection.url("web.show_item", item_id=following.id) if following else selection.url(), 303
    )


def _item_page(item_id: str, status: int = 200, error: str | None = None) -> ResponseReturnValue:
    items = current_store().items
    item = items.get(item_id)
    # By number, so that the text shown is the one whose version the form sends.
    latest = items.revision(item_id, item.revision)
    compared = whole_number("changes", request.args.get("changes", str(item.revision)))
    changes = None
    if compared > 1:
        before, after = (items.revision(item_id, number) for number in (compared - 1, compared))
        changes = compare(before.analysed_text, after.analysed_text)
    return render(
        "item.html",
        status,
        item=item,
        evidence=gather_evidence(latest.report, latest.analysed_text, latest.dismissed),
        published=latest.published,
        history=items.history(item_id),
        others=items.by_author(item),
        compared=compared,
        changes=changes,
        selection=read_selection(),
        form=request.form,
        error=error,
    )
