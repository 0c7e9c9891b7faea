"""A report laid out for reading: the article in rows, each with its findings in the margin."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from api.web.display import shorten
from api.web.marks import Mark, Run, cut_into_runs
from api.web.paragraphs import Paragraph, find_paragraphs, markup_marks

_HEADLINE_CHARS = 140
_CONTEXT_CHARS = 120
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s(?=[A-Z“\"])|\n")
_GRAVEST_FIRST = ("contradiction", "warning", "info", "dismissed")
# Shading shows these already, and an underline would bury the marks inside them.
_SHADED_KINDS = {"machine_passage"}
_INVISIBLE = re.compile(r"[\xad\u200b\u200c\u200e\u200f\u2060-\u2064\ufeff]|(?<=\w)\u200d")


@dataclass(frozen=True, slots=True)
class Note:
    """A finding. `number` counts in reading order, and `index` is its place in the report."""

    number: int
    index: int
    finding: dict[str, Any]
    dismissed: bool

    @property
    def look(self) -> str:
        return "dismissed" if self.dismissed else str(self.finding["severity"])

    @property
    def placed(self) -> bool:
        return self.finding["start"] is not None


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of text. `opens` is the verdict of a passage that starts here; `refs` are numbers to put after."""

    text: str
    classes: str
    numbers: tuple[int, ...]
    opens: str | None
    refs: list[Note]


@dataclass(slots=True)
class Row:
    kind: str
    pieces: list[Piece] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    shades: set[str] = field(default_factory=set)

    @property
    def margin(self) -> list[list[Note]]:
        """Findings that say the same thing share one note."""
        groups: dict[object, list[Note]] = defaultdict(list)
        for note in self.notes:
            groups[note.number if note.finding["sources"] else (note.look, note.finding["message"])].append(
                note
            )
        return list(groups.values())


@dataclass(frozen=True, slots=True)
class Evidence:
    report: dict[str, Any]
    text: str
    headline: str
    notes: list[Note]
    rows: list[Row]

    def of_severity(self, severity: str) -> list[Note]:
        return [note for note in self.notes if note.finding["severity"] == severity]

    def surroundings(self, note: Note) -> tuple[str, str]:
        """The words on either side of a finding, as far as its sentence goes."""
        start, end = note.finding["start"], note.finding["end"]
        before = _SENTENCE_GAP.split(self.text[max(start - _CONTEXT_CHARS, 0) : start])[-1]
        after = _SENTENCE_GAP.split(self.text[end - 1 : end + _CONTEXT_CHARS])[0][1:]
        if len(before) == _CONTEXT_CHARS:
            before = "…" + before.partition(" ")[2]
        if len(after) == _CONTEXT_CHARS:
            after = after.rpartition(" ")[0] + "…"
        return before, after

    def standing(self, severity: str) -> list[Note]:
        return [note for note in self.notes if note.look == severity]


def gather_evidence(report: dict[str, Any], text: str, dismissed: Collection[int] = ()) -> Evidence:
    """`report` is `Report.to_dict()`, and `text` what its offsets refer to."""
    in_order = sorted(enumerate(report["findings"]), key=lambda pair: _reading_order(pair[1]))
    notes = [
        Note(number, index, finding, index in dismissed)
        for number, (index, finding) in enumerate(in_order, 1)
    ]
    paragraphs = find_paragraphs(text) or [Paragraph("paragraph", 0, len(text))]
    headline = shorten(text[paragraphs[0].start : paragraphs[0].end].strip("\ufeff#*= \r\n"), _HEADLINE_CHARS)
    placed = [note for note in notes if note.placed]
    return Evidence(report, text, headline, notes, _rows(text, paragraphs, report["passages"], placed))


def _reading_order(finding: dict[str, Any]) -> tuple[int, int]:
    return (-1, 0) if finding["start"] is None else (finding["start"], -finding["end"])


def _rows(
    text: str, paragraphs: list[Paragraph], passages: list[dict[str, Any]], notes: list[Note]
) -> list[Row]:
    rows = [Row(paragraph.kind) for paragraph in paragraphs]
    ends = [paragraph.end for paragraph in paragraphs]
    refs: dict[int, list[Note]] = defaultdict(list)
    for note in notes:
        at = min(bisect_right(ends, note.finding["start"]), len(rows) - 1)
        rows[at].notes.append(note)
        refs[min(max(note.finding["end"], paragraphs[at].start + 1), ends[at])].append(note)

    marks = [*markup_marks(text, paragraphs), *_marks(passages, notes)]
    cuts = [*ends, *refs, *(paragraph.start for paragraph in paragraphs)]
    shade = "human"
    for run in cut_into_runs(ends[-1], marks, cuts):
        at = bisect_right(ends, run.start)
        if run.start >= paragraphs[at].start:
            before, shade = shade, next(iter(run.looks & {"ai", "uncertain"}), "human")
            rows[at].shades.add(shade)
            rows[at].pieces.append(
                _piece(text, run, None if shade == before else shade, refs.get(run.end, []))
            )
    return rows


def _marks(passages: list[dict[str, Any]], notes: list[Note]) -> Iterator[Mark]:
    for passage in passages:
        if passage["verdict"] != "human":
            yield Mark(passage["start"], passage["end"], passage["verdict"])
    for note in notes:
        if note.finding["kind"] not in _SHADED_KINDS:
            yield Mark(note.finding["start"], note.finding["end"], note.look, note.number)


def _piece(text: str, run: Run, opens: str | None, refs: list[Note]) -> Piece:
    gravest = [look for look in _GRAVEST_FIRST if look in run.looks][:1]
    classes = " ".join([*gravest, *sorted(run.looks.difference(_GRAVEST_FIRST))])
    shown = text[run.start : run.end]
    return Piece(_INVISIBLE.sub("·", shown) if gravest else shown, classes, run.numbers, opens, refs)
