"""Each quote against the library: confirmed, given to another speaker, or not found."""

from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches

from detector.library import lexicon
from detector.library.account import Account, shingles_of
from detector.library.findings import finding, trusted_articles
from detector.library.words import plain
from detector.parse.quotes import Quote
from detector.parse.tokens import tokenize
from detector.report import Finding

_SHORTEST_CHECKED = 4
_SHORTEST_MISSED = 6
# Outside the story's own coverage, a shorter run of words could be chance.
_SHORTEST_ELSEWHERE = 9
_CONFIRMING_SHARE = 0.6
_MOST_REPEATS = 20
_DRIFT = 12


@dataclass(slots=True)
class _Echo:
    """Where a trusted account has a quote's words."""

    account: Account
    start: int
    end: int
    words: int
    share: float
    quote: Quote | None


def check_quotes(
    ours: Account, coverage: list[Account], others: list[Account], copies: list[Account]
) -> list[Finding]:
    """`others` tell another story. `copies` may expose a changed speaker, but confirm nothing."""
    findings = []
    for quote in ours.article.quotes:
        words = ours.article.words[ours.word_span(quote.start, quote.end)]
        if len(words) < _SHORTEST_CHECKED:
            continue
        echoes = _echoes(words, coverage, _SHORTEST_CHECKED) + _echoes(words, others, _SHORTEST_ELSEWHERE)
        whole = [echo for echo in echoes if echo.share >= _CONFIRMING_SHARE]
        if clash := _check_speaker(ours, quote, echoes, _echoes(words, copies, _SHORTEST_CHECKED)):
            findings.append(clash)
        elif whole:
            exact = any(echo.share == 1 for echo in whole)
            message = f"{'These words' if exact else 'Most of these words'} also appear in {_count(whole)}."
            findings.append(_finding("library_quote_confirmed", message, quote.start, quote.end, whole))
        elif coverage and len(words) >= _SHORTEST_MISSED:
            where = f"the library's coverage of this story ({trusted_articles(len(coverage))})"
            message = (
                f"Only part of this quote appears in {where}."
                if echoes
                else f"This quote is not found in {where}."
            )
            message += " That does not show that it was never said."
            findings.append(_finding("library_quote_not_found", message, quote.start, quote.end, echoes))
    return findings


def _echoes(words: list[str], accounts: list[Account], shortest: int) -> list[_Echo]:
    found = (_echo(words, account) for account in accounts)
    return [
        echo
        for echo in found
        if echo and echo.words >= shortest and (echo.share == 1 or echo.words >= _SHORTEST_MISSED)
    ]


