"""The small file beside an output that says which job wrote it, and how far it got."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from api.batch.errors import refusal
from api.batch.summary import Summary

FORMAT = "copydesk-batch-checkpoint"
VERSION = 1

_NOTHING = hashlib.sha256().hexdigest()
_PARTS_OF_A_JOB = {
    "input": "the input",
    "model": "the model",
    "library": "the library",
    "fpr": "--fpr",
    "keep": "--keep",
    "reading": "an option for reading the input",
}


@dataclass(slots=True)
class Checkpoint:
    """It never claims more than is safely on disk. Output past `output_bytes` is written again."""

    job: dict[str, Any]
    summary: Summary = field(default_factory=Summary)
    records_digest: str = _NOTHING
    """Of the `summary.records` input records that are done."""
    output_bytes: int = 0
    output_digest: str = _NOTHING
    finished: bool = False
    converted_digest: str | None = None
    """Of the Parquet file, which is made from the rows at the end."""
    report: str | None = None
    """Where the HTML report goes, since it may lie in the input folder."""

    def check_job(self, job: dict[str, Any], output: Path) -> None:
        changed = [words for part, words in _PARTS_OF_A_JOB.items() if self.job.get(part) != job[part]]
        if changed:
            verb = "has" if len(changed) == 1 else "have"
            raise refusal(
                f"{output} is from an earlier run, and {' and '.join(changed)} {verb} changed since"
            )

    def save(self, output: Path) -> None:
        content = json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)})
        write_atomically(checkpoint_path(output), content.encode())


def checkpoint_path(output: Path) -> Path:
    return output.with_name(output.name + ".checkpoint")


def load_checkpoint(output: Path) -> Checkpoint | None:
    path = checkpoint_path(output)
    try:
        stored = json.loads(path.read_bytes())
        if stored.pop("format") != FORMAT:
            raise ValueError("another format")
        if stored.pop("version") > VERSION:
            raise refusal(f"{path} is from a newer release of Copydesk; upgrade to continue that run")
        checkpoint = Checkpoint(**{**stored, "summary": Summary(**stored["summary"])})
        counts = (checkpoint.output_bytes, checkpoint.summary.records)
        if not isinstance(checkpoint.job, dict) or not all(isinstance(count, int) for count in counts):
            raise ValueError("wrong types")
    except FileNotFoundError:
        return None
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise refusal(f"{path} is damaged, or is not a checkpoint") from error
    return checkpoint


def draft_path(path: Path) -> Path:
    """Hidden, so that it is never read as input; always the same, so that kills leave no litter."""
    return path.with_name(f".{path.name}.draft")


def write_atomically(path: Path, content: bytes) -> None:
    draft = draft_path(path)
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
