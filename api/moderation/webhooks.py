"""Webhook endpoints, and the operator's view of the outbox."""

import base64
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from urllib.parse import urlsplit

import httpx
from sqlalchemy import Connection, func, select

from api.moderation.checks import check_choice
from api.moderation.columns import now
from api.moderation.database import Database
from api.moderation.errors import ConflictError, NotFoundError
from api.moderation.ids import new_id
from api.moderation.outbox import MESSAGE_TYPES, MessageType
from api.moderation.records import Record
from api.moderation.tables import deliveries, endpoints
from detector.errors import InputError

DeliveryState = Literal["pending", "failed"]

_SECRET_PREFIX = "whsec_"
_SECRET_BYTES = range(24, 65)
_MAX_URL_CHARS = 600


@dataclass(frozen=True, kw_only=True)
class Endpoint(Record):
    """`url` is for showing: its password and query are hidden."""

    id: str
    url: str
    types: list[MessageType]
    created_at: datetime
    disabled_at: datetime | None


@dataclass(frozen=True, kw_only=True)
class Delivery(Record):
    """A message that its receiver has not accepted yet. `id` is its `webhook-id`."""

    id: str
    endpoint_id: str
    url: str
    type: MessageType
    item_id: str
    state: DeliveryState
    attempts: int
    last_error: str | None
    created_at: datetime
    next_attempt_at: datetime | None


class Webhooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self, url: str, *, types: Iterable[MessageType] = MESSAGE_TYPES, secret: str | None = None
    ) -> tuple[Endpoint, str]:
        """Send later events to `url`. Returns the endpoint and its signing secret."""
        _check_url(url)
        types = list(dict.fromkeys(types))
        for type in types:
            check_choice("An event", type, MessageType)
        secret = _checked_secret(secret)
        endpoint = Endpoint(id=new_id("ep"), url=_shown(url), types=types, created_at=now(), disabled_at=None)
        with self._database.write() as connection:
            if twin := connection.scalar(select(endpoints.c.id).filter_by(url=url)):
                raise ConflictError(f"That URL is already endpoint {twin}.")
            connection.execute(endpoints.insert(), vars(endpoint) | {"url": url, "secret": secret})
        return endpoint, secret

    def endpoints(self) -> list[Endpoint]:
        with self._database.read() as connection:
            rows = connection.execute(select(endpoints).order_by(endpoints.c.created_at))
            return [Endpoint.from_row(row, url=_shown(row.url)) for row in rows]

    def remove(self, endpoint: str) -> None:
        """Forget an endpoint, named by id or URL, with its undelivered messages."""
        with self._database.write() as connection:
            connection.execute(endpoints.delete().filter_by(id=_find(connection, endpoint)))

    def enable(self, endpoint: str, *, url: str | None = None) -> None:
        """Resume after a 410 or a pause, at a new `url` if the receiver has moved."""
        values: dict[str, str | None] = {"disabled_at": None, "paused_until": None}
        if url is not None:
            _check_url(url)
            values["url"] = url
        with self._database.write() as connection:
            endpoint_id = _find(connection, endpoint)
            twin = connection.scalar(select(endpoints.c.id).filter_by(url=url))
            if twin not in (None, endpoint_id):
                raise ConflictError(f"That URL is already endpoint {twin}.")
            connection.execute(endpoints.update().filter_by(id=endpoint_id), values)

    def set_secret(self, endpoint: str, secret: str | None = None) -> str:
        secret = _checked_secret(secret)
        with self._database.write() as connection:
            connection.execute(
                endpoints.update().filter_by(id=_find(connection, endpoint)), {"secret": secret}
            )
        return secret

    def deliveries(self, state: DeliveryState = "failed", limit: int = 100) -> list[Delivery]:
        """Newest first."""
        columns = [column for column in deliveries.c if column.name != "payload"]
        query = select(*columns, endpoints.c.url).join(endpoints).where(deliveries.c.state == state)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(deliveries.c.id.desc()).limit(limit))
            return [Delivery.from_row(row, url=_shown(row.url)) for row in rows]

    def counts(self) -> dict[str, int]:
        query = select(deliveries.c.state, func.count().label("total")).group_by(deliveries.c.state)
        with self._database.read() as connection:
            return {"pending": 0, "failed": 0} | {row.state: row.total for row in connection.execute(query)}

    def replay(self, ids: Iterable[str] | None = None, *, pending_too: bool = False) -> int:
        """Start the named deliveries afresh, or else all failed ones, and say how many.

        Those of a disabled endpoint are left alone.
        """
        live = select(endpoints.c.id).where(endpoints.c.disabled_at.is_(None))
        restart = deliveries.update().where(deliveries.c.endpoint_id.in_(live))
        with self._database.write() as connection:
            if ids is not None:
                ids = list(ids)
                known = set(connection.scalars(select(deliveries.c.id).where(deliveries.c.id.in_(ids))))
                if unknown := [each for each in ids if each not in known]:
                    raise NotFoundError(f"No undelivered message has the id {unknown[0]!r}.")
                restart = restart.where(deliveries.c.id.in_(ids))
            elif not pending_too:
                restart = restart.where(deliveries.c.state == "failed")
            return connection.execute(
                restart, {"state": "pending", "attempts": 0, "next_attempt_at": now()}
            ).rowcount


def _find(connection: Connection, endpoint: str) -> str:
    named = (endpoints.c.id == endpoint) | (endpoints.c.url == endpoint)
    found: str | None = connection.scalar(select(endpoints.c.id).where(named))
    if found is None:
        raise NotFoundError("No endpoint has that id or URL.")
    return found


def _check_url(url: str) -> None:
    try:
        # Each parser lets through some URLs that the other refuses.
        usable = (
            httpx.URL(url).scheme in ("http", "https") and urlsplit(url).hostname and urlsplit(url).port != 0
        )
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable or len(url) > _MAX_URL_CHARS or any(letter.isspace() for letter in url):
        raise InputError(
            f"A webhook needs an http or https URL with a host, of up to {_MAX_URL_CHARS} characters."
        )


def _shown(url: str) -> str:
    parsed = httpx.URL(url)
    return str(parsed.copy_with(userinfo=b"", query=None, fragment=None)) + ("?…" if parsed.query else "")


def _checked_secret(secret: str | None) -> str:
    if secret is None:
        key = secrets.token_bytes(32)
    else:
        encoded = secret.strip().removeprefix(_SECRET_PREFIX).rstrip("=")
        try:
            key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        except ValueError:
            key = b""
        if len(key) not in _SECRET_BYTES:
            raise InputError(f"A signing secret is {_SECRET_PREFIX} and the base64 of 24 to 64 random bytes.")
    return _SECRET_PREFIX + base64.b64encode(key).decode()
