"""`copydesk serve`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from api.cli.options import fpr_option, library_option, load_detector, model_option, setting
from api.cli.store import store_options


@click.command("serve")
@setting("--host", default="127.0.0.1", help="The address to listen on. Any but loopback needs a key.")
@setting("--port", type=click.IntRange(0, 65535), default=8000, metavar="PORT", help="0 picks a free port.")
@store_options
@library_option
@model_option
@fpr_option
@setting(
    "--workers", type=click.IntRange(min=1), metavar="N", help="Worker processes.  [default: one a core]"
)
@setting(
    "--proxies",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="How many reverse proxies stand in front, and may set X-Forwarded-For and -Proto. Needs a key.",
)
@setting("--log-level", type=click.Choice(["debug", "info", "warning", "error"], False), default="info")
def command(
    host: str,
    port: int,
    data_dir: Path,
    database: str | None,
    library: Path | None,
    model: Path | None,
    fpr: float | None,
    workers: int | None,
    proxies: int,
    log_level: str,
) -> None:
    """Serve the HTTP API, the moderation queue and the web pages."""
    # The workers fill the cores already.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    with _shared_metrics_folder():
        from joblib import cpu_count

        from api.http.logs import configure_logging
        from api.http.server import serve
        from api.http.settings import KEY_CACHE_SECONDS, Settings

        configure_logging(log_level)
        settings = Settings(
            data_dir=data_dir,
            database=database,
            fpr=fpr,
            host=host,
            proxies=proxies,
            key_cache_seconds=KEY_CACHE_SECONDS,
        )
        serve(settings, load_detector(model, library, fpr), port=port, workers=workers or cpu_count())


@contextmanager
def _shared_metrics_folder() -> Iterator[None]:
    """Must be entered before prometheus_client is imported."""
    import shutil
    import tempfile

    owner = os.getpid()
    folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="copydesk-metrics-")
    try:
        yield
    finally:
        # Forked workers leave through here too.
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)
