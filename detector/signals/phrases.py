"""Finding listed phrases among tokens, at the cost of one look-up a token."""

from collections.abc import Iterator

from detector.parse.tokens import places_of

_Slots = list[frozenset[str] | None]


class Phrases:
    """One phrase a line, in lower-case tokens: "a|b" is a choice, and "*" is any one token."""

    def __init__(self, lines: str) -> None:
        self._by_trigger: dict[str, list[tuple[int, _Slots]]] = {}
        for line in lines.strip().splitlines():
            choices = [part.split("|") for part in line.split()]
            slots = [None if choice == ["*"] else frozenset(choice) for choice in choices]
            # Long words are rare, so the slot with the longest ones triggers the fewest comparisons.
            lengths = [min(map(len, choice)) for choice in choices]
            position = lengths.index(max(lengths))
            for word in choices[position]:
                self._by_trigger.setdefault(word, []).append((position, slots))

    def find(self, tokens: list[str]) -> list[tuple[int, int]]:
        """The first and last token of each match, in order and without overlaps."""
        found: list[tuple[int, int]] = []
        for first, last in sorted(self._matches(tokens), key=lambda span: (span[0], -span[1])):
            if not found or first > found[-1][1]:
                found.append((first, last))
        return found

    def _matches(self, tokens: list[str]) -> Iterator[tuple[int, int]]:
        by_trigger = self._by_trigger
        for index in places_of(by_trigger, tokens):
            for position, slots in by_trigger[tokens[index]]:
                first = index - position
                if first >= 0 and first + len(slots) <= len(tokens):
                    for offset, slot in enumerate(slots, first):
                        if slot and tokens[offset] not in slot:
                            break
                    else:
                        yield first, first + len(slots) - 1
