"""Readability, rhythm and repetition, as numbers."""

import math
from bisect import bisect_left
from itertools import pairwise

from detector.parse.prose import Prose

_LONG_WORD = 7
_SHORT_SENTENCE, _LONG_SENTENCE = 8, 40
# Variety and repetition drift with length, so they are measured in windows of a fixed size.
_VARIETY_WINDOW, _REPEAT_WINDOW = 80, 250


def paragraph_sentences(prose: Prose) -> tuple[list[int], list[str]]:
    """The length in words and the first word of each sentence outside headings."""
    text, lower = prose.text, prose.tokens.lower
    lengths, openers = [], []
    for sentence, indexes in zip(prose.sentences, prose.sentence_tokens, strict=True):
        if prose.blocks[sentence.block].kind in ("paragraph", "list_item"):
            lengths.append(text.count(" ", sentence.start, sentence.end) + 1)
            opener = ""
            for index in indexes[:3]:
                if lower[index][0].isalnum():
                    opener = lower[index]
                    break
            openers.append(opener)
    return lengths, openers


def readability(words: list[str], sentences: int) -> dict[str, float]:
    """The indices that need no syllable dictionary.

    They agree with textstat, which the tests check; importing that takes seconds, and it keeps the texts.
    """
    lengths = sorted(map(len, words))
    letters = sum(lengths) / len(words)
    long_share = 1 - bisect_left(lengths, _LONG_WORD) / len(words)
    # Past this, the text has lost its punctuation, and the indices would only measure that.
    sentence_length = min(len(words) / max(sentences, 1), 60)
    return {
        "coleman_liau": 5.8 * min(letters, 12) - 29.6 / sentence_length - 15.8,
        "lix": sentence_length + 100 * long_share,
        "sentence_length": sentence_length,
    }


def variation(lengths: list[int]) -> float:
    """The standard deviation as a share of the mean."""
    mean = sum(lengths) / len(lengths)
    return math.sqrt(sum([(length - mean) ** 2 for length in lengths]) / (len(lengths) - 1)) / mean


def rhythm(lengths: list[int], openers: list[str]) -> dict[str, float]:
    count = len(lengths)
    if count < 3:
        return {}
    steps = sum([abs(a - b) / (a + b) for a, b in pairwise(lengths)])
    return {
        "sentence_variation": min(variation(lengths), 1.5),
        "sentence_step": steps / (count - 1),
        "short_sentence_share": sum([length <= _SHORT_SENTENCE for length in lengths]) / count,
        "long_sentence_share": sum([length >= _LONG_SENTENCE for length in lengths]) / count,
        "repeated_opening_share": sum([a == b for a, b in pairwise(openers)]) / (count - 1),
    }


def repetition(words: list[str]) -> dict[str, float]:
    varieties = [len(set(window)) / len(window) for window in _windows(words, _VARIETY_WINDOW)]
    repeats = [
        1 - len(set(zip(window, window[1:], window[2:], strict=False))) / (len(window) - 2)
        for window in _windows(words, _REPEAT_WINDOW)
        if len(window) > 2
    ]
    return {
        "lexical_variety": sum(varieties) / len(varieties),
        "repeated_trigram_share": sum(repeats) / max(len(repeats), 1),
    }


def _windows(words: list[str], size: int) -> list[list[str]]:
    return [words[start : start + size] for start in range(0, max(len(words) - size, 0) + 1, size)]
