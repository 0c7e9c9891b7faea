"""Every error as an RFC 9457 problem that names its cause."""

import logging
from dataclasses import dataclass, field
from http import HTTPStatus

from apiflask import APIFlask, HTTPError
from flask import Response, jsonify, request
from pydantic import ValidationError
from werkzeug.datastructures import Headers
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from api.http.logs import request_id
from api.moderation.errors import ConflictError, NotFoundError, StoreError
from detector.errors import InputError, LibraryError, TooLargeError

MEDIA_TYPE = "application/problem+json"
RETRY_AFTER_SECONDS = 5
_MOST_FIELDS_NAMED = 5

# The first match wins, so subclasses come before their bases.
_STATUSES = (
    (TooLargeError, 413),
    (InputError, 422),
    (NotFoundError, 404),
    (ConflictError, 409),
    (StoreError, 503),
    (LibraryError, 503),
)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Problem:
    status: int
    detail: str
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return HTTPStatus(self.status).phrase


def describe(error: Exception) -> Problem:
    """What to tell the caller. An error that Copydesk did not raise on purpose is logged, and not shown."""
    if isinstance(error, HTTPException):
        headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
        return Problem(error.code or 400, _routing_detail(error) or str(error.description), headers)
    if isinstance(error, HTTPError):
        return Problem(error.status_code, _apiflask_detail(error), dict(Headers(error.headers)))
    for kind, status in _STATUSES:
        if isinstance(error, kind):
            return Problem(
                status, str(error), {"Retry-After": str(RETRY_AFTER_SECONDS)} if status == 503 else {}
            )
    log.error("Unexpected error", exc_info=error)
    return Problem(500, "Copydesk failed on this request. Its log has the details, under the request id.")


def invalid_fields(error: ValidationError) -> InputError:
    return InputError(_join([(".".join(map(str, item["loc"])), item["msg"]) for item in error.errors()]))


def handle_errors(app: APIFlask) -> None:
    for kind in (Exception, HTTPException, HTTPError):
        app.register_error_handler(kind, _respond)


def _respond(error: Exception) -> Response:
    problem = describe(error)
    response = jsonify(
        type="about:blank",
        title=problem.title,
        status=problem.status,
        detail=problem.detail,
        request_id=request_id(),
    )
    response.status_code = problem.status
    response.content_type = MEDIA_TYPE
    response.headers.update(problem.headers)
    return response


def _routing_detail(error: HTTPException) -> str | None:
    if error is not request.routing_exception:
        return None
    if isinstance(error, MethodNotAllowed):
        allowed = sorted(set(error.valid_methods or ()) - {"HEAD", "OPTIONS"})
        return f"This route takes {' or '.join(allowed)}."
    return "There is no such route. /docs lists them."


def _apiflask_detail(error: HTTPError) -> str:
    """APIFlask reports failed validation as {location: {field: [message]}}."""
    locations = error.detail.values() if isinstance(error.detail, dict) else ()
    faults = [(name, messages[0]) for fields in locations for name, messages in fields.items()]
    return _join(faults) if faults else str(error.message)


def _join(faults: list[tuple[str, str]]) -> str:
    named = [
        "Expected a JSON object"
        if message.startswith("Input should be a valid dictionary") and name in ("", "_schema")
        else f"{name[:80]}: {message}"
        for name, message in faults[:_MOST_FIELDS_NAMED]
    ]
    return "; ".join(named) + "."
