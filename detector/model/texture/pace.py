"""The lengths of sentences and clauses, and how much each sentence differs from the one before."""

import numpy as np

from detector.model.lexicon import COMMA, FIRST_MARK, FIRST_WORD, LAST_STOP, NAME, NUMBER
from detector.model.texture.tallies import FIRST_CONTENT_WORD, Floats, Tokens, gaps_since_last

_SHORTEST_SENTENCE = 3

# One imagined ordinary sentence and clause keep text without marks measurable. The order is that of `tally`.
_ORDINARY_SENTENCE = np.array([1, 2.9, 8.65, 0.1, 0.1, 0.4, 0.1, 0.1, 0.3, 0.6, 1, 0.12, 0.08, 0.7, 0.6])
_ORDINARY_CLAUSE = np.array([1, 1.7, 3.7, 0.1])
_ORDINARY = np.concatenate([_ORDINARY_SENTENCE, _ORDINARY_CLAUSE])
_CLAUSES_AT = len(_ORDINARY_SENTENCE)
WIDTH = len(_ORDINARY)


def tally(tokens: Tokens) -> Floats:
    return np.concatenate([_sentences(tokens), _clauses(tokens)], axis=1)


def measure(totals: Floats) -> Floats:
    padded = totals + _ORDINARY
    parts = [part[:, 1:] / part[:, :1] for part in (padded[:, :_CLAUSES_AT], padded[:, _CLAUSES_AT:])]
    for means in parts:
        # The mean square of the log length becomes its spread.
        means[:, 1] = np.sqrt(np.maximum(means[:, 1] - means[:, 0] ** 2, 0))
    return np.concatenate(parts, axis=1)


def _sentences(tokens: Tokens) -> Floats:
    entries = tokens.entries
    is_word, is_anchor = entries >= FIRST_WORD, (entries == NAME) | (entries == NUMBER)
    stops = np.flatnonzero((entries >= FIRST_MARK) & (entries <= LAST_STOP))
    amounts = (
        is_word,
        is_anchor,
        entries == COMMA,
        entries >= FIRST_CONTENT_WORD,
        tokens.lexicon.lengths[entries],
        np.log1p(entries) * is_word,
    )
    sums = np.diff(np.cumsum(np.array(amounts, float), axis=1)[:, stops], axis=1, prepend=0)
    whole = sums[0] + sums[1] >= _SHORTEST_SENTENCE
    words, anchors, commas, content, letters, rarity = sums[:, whole]
    lengths = words + anchors
    logs = np.log(np.minimum(lengths, 80))

    shape = np.array(
        [logs, commas, content / lengths, anchors / lengths, letters / (words + 0.5), rarity / (words + 0.5)]
    )
    steps = np.minimum(np.abs(np.diff(shape, axis=1, prepend=shape[:, -1:])), 4)
    openers = tokens.lexicon.symbols[-1][entries[np.append(0, stops + 1)[:-1][whole]]]
    since_opener = gaps_since_last(openers.astype(np.int64))
    marks = (lengths < 8, lengths > 34, commas == 0, commas > 2, since_opener < 2, since_opener < 5)
    return tokens.running(tokens.segments[stops[whole]], [np.ones(len(logs)), logs, logs**2, *marks, *steps])


def _clauses(tokens: Tokens) -> Floats:
    marks = np.flatnonzero((tokens.entries >= FIRST_MARK) & (tokens.entries < FIRST_WORD))
    logs = np.log(np.minimum(np.diff(marks, prepend=-1), 50))
    return tokens.running(tokens.segments[marks], [np.ones(len(logs)), logs, logs**2, logs > 3])
