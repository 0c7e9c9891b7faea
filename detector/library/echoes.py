"""Where a trusted account has a quote's words."""

from collections import Counter
from dataclasses import dataclass

from detector.library.account import SHINGLE_WORDS, Account, shingles_of
from detector.parse.quotes import Quote

_MOST_REPEATS = 20
# How many words may be cut from a quote, or set into it ("she said, adding that").
_DRIFT = 12
_SHORTEST_PART = 6


@dataclass(slots=True)
class Echo:
    """`words` of the quote are there, which is `share` of it; `quote` is the trusted one that has them."""

    account: Account
    start: int
    end: int
    words: int
    share: float
    quote: Quote | None


def find_echoes(words: list[str], accounts: list[Account], shortest: int) -> list[Echo]:
    """At most one an account, the fullest first."""
    found = filter(None, (_echo(words, account) for account in accounts))
    return sorted((echo for echo in found if echo.words >= shortest), key=lambda echo: -echo.words)


def _echo(words: list[str], account: Account) -> Echo | None:
    hits = [
        (mine, theirs)
        for mine, shingle in enumerate(shingles_of(words))
        for theirs in account.shingles.get(shingle, ())[:_MOST_REPEATS]
    ]
    if not hits:
        return None
    shift, _ = Counter(theirs - mine for mine, theirs in hits).most_common(1)[0]
    aligned = [theirs for mine, theirs in hits if theirs - mine == shift]
    near = [mine for mine, theirs in hits if abs(theirs - mine - shift) <= _DRIFT + len(words) // 2]
    covered = len({mine + offset for mine in near for offset in range(SHINGLE_WORDS)})
    # Scraps of three words are shared by any two texts on one subject.
    if len(aligned) + SHINGLE_WORDS - 1 < _SHORTEST_PART and covered < 0.8 * len(words):
        return None
    tokens = account.article.tokens
    start = tokens.starts[account.word_tokens[aligned[0]]]
    end = tokens.ends[account.word_tokens[aligned[-1] + SHINGLE_WORDS - 1]]
    quote = max(
        (quote for quote in account.article.quotes if quote.start < end and start < quote.end),
        key=lambda quote: min(quote.end, end) - max(quote.start, start),
        default=None,
    )
    return Echo(account, start, end, covered, covered / len(words), quote)
