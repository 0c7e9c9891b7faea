"""Measures of prose that n-grams miss: repetition, rarity of words, and the pace of sentences.

They are tallied by segment, so that any run of segments can be measured by a subtraction.
"""

import numpy as np
from numpy.typing import NDArray

from detector.model.lexicon import FIRST_MARK, FIRST_WORD, LAST_STOP, NAME, NUMBER, Lexicon

_RARITY_EDGES = np.array([12, 40, 150, 600, 2500, 8000])
_COMMONEST_WORDS = 12
_FUNCTION_WORDS = 150
_NEAR, _FAR = 15, 150
_SHORTEST_SENTENCE = 3

_REPEATS = ("word", "word_nearby", "content_word", "pair", "triple")
_BANDS = len(_RARITY_EDGES) + 1
_COUNTED = FIRST_WORD + _COMMONEST_WORDS
_TOKENS, _WORDS, _LETTERS, _FAR_ROOM, _SENTENCES, _LOG, _LOG_SQUARED, _SHORT, _LONG, _STEP = range(10)
_REPEATS_AT = 10
_BANDS_AT = _REPEATS_AT + len(_REPEATS)
_ENTRIES_AT = _BANDS_AT + _BANDS
_WIDTH = _ENTRIES_AT + _COUNTED

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def tally_texture(entries: Ints, segments: Ints, segment_count: int, lexicon: Lexicon) -> Floats:
    """Running totals at each edge of a segment. The first column counts tokens."""
    is_word = entries >= FIRST_WORD
    words, word_cells = entries[is_word], segments[is_word] * _WIDTH
    ranks = words - FIRST_WORD
    counted = entries < _COUNTED

    spoken = is_word | (entries == NAME) | (entries == NUMBER)
    stops = np.flatnonzero((entries >= FIRST_MARK) & (entries <= LAST_STOP))
    lengths = np.diff(np.cumsum(spoken)[stops], prepend=0)
    whole = lengths >= _SHORTEST_SENTENCE
    lengths, sentence_cells = np.minimum(lengths[whole], 80), segments[stops[whole]] * _WIDTH
    logs = np.log(lengths)

    pairs = words[:-1] << 20 | words[1:]
    gaps = _gaps_since_last(words)
    ones = [
        segments * _WIDTH + _TOKENS,
        word_cells + _WORDS,
        word_cells + _BANDS_AT + np.searchsorted(_RARITY_EDGES, ranks, side="right"),
        segments[counted] * _WIDTH + _ENTRIES_AT + entries[counted],
        sentence_cells + _SENTENCES,
        sentence_cells[lengths < 8] + _SHORT,
        sentence_cells[lengths > 34] + _LONG,
        word_cells[gaps < _FAR] + _REPEATS_AT,
        word_cells[gaps < _NEAR] + _REPEATS_AT + 1,
        word_cells[(gaps < _FAR) & (ranks >= _FUNCTION_WORDS)] + _REPEATS_AT + 2,
        word_cells[1:][_gaps_since_last(pairs) < _FAR] + _REPEATS_AT + 3,
        word_cells[2:][_gaps_since_last(pairs[:-1] << 20 | words[2:]) < _FAR] + _REPEATS_AT + 4,
    ]
    weighted = [
        (word_cells + _LETTERS, lexicon.lengths[words]),
        # A word near the start has had less chance to be a repeat.
        (word_cells + _FAR_ROOM, np.minimum(np.arange(len(words)) / _FAR, 1) ** 0.6),
        (sentence_cells + _LOG, logs),
        (sentence_cells + _LOG_SQUARED, logs**2),
        (sentence_cells[1:] + _STEP, np.abs(np.diff(logs))),
    ]
    size = segment_count * _WIDTH
    cells, amounts = (np.concatenate(column) for column in zip(*weighted, strict=True))
    totals = np.bincount(np.concatenate(ones), minlength=size) + np.bincount(cells, amounts, size)
    running = np.zeros((segment_count + 1, _WIDTH))
    np.cumsum(totals.reshape(segment_count, _WIDTH), axis=0, out=running[1:])
    return running


def measure_texture(totals: Floats) -> Floats:
    """A row of measures for each row of totals. Square roots steady the rates of rare things."""
    tokens, words = totals[:, _TOKENS, None] + 1, totals[:, _WORDS, None] + 1
    # One imagined ordinary sentence keeps text without full stops measurable.
    sentences = totals[:, _SENTENCES, None] + 1
    mean = (totals[:, _LOG, None] + 2.9) / sentences
    spread = (totals[:, _LOG_SQUARED, None] + 8.65) / sentences - mean**2
    rates = np.concatenate(
        [
            totals[:, _REPEATS_AT:_BANDS_AT] / (totals[:, _FAR_ROOM, None] + 1),
            totals[:, _BANDS_AT:_ENTRIES_AT] / words,
            totals[:, _ENTRIES_AT + 1 :] / tokens,
            totals[:, _SHORT : _STEP + 1] / sentences,
            spread,
        ],
        axis=1,
    )
    return np.concatenate([np.sqrt(np.maximum(rates, 0)), mean, totals[:, _LETTERS, None] / words], axis=1)


def _gaps_since_last(items: Ints) -> Ints:
    """How many places back the same item last stood; a long way, for the first of its kind."""
    count = len(items)
    bits = max(count.bit_length(), 1)
    # Sorting one packed number is several times quicker than a stable argsort.
    hashed = items.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(bits + 1)
    packed = np.sort(hashed.astype(np.int64) << bits | np.arange(count))
    steps = packed[1:] - packed[:-1]
    gaps = np.full(count, _FAR)
    gaps[packed[1:] & ((1 << bits) - 1)] = np.where(packed[1:] >> bits == packed[:-1] >> bits, steps, _FAR)
    return gaps
