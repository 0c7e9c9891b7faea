"""Keys' allowances, drawn in small blocks from a count that all workers and replicas share."""

import math
import threading
import time
from dataclasses import dataclass, field

from api.http.breaker import Breaker
from api.moderation import ApiKey, Store, StoreError

WINDOW_SECONDS = 60
# A key costs about this many writes a minute at most, however high its limit.
BLOCKS_PER_WINDOW = 100


@dataclass(slots=True)
class _Allowance:
    lock: threading.Lock = field(default_factory=threading.Lock)
    left: int = 0
    expires_at: float = 0.0
    refused_until: float = 0.0


class RateLimiter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._breaker = Breaker()
        self._allowances: dict[object, _Allowance] = {}

    def spend(self, key: ApiKey) -> int:
        """Count one request. Returns 0 to go on, or else the seconds to wait."""
        if key.rate_limit is None:
            return 0
        allowance = self._allowances.setdefault(key.id, _Allowance())
        with allowance.lock:
            now = time.monotonic()
            if now >= allowance.refused_until and (allowance.left == 0 or now >= allowance.expires_at):
                self._draw(key, key.rate_limit, allowance, now)
            if allowance.left == 0:
                return math.ceil(allowance.refused_until - now)
            allowance.left -= 1
            return 0

    def _draw(self, key: ApiKey, limit: int, allowance: _Allowance, now: float) -> None:
        block = max(1, limit // BLOCKS_PER_WINDOW)
        allowance.expires_at = now + WINDOW_SECONDS
        try:
            wait = self._breaker.call(lambda: self._store.keys.spend(key, block))
        except StoreError:
            # With no shared count, this process holds the key to an even pace by itself.
            allowance.left, allowance.refused_until = block, now + WINDOW_SECONDS * block / limit
        else:
            allowance.left, allowance.refused_until = (0 if wait else block), now + wait
