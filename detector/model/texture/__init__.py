"""Measures of prose that n-grams miss: its words, the pace of its sentences, and its coherence.

They are tallied by segment, so that any run of segments can be measured by a subtraction.
"""

import numpy as np

from detector.model.lexicon import Lexicon
from detector.model.texture import coherence, pace, words
from detector.model.texture.tallies import Floats, Ints, Tokens

_PARTS = (words, pace, coherence)
_EDGES = np.cumsum([0, *(part.WIDTH for part in _PARTS)]).tolist()


def tally_texture(entries: Ints, segments: Ints, segment_count: int, lexicon: Lexicon) -> Floats:
    """Running totals at each edge of a segment. The first column counts tokens."""
    tokens = Tokens(entries, segments, segment_count, lexicon)
    return np.concatenate([part.tally(tokens) for part in _PARTS], axis=1)


def measure_texture(totals: Floats) -> Floats:
    """A row of measures for each row of totals."""
    columns = zip(_PARTS, _EDGES, _EDGES[1:], strict=False)
    return np.concatenate([part.measure(totals[:, start:end]) for part, start, end in columns], axis=1)
