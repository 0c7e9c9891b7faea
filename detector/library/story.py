"""Whether a trusted article covers the same story, or is the article itself."""

import math
import re
from collections import Counter

from detector.library.account import Account
from detector.library.words import common_weights, term

COVERAGE_LIKENESS = 0.38
_ROUGH_LIKENESS = 0.18
_NAMES_SHARE = 0.3
_BRIEF_TERMS = 70
_BRIEF_DISCOUNT = 0.75
_NAMELESS_DISCOUNT = 0.1
_ROUGH_WORD = re.compile(r"[^\W_]{2,}")

_COPY_SHARE = 0.75
_LONG_EXCERPT_WORDS = 100
_SHORT_EXCERPT_WORDS = 25

Vector = dict[str, float]


def rough_likeness(ours: Account, text: str) -> float:
    """A first look that needs no parse; 0 for a text that is not worth one."""
    counts = Counter(map(term, _ROUGH_WORD.findall(text.lower())))
    del counts[""]
    mine, weights = ours.vector, common_weights()
    others = {word: weights.get(word, 1.0) * (1 + math.log(count)) for word, count in counts.items()}
    others |= {word: 1 + math.log(counts[word]) for word in ours.name_terms & counts.keys()}
    rough = max(_cosine(mine, others), _held(mine, others) / 2)
    return rough if rough >= _ROUGH_LIKENESS else 0.0


def likeness(ours: Account, theirs: Account) -> float:
    """From 0 to 1: how alike their words and names are, or how much of a brief the other holds."""
    mine, others = ours.vector, theirs.vector
    if len(mine.keys() & others.keys()) < 3:
        return 0.0
    names, their_names = ours.name_counts, theirs.name_counts
    cosine, held = _cosine(mine, others), _held(mine, others)
    if not names and not their_names:
        return max(cosine, _BRIEF_DISCOUNT * held) - _NAMELESS_DISCOUNT
    brief_names, other = (names, others) if len(mine) <= len(others) else (their_names, mine)
    names_held = len(brief_names.keys() & other.keys()) / len(brief_names) if brief_names else 0.5
    whole = cosine + _NAMES_SHARE * (_cosine(names, their_names) - cosine)
    return max(whole, _BRIEF_DISCOUNT * min(held, held + _NAMES_SHARE * (names_held - held)))


def is_copy(ours: Account, theirs: Account) -> bool:
    """The same article, even if reformatted, cut or lightly edited. Shared quotes do not make one."""
    mine, others = ours.shingles.keys(), theirs.shingles.keys()
    shared = len(mine & others)
    shorter, longer = sorted((len(mine), len(others)))
    if not shared or shared < _COPY_SHARE * shorter:
        return False
    if shared == longer:
        return True
    brief = min(ours, theirs, key=lambda account: len(account.shingles))
    unquoted = shorter - sum(quote.text.count(" ") + 1 for quote in brief.article.quotes)
    if shared * 2 >= longer and shorter - shared < unquoted / 2:
        return True
    return unquoted >= _LONG_EXCERPT_WORDS or (unquoted >= _SHORT_EXCERPT_WORDS and shared >= 0.95 * shorter)


def _cosine(one: Vector, other: Vector) -> float:
    product = sum(one[word] * other[word] for word in one.keys() & other.keys())
    return product and product / math.hypot(*one.values()) / math.hypot(*other.values())


def _held(one: Vector, other: Vector) -> float:
    """The share of a brief's terms that the other text has; 0 where neither is a brief."""
    brief, full = sorted((one, other), key=len)
    if not brief or len(brief) > _BRIEF_TERMS:
        return 0.0
    return sum(value for word, value in brief.items() if word in full) / sum(brief.values())
