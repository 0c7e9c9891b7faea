"""A report's findings, numbered as a reader meets them."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from api.web.paragraphs import Paragraph


@dataclass(frozen=True, slots=True)
class Note:
    """`index` is the finding's place in the report, and `ref_at` the offset at which its number stands."""

    number: int
    index: int
    finding: dict[str, Any]
    ref_at: int | None
    dismissed: bool

    @property
    def look(self) -> str:
        return "dismissed" if self.dismissed else str(self.finding["severity"])

    @property
    def placed(self) -> bool:
        return self.ref_at is not None


def number_findings(
    findings: list[dict[str, Any]], paragraphs: list[Paragraph], dismissed: Collection[int]
) -> list[Note]:
    """Those about the whole text come first. A number follows its finding, or else its first paragraph."""
    ends = [paragraph.end for paragraph in paragraphs]

    def ref_at(finding: dict[str, Any]) -> int | None:
        if finding["start"] is None:
            return None
        paragraph = paragraphs[min(bisect_right(ends, finding["start"]), len(ends) - 1)]
        return min(max(int(finding["end"]), paragraph.start + 1), paragraph.end)

    places = [ref_at(finding) for finding in findings]
    in_order = sorted(range(len(findings)), key=lambda index: places[index] or 0)
    return [
        Note(number, index, findings[index], places[index], index in dismissed)
        for number, index in enumerate(in_order, 1)
    ]


def group_alike(notes: list[Note]) -> list[list[Note]]:
    """Findings that say the same thing share one note in the margin."""
    groups: dict[object, list[Note]] = {}
    for note in notes:
        alike = note.number if note.finding["sources"] else (note.look, note.finding["message"])
        groups.setdefault(alike, []).append(note)
    return list(groups.values())
