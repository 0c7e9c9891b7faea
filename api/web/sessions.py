"""Signing in with a key, and the guard in front of every page."""

import re
from collections.abc import Callable
from functools import wraps

from flask import redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, validate_csrf
from wtforms import ValidationError

from api.http.access import admit, keys_required
from api.http.context import services
from api.moderation import Role
from api.web.rendering import KEY_ID, render, signed_in_key

View = Callable[..., ResponseReturnValue]

# Browsers read "//host" and "/\host" as another site, and skip tabs and line breaks while doing so.
_OWN_PATH = re.compile(r"/(?!/)[!-\[\]-~]*")


def guarded(view: View, role: Role | None) -> View:
    """Check the role, and then a form's CSRF token, so that a stranger's body is never read."""

    @wraps(view)
    def page(**arguments: str) -> ResponseReturnValue:
        posted = request.method == "POST"
        if role is not None:
            key = signed_in_key()
            if key is None and keys_required():
                back = request.full_path.rstrip("?") if not posted else None
                return redirect(url_for("web.sign_in_form", next=back, ended=1 if posted else None), 303)
            admit(key, role, rate_limited=posted)
        if posted:
            _check_token()
        return view(**arguments)

    return page


def sign_in_form() -> ResponseReturnValue:
    if signed_in_key() or not keys_required():
        return redirect(_destination(), 303)
    ended = "Your session had ended, so that form was not acted on." if "ended" in request.args else None
    return render("sign_in.html", error=ended)


def sign_in() -> ResponseReturnValue:
    key = services().keyring.find(request.form.get("key", "").strip())
    if key is None:
        return render("sign_in.html", 403, error="That key is unknown or has been revoked.")
    session.clear()
    session[KEY_ID] = key.id
    session.permanent = True
    return redirect(_destination(), 303)


def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("web.sign_in_form"), 303)


def _destination() -> str:
    wanted = request.args.get("next", "")
    return request.script_root + (wanted if _OWN_PATH.fullmatch(wanted) else "/")


def _check_token() -> None:
    try:
        validate_csrf(request.form.get("csrf_token"))
    except ValidationError as error:
        raise CSRFError(
            "The form has expired or came from another site, so nothing was changed. "
            "Open the page again and repeat it. These pages need cookies."
        ) from error
