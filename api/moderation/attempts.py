"""Which messages are due, and what an attempt's result means for the next one."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

from sqlalchemy import Connection, exists, or_, select

from api.moderation.columns import now
from api.moderation.database import Database
from api.moderation.tables import deliveries, endpoints

MINUTE, HOUR = 60, 3600
# The wait after each failure, in seconds: a little over three days in all.
RETRY_WAITS = (
    5,
    30,
    2 * MINUTE,
    10 * MINUTE,
    30 * MINUTE,
    2 * HOUR,
    5 * HOUR,
    10 * HOUR,
    14 * HOUR,
    20 * HOUR,
    24 * HOUR,
)
JITTER = 0.2
MAX_RETRY_AFTER = 24 * HOUR
TIMEOUT = 15
# A claimed message falls due again after this long, in case its sender was killed.
LEASE = TIMEOUT + 10

_OVERLOADED = (429, 503)


@dataclass(frozen=True)
class Claim:
    id: str
    endpoint_id: str
    attempt: int
    url: str
    secret: str
    payload: dict[str, Any]


@dataclass(frozen=True)
class Result:
    """`status` is None where no answer came; `error` is None where the receiver accepted the message."""

    status: int | None
    error: str | None
    retry_after: float = 0


def claim_due(database: Database, busy: Mapping[str, int], per_endpoint: int) -> list[Claim]:
    """Lease due messages, up to `per_endpoint` less what is `busy` for each endpoint."""
    at = now()
    due = (deliveries.c.state == "pending", deliveries.c.next_attempt_at <= at)
    ready = select(endpoints).where(
        endpoints.c.disabled_at.is_(None),
        or_(endpoints.c.paused_until.is_(None), endpoints.c.paused_until <= at),
        endpoints.c.id.not_in([name for name, count in busy.items() if count >= per_endpoint]),
        exists().where(deliveries.c.endpoint_id == endpoints.c.id, *due),
    )
    with database.read() as connection:
        if connection.execute(ready).first() is None:
            return []
    claims = []
    with database.write() as connection:
        for endpoint in connection.execute(ready).all():
            query = select(deliveries).where(deliveries.c.endpoint_id == endpoint.id, *due)
            room = per_endpoint - busy.get(endpoint.id, 0)
            for row in connection.execute(query.order_by(deliveries.c.next_attempt_at).limit(room)).all():
                claims.append(
                    Claim(row.id, endpoint.id, row.attempts + 1, endpoint.url, endpoint.secret, row.payload)
                )
        lease = {"next_attempt_at": now() + timedelta(seconds=LEASE)}
        connection.execute(
            deliveries.update().where(deliveries.c.id.in_([claim.id for claim in claims])), lease
        )
    return claims


def record_results(database: Database, results: list[tuple[Claim, Result]]) -> None:
    with database.write() as connection:
        for claim, result in results:
            if result.error is None:
                connection.execute(deliveries.delete().filter_by(id=claim.id))
            else:
                _record_failure(connection, claim, result)


def release(database: Database, claims: list[Claim]) -> None:
    """Hand back messages that were cut off by a shutdown, so that they need not wait out their lease."""
    held = deliveries.c.id.in_([claim.id for claim in claims]) & (deliveries.c.state == "pending")
    with database.write() as connection:
        connection.execute(deliveries.update().where(held), {"next_attempt_at": now()})


def wait_after(attempt: int, retry_after: float = 0) -> float | None:
    """Seconds until the next attempt, or None when they are used up."""
    if attempt > len(RETRY_WAITS):
        return None
    return max(RETRY_WAITS[attempt - 1] * random.uniform(1 - JITTER, 1 + JITTER), retry_after)


def read_retry_after(header: str | None) -> float:
    """Seconds, from either form of the header; 0 if it is absent or makes no sense."""
    text = (header or "").strip()
    try:
        if text.isascii() and text.isdigit():
            seconds = float(text)
        else:
            when = parsedate_to_datetime(text)
            seconds = (when.replace(tzinfo=when.tzinfo or UTC) - now()).total_seconds()
    except (ValueError, OverflowError):
        return 0
    return max(0, min(seconds, MAX_RETRY_AFTER))


def _record_failure(connection: Connection, claim: Claim, result: Result) -> None:
    at, wait = now(), wait_after(claim.attempt, result.retry_after)
    given_up = {"state": "failed", "next_attempt_at": None}
    message = deliveries.update().filter_by(id=claim.id)
    # The operator may have moved the endpoint while the old address was answering.
    endpoint = endpoints.update().filter_by(id=claim.endpoint_id, url=claim.url)
    connection.execute(message, {"attempts": claim.attempt, "last_error": result.error})
    if result.status == 410 and connection.execute(endpoint, {"disabled_at": at}).rowcount:
        others = deliveries.update().filter_by(endpoint_id=claim.endpoint_id, state="pending")
        connection.execute(others, given_up | {"last_error": result.error})
    elif wait is None:
        connection.execute(message, given_up)
    else:
        connection.execute(
            message.filter_by(state="pending"), {"next_attempt_at": at + timedelta(seconds=wait)}
        )
    if result.status in _OVERLOADED and result.retry_after:
        connection.execute(endpoint, {"paused_until": at + timedelta(seconds=result.retry_after)})
