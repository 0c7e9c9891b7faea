"""The one tokenisation of an article."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import accumulate, compress, count
from operator import itemgetter

# A number with its separators, a word with its apostrophes, or any other single visible character.
_TOKEN = re.compile(r"(\d+(?:[.,:]\d+)*[^\W_]*|[^\W_]+(?:['’][^\W_]+)*|\S)")


@dataclass(slots=True)
class Tokens:
    """Parallel lists, because an object for each token would cost more than the rest of the parse."""

    texts: list[str]
    lower: list[str]
    """Lower case, with a straight apostrophe."""
    starts: list[int]
    ends: list[int]
    initials: list[str]
    numbers: list[int]
    """The indexes of the tokens that start with a digit."""

    def __len__(self) -> int:
        return len(self.texts)

    def between(self, start: int, end: int) -> slice:
        """The tokens that start inside a span of the text."""
        return slice(bisect_left(self.starts, start), bisect_left(self.starts, end))


def tokenize(text: str) -> Tokens:
    gaps_and_tokens = _TOKEN.split(text)
    offsets = list(accumulate(map(len, gaps_and_tokens)))
    texts = gaps_and_tokens[1::2]
    lower = " ".join(texts).lower().replace("’", "'").split(" ") if texts else []
    initials = list(map(itemgetter(0), lower))
    numbers = list(compress(count(), map(str.isdigit, initials)))
    return Tokens(texts, lower, offsets[:-1:2], offsets[1::2], initials, numbers)


def places_of(wanted: Container[str], tokens: Iterable[str]) -> list[int]:
    """The indexes of the wanted tokens, found without a loop in Python."""
    return list(compress(count(), map(wanted.__contains__, tokens)))
