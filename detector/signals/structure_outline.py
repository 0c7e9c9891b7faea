"""An article's sections and lists, and the points that recur between sections."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from detector.parse.blocks import Block
from detector.parse.prose import Prose
from detector.parse.sentences import Sentence
from detector.signals.structure_patterns import FILLER

_SHARED_PAIRS, _SHARED_SHARE = 5, 0.5


@dataclass(slots=True)
class Outline:
    headings: list[Block]
    """Without the headline."""
    paragraphs: list[Block]
    items: list[Block]
    lists: list[list[Block]]
    """Runs of two items or more. A numbered line with prose under it, as in a listicle, is no list."""
    section_lists: list[list[Block]]
    """The first list under each heading that has one."""
    sections: list[int]
    """For each block, how many headings stand at or above it."""


def outline_of(prose: Prose) -> Outline:
    outline = Outline([], [], [], [], [], [])
    run: list[Block] = []
    listed_section = 0
    for index, block in enumerate(prose.blocks):
        if block.kind == "list_item":
            outline.items.append(block)
            run.append(block)
            if len(run) == 2:
                outline.lists.append(run)
                if listed_section < len(outline.headings):
                    listed_section = len(outline.headings)
                    outline.section_lists.append(run)
        else:
            run = []
            if block.kind == "paragraph":
                outline.paragraphs.append(block)
            elif block.kind == "heading" and index:
                outline.headings.append(block)
        outline.sections.append(len(outline.headings))
    return outline


def repeated_points(prose: Prose, outline: Outline) -> Iterator[Sentence]:
    """Sentences that say again what an earlier section said. The opening may preview anything."""
    if len(outline.headings) < 2:
        return
    first_seen: dict[tuple[str, str], tuple[int, int]] = {}
    for index, sentence in enumerate(prose.sentences):
        section = outline.sections[sentence.block]
        if not section or prose.blocks[sentence.block].kind not in ("paragraph", "list_item"):
            continue
        if prose.text.find("://", sentence.start, sentence.end) >= 0:
            continue
        tokens = prose.tokens.lower[prose.tokens.between(sentence.start, sentence.end)]
        pairs = list(pairwise([token for token in tokens if token not in FILLER and token.isalnum()]))
        earlier = [
            seen for pair in pairs if (seen := first_seen.setdefault(pair, (section, index)))[0] < section
        ]
        needed = max(_SHARED_PAIRS, _SHARED_SHARE * len(pairs))
        if len(earlier) >= needed and max(Counter(earlier).values()) >= needed:
            yield sentence
