"""Kill the server again and again under load, then check that nothing it acknowledged is lost or doubled.

python -m benchmarks.queue_kills [--database sqlite|postgresql] [--clients 16] [--kills 20]
"""

import argparse
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import httpx

from api.moderation import Policy, Store
from benchmarks.queue_postgres import Postgres
from benchmarks.queue_rig import Receiver, Replica, article

ANSWERS_BETWEEN_KILLS = 100
PATIENCE_SECONDS = 300


@dataclass
class Ledger:
    """What the clients were told."""

    revisions: list[tuple[str, str, int, str]] = field(default_factory=list)  # id, external id, number, text
    decisions: list[tuple[str, int, str]] = field(default_factory=list)  # id, revision, decision
    cut_off: list[str] = field(default_factory=list)
    committed_unanswered: list[str] = field(default_factory=list)


def post_until_answered(
    http: httpx.Client, replicas: list[Replica], ledger: Ledger, path: str, body: dict[str, Any]
) -> tuple[httpx.Response, bool]:
    """The answer, and whether an earlier try may have got through."""
    unsure, deadline = False, time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            response = http.post(random.choice(replicas).url + path, json=body)
            if response.status_code != 503:
                return response, unsure
            unsure = True
        except httpx.ConnectError:
            pass
        except httpx.TransportError:
            ledger.cut_off.append(path)
            unsure = True
        time.sleep(0.1)
    raise TimeoutError(f"No answer to {path}")


def run_client(name: int, replicas: list[Replica], ledger: Ledger, stop: threading.Event) -> None:
    chance = random.Random(name)
    with httpx.Client(timeout=60, trust_env=False) as http:

        def post(path: str, body: dict[str, Any], done: int, done_before: int) -> httpx.Response:
            response, unsure = post_until_answered(http, replicas, ledger, path, body)
            if unsure and response.status_code == done_before:
                ledger.committed_unanswered.append(path)
            elif response.status_code != done:
                raise AssertionError(f"{path} answered {response.status_code}: {response.text[:200]}")
            return response

        for number in count():
            if stop.is_set():
                return
            external_id = f"{name}-{number}"
            for revision in range(1, chance.choice([1, 1, 2]) + 1):
                text = article(f"{external_id}-{revision}")
                item_id = post("/v1/items", {"external_id": external_id, "text": text}, 201, 200).json()["id"]
                ledger.revisions.append((item_id, external_id, revision, text))
                if decision := chance.choice(["approve", "reject", None]):
                    post(
                        f"/v1/items/{item_id}/decision",
                        {"decision": decision, "revision": revision},
                        200,
                        409,
                    )
                    ledger.decisions.append((item_id, revision, decision))


def find_faults(store: Store, ledger: Ledger, receiver: Receiver) -> dict[str, int]:
    items = list(store.items.walk())
    revisions = Counter(
        (item.id, item.external_id, each.revision, each.text)
        for item in items
        for each in store.items.revisions(item.id)
    )
    decisions = Counter(
        (item.id, event.revision, event.decision)
        for item in items
        for event in store.items.history(item.id)
        if event.kind == "decided"
    )
    expected = {("item.scored", item_id, revision) for item_id, _, revision, _ in ledger.revisions}
    expected |= {("item.decided", item_id, revision) for item_id, revision, _ in ledger.decisions}
    return {
        "lost revisions": len(set(ledger.revisions) - set(revisions)),
        "twin revisions": revisions.total() - len(set(ledger.revisions) & set(revisions)),
        "lost decisions": len(set(ledger.decisions) - set(decisions)),
        "twin decisions": decisions.total() - len(set(ledger.decisions) & set(decisions)),
        "lost events": len(expected - set(receiver.ids)),
        "events of no change": len(set(receiver.ids) - expected),
        "events with two ids": sum(len(set(ids)) > 1 for ids in receiver.ids.values()),
        "bad signatures": receiver.unverified,
        "miscounted items": abs(store.items.count() - len(items)),
    }


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The server made no progress")
        time.sleep(0.05)


def kill_under_load(replicas: list[Replica], clients: int, kills: int) -> Ledger:
    ledger, stop = Ledger(), threading.Event()
    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(run_client, name, replicas, ledger, stop) for name in range(clients)]

        def let_answer(answers: int) -> None:
            target = len(ledger.revisions) + answers
            wait_for(lambda: len(ledger.revisions) >= target or any(client.done() for client in running))

        try:
            for kill in range(kills):
                let_answer(ANSWERS_BETWEEN_KILLS)
                time.sleep(random.random() / 2)
                victim = replicas[kill % len(replicas)]
                victim.kill()
                victim.start()
                wait_for(victim.is_ready)
                print(f"kill {kill + 1}: {len(ledger.revisions):,} acknowledged", file=sys.stderr)
        finally:
            stop.set()
        for client in running:
            client.result()
    return ledger


def measure(backend: str, clients: int, kills: int) -> bool:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = stack.enter_context(Postgres()).new_database() if backend == "postgresql" else None
        store = stack.enter_context(closing(Store.open(folder, database)))
        store.set_policy(Policy(hold=("ai", "mixed", "uncertain", "human")))
        receiver = stack.enter_context(Receiver())
        _, receiver.secret = store.webhooks.add(receiver.url)
        # Else this process would keep SQLite's log open, and spare the restarted server its recovery.
        store.close()
        replicas = [stack.enter_context(Replica(folder, database)) for _ in range(2 if database else 1)]
        ledger = kill_under_load(replicas, clients, kills)
        wait_for(lambda: not store.webhooks.counts()["pending"])
        faults = find_faults(store, ledger, receiver)

    print(f"{backend}: {len(replicas)} server(s) of two workers, {clients} clients, {kills} kills")
    figures = {
        "revisions acknowledged": len(ledger.revisions),
        "decisions acknowledged": len(ledger.decisions),
        "requests cut off": len(ledger.cut_off),
        "of those, already committed": len(ledger.committed_unanswered),
        "events received": len(receiver.ids),
        "events received more than once": sum(len(ids) > 1 for ids in receiver.ids.values()),
    }
    for name, value in (figures | faults).items():
        print(f"  {name:32}{value:8,}")
    return not any(faults.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], help="default: one after the other")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--kills", type=int, default=20)
    options = parser.parse_args()
    backends = [options.database] if options.database else ["sqlite", "postgresql"]
    sound = [measure(backend, options.clients, options.kills) for backend in backends]
    sys.exit(0 if all(sound) else "Something was lost or doubled.")


if __name__ == "__main__":
    main()
