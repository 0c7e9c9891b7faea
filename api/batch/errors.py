"""Why a batch run stops or will not start."""

from detector.errors import CopydeskError


class BatchError(CopydeskError):
    """The run cannot go on. What it has written stays valid."""


class WorkerDiedError(Exception):
    """A worker was lost while it held a chunk, which may or may not be the chunk's fault."""


def refusal(cause: str) -> BatchError:
    return BatchError(f"{cause}. Choose another output, or replace this one with --overwrite.")
