"""Whether a trusted article covers the same story, or is the article itself."""

import math

from detector.library.account import Account

_COPY_SHARE = 0.75
_LONG_EXCERPT_WORDS = 100
_LEAST_SIMILARITY = 0.2


def similarity(ours: Account, theirs: Account) -> float:
    """From 0 to 1: the cosine of their terms, or how much of a brief the other account holds."""
    mine, others = _vector(ours), _vector(theirs)
    shared = mine.keys() & others.keys()
    if not shared:
        return 0.0
    cosine = sum(mine[word] * others[word] for word in shared) / _length(mine) / _length(others)
    shorter = min(mine, others, key=len)
    held = sum(shorter[word] for word in shared) / sum(shorter.values())
    return max(cosine, held * 0.6)


def is_coverage(ours: Account, theirs: Account) -> bool:
    likeness = theirs.likeness
    shared = ours.counts.keys() & theirs.counts.keys()
    if likeness < _LEAST_SIMILARITY or len(shared) < 3:
        return False
    if not ours.name_terms or not theirs.name_terms:
        return likeness >= 2 * _LEAST_SIMILARITY
    return not shared.isdisjoint(ours.name_terms | theirs.name_terms)


def is_copy(ours: Account, theirs: Account) -> bool:
    """The same article, even if reformatted, cut or lightly edited. Shared quotes do not make one."""
    mine, others = ours.shingles.keys(), theirs.shingles.keys()
    shared = len(mine & others)
    shorter, longer = sorted((len(mine), len(others)))
    if not shared or shared < _COPY_SHARE * shorter:
        return False
    if shared * 2 >= longer:
        return True
    brief = min(ours, theirs, key=lambda account: len(account.shingles))
    quoted = sum(quote.text.count(" ") + 1 for quote in brief.article.quotes)
    return shorter - quoted >= _LONG_EXCERPT_WORDS or (shorter - quoted >= 25 and shared >= 0.95 * shorter)


def _vector(account: Account) -> dict[str, float]:
    return {word: account.weight(word) * (1 + math.log(count)) for word, count in account.counts.items()}


def _length(vector: dict[str, float]) -> float:
    return math.hypot(*vector.values())
