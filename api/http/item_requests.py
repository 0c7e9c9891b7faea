"""Reading the queue's requests: an article in any kind of body, and query strings with lists."""

import json
from typing import Any, TypeVar, get_origin

from flask import request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import UnsupportedMediaType

from api.http.item_schemas import ItemOptions, ItemRequest
from api.http.problems import invalid_fields
from api.http.scoring import RAW_FORMATS
from api.moderation import NewItem
from detector import InputError
from detector.intake.files import Document, read_document

Model = TypeVar("Model", bound=BaseModel)


def query_input(model: type[BaseModel]) -> dict[str, Any]:
    """The OpenAPI parameters of a view that calls `read_query`."""
    properties = model.model_json_schema()["properties"]
    return {
        "parameters": [{"in": "query", "name": name, "schema": each} for name, each in properties.items()]
    }


_FILE = {"type": "string", "format": "binary"}
_FORM = {
    "file": _FILE,
    **ItemOptions.model_json_schema()["properties"],
    "metadata": {"type": "string", "description": "A JSON object."},
}
NEW_ITEM_INPUT = query_input(ItemOptions) | {
    "requestBody": {
        "content": {
            "application/json": {"schema": ItemRequest.model_json_schema()},
            **{kind: {"schema": {"type": "string"}} for kind in RAW_FORMATS if kind.startswith("text/")},
            "application/octet-stream": {"schema": _FILE},
            "multipart/form-data": {"schema": {"type": "object", "required": ["file"], "properties": _FORM}},
        }
    }
}


def read_query(model: type[Model]) -> Model:
    """An empty value is no value. A list may be repeated, or joined with commas."""
    given: dict[str, Any] = {}
    for name, field in model.model_fields.items():
        values = [value for value in request.args.getlist(name) if value]
        if values:
            given[name] = ",".join(values).split(",") if get_origin(field.annotation) is list else values[0]
    return _validate(model, given)


def read_new_item() -> NewItem:
    """Options in the query string apply where the body does not give them."""
    fields = _given(read_query(ItemOptions))
    if request.is_json:
        fields |= _given(_validate(ItemRequest, request.get_json()))
    else:
        if request.mimetype == "multipart/form-data":
            form = {name: value for name, value in request.form.items() if value}
            fields |= _given(_validate(ItemOptions, form)) | {"metadata": _metadata(form.get("metadata"))}
        document = _read_file(fields.get("format"))
        fields |= {"text": document.text, "format": document.format}
    if "external_id" in fields:
        fields["external_id"] = str(fields["external_id"])
    return NewItem(**fields)


def _read_file(format: str | None) -> Document:
    if request.mimetype in RAW_FORMATS:
        document = read_document(request.get_data(), charset=request.mimetype_params.get("charset"))
        format = format or RAW_FORMATS[request.mimetype]
    elif request.mimetype == "multipart/form-data":
        uploads = [upload for _, upload in request.files.items(multi=True)]
        if not uploads and "file" in request.form:
            return Document(request.form["file"], format, False)
        if len(uploads) != 1:
            raise InputError(f'Upload one file, in the field "file"; this request has {len(uploads)}.')
        charset = uploads[0].mimetype_params.get("charset")
        document = read_document(uploads[0].read(), filename=uploads[0].filename, charset=charset)
    else:
        raise UnsupportedMediaType(
            "Set Content-Type to application/json, text/plain, text/markdown or text/html, "
            "or upload a file as multipart/form-data."
        )
    return document if document.extracted else Document(document.text, format or document.format, False)


def _metadata(field: str | None) -> Any:
    try:
        return None if field is None else json.loads(field)
    except (ValueError, RecursionError):
        raise InputError("metadata must be a JSON object.") from None


def _given(model: BaseModel) -> dict[str, Any]:
    return {name: value for name, value in model if value is not None}


def _validate(model: type[Model], data: Any) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise invalid_fields(error) from error
