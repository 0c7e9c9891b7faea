"""The marked article: rows of paragraphs, each row with its findings in the margin."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from api.web.marks import Mark, Run, cut_into_runs
from api.web.notes import Note, group_alike
from api.web.paragraphs import Paragraph, markup_marks

_GRAVEST_FIRST = ("contradiction", "warning", "info", "dismissed")
# Shading shows these already, and an underline would bury the marks inside them.
_SHADED_KINDS = {"machine_passage"}
# Only a short warning gets a tint as well as its underline, so that it shows inside a long one.
_PHRASE_CHARS = 60
_MOST_LINES_IN_ROW = 6
_INVISIBLE = re.compile(r"[\xad\u200b\u200c\u200e\u200f\u2060-\u2064\ufeff]|(?<=\w)\u200d")


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of text. `opens` is the verdict of a passage that starts here; `refs` are numbered after it."""

    text: str
    classes: str
    numbers: tuple[int, ...]
    opens: str | None
    refs: list[Note]


@dataclass(slots=True)
class Line:
    """A paragraph, heading or list item. `shades` are the verdicts of the passages in it."""

    kind: str
    pieces: list[Piece] = field(default_factory=list)
    shades: set[str] = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class Row:
    lines: list[Line]

    @property
    def margin(self) -> list[list[Note]]:
        return group_alike([note for line in self.lines for piece in line.pieces for note in piece.refs])


def lay_out(
    text: str, paragraphs: list[Paragraph], passages: list[dict[str, Any]], notes: list[Note]
) -> list[Row]:
    """A heading shares a row with what follows it, and a list stays together."""
    rows: list[Row] = []
    for line in _lines(text, paragraphs, passages, notes):
        above = rows[-1].lines if rows else []
        continues = bool(above) and (above[-1].kind == "heading" or line.kind == "list_item")
        if continues and len(above) < _MOST_LINES_IN_ROW:
            above.append(line)
        else:
            rows.append(Row([line]))
    return rows


def _lines(
    text: str, paragraphs: list[Paragraph], passages: list[dict[str, Any]], notes: list[Note]
) -> list[Line]:
    lines = [Line(paragraph.kind) for paragraph in paragraphs]
    ends = [paragraph.end for paragraph in paragraphs]
    refs: dict[int, list[Note]] = defaultdict(list)
    for note in notes:
        if note.ref_at is not None:
            refs[note.ref_at].append(note)
    marks = [*markup_marks(text, paragraphs), *_marks(passages, notes)]
    shade = "human"
    for run in cut_into_runs(ends[-1], marks, [*ends, *refs, *(paragraph.start for paragraph in paragraphs)]):
        at = bisect_right(ends, run.start)
        if run.start >= paragraphs[at].start:
            before, shade = shade, next(iter(run.looks & {"ai", "uncertain"}), "human")
            opens = None if shade == before else shade
            lines[at].shades.add(shade)
            lines[at].pieces.append(_piece(text, run, opens, refs.get(run.end, [])))
    return lines


def _marks(passages: list[dict[str, Any]], notes: list[Note]) -> Iterator[Mark]:
    for passage in passages:
        if passage["verdict"] != "human":
            yield Mark(passage["start"], passage["end"], passage["verdict"])
    for note in notes:
        start, end = note.finding["start"], note.finding["end"]
        if note.placed and note.finding["kind"] not in _SHADED_KINDS:
            yield Mark(start, end, note.look, note.number)
            if note.look == "warning" and end - start <= _PHRASE_CHARS:
                yield Mark(start, end, "phrase")


def _piece(text: str, run: Run, opens: str | None, refs: list[Note]) -> Piece:
    gravest = [look for look in _GRAVEST_FIRST if look in run.looks][:1]
    classes = " ".join([*gravest, *sorted(run.looks.difference(_GRAVEST_FIRST))])
    shown = text[run.start : run.end]
    if any(note.finding["kind"] == "invisible_characters" for note in refs):
        shown = _INVISIBLE.sub("·", shown)
    return Piece(shown, classes, run.numbers, opens, refs)
