"""Parts of the queue's benchmarks: a server to kill, a webhook receiver, and articles to send."""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

import httpx
from standardwebhooks import Webhook, WebhookVerificationError

_ARTICLE = """Notice {name}: library to open on Sundays

The Orley town library will open on Sunday afternoons from next month, after the council found the money for \
two part-time posts in a budget that it had expected to spend on the roof.

"The roof turned out to need a patch and not much else," said Petra Voll, the head librarian. "So we asked, \
and for once nobody said no."

Visits have risen by a fifth since the college closed its own reading room, according to figures given to \
the council. Most of the newcomers are students, who have been queuing for desks on Saturdays.

The trial will run for a year. Ms Voll said she would count every visitor, and that the children's corner \
would stay shut on Sundays because there is nobody to watch it.
"""


def article(name: str) -> str:
    return _ARTICLE.format(name=name)


class Replica:
    """`copydesk serve` in a process group of its own, so that a kill takes its workers too."""

    def __init__(self, folder: Path, database: str | None) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        self._folder = folder
        self._command = [str(Path(sys.executable).with_name("copydesk")), "serve", "--log-level=error"]
        self._command += [f"--port={port}", "--workers=2", f"--data-dir={folder}"]
        self._command += [f"--database={database}"] if database else []

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        # The user's own settings could name their real queue. A killed server leaves temporary files.
        kept = {name: value for name, value in os.environ.items() if not name.startswith("COPYDESK_")}
        environment = kept | {"TMPDIR": str(self._folder)}
        self._process = subprocess.Popen(self._command, env=environment, start_new_session=True)

    def kill(self) -> None:
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def is_ready(self) -> bool:
        if self._process.poll() is not None:
            raise RuntimeError("The server did not start")
        try:
            return httpx.get(f"{self.url}/readyz", timeout=60, trust_env=False).is_success
        except httpx.TransportError:
            return False


class Receiver(ThreadingHTTPServer):
    """Keeps the `webhook-id` of every verified message, by event type, item and revision."""

    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.secret = ""
        self.ids: dict[tuple[str, str, int], list[str]] = defaultdict(list)
        self.unverified = 0

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Senders are killed in mid-request on purpose."""


class _Handler(BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        length = int(self.headers["Content-Length"])
        body = self.rfile.read(length)
        if len(body) < length:
            return
        try:
            message = Webhook(self.server.secret).verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.server.unverified += 1
        else:
            event = message["type"], message["data"]["id"], message["data"]["revision"]
            self.server.ids[event].append(self.headers["webhook-id"])
        self.send_response(204)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass
