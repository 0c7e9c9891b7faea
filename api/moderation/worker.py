"""Background work of a server process: webhook delivery and retention. Any number may run at once."""

import logging
import threading
from datetime import timedelta

from api.moderation.columns import now
from api.moderation.errors import StoreError
from api.moderation.sender import GRACE_SECONDS, Sender
from api.moderation.store import Store

TIDY_SECONDS = 60

log = logging.getLogger("copydesk.queue")


class Worker:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._stopping = threading.Event()
        jobs = {"webhooks": Sender(store.database, self._stopping).run, "retention": self._keep_tidy}
        self._threads = [threading.Thread(target=job, name=name, daemon=True) for name, job in jobs.items()]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Give requests under way a few seconds. What is cut off is sent again later."""
        self._stopping.set()
        for thread in self._threads:
            if thread.is_alive():
                thread.join(GRACE_SECONDS + 2)

    def _keep_tidy(self) -> None:
        while not self._stopping.is_set():
            try:
                self._tidy()
            except Exception as error:
                cause = error if isinstance(error, StoreError) else type(error).__name__
                log.warning("Retention is waiting: %s", cause)
            self._stopping.wait(TIDY_SECONDS)

    def _tidy(self) -> None:
        days = self._store.policy().retention_days
        if days and (deleted := self._store.queue.purge(now() - timedelta(days), actor="retention")):
            log.info("Deleted %d items that were past the retention period of %d days", deleted, days)
        # In case a long read, or a kill, came between a deletion and its own emptying of the log.
        self._store.database.empty_log()
