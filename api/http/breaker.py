"""Keeps a slow or dead database from holding up requests that can do without it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from api.moderation.errors import StoreError, StoreUnavailableError

Result = TypeVar("Result")

PATIENCE_SECONDS = 2.0
REST_SECONDS = 0.5


class Breaker:
    """Waits only so long for a call, and fails at once while an earlier one hangs or has just failed."""

    def __init__(self, patience: float = PATIENCE_SECONDS) -> None:
        self._patience = patience
        self._overdue: Future[object] | None = None
        self._resting_until = 0.0

    def call(self, function: Callable[[], Result]) -> Result:
        unavailable = StoreUnavailableError("The database is not answering. Try again shortly.")
        if (self._overdue and not self._overdue.done()) or time.monotonic() < self._resting_until:
            raise unavailable
        future: Future[Result] = Future()
        threading.Thread(target=_fulfil, args=(future, function), daemon=True).start()
        try:
            return future.result(self._patience)
        except TimeoutError:
            self._overdue = future  # type: ignore[assignment]
            raise unavailable from None
        except StoreError:
            self._resting_until = time.monotonic() + REST_SECONDS
            raise


def _fulfil(future: Future[Result], function: Callable[[], Result]) -> None:
    try:
        future.set_result(function())
    except Exception as error:
        future.set_exception(error)
