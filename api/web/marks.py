"""Cutting a text into runs that each have one look, however its marks overlap.

This is done here and not in the browser, whose strings count UTF-16 units where reports count code points.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True, slots=True)
class Mark:
    """`look` is a CSS class. `number` is the finding's, where the mark stands for one."""

    start: int
    end: int
    look: str
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Run:
    start: int
    end: int
    looks: frozenset[str]
    numbers: tuple[int, ...]


def cut_into_runs(length: int, marks: Iterable[Mark], cuts: Iterable[int] = ()) -> Iterator[Run]:
    """Runs that cover 0 to `length` once. One ends at each edge of a mark, and at each of `cuts`."""
    opening: dict[int, list[Mark]] = defaultdict(list)
    for mark in marks:
        if mark.start < mark.end:
            opening[mark.start].append(mark)
    ends = (mark.end for group in opening.values() for mark in group)
    edges = sorted(edge for edge in {0, length, *opening, *ends, *cuts} if edge <= length)
    active: list[Mark] = []
    for start, end in pairwise(edges):
        active = [mark for mark in active if mark.end > start] + opening.get(start, [])
        numbers = sorted(mark.number for mark in active if mark.number is not None)
        yield Run(start, end, frozenset(mark.look for mark in active), tuple(numbers))
