"""`/overview`: how much comes in, how the model fares with moderators, and webhooks that failed."""

import math

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from api.http.context import current_store
from api.web.rendering import render, tell
from detector import InputError
from detector.plurals import counted

PERIODS = ("7", "30", "90", "365")
_DEFAULT_PERIOD = "30"
_DELIVERIES_SHOWN = 50


def show_overview() -> ResponseReturnValue:
    period = request.args.get("days", _DEFAULT_PERIOD)
    if period not in PERIODS:
        raise InputError(f"days must be one of {', '.join(PERIODS)}.")
    store = current_store()
    overview = store.overview(int(period))
    rates = [day.flagged / day.submitted if day.submitted else None for day in overview.days]
    return render(
        "overview.html",
        overview=overview,
        period=period,
        periods=PERIODS,
        rates=rates,
        top_volume=axis_top(max(day.submitted for day in overview.days)),
        top_percent=axis_top(100 * max(rate or 0 for rate in rates)),
        counts=store.items.counts(),
        endpoints=store.webhooks.endpoints(),
        deliveries=store.webhooks.deliveries("failed", _DELIVERIES_SHOWN),
        undelivered=store.webhooks.counts(),
    )


def replay() -> ResponseReturnValue:
    """One delivery if the form names it, and otherwise every failed one."""
    restarted = current_store().webhooks.replay(request.form.getlist("delivery") or None)
    if restarted:
        tell(f"{counted(restarted, 'delivery', 'deliveries')} will be sent again.")
    else:
        tell(
            "Nothing was sent again: it has been replayed already, or its endpoint is disabled.", failed=True
        )
    return redirect(url_for("web.show_overview"), 303)


def axis_top(highest: float) -> int:
    """The least round number that holds `highest`, and whose half is whole."""
    scale: int = 10 ** max(math.floor(math.log10(max(highest, 1))), 0)
    return next(step * scale for step in (1, 2, 4, 6, 8, 10) if step * scale >= max(highest, 2))
