"""Long loops, spread over processes, that tell the caller how far they are."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from joblib import Parallel, delayed

Item = TypeVar("Item")
Result = TypeVar("Result")


class Track(Protocol):
    """Wraps the steps of a stage, as `rich.progress.Progress.track` does."""

    def __call__(self, steps: Iterable[Item], /, *, total: int, description: str) -> Iterable[Item]: ...


def untracked(steps: Iterable[Item], /, *, total: int, description: str) -> Iterable[Item]:
    return steps


def map_chunks(
    work: Callable[[Sequence[Any]], list[Result]],
    items: Sequence[Any],
    description: str,
    *,
    jobs: int,
    track: Track,
    size: int = 500,
) -> list[Result]:
    """Apply `work` to the items, a chunk at a time, and join the results in order."""
    chunks = [items[at : at + size] for at in range(0, len(items), size)]
    parallel = Parallel(jobs if len(chunks) > 1 else 1, return_as="generator", max_nbytes=None)
    results = parallel(delayed(work)(chunk) for chunk in chunks)
    return [
        result for chunk in track(results, total=len(chunks), description=description) for result in chunk
    ]
