"""Routes for load balancers and monitoring."""

from typing import Any

from apiflask import APIBlueprint
from flask import Response

from api.http import metrics, schemas
from api.http.access import require
from api.http.context import current_detector, current_store, services
from api.moderation import StoreError

PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8"
_METRICS: dict[Any, Any] = {
    200: {"description": "Prometheus text format", "content": {"text/plain": {"schema": {"type": "string"}}}}
}

blueprint = APIBlueprint("operations", __name__, tag="Operations")


@blueprint.get("/healthz")
@blueprint.output(schemas.Health, description="The process answers")
def health() -> dict[str, str]:
    """Is it running?"""
    return {"status": "ok"}


@blueprint.get("/readyz")
@blueprint.output(schemas.Readiness, description="The model is loaded and the database answers")
@blueprint.doc(responses={503: "The database is down"})
def readiness() -> dict[str, str]:
    """Can it take items?"""
    services().probe.call(current_store().check)
    return {"status": "ok", "model": current_detector().model_id}


@blueprint.get("/metrics")
@require("submit", rate_limited=False)
@blueprint.doc(responses=_METRICS)
def prometheus_metrics() -> Response:
    """Prometheus metrics

    Counters are summed over this replica's workers. Scrapes do not count against a key's rate limit.
    """
    store = current_store()
    try:
        gauges = services().probe.call(lambda: metrics.queue_gauges(store))
    except StoreError:
        gauges = None
    return Response(metrics.exposition(current_detector().model_id, gauges), content_type=PROMETHEUS_TEXT)
