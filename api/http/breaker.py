"""Keeps a slow or dead database from holding up requests that can do without it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from api.moderation.errors import StoreError, StoreUnavailableError

Result = TypeVar("Result")

PATIENCE_SECONDS = 2.0
_OUTAGE_PATIENCE_SECONDS = 0.05
_REST_SECONDS = 0.5


class Breaker:
    """Waits only so long for a call. After a failure it tries one call at a time, and hardly waits."""

    def __init__(self, patience: float = PATIENCE_SECONDS) -> None:
        self._patience = patience
        self._healthy = True
        self._latest: threading.Thread | None = None
        self._resting_until = 0.0

    def call(self, function: Callable[[], Result]) -> Result:
        unavailable = StoreUnavailableError("The database is not answering. Try again shortly.")
        busy = self._latest is not None and self._latest.is_alive()
        if not self._healthy and (busy or time.monotonic() < self._resting_until):
            raise unavailable
        patience = self._patience if self._healthy else _OUTAGE_PATIENCE_SECONDS
        future: Future[Result] = Future()
        self._latest = thread = threading.Thread(target=self._run, args=(function, future), daemon=True)
        thread.start()
        try:
            return future.result(patience)
        except TimeoutError:
            self._healthy = False
            # The call may have got through in this very instant.
            future.add_done_callback(self._note_outcome)
            raise unavailable from None

    def _run(self, function: Callable[[], Result], future: Future[Result]) -> None:
        future.add_done_callback(self._note_outcome)
        try:
            future.set_result(function())
        except Exception as error:
            future.set_exception(error)

    def _note_outcome(self, future: Future[Result]) -> None:
        self._resting_until = time.monotonic() + _REST_SECONDS
        self._healthy = not isinstance(future.exception(), StoreError)
