"""gunicorn, set up so that slow clients hold up nobody else."""

import logging
import socket
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.gthread import ThreadWorker

GRACE_SECONDS = 30
# Longer than proxies and load balancers keep an idle connection, so that they are the ones to close it.
KEEP_ALIVE_SECONDS = 75
_LINGER_SECONDS = 5
_YIELD_SECONDS = 0.0004


class _Worker(ThreadWorker):  # type: ignore[misc]
    def accept(self, listener: socket.socket) -> None:
        # A connection stays with its worker, and the first to wake would often take a client's whole pool.
        time.sleep(min(self.nr_conns, 8) * _YIELD_SECONDS)
        super().accept(listener)

    def handle(self, conn: Any) -> Any:
        keep_open = super().handle(conn)
        if not keep_open:
            _linger(conn.sock)
        return keep_open


def _linger(client: socket.socket) -> None:
    """Wait for the client to hang up, and discard what it still sends.

    gunicorn would wait on the worker's only accepting thread, and gives up after 64 KB, so that a client
    still sending an oversized body would get a reset in place of its 413.
    """
    deadline = time.monotonic() + _LINGER_SECONDS
    with suppress(OSError):
        client.shutdown(socket.SHUT_WR)
        while (left := deadline - time.monotonic()) > 0:
            client.settimeout(left)
            if not client.recv(1 << 20):
                break
    with suppress(OSError):
        client.shutdown(socket.SHUT_RD)


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        """Leave handlers and levels to the process's own logging."""
        self.error_log.propagate = True
        self.loglevel = logging.getLogger("gunicorn").getEffectiveLevel()


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self._app = app
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


def run_gunicorn(
    app: Flask,
    listener: socket.socket,
    start_background: Callable[[], Callable[[], None]],
    *,
    workers: int,
    threads: int,
    idle_seconds: int,
) -> None:
    """`start_background` runs in each worker, and returns what to call when that worker stops."""
    # Accepted sockets inherit these. gunicorn's threads would otherwise wait on a silent client for ever.
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", idle_seconds, 0))
    stoppers: list[Callable[[], None]] = []

    def stop_background(arbiter: Any, worker: Any) -> None:
        for stop in stoppers:
            stop()

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "threads": threads,
        "worker_class": _Worker,
        "logger_class": _Logger,
        "graceful_timeout": GRACE_SECONDS,
        "keepalive": KEEP_ALIVE_SECONDS,
        "forwarded_allow_ips": "",
        "control_socket_disable": True,
        "proc_name": "copydesk",
        "post_worker_init": lambda worker: stoppers.append(start_background()),
        "worker_exit": stop_background,
    }
    _Application(app, options).run()
