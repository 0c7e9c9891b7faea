"""The kinds of body that an article can arrive in, for reading and for the OpenAPI document."""

from dataclasses import dataclass
from typing import Any, TypeVar

from flask import request
from pydantic import BaseModel, ValidationError
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import UnsupportedMediaType

from api.http.problems import invalid_fields
from detector import InputError

Model = TypeVar("Model", bound=BaseModel)

FORM = "multipart/form-data"
_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
# text/plain is what many clients send for any string, so it settles no format.
RAW_FORMATS = {
    "text/plain": None,
    "text/markdown": "markdown",
    "text/html": "html",
    "application/xhtml+xml": "html",
    _DOCX: None,
    "application/octet-stream": None,
}


@dataclass(frozen=True, slots=True)
class SentFile:
    data: bytes
    filename: str | None = None
    charset: str | None = None
    format: str | None = None


def read_file() -> SentFile:
    """The article in a request that is not JSON: the body itself, or a form's one upload."""
    if request.mimetype in RAW_FORMATS:
        charset = request.mimetype_params.get("charset")
        return SentFile(request.get_data(), charset=charset, format=RAW_FORMATS[request.mimetype])
    if request.mimetype != FORM:
        raise UnsupportedMediaType(
            "Set Content-Type to application/json, text/plain, text/markdown or text/html, "
            "or upload a file as multipart/form-data."
        )
    uploads = [upload for _, upload in request.files.items(multi=True)]
    if not uploads and "file" in request.form:
        return SentFile(request.form["file"].encode(errors="replace"), charset="utf-8")
    if len(uploads) != 1:
        raise InputError(f'Upload one file, in the field "file"; this request has {len(uploads)}.')
    return SentFile(uploads[0].read(), uploads[0].filename, uploads[0].mimetype_params.get("charset"))


def filled(fields: MultiDict[str, str]) -> dict[str, str]:
    """In a form or a query string, an empty value is no value."""
    return {name: value for name, value in fields.items() if value}


def validate(model: type[Model], data: Any) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise invalid_fields(error) from error


def given(model: BaseModel) -> dict[str, Any]:
    return {name: value for name, value in model if value is not None}


def query_input(model: type[BaseModel]) -> dict[str, Any]:
    """The OpenAPI parameters of a view that validates its own query string."""
    fields = model.model_json_schema()["properties"]
    return {"parameters": [{"in": "query", "name": name, "schema": each} for name, each in fields.items()]}


def article_input(json_schema: dict[str, Any], form_fields: dict[str, Any]) -> dict[str, Any]:
    """The OpenAPI request body of a view that takes JSON or calls `read_file`."""
    file = {"type": "string", "format": "binary"}
    content = {
        "application/json": json_schema,
        **{kind: {"type": "string"} for kind in RAW_FORMATS if kind.startswith("text/")},
        "application/octet-stream": file,
        FORM: {"type": "object", "required": ["file"], "properties": {"file": file, **form_fields}},
    }
    return {"requestBody": {"content": {kind: {"schema": schema} for kind, schema in content.items()}}}
