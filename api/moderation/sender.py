"""Signing and sending the outbox, by the Standard Webhooks specification."""

import asyncio
import json
import logging
import threading
from collections import Counter

import httpx
from standardwebhooks import Webhook

from api.moderation import attempts
from api.moderation.attempts import Claim, Result
from api.moderation.columns import now
from api.moderation.database import Database
from api.moderation.errors import StoreError

PER_ENDPOINT = 8
POLL_SECONDS = 0.5
GRACE_SECONDS = 3

log = logging.getLogger("copydesk.webhooks")


class Sender:
    """Each endpoint has its own allowance of open requests, so a slow one delays no other."""

    def __init__(self, database: Database, stopping: threading.Event) -> None:
        self._database = database
        self._stopping = stopping
        self._sending: dict[asyncio.Task[Result], Claim] = {}
        self._client: httpx.AsyncClient | None = None

    def run(self) -> None:
        # httpx logs every URL, and a receiver's URL often holds a token.
        logging.getLogger("httpx").setLevel(logging.WARNING)
        asyncio.run(self._run())

    async def _run(self) -> None:
        failing = False
        while not self._stopping.is_set():
            try:
                await self._record_finished()
                await self._start_due()
                failing = False
            except Exception as error:  # Leases run out, so whatever was under way is sent again.
                if not failing:
                    cause = error if isinstance(error, StoreError) else type(error).__name__
                    log.warning("Webhook delivery is waiting: %s", cause)
                failing = True
            if self._sending and not failing:
                await asyncio.wait(self._sending, timeout=POLL_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            else:
                await asyncio.to_thread(self._stopping.wait, POLL_SECONDS)
        await self._wind_down()

    async def _start_due(self) -> None:
        busy = Counter(claim.endpoint_id for claim in self._sending.values())
        for claim in await asyncio.to_thread(attempts.claim_due, self._database, busy, PER_ENDPOINT):
            self._sending[asyncio.create_task(self._send(claim))] = claim

    async def _record_finished(self) -> None:
        finished = [task for task in self._sending if task.done()]
        if not finished:
            return
        results = [(self._sending.pop(task), task.result()) for task in finished]
        for claim, result in results:
            if result.error:
                log.warning(
                    "Webhook %s to %s failed on attempt %d: %s",
                    claim.id,
                    claim.endpoint_id,
                    claim.attempt,
                    result.error,
                )
        await asyncio.to_thread(attempts.record_results, self._database, results)

    async def _wind_down(self) -> None:
        if self._sending:
            await asyncio.wait(self._sending, timeout=GRACE_SECONDS)
        try:
            await self._record_finished()
            for task in self._sending:
                task.cancel()
            if self._sending:
                attempts.release(self._database, list(self._sending.values()))
        except StoreError as error:
            log.warning("Some webhooks will be sent again: %s", error)
        if self._client:
            await self._client.aclose()

    async def _send(self, claim: Claim) -> Result:
        body, at = json.dumps(claim.payload, separators=(",", ":")), now()
        headers = {
            "content-type": "application/json",
            "user-agent": "Copydesk",
            "webhook-id": claim.id,
            "webhook-timestamp": str(int(at.timestamp())),
            "webhook-signature": Webhook(claim.secret).sign(claim.id, at, body),
        }
        try:
            if self._client is None:
                limits = httpx.Limits(max_connections=None)
                self._client = httpx.AsyncClient(timeout=None, follow_redirects=False, limits=limits)
            # One deadline for it all, and the answer's body is never read: a receiver cannot drip or flood.
            async with (
                asyncio.timeout(attempts.TIMEOUT),
                self._client.stream("POST", claim.url, content=body, headers=headers) as response,
            ):
                return _result(response)
        except TimeoutError:
            return Result(None, f"No answer within {attempts.TIMEOUT} seconds")
        except httpx.ConnectError as error:
            return Result(None, f"Could not connect: {error}")
        except Exception as error:  # Its message may quote the receiver's answer, and so the article.
            return Result(None, f"No valid answer ({type(error).__name__})")


def _result(response: httpx.Response) -> Result:
    status = response.status_code
    if response.is_success:
        return Result(status, None)
    error = f"HTTP {status}"
    if status == 410:
        error += ": the receiver is gone, so the endpoint was disabled"
    elif response.is_redirect:
        error += ": redirects are not followed"
    return Result(status, error, attempts.read_retry_after(response.headers.get("retry-after")))
