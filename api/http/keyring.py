"""A process's copy of the keys, which keeps scoring alive through a short database outage."""

import threading
import time
from dataclasses import dataclass

from api.http.breaker import Breaker
from api.moderation import ApiKey, Store, StoreError, hash_token

# A revocation cannot reach a process that is cut off, so its copy is trusted only this long.
OUTAGE_GRACE_SECONDS = 15 * 60


@dataclass(frozen=True, slots=True)
class _Snapshot:
    by_hash: dict[str, ApiKey]
    ever_made: bool
    taken_at: float


class Keyring:
    def __init__(self, store: Store, max_age: float) -> None:
        self._store = store
        self._max_age = max_age
        self._breaker = Breaker()
        self._lock = threading.Lock()
        self._snapshot = self._read()

    def ever_made(self) -> bool:
        """Revoked keys count, so that revoking the last one does not open the door."""
        return self._snapshot.ever_made or self._current().ever_made

    def find(self, token: str) -> ApiKey | None:
        return self._current().by_hash.get(hash_token(token))

    def find_by_id(self, key_id: object) -> ApiKey | None:
        return next((key for key in self._current().by_hash.values() if key.id == key_id), None)

    def refresh(self) -> None:
        """Raises StoreError if the keys cannot be read."""
        asked_at = time.monotonic()
        with self._lock:
            if self._snapshot.taken_at <= asked_at - self._max_age:
                self._snapshot = self._breaker.call(self._read)

    def _current(self) -> _Snapshot:
        try:
            self.refresh()
        except StoreError:
            if time.monotonic() - self._snapshot.taken_at > OUTAGE_GRACE_SECONDS:
                raise
        return self._snapshot

    def _read(self) -> _Snapshot:
        started = time.monotonic()
        by_hash = self._store.keys.live_by_hash()
        return _Snapshot(by_hash, bool(by_hash) or self._store.keys.exist(), started)
