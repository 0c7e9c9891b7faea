"""Turning a template into a response, with what the frame of every page needs."""

import re
from typing import Any

from flask import Response, flash, g, render_template, session
from flask_wtf.csrf import generate_csrf

from api import phrasing
from api.http.access import Caller
from api.http.context import services
from api.moderation import ApiKey, StoreError
from api.web import words

KEY_ID = "key_id"

# Half an emoji cannot be encoded, and a direction override makes text read as other text.
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0e-\x1f\u202d\u202e\ud800-\udfff]")


def signed_in_key() -> ApiKey | None:
    """Looked up on every request, so that revoking a key ends its sessions."""
    return services().keyring.find_by_id(session[KEY_ID]) if KEY_ID in session else None


def render(template: str, status: int = 200, **values: Any) -> Response:
    session.modified = True  # Renews it.
    page = render_template(
        f"web/{template}", visitor=_visitor(), csrf_token=generate_csrf, say=phrasing, words=words, **values
    )
    return Response(_UNSHOWABLE.sub("\ufffd", page), status, mimetype="text/html")


def tell(message: str, *, item_id: str | None = None, failed: bool = False) -> None:
    """Show a message on the next page. It travels in the cookie, so keep it short."""
    flash({"text": message, "item_id": item_id}, "error" if failed else "done")  # type: ignore[arg-type]


def _visitor() -> Caller | None:
    """An error page may be shown before anyone has been admitted."""
    caller: Caller | None = g.get("caller")
    try:
        key = None if caller else signed_in_key()
    except StoreError:
        return None
    return Caller(key.name, key) if key else caller
