"""/v1/score under load, against `copydesk batch` on the same cores. Use a machine that is otherwise idle.

python -m benchmarks.http_load
"""

import json
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle
from pathlib import Path

import click
import psutil
from joblib import cpu_count

from api.moderation import Store
from benchmarks.speed import COPYDESK, CORPUS, Setup
from benchmarks.speed_texts import load_articles

CLIENTS = 8
ROUNDS = 4
ARTICLES_A_SECOND = 100


def batch_rate(setup: Setup) -> float:
    """Articles a second on every core, with the time to start taken out."""
    seconds = []
    for articles in (setup.articles[:20], setup.articles[:20] + setup.articles):
        command = setup.batch_command(setup.export(articles), cpu_count())
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds.append(time.perf_counter() - began)
    return len(setup.articles) / (seconds[1] - seconds[0])


@contextmanager
def serving(folder: Path) -> Iterator[tuple[psutil.Process, int]]:
    log = folder / "serve.log"
    # An empty --database overrides the user's own setting, which could name their real queue.
    command = [COPYDESK, "serve", "--host=127.0.0.1", "--port=0", f"--data-dir={folder}", "--database="]
    with log.open("w") as file, subprocess.Popen(command, stderr=file) as server:
        try:
            while not (lines := [line for line in log.read_text().split("\n")[:-1] if '"url"' in line]):
                if server.poll() is not None:
                    raise SystemExit(log.read_text())
                time.sleep(0.1)
            yield psutil.Process(server.pid), int(json.loads(lines[0])["url"].rpartition(":")[2])
        finally:
            server.terminate()


def encode_request(text: str, token: str) -> bytes:
    body = json.dumps({"text": text}).encode()
    head = f"POST /v1/score HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
    return f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


def is_whole(response: bytes) -> bool:
    head, ended, body = response.partition(b"\r\n\r\n")
    if ended and not head.startswith(b"HTTP/1.1 200"):
        raise SystemExit(f"The server answered {response[:600]!r}")
    return bool(ended) and len(body) >= int(head.partition(b"Content-Length: ")[2].split()[0])


def apply_load(port: int, requests: Iterator[bytes], seconds: float) -> list[float]:
    """The latency of each request. Bare sockets on one thread, to leave the cores to the server."""
    latencies: list[float] = []
    under_way: dict[socket.socket, tuple[float, bytes]] = {}

    def send_next(client: socket.socket) -> None:
        under_way[client] = (time.perf_counter(), b"")
        client.sendall(next(requests))

    deadline = time.perf_counter() + seconds
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        for _ in range(CLIENTS):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            selector.register(client, selectors.EVENT_READ, client)
            send_next(client)
        while under_way:
            for ready, _ in selector.select():
                began, response = under_way.pop(ready.data)
                if not (received := ready.data.recv(1 << 20)):
                    raise SystemExit("The server closed a connection.")
                if not is_whole(response + received):
                    under_way[ready.data] = (began, response + received)
                    continue
                latencies.append(time.perf_counter() - began)
                if time.perf_counter() < deadline:
                    send_next(ready.data)
                else:
                    selector.unregister(ready.data)
    return latencies


@click.command(help=__doc__)
@click.option("--corpus", type=click.Path(exists=True, path_type=Path), default=CORPUS)
@click.option("--seconds", type=click.IntRange(8), default=80, help="How long to keep up the load.")
def main(corpus: Path, seconds: int) -> None:
    articles = load_articles(corpus)[: seconds * ARTICLES_A_SECOND]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        baseline = batch_rate(Setup(articles, 1.0, folder))
        with closing(Store.open(folder)) as store:
            token = store.keys.create("load", "submit", rate_limit=600_000)[1]
        requests = cycle([encode_request(text, token) for text in articles])
        with serving(folder) as (server, port):
            apply_load(port, requests, 2)
            latencies, megabytes, began = [], [], time.perf_counter()
            for _ in range(ROUNDS):
                latencies += apply_load(port, requests, seconds / ROUNDS)
                megabytes.append(max(worker.memory_info().rss for worker in server.children()) / 1e6)
            rate = len(latencies) / (time.perf_counter() - began)

    p99 = 1000 * statistics.quantiles(latencies, n=100)[98]
    growth = megabytes[-1] / megabytes[0] - 1
    print(f"{cpu_count()} cores, {CLIENTS} clients, {len(latencies):,} requests")
    print(f"Rate: {rate:.0f} a second, {rate / baseline:.0%} of batch's {baseline:.0f} (target: 60%)")
    print(f"Latency: median {1000 * statistics.median(latencies):.0f} ms, p99 {p99:.0f} ms (target: 250)")
    sizes = ", ".join(f"{size:.0f}" for size in megabytes)
    print(f"Largest worker after each quarter: {sizes} MB, {growth:+.1%} (target: within 10%)")
    sys.exit(0 if rate >= 0.6 * baseline and p99 < 250 and growth < 0.1 else 1)


if __name__ == "__main__":
    main()