def _echo(words: list[str], account: Account) -> _Echo | None:
    """Shared runs of words that keep roughly the same order, allowing for cuts and "she said"."""
    hits = [
        (mine, theirs)
        for mine, shingle in enumerate(shingles_of(words))
        for theirs in account.shingles.get(shingle, ())[:_MOST_REPEATS]
    ]
    if not hits:
        return None
    shift, run = Counter(theirs - mine for mine, theirs in hits).most_common(1)[0]
    if run < 2:
        return None
    aligned = [theirs for mine, theirs in hits if theirs - mine == shift]
    near = [mine for mine, theirs in hits if abs(theirs - mine - shift) <= _DRIFT + len(words) // 2]
    covered = len({mine + offset for mine in near for offset in range(3)})
    tokens = account.article.tokens
    start, end = (
        tokens.starts[account.word_tokens[aligned[0]]],
        tokens.ends[account.word_tokens[aligned[-1] + 2]],
    )
    if run < 4 and covered < len(words) * _CONFIRMING_SHARE:
        return None
    quote = max(
        (quote for quote in account.article.quotes if quote.start < end and start < quote.end),
        key=lambda quote: min(quote.end, end) - max(quote.start, start),
        default=None,
    )
    return _Echo(account, start, end, covered, covered / len(words), quote)


def _check_speaker(ours: Account, quote: Quote, echoes: list[_Echo], copied: list[_Echo]) -> Finding | None:
    if not quote.speaker or not quote.speaker.name:
        return None
    speaker = quote.speaker.name
    agreeing = [
        echo
        for echo in echoes
        if _speaker(echo) and _same_person(speaker, _speaker(echo), ours, echo.account)
    ]
    differing = [echo for echo in echoes + copied if _gives_to_another(ours, quote, echo)]
    if not differing:
        return None
    other = _speaker(differing[0])
    start, end = ours.passage(quote.start, quote.end)
    if abs(quote.speaker.start - start) < 400:
        start, end = min(start, quote.speaker.start), max(end, quote.speaker.end)
    if agreeing:
        message = f"Trusted articles disagree on who said this: {speaker}, as here, or {other}."
        return _finding("library_disagreement", message, start, end, differing + agreeing)
    verb = "gives" if len(differing) == 1 else "give"
    message = f"This quote is given to {speaker} here, but {_count(differing)} {verb} it to {other}."
    return _finding("library_speaker", message, start, end, differing)


def _gives_to_another(ours: Account, quote: Quote, echo: _Echo) -> bool:
    """Speakers found through a pronoun can be wrong, so these count only if the rival is nowhere near."""
    assert quote.speaker and quote.speaker.name
    speaker, other = quote.speaker.name, _speaker(echo)
    if (
        not echo.quote
        or not other
        or echo.words < _SHORTEST_MISSED
        or _same_person(speaker, other, ours, echo.account)
    ):
        return False
    sides = ((ours, quote, other), (echo.account, echo.quote, speaker))
    if not all(_is_person(account, said) for account, said, _ in sides):
        return False
    return not any(_could_be_the_speaker(account, said, rival) for account, said, rival in sides)


def _could_be_the_speaker(account: Account, quote: Quote, rival: str) -> bool:
    assert quote.speaker and quote.speaker.name
    article = account.article
    attribution = article.tokens.lower[article.tokens.between(quote.speaker.start, quote.speaker.end)]
    named = not set(_name_words(quote.speaker.name)).isdisjoint(map(plain, attribution))
    start, end = account.passage(quote.start, quote.end)
    direct = named and start - 1 <= quote.speaker.start <= end
    if not direct:
        previous = article.sentences[max(article.sentence_index(min(quote.speaker.start, start)) - 1, 0)]
        start, end = min(start, previous.start), max(end, quote.speaker.end)
    around = [
        plain(word)
        for span in ((start, quote.start), (quote.end, end))
        for word in article.tokens.lower[article.tokens.between(*span)]
    ]
    if direct and lexicon.SPEAKING_FOR.isdisjoint(around):
        return False
    return _name_words(rival)[-1] in around


def _is_person(account: Account, quote: Quote) -> bool:
    """A company and its chief are both fairly credited with one statement."""
    assert quote.speaker
    return not any(
        name.full == quote.speaker.name and name.kind in ("organisation", "place")
        for name in account.article.names
    )


def _speaker(echo: _Echo) -> str:
    return (echo.quote and echo.quote.speaker and echo.quote.speaker.name) or ""


def _same_person(one: str, other: str, *accounts: Account) -> bool:
    """ "Bill Roe" is "William Roe", unless an account has both."""
    mine, theirs = _name_words(one), _name_words(other)
    if set(mine) <= set(theirs) or set(theirs) <= set(mine):
        return True
    if mine[-1] != theirs[-1]:
        return (
            mine[-1] in theirs
            or theirs[-1] in mine
            or bool(get_close_matches(mine[-1], theirs[-1:], cutoff=0.8))
        )
    return mine[0] == theirs[0] or not any(
        {one, other} <= {name.full for name in account.article.names} for account in accounts
    )


def _name_words(name: str) -> list[str]:
    words = [plain(word) for word in tokenize(name).lower if len(word) > 1 and word not in ("jr", "sr")]
    return words or [name.lower()]


def _count(echoes: list[_Echo]) -> str:
    return trusted_articles(len(echoes))


def _finding(kind: str, message: str, start: int, end: int, echoes: list[_Echo]) -> Finding:
    return finding(kind, message, start, end, [echo.account.cite(echo.start, echo.end) for echo in echoes])
