"""/docs: the OpenAPI document as a page, with no script and nothing from another server."""

from typing import Any, cast

from apiflask import APIFlask
from flask import Blueprint, Response, current_app, make_response, render_template

blueprint = Blueprint(
    "docs", __name__, template_folder="templates", static_folder="static", url_prefix="/docs"
)


@blueprint.get("")
def page() -> Response:
    spec = cast(APIFlask, current_app).spec
    response = make_response(render_template("api_docs.html", spec=spec, variants=_variants))
    response.headers["Content-Security-Policy"] = (
        "default-src 'none'; style-src 'self'; frame-ancestors 'none'"
    )
    return response


def _variants(schema: dict[str, Any]) -> list[dict[str, Any]]:
    variants: list[dict[str, Any]] = schema.get("anyOf") or schema.get("oneOf") or [schema]
    return variants
