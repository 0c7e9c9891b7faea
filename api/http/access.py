"""Who is calling, and whether they may."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

from flask import g, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, TooManyRequests, Unauthorized

from api.http.context import services
from api.http.settings import is_loopback
from api.moderation import ApiKey
from api.moderation.keys import Role

View = TypeVar("View", bound=Callable[..., Any])

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


@dataclass(frozen=True, slots=True)
class Caller:
    """`name` is the actor in an item's history. `key` is None on a server without keys."""

    name: str
    key: ApiKey | None

    def allows(self, role: Role) -> bool:
        return self.key is None or self.key.allows(role)


LOCAL = Caller("local", None)


def keys_required() -> bool:
    return services().settings.public or services().keyring.ever_made()


def current_caller() -> Caller:
    """The caller whom `require` or `admit` let in."""
    caller: Caller = g.caller
    return caller


def require(role: Role, *, rate_limited: bool = True) -> Callable[[View], View]:
    """Guard a view with a bearer key. Put it right under the route, to run before the body is read."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            admit(_bearer_key() if keys_required() else None, role, rate_limited=rate_limited)
            return view(*args, **kwargs)

        # APIFlask reads a view's OpenAPI details from here.
        spec = vars(guarded).setdefault("_spec", {})
        spec["extensions"] = {**(spec.get("extensions") or {}), "x-role": role}
        return cast(View, guarded)

    return guard


def admit(key: ApiKey | None, role: Role, *, rate_limited: bool = True) -> Caller:
    """Let the holder of `key` in, or raise 401, 403 or 429. None is enough only on a server without keys."""
    if key is None and keys_required():
        raise _unauthorized("This needs a key. Send it as the header Authorization: Bearer KEY.")
    caller = g.caller = LOCAL if key is None else Caller(key.name, key)
    if key is None:
        return caller
    if not caller.allows(role):
        raise Forbidden(f"This needs the role {role}, and the key has the role {key.role}.")
    if rate_limited and (wait := services().rate_limiter.spend(key)):
        raise TooManyRequests(
            f"The key is over its rate limit of {key.rate_limit} requests a minute.", retry_after=wait
        )
    return caller


def refuse_strangers() -> None:
    """Without keys, answer only this machine: not a proxy, another site's page or a rebound DNS name."""
    reason = _why_foreign()
    if reason and not keys_required():
        raise Forbidden(
            f"Without keys Copydesk serves only its own machine, and {reason}. "
            "Make a key with `copydesk keys create`."
        )


def _why_foreign() -> str | None:
    if not is_loopback(request.remote_addr or ""):
        return "this request came from another"
    if any(header in request.headers for header in _PROXY_HEADERS):
        return "this request came through a proxy"
    host = request.headers.get("Host", "localhost")
    if not is_loopback(_host_name(host)):
        return "the Host header names another"
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower() != f"{request.scheme}://{host}".lower():
        return "the Origin header names another site"
    return None


def _host_name(host: str) -> str:
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == host and "@" not in host else ""


def _bearer_key() -> ApiKey | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    key = services().keyring.find(token.strip())
    if key is None:
        raise _unauthorized("The key is unknown or has been revoked.")
    return key


def _unauthorized(detail: str) -> Unauthorized:
    return Unauthorized(detail, www_authenticate=WWWAuthenticate("bearer", {"realm": "Copydesk API"}))
