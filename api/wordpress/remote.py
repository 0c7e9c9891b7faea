"""JSON over HTTP, with errors that name the cause and never hold a credential."""

import time
from collections.abc import Mapping
from typing import Any

import httpx

from api.http.settings import is_loopback
from detector.errors import CopydeskError, InputError

TIMEOUT_SECONDS = 60
_RATE_LIMIT_TRIES = 4
_LONGEST_WAIT_SECONDS = 120
_OUTAGE_STATUSES = frozenset({408, 429, 502, 503, 504})


class OutageError(CopydeskError):
    """The other side cannot answer just now."""


class RefusedError(CopydeskError):
    """The other side answered, but not with what was asked for."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def check_url(url: str, *, allow_http: bool) -> str:
    """The address without its trailing slash, if it is fit to be sent a credential."""
    try:
        parts = httpx.URL(url.strip())
    except httpx.InvalidURL as error:
        raise InputError("This is not a URL.") from error
    if parts.scheme not in ("http", "https") or not parts.host:
        raise InputError("Give the whole address, starting with https://.")
    if parts.userinfo or parts.query or parts.fragment:
        raise InputError("Give the address alone, without a password, a query or a fragment.")
    if parts.scheme == "http" and not (allow_http or is_loopback(parts.host)):
        raise InputError("Plain HTTP would expose the credential. Use https://, or pass --allow-http.")
    return str(parts).rstrip("/")


class Remote:
    """Follows no redirect: it could turn a write into a read, or lead to another host."""

    def __init__(self, name: str, url: str, **client_options: Any) -> None:
        self._name = name
        self._url = url
        # A proxy from the environment cannot reach this machine's loopback.
        direct = is_loopback(httpx.URL(url).host)
        self._client = httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=not direct, **client_options)

    def close(self) -> None:
        self._client.close()

    def call(
        self, method: str, path: str, *, params: Mapping[str, Any] | None = None, json: Any = None
    ) -> Any:
        response = self._send(method, path, params, json)
        status = response.status_code
        try:
            body = response.json()
        except ValueError:
            body = None
        if response.is_success and body is not None:
            return body

        if response.is_redirect:
            target = response.headers.get("Location", "").partition("?")[0]
            cause = f"It redirects to {target}; use that address."
        elif isinstance(body, dict):
            cause = str(body.get("detail") or body.get("message") or "")
        else:
            cause = "The answer is not JSON; is the address right?"
        message = f"{self._name} at {self._url} answered {status}. {cause}"
        raise OutageError(message) if status in _OUTAGE_STATUSES else RefusedError(message, status)

    def _send(self, method: str, path: str, params: Mapping[str, Any] | None, json: Any) -> httpx.Response:
        for tries_left in reversed(range(_RATE_LIMIT_TRIES)):
            try:
                response = self._client.request(method, self._url + path, params=params, json=json)
            except httpx.HTTPError as error:
                # Only a failure to connect is sure not to quote the request's headers.
                cause = str(error) if isinstance(error, httpx.ConnectError) else type(error).__name__
                raise OutageError(f"Cannot reach {self._name} at {self._url}: {cause}.") from error
            wait = response.headers.get("Retry-After", "")
            if response.status_code != 429 or not wait.isdecimal() or not tries_left:
                break
            time.sleep(min(int(wait), _LONGEST_WAIT_SECONDS))
        return response
