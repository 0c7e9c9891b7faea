"""API keys and their rate limits."""

import hashlib
import math
import secrets
import time
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args

from sqlalchemy import case, select

from api.moderation.checks import check_choice
from api.moderation.columns import now
from api.moderation.database import Database
from api.moderation.errors import ConflictError, NotFoundError
from api.moderation.ids import new_id
from api.moderation.records import Record
from api.moderation.tables import api_keys, key_usage
from detector.errors import InputError

Role = Literal["submit", "moderate", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)

MAX_NAME_CHARS = 100
MAX_RATE_LIMIT = 1_000_000
_WINDOW_SECONDS = 60
_LIVE = select(api_keys).where(api_keys.c.revoked_at.is_(None))


@dataclass(frozen=True, kw_only=True)
class ApiKey(Record):
    """`rate_limit` is in requests a minute. `prefix` is the token's start, to tell keys apart by."""

    id: str
    name: str
    role: Role
    rate_limit: int | None
    prefix: str
    created_at: datetime
    revoked_at: datetime | None

    def allows(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, name: str, role: Role, rate_limit: int | None = None) -> tuple[ApiKey, str]:
        """Returns the key and its token. Only the token's hash is kept."""
        check_choice("The role", role, Role)
        name = name.strip()
        if not 0 < len(name) <= MAX_NAME_CHARS or not name.isprintable():
            raise InputError(f"A key needs a name of 1 to {MAX_NAME_CHARS} printable characters.")
        if rate_limit is not None and not 1 <= rate_limit <= MAX_RATE_LIMIT:
            raise InputError(f"A rate limit is from 1 to {MAX_RATE_LIMIT:,} requests a minute.")
        token = "cdk_" + secrets.token_urlsafe(32)
        key = ApiKey(
            id=new_id("key"),
            name=name,
            role=role,
            rate_limit=rate_limit,
            prefix=token[:10],
            created_at=now(),
            revoked_at=None,
        )
        with self._database.write() as connection:
            if connection.execute(_LIVE.filter_by(name=name)).first():
                raise ConflictError(
                    f"There is already a key named {name!r}. Revoke it, or choose another name."
                )
            connection.execute(api_keys.insert(), vars(key) | {"token_hash": hash_token(token)})
            connection.execute(key_usage.insert(), {"key_id": key.id, "spent_until": 0})
        return key, token

    def live_by_hash(self) -> dict[str, ApiKey]:
        """A snapshot to look `hash_token(token)` up in."""
        with self._database.read() as connection:
            return {row.token_hash: ApiKey.from_row(row) for row in connection.execute(_LIVE)}

    def revoke(self, name: str) -> ApiKey:
        with self._database.write() as connection:
            row, at = connection.execute(_LIVE.filter_by(name=name)).first(), now()
            if row is None:
                raise NotFoundError(f"There is no live key named {name!r}.")
            connection.execute(api_keys.update().filter_by(id=row.id), {"revoked_at": at})
        return ApiKey.from_row(row, revoked_at=at)

    def all(self) -> list[ApiKey]:
        with self._database.read() as connection:
            return [
                ApiKey.from_row(row) for row in connection.execute(select(api_keys).order_by(api_keys.c.id))
            ]

    def exist(self) -> bool:
        """Revoked keys count: revoking the last one must not open the service to all."""
        with self._database.read() as connection:
            return connection.scalar(select(api_keys.c.id).limit(1)) is not None

    def spend(self, key: ApiKey, cost: int = 1) -> int:
        """Take from the key's allowance, which refills evenly: 0 if that worked, else the seconds to wait.

        A cost above the whole allowance takes the whole allowance.
        """
        if key.rate_limit is None:
            return 0
        at, price = time.time(), min(cost, key.rate_limit) * _WINDOW_SECONDS / key.rate_limit
        spent_until = key_usage.c.spent_until
        latest = at + _WINDOW_SECONDS - price
        # Requests read the clock in one order and get here in another: that must not cost the last one.
        slack = min(1, _WINDOW_SECONDS / key.rate_limit / 2)
        take = key_usage.update().filter_by(key_id=key.id).where(spent_until <= latest + slack)
        take = take.values(spent_until=case((spent_until > at, spent_until), else_=at) + price)
        with self._database.write_hastily() as connection:
            if connection.execute(take).rowcount:
                return 0
            until: float = connection.execute(select(spent_until).filter_by(key_id=key.id)).scalar_one()
        return max(1, math.ceil(until - latest))


def hash_token(token: str) -> str:
    # A token has 256 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
