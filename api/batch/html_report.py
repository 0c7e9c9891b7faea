"""The self-contained page that sums up a run."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from api.batch.checkpoint import write_atomically
from api.batch.errors import BatchError
from api.batch.job import STANDARD_STREAM, Job
from api.batch.summary import SCORE_RANGE, VERDICTS, Summary
from api.phrasing import SHORT_VERDICTS

_GENERATOR = b'<meta name="generator" content="copydesk batch">'
# Articles that passed are listed only to fill the list up to this length.
_LEAST_LISTED = 5


def check_report_path(path: Path, overwrite: bool) -> None:
    """Fail before the run, not after it. An earlier report may be replaced."""
    try:
        if not path.parent.is_dir():
            raise BatchError(f"Cannot write {path}: there is no folder {path.parent}.")
        if path.exists() and not overwrite:
            with path.open("rb") as file:
                head = file.read(1024)
            if head and _GENERATOR not in head:
                raise BatchError(
                    f"{path} already exists, and is not a batch report. Choose another name for --report."
                )
    except OSError as error:
        raise BatchError(f"Cannot write {path}: {error.strerror}.") from error


def write_report(path: Path, job: Job, summary: Summary) -> None:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["thousands"] = "{:,}".format
    template = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
    bars = _bars(summary)
    page = template.render(
        source="standard input" if job.source == STANDARD_STREAM else Path(job.source).resolve().name,
        scorer=job.scorer,
        summary=summary,
        verdicts={verdict: summary.verdicts.get(verdict, 0) for verdict in VERDICTS},
        scored=sum(bar["total"] for bar in bars),
        words=SHORT_VERDICTS,
        bars=bars,
        tallest=max((bar["total"] for bar in bars), default=1),
        riskiest=[
            entry
            for rank, entry in enumerate(summary.riskiest)
            if entry["action"] != "pass" or rank < _LEAST_LISTED
        ],
    )
    try:
        write_atomically(path, page.encode("utf-8", "backslashreplace"))
    except OSError as error:
        raise BatchError(
            f"The results are complete, but {path} cannot be written: {error.strerror}."
        ) from error


def _bars(summary: Summary) -> list[dict[str, Any]]:
    lows = [int(low) for low in summary.histogram]
    bars = []
    for low in range(min(*lows, -3), max(*lows, 2) + 1) if lows else ():
        counts = summary.histogram.get(str(low), {})
        ends = {-SCORE_RANGE: f"under {low + 1}", SCORE_RANGE - 1: f"{low} or more"}
        bars.append(
            {
                "low": low,
                "range": ends.get(low, f"{low} to {low + 1}"),
                "counts": counts,
                "total": sum(counts.values()),
            }
        )
    return bars
