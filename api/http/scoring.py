"""The routes that score and store nothing."""

from typing import Any

from apiflask import APIBlueprint
from flask import Response, jsonify, request

from api.http import schemas
from api.http.access import require
from api.http.bodies import MAX_BATCH_BYTES, BoundedRequest
from api.http.context import current_detector, effective_fpr
from api.http.inputs import FORM, article_input, filled, given, query_input, read_file, validate
from api.http.metrics import count_verdict
from api.http.problems import describe
from detector import InputError, LibraryError, Report, TooLargeError
from detector.limits import MAX_BATCH_ITEMS

blueprint = APIBlueprint("scoring", __name__, tag="Scoring", url_prefix="/v1")

_SCORE_INPUT = query_input(schemas.ScoreOptions) | article_input(
    {"$ref": "#/components/schemas/ScoreRequest"}, schemas.ScoreOptions.model_json_schema()["properties"]
)
_BATCH_INPUT = {
    "requestBody": {
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/BatchRequest"}}}
    }
}


@blueprint.post("/score")
@require("submit")
@blueprint.output(schemas.Report, description="The report")
@blueprint.doc(extensions=_SCORE_INPUT)
def score() -> Response:
    """Score an article

    Send JSON, the article itself as the body, or an upload in the field `file`. Nothing is stored.
    Options in the query string apply where the body does not give them.
    """
    options = given(validate(schemas.ScoreOptions, filled(request.args)))
    if request.is_json:
        report = _score_text(options | given(validate(schemas.ScoreRequest, request.get_json())))
    else:
        report = _score_file(options)
    count_verdict(report.verdict)
    return jsonify(report.to_dict())


@blueprint.post("/score/batch")
@require("submit")
@blueprint.output(schemas.BatchResults, description="A report or an error for each item")
@blueprint.doc(extensions=_BATCH_INPUT)
def score_batch() -> Response:
    """Score several articles

    Results come in the order of the items, and a bad item fails alone. Nothing is stored.
    """
    assert isinstance(request, BoundedRequest)
    request.json_limit = MAX_BATCH_BYTES
    body = request.get_json()
    items = body.get("items") if isinstance(body, dict) else None
    if not isinstance(items, list):
        raise InputError('Expected a JSON object with a list of "items".')
    if len(items) > MAX_BATCH_ITEMS:
        raise TooLargeError(f"The batch has {len(items):,} items; the limit is {MAX_BATCH_ITEMS}.")
    return jsonify(results=[_batch_result(item, position) for position, item in enumerate(items, 1)])


def _batch_result(item: Any, position: int) -> dict[str, Any]:
    own_id = item.get("id") if isinstance(item, dict) else None
    item_id = own_id if type(own_id) in (str, int, float) else position
    try:
        report = _score_text(given(validate(schemas.ScoreRequest, item)))
    except LibraryError:
        raise
    except Exception as error:
        return {"id": item_id, "error": describe(error).detail}
    count_verdict(report.verdict)
    return {"id": item_id, **report.to_dict()}


def _score_text(fields: dict[str, Any]) -> Report:
    fields["fpr"] = effective_fpr(fields.get("fpr"))
    return current_detector().score(**fields)


def _score_file(options: dict[str, Any]) -> Report:
    file = read_file()
    if request.mimetype == FORM:
        options |= given(validate(schemas.ScoreOptions, filled(request.form)))
    options = {"format": file.format} | options | {"fpr": effective_fpr(options.get("fpr"))}
    return current_detector().score_file(file.data, filename=file.filename, charset=file.charset, **options)
