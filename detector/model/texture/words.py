"""How rare and long the words are, how soon they come again, and the rates of marks and common words."""

import numpy as np

from detector.model.lexicon import FIRST_WORD
from detector.model.texture.tallies import (
    FAR,
    FIRST_CONTENT_WORD,
    FIRST_RARE_WORD,
    Floats,
    Tokens,
    gaps_since_last,
)

_RARITY_EDGES = FIRST_WORD + np.array([12, 40, 150, 600, 2500, 8000])
_COUNTED = FIRST_WORD + 12
# Repeats are tallied by kind of word (function, content, rare), and by gap. The last gap is no repeat.
_KIND_EDGES = np.array([FIRST_CONTENT_WORD, FIRST_RARE_WORD])
_GAP_EDGES = np.array([8, 25, 70, FAR])
_KINDS, _GAPS = len(_KIND_EDGES) + 1, len(_GAP_EDGES) + 1
_GAP_BANDS = np.searchsorted(_GAP_EDGES, np.arange(FAR + 1), side="right")

_TOKENS, _LETTERS, _ROOM, _PAIRS, _TRIPLES, _RARITY_AT = range(6)
_ENTRIES_AT = _RARITY_AT + len(_RARITY_EDGES) + 1
_REPEATS_AT = _ENTRIES_AT + _COUNTED
WIDTH = _REPEATS_AT + _KINDS * _GAPS


def tally(tokens: Tokens) -> Floats:
    words, cells = tokens.words, tokens.word_segments * WIDTH
    counted = tokens.entries < _COUNTED
    pairs = words[:-1] << 20 | words[1:]
    kinds = np.searchsorted(_KIND_EDGES, words, side="right")
    ones = [
        tokens.segments * WIDTH + _TOKENS,
        tokens.segments[counted] * WIDTH + _ENTRIES_AT + tokens.entries[counted],
        cells + _RARITY_AT + np.searchsorted(_RARITY_EDGES, words, side="right"),
        cells + _REPEATS_AT + kinds * _GAPS + _GAP_BANDS.take(tokens.gaps, mode="clip"),
        cells[1:][gaps_since_last(pairs) < FAR] + _PAIRS,
        cells[2:][gaps_since_last(pairs[:-1] << 20 | words[2:]) < FAR] + _TRIPLES,
    ]
    # A word near the start has had less chance to be a repeat.
    room = np.minimum(np.arange(len(words)) / FAR, 1) ** 0.6
    size = tokens.segment_count * WIDTH
    totals = (
        np.bincount(np.concatenate(ones), minlength=size)
        + np.bincount(cells + _LETTERS, tokens.lexicon.lengths[words], size)
        + np.bincount(cells + _ROOM, room, size)
    )
    running = np.zeros((tokens.segment_count + 1, WIDTH))
    np.cumsum(totals.reshape(-1, WIDTH), axis=0, out=running[1:])
    return running


def measure(totals: Floats) -> Floats:
    rarity = totals[:, _RARITY_AT:_ENTRIES_AT]
    words, room = rarity.sum(axis=1, keepdims=True) + 1, totals[:, _ROOM, None] + 1
    by_gap = totals[:, _REPEATS_AT:].reshape(-1, _KINDS, _GAPS)
    repeats = by_gap[:, :, :-1]
    shares = repeats / (by_gap.sum(axis=2, keepdims=True) + 2)
    rates = [
        repeats.sum(axis=2) / room,
        totals[:, _PAIRS:_RARITY_AT] / room,
        rarity / words,
        totals[:, _ENTRIES_AT + 1 : _REPEATS_AT] / (totals[:, _TOKENS, None] + 1),
    ]
    # Square roots steady the rates of rare things.
    steadied = np.sqrt(np.maximum(np.concatenate(rates, axis=1), 0))
    return np.concatenate([steadied, shares.reshape(len(totals), -1), totals[:, _LETTERS, None] / words], 1)
