"""Every page with the role that it needs, and what all pages share."""

from datetime import timedelta

from flask import Blueprint, Response, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from api.moderation import Role
from api.web import check, display, errors, item, overview, sessions, work_list

_CONFIG = {
    "PERMANENT_SESSION_LIFETIME": timedelta(hours=12),
    # Pages renew the session. A late stylesheet that did so too could undo a sign-out.
    "SESSION_REFRESH_EACH_REQUEST": False,
    # A token lasts as long as its session, so that a slow read does not cost a decision.
    "WTF_CSRF_TIME_LIMIT": None,
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # With no-referrer a form's Origin would be "null", which a server without keys refuses.
    "Referrer-Policy": "same-origin",
}
_ROUTES: tuple[tuple[str, str, sessions.View, Role | None], ...] = (
    ("GET", "/", check.check_form, "submit"),
    ("POST", "/", check.check_article, "submit"),
    ("GET", "/queue", work_list.list_items, "moderate"),
    ("POST", "/queue", work_list.decide_many, "moderate"),
    ("GET", "/queue/<item_id>", item.show_item, "moderate"),
    ("POST", "/queue/<item_id>", item.decide, "moderate"),
    ("GET", "/queue/<item_id>/next", item.skip, "moderate"),
    ("POST", "/queue/<item_id>/dismissal", item.dismiss, "moderate"),
    ("GET", "/overview", overview.show_overview, "moderate"),
    ("POST", "/overview/replay", overview.replay, "admin"),
    ("GET", "/sign-in", sessions.sign_in_form, None),
    ("POST", "/sign-in", sessions.sign_in, None),
    ("POST", "/sign-out", sessions.sign_out, None),
)

blueprint = Blueprint("web", __name__, template_folder="templates", static_folder="static")
for method, path, view, role in _ROUTES:
    blueprint.add_url_rule(path, view_func=sessions.guarded(view, role), methods=[method])
for kind in (Exception, HTTPException):
    blueprint.register_error_handler(kind, errors.error_page)


@blueprint.record_once
def _configure(state: BlueprintSetupState) -> None:
    state.app.config.update(_CONFIG)
    state.app.jinja_env.filters.update(display.FILTERS)


@blueprint.after_request
def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


@blueprint.before_app_request
def _unknown_page() -> ResponseReturnValue | None:
    """A browser at a wrong address gets a page. Programs still get the API's problem document."""
    error = request.routing_exception
    wants_page = "text/html" in request.accept_mimetypes.values() and not request.path.startswith("/v1/")
    if error is None or not wants_page or error.code not in (404, 405):
        return None
    return _add_headers(errors.error_page(error))
