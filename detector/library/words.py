"""Words reduced to what they mean, and weighted by how much they tell one story from another."""

import math
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from Stemmer import Stemmer

from detector.library.lexicon import FUNCTION_WORDS, SYNONYMS

COMMON_WORDS_FILE = Path(__file__).with_name("common_words.txt")
_RARE_PER_THOUSAND = 4


def plain(word: str) -> str:
    """A lower-case token without its possessive or accents."""
    word = word.removesuffix("'s")
    if word.isascii():
        return word
    return "".join(
        letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)
    )


def stem(word: str) -> str:
    # A stemmer is cheap to make, and must not be shared between threads.
    return str(Stemmer("english", 0).stemWord(plain(word)))


@lru_cache(maxsize=50_000)
def term(word: str) -> str:
    """What a lower-case token is compared as; empty for punctuation, numbers and function words."""
    if not word[0].isalpha() or len(word) < 2 or plain(word) in FUNCTION_WORDS or word.endswith("n't"):
        return ""
    root = stem(word)
    return _synonyms().get(root, root)


@cache
def terms_of(words: frozenset[str]) -> frozenset[str]:
    """A word list, as terms."""
    return frozenset(map(term, words)) - {""}


def weight(word: str) -> float:
    """From near 0 for a term that most articles use to 1 for a rare one.

    Rates are shipped, not counted in the library, so that two articles compare the same way in a
    library of two as in one of 50,000.
    """
    return common_weights().get(word, 1.0)


@cache
def _synonyms() -> dict[str, str]:
    groups = [[stem(word) for word in group.split()] for group in SYNONYMS]
    return {root: group[0] for group in groups for root in group}


@cache
def common_weights() -> dict[str, float]:
    rates: dict[str, int] = {}
    for line in COMMON_WORDS_FILE.read_text(encoding="utf-8").splitlines()[1:]:
        rate, *roots = line.split()
        for root in roots:
            key = _synonyms().get(root, root)
            rates[key] = max(rates.get(key, 0), int(rate))
    scale = math.log(1000 / _RARE_PER_THOUSAND)
    return {key: max(math.log(1000 / rate) / scale, 0.1) for key, rate in rates.items()}
