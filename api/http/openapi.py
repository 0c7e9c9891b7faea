"""Completes APIFlask's OpenAPI document with what holds for every route."""

from typing import Any

from pydantic import BaseModel

from api.http import schemas
from api.http.problems import MEDIA_TYPE

DESCRIPTION = (
    "Tells whether an article was written by AI, whether its facts hold up, and why. "
    "Errors are application/problem+json, and name their cause. "
    "Once a key exists, send one as the header Authorization: Bearer KEY."
)

_ALWAYS = {"403": "The caller, the Host header or the Origin header is not allowed"}
_GUARDED = {
    "401": "The key is missing, unknown or revoked",
    "429": "The key is over its rate limit; see Retry-After",
    "503": "The database is down; see Retry-After",
}
_WITH_BODY = {
    "400": "The body is malformed",
    "408": "The body stopped arriving",
    "413": "The request is past a limit",
    "415": "The content type is not supported",
}
_WITH_INPUT = {"422": "A value cannot be used"}

# Views that validate their input themselves, and errors, refer to these by name.
_SHARED_SCHEMAS: tuple[type[BaseModel], ...] = (schemas.ScoreRequest, schemas.BatchRequest, schemas.Problem)


def complete(spec: Any) -> Any:
    components = spec.setdefault("components", {})
    components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    components["schemas"].pop("HTTPError", None)
    for model in _SHARED_SCHEMAS:
        schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
        components["schemas"] |= schema.pop("$defs", {}) | {model.__name__: schema}
    for operations in spec["paths"].values():
        for operation in operations.values():
            _complete_operation(operation)
    spec["paths"] = dict(sorted(spec["paths"].items(), key=lambda entry: _reading_order(entry[0])))
    return spec


def _reading_order(path: str) -> tuple[list[bool], str]:
    return [not path.startswith(prefix) for prefix in ("/v1/score", "/v1/items", "/v1/")], path


def _complete_operation(operation: dict[str, Any]) -> None:
    errors = dict(_ALWAYS)
    if "x-role" in operation:
        operation["security"] = [{"key": []}]
        errors |= _GUARDED
    if "requestBody" in operation:
        operation["requestBody"]["required"] = True
        errors |= _WITH_BODY
    if "requestBody" in operation or operation.get("parameters"):
        errors |= _WITH_INPUT

    responses = {status: {"description": text} for status, text in errors.items()} | operation["responses"]
    for status, response in responses.items():
        if int(status) >= 400:
            response["content"] = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    operation["responses"] = dict(sorted(responses.items()))
