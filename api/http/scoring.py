"""The routes that score and store nothing."""

from typing import Any, TypeVar

from apiflask import APIBlueprint
from flask import Response, jsonify, request
from pydantic import BaseModel, ValidationError
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import UnsupportedMediaType

from api.http import schemas
from api.http.access import require
from api.http.bodies import MAX_BATCH_BYTES, BoundedRequest
from api.http.context import current_detector, effective_fpr
from api.http.metrics import count_verdict
from api.http.problems import describe, invalid_fields
from detector import InputError, LibraryError, Report, TooLargeError
from detector.limits import MAX_BATCH_ITEMS

Model = TypeVar("Model", bound=BaseModel)

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
# text/plain is what many clients send for any string, so it settles no format.
RAW_FORMATS = {
    "text/plain": None,
    "text/markdown": "markdown",
    "text/html": "html",
    "application/xhtml+xml": "html",
    DOCX: None,
    "application/octet-stream": None,
}

blueprint = APIBlueprint("scoring", __name__, tag="Scoring", url_prefix="/v1")


def _json_body(name: str) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}


_OPTIONS = schemas.ScoreOptions.model_json_schema()["properties"]
_FILE = {"type": "string", "format": "binary"}
_UPLOAD = {"type": "object", "required": ["file"], "properties": {"file": _FILE, **_OPTIONS}}
_SCORE_INPUT = {
    "parameters": [{"in": "query", "name": name, "schema": schema} for name, schema in _OPTIONS.items()],
    "requestBody": {
        "required": True,
        "content": {
            **_json_body("ScoreRequest"),
            **{kind: {"schema": {"type": "string"}} for kind in RAW_FORMATS if kind.startswith("text/")},
            "application/octet-stream": {"schema": _FILE},
            "multipart/form-data": {"schema": _UPLOAD},
        },
    },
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
    options = _validate(schemas.ScoreOptions, _filled(request.args)).model_dump(exclude_none=True)
    if request.is_json:
        report = _score_text(_validate(schemas.ScoreRequest, request.get_json()), options)
    elif request.mimetype == "multipart/form-data":
        report = _score_upload(options)
    elif request.mimetype in RAW_FORMATS:
        arguments = _arguments({"format": RAW_FORMATS[request.mimetype]} | options)
        charset = request.mimetype_params.get("charset")
        report = current_detector().score_file(request.get_data(), charset=charset, **arguments)
    else:
        raise UnsupportedMediaType(
            "Set Content-Type to application/json, text/plain, text/markdown or text/html, "
            "or upload a file as multipart/form-data."
        )
    count_verdict(report.verdict)
    return jsonify(report.to_dict())


@blueprint.post("/score/batch")
@require("submit")
@blueprint.output(schemas.BatchResults, description="A report or an error for each item")
@blueprint.doc(extensions={"requestBody": {"required": True, "content": _json_body("BatchRequest")}})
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
    given = item.get("id") if isinstance(item, dict) else None
    item_id = given if type(given) in (str, int) else position
    try:
        report = _score_text(_validate(schemas.BatchItem, item), {})
    except LibraryError:
        raise
    except Exception as error:
        return {"id": item_id, "error": describe(error).detail}
    count_verdict(report.verdict)
    return {"id": item_id, **report.to_dict()}


def _score_text(article: schemas.ScoreRequest, options: dict[str, Any]) -> Report:
    own = article.model_dump(include=set(_OPTIONS), exclude_none=True)
    return current_detector().score(article.text, **_arguments(options | own))


def _score_upload(options: dict[str, Any]) -> Report:
    uploads = [upload for _, upload in request.files.items(multi=True)]
    own = _validate(schemas.ScoreOptions, _filled(request.form)).model_dump(exclude_none=True)
    if not uploads and "file" in request.form:
        return current_detector().score(request.form["file"], **_arguments(options | own))
    if len(uploads) != 1:
        raise InputError(f'Upload one file, in the field "file"; this request has {len(uploads)}.')
    upload = uploads[0]
    return current_detector().score_file(
        upload.read(),
        filename=upload.filename,
        charset=upload.mimetype_params.get("charset"),
        **_arguments(options | own),
    )


def _arguments(options: dict[str, Any]) -> dict[str, Any]:
    return options | {"fpr": effective_fpr(options.get("fpr"))}


def _filled(fields: MultiDict[str, str]) -> dict[str, str]:
    return {name: value for name, value in fields.items() if value}


def _validate(model: type[Model], data: Any) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise invalid_fields(error) from error
