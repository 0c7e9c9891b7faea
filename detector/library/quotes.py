"""Each quote against the library: confirmed, given to another speaker, or not found."""

from detector.library.account import Account
from detector.library.echoes import Echo, find_echoes
from detector.library.findings import finding, trusted_articles
from detector.library.speakers import Credit, credit_of, other_speaker, same_speaker
from detector.library.story import COVERAGE_LIKENESS
from detector.parse.quotes import Quote
from detector.report import Finding

_MOST_QUOTES = 300
# In words. Two people may well use the same short phrase, the more so in different stories.
_SHORTEST_CHECKED = 4
_SHORTEST_MISSED = 6
_SHORTEST_MOVED_WHOLE = 6
_SHORTEST_MOVED_PART = 8
_SHORTEST_ELSEWHERE = 9
_SHORTEST_STOCK_PHRASE = 14
_NEARLY_WHOLE = 0.85
_CONFIRMING_SHARE = 0.6
_FARTHEST_SPEAKER = 400


def check_quotes(
    ours: Account, coverage: list[Account], others: list[Account], copies: list[Account]
) -> list[Finding]:
    """`others` tell another story. `copies` may expose a changed speaker, but confirm nothing."""
    findings = []
    for quote in ours.article.quotes[:_MOST_QUOTES]:
        words = ours.article.words[ours.word_span(quote.start, quote.end)]
        if len(words) < _SHORTEST_CHECKED:
            continue
        echoes = find_echoes(words, coverage, _SHORTEST_CHECKED) + find_echoes(
            words, others, _SHORTEST_ELSEWHERE
        )
        whole = [echo for echo in echoes if echo.share >= _CONFIRMING_SHARE]
        credit = credit_of(ours, quote)
        if credit and (
            clash := _check_speaker(credit, echoes, find_echoes(words, copies, _SHORTEST_CHECKED))
        ):
            findings.append(clash)
        elif whole:
            findings.append(_confirmed(quote, whole))
        elif coverage and len(words) >= _SHORTEST_MISSED:
            findings.append(_not_found(quote, echoes, len(coverage)))
    return findings


def _confirmed(quote: Quote, echoes: list[Echo]) -> Finding:
    exact = [echo for echo in echoes if echo.share == 1]
    what = "these words" if exact else "most of these words, but not all"
    message = f"{trusted_articles(len(exact or echoes), 'also report')} {what}."
    return _finding("library_quote_confirmed", message, quote.start, quote.end, exact or echoes)


def _not_found(quote: Quote, parts: list[Echo], covering: int) -> Finding:
    what = "Most of this quote is" if parts else "This quote is"
    message = (
        f"{what} not found in the library's coverage of the story ({trusted_articles(covering)}). "
        "That does not show that it was never said."
    )
    return _finding("library_quote_not_found", message, quote.start, quote.end, parts)


def _check_speaker(ours: Credit, echoes: list[Echo], copied: list[Echo]) -> Finding | None:
    credits = [(echo, credit) for echo in echoes + copied if (credit := credit_of(echo.account, echo.quote))]
    differing = [
        (echo, credit) for echo, credit in credits if _is_distinctive(echo) and other_speaker(ours, credit)
    ]
    if not differing:
        return None
    agreeing = [(echo, credit) for echo, credit in credits if echo in echoes and same_speaker(ours, credit)]
    # A guess at the speaker gives way to any account that agrees.
    differing = [pair for pair in differing if pair[1].sure] or ([] if agreeing else differing)
    if not differing:
        return None
    other = differing[0][1]
    alike = [echo for echo, credit in differing if same_speaker(other, credit)]
    start, end = _span(ours)
    if dissent := agreeing + [pair for pair in differing if pair[0] not in alike]:
        message = (
            f"This quote is given to {ours.name}, and trusted articles disagree: "
            f"{other.name} or {dissent[0][1].name}."
        )
        return _finding("library_disagreement", message, start, end, [alike[0], dissent[0][0], *alike[1:]])
    message = (
        f"This quote is given to {ours.name}, but {trusted_articles(len(alike), 'give')} it to {other.name}."
    )
    return _finding("library_speaker", message, start, end, alike)


def _is_distinctive(echo: Echo) -> bool:
    if echo.share < _CONFIRMING_SHARE and echo.account.likeness < COVERAGE_LIKENESS:
        # Part of a quote, in another story, is most often a stock phrase.
        return echo.words >= _SHORTEST_STOCK_PHRASE
    return echo.words >= (_SHORTEST_MOVED_WHOLE if echo.share >= _NEARLY_WHOLE else _SHORTEST_MOVED_PART)


def _span(credit: Credit) -> tuple[int, int]:
    """The quote with the words that name its speaker."""
    quote, speaker = credit.quote, credit.quote.speaker
    if speaker and quote.start - _FARTHEST_SPEAKER < speaker.start < quote.end + _FARTHEST_SPEAKER:
        return min(quote.start, speaker.start), max(quote.end, speaker.end)
    return quote.start, quote.end


def _finding(kind: str, message: str, start: int, end: int, echoes: list[Echo]) -> Finding:
    sources = []
    for echo in echoes:
        credit = credit_of(echo.account, echo.quote)
        named = credit and kind != "library_quote_confirmed"
        sources.append(echo.account.cite(*(_span(credit) if credit and named else (echo.start, echo.end))))
    return finding(kind, message, start, end, sources)
