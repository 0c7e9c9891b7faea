"""What the measures of texture share: the tokens, and running totals over their segments."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from detector.model.lexicon import FIRST_WORD, Lexicon

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

FIRST_CONTENT_WORD = FIRST_WORD + 150
FIRST_RARE_WORD = FIRST_WORD + 1500
FAR = 150
"""A word last used this many words back counts as new."""


class Tokens:
    """Lexicon entries and their segments, and the same for those that are words."""

    def __init__(self, entries: Ints, segments: Ints, segment_count: int, lexicon: Lexicon) -> None:
        self.entries, self.segments, self.segment_count = entries, segments, segment_count
        self.lexicon = lexicon
        is_word = entries >= FIRST_WORD
        self.words, self.word_segments = entries[is_word], segments[is_word]
        self.gaps = gaps_since_last(self.words)

    def running(self, segments: Ints, columns: Sequence[NDArray[Any]]) -> Floats:
        """Totals at each edge of a segment, for items that lie in these segments, in order."""
        sums = np.zeros((len(columns), len(segments) + 1))
        np.cumsum(np.array(columns, float), axis=1, out=sums[:, 1:])
        return sums[:, np.searchsorted(segments, np.arange(self.segment_count + 1))].T


def gaps_since_last(items: Ints) -> Ints:
    """How many places back the same item last stood; `FAR`, for the first of its kind."""
    count = len(items)
    bits = max(count.bit_length(), 1)
    # Sorting one packed number is several times quicker than a stable argsort.
    hashed = items.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(bits + 1)
    packed = np.sort(hashed.astype(np.int64) << bits | np.arange(count))
    steps = packed[1:] - packed[:-1]
    gaps = np.full(count, FAR)
    gaps[packed[1:] & ((1 << bits) - 1)] = np.where(packed[1:] >> bits == packed[:-1] >> bits, steps, FAR)
    return gaps
