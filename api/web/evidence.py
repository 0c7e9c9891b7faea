"""A report and its text, ready for the templates."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from api.phrasing import leaning
from api.web.display import shorten
from api.web.notes import Note, number_findings
from api.web.paragraphs import Paragraph, find_paragraphs
from api.web.rows import Row, lay_out

_HEADLINE_CHARS = 140
_CONTEXT_CHARS = 120
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s(?=[A-Z“\"])|\n")


@dataclass(frozen=True, slots=True)
class Evidence:
    report: dict[str, Any]
    text: str
    headline: str
    notes: list[Note]
    rows: list[Row]

    def of_severity(self, severity: str) -> list[Note]:
        return [note for note in self.notes if note.finding["severity"] == severity]

    def standing(self, severity: str) -> list[Note]:
        """Those that nobody has dismissed."""
        return [note for note in self.notes if note.look == severity]

    def signals_leaning_to_ai(self) -> list[str]:
        """The strongest first."""
        pulls = {name: signal["contribution"] for name, signal in self.report["signals"].items()}
        return sorted((name for name in pulls if leaning(pulls[name]) == "AI"), key=lambda name: -pulls[name])

    def surroundings(self, note: Note) -> tuple[str, str]:
        """The words on either side of a finding, as far as its sentence goes."""
        start, end = note.finding["start"], note.finding["end"]
        # The finding's own first and last characters show whether a sentence starts or ends with it.
        before = _SENTENCE_GAP.split(self.text[max(start - _CONTEXT_CHARS, 0) : start + 1])[-1][:-1]
        after = _SENTENCE_GAP.split(self.text[end - 1 : end + _CONTEXT_CHARS])[0][1:]
        if len(before) == _CONTEXT_CHARS:
            before = "…" + before.partition(" ")[2]
        if len(after) == _CONTEXT_CHARS:
            after = after.rpartition(" ")[0] + "…"
        return before, after


def gather_evidence(report: dict[str, Any], text: str, dismissed: Collection[int] = ()) -> Evidence:
    """`report` is `Report.to_dict()`, and `text` what its offsets refer to."""
    paragraphs = find_paragraphs(text) or [Paragraph("paragraph", 0, len(text))]
    notes = number_findings(report["findings"], paragraphs, dismissed)
    headline = shorten(text[paragraphs[0].start : paragraphs[0].end].strip("\ufeff#*= \r\n"), _HEADLINE_CHARS)
    return Evidence(report, text, headline, notes, lay_out(text, paragraphs, report["passages"], notes))
