"""Whether two accounts on one subject are known to tell of the same occasion."""

from detector.library.account import Account
from detector.library.echoes import find_echoes

_SAME_NEWS_DAYS = 3
_SHARED_QUOTE_WORDS = 6
_MOST_QUOTES = 40
# A brief has no room for quotes, and few values that could meet by chance.
_BRIEF_WORDS, _FULL_WORDS = 120, 300

# Log-odds.
_QUOTED_CREDIT = 0.5
_UNTIED_COST = 1.5


def doubt_of_occasion(ours: Account, theirs: Account) -> float:
    """What a conflict must make up for. Words alone do not tell this week's report from last week's."""
    words = min(len(ours.article.words), len(theirs.article.words))
    fullness = min(max((words - _BRIEF_WORDS) / (_FULL_WORDS - _BRIEF_WORDS), 0), 1)
    if not fullness:
        return 0.0
    if _share_a_quote(ours, theirs):
        return -_QUOTED_CREDIT * fullness
    one, other = ours.article.published, theirs.article.published
    if one and other and abs((one - other).days) <= _SAME_NEWS_DAYS:
        return 0.0
    return _UNTIED_COST * fullness


def _share_a_quote(ours: Account, theirs: Account) -> bool:
    return any(
        find_echoes(ours.article.words[ours.word_span(quote.start, quote.end)], [theirs], _SHARED_QUOTE_WORDS)
        for quote in ours.article.quotes[:_MOST_QUOTES]
    )
