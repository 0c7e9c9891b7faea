"""How near in subject each new content word is to those just before it.

Content sites keep closer to their subject than people do, and the plain style strays further.
Only the nearness counts, never the subject itself.
"""

import numpy as np

from detector.model.lexicon import VECTOR_LENGTH
from detector.model.texture.tallies import FAR, FIRST_CONTENT_WORD, FIRST_RARE_WORD, Floats, Tokens

# How many new content words back each word is compared with.
_REACHES = np.array([1, 4, 16])

_COMMON, _RARE, _COMMON_NEARNESS, _RARE_NEARNESS, _OVERALL_AT = range(5)
WIDTH = _OVERALL_AT + 2 * len(_REACHES)


def tally(tokens: Tokens) -> Floats:
    is_new = (tokens.words >= FIRST_CONTENT_WORD) & (tokens.gaps >= FAR)
    words = tokens.words[is_new]
    # Whole numbers, so that the running sum stays exact in a long text.
    vectors = tokens.lexicon.vectors[words].astype(np.int32)
    before = np.cumsum(vectors, axis=0, dtype=np.int32) - vectors
    places = np.arange(len(words))
    products = [
        np.einsum("ij,ij->i", vectors, before - before.take(places - reach, axis=0, mode="clip"))
        for reach in _REACHES
    ]
    nearness = np.array(products) / (np.minimum(places, _REACHES[:, None]).clip(1) * VECTOR_LENGTH**2)
    rare = words >= FIRST_RARE_WORD
    columns = [~rare, rare, nearness[-1] * ~rare, nearness[-1] * rare, *nearness, *np.abs(nearness)]
    return tokens.running(tokens.word_segments[is_new], columns)


def measure(totals: Floats) -> Floats:
    counts = totals[:, :_COMMON_NEARNESS]
    by_rarity = totals[:, _COMMON_NEARNESS:_OVERALL_AT] / (counts + 1)
    overall = totals[:, _OVERALL_AT:] / (counts.sum(axis=1, keepdims=True) + 1)
    return np.concatenate([by_rarity, overall], axis=1)
