"""Each figure, year, day and place against the library: confirmed, contradicted, or in doubt."""

from detector.library import lexicon
from detector.library.account import Account
from detector.library.details import Detail
from detector.library.disputes import Hearing, case_against, hear
from detector.library.findings import finding, trusted_articles
from detector.library.matching import Details, Match
from detector.library.values import agree, identical, value_key
from detector.library.weights import weigh
from detector.library.words import terms_of
from detector.report import Finding

# Log-odds. Days and places need more, because reports often give several for one story.
CONFLICT_ODDS = {"figure": 0.5, "year": 0.5, "day": 1.5, "place": 1.5}
# The same people do much the same at every edition of an event.
_EDITION_SURCHARGE = 2.0
_CONFIRMING_FIT = -0.5
_DISSENTING_FIT = 1.5
_NOUNS = {"figure": "figure", "year": "year", "day": "date", "place": "place"}


def check_details(account: Account, coverage: list[Account], copies: list[Account]) -> list[Finding]:
    """`copies` may expose a changed detail, but confirm nothing."""
    ours = Details(account)
    if not ours.all:
        return []
    independent, originals = [Details(each) for each in coverage], [Details(each) for each in copies]
    findings: dict[tuple[object, ...], Finding] = {}
    for detail in ours.all:
        # A copy has its say only where it differs.
        trusted = independent + [each for each in originals if not each.repeats(detail)]
        hearing = hear(detail, ours, trusted)
        if found := _dispute(hearing, ours, trusted):
            findings.setdefault((found.kind, *value_key(detail), detail.sentence), found)
        elif found := _confirmation(hearing, coverage):
            findings.setdefault((found.kind, *value_key(detail)), found)
    return list(findings.values())


def _confirmation(hearing: Hearing, coverage: list[Account]) -> Finding | None:
    detail = hearing.detail
    sure = [
        match
        for match in hearing.support
        if match.fit >= _CONFIRMING_FIT
        and identical(detail, match.theirs)
        and match.theirs.account in coverage
    ]
    if not sure:
        return None
    message = (
        f"{trusted_articles(len(sure), 'give')} the same {_NOUNS[detail.kind]}: {_shown(sure[0].theirs)}."
    )
    return _finding("library_confirmed", message, detail.start, detail.end, sure)


def _dispute(hearing: Hearing, ours: Details, trusted: list[Details]) -> Finding | None:
    detail = hearing.detail
    needed = CONFLICT_ODDS[detail.kind] + _EDITION_SURCHARGE * detail.dates_an_event
    cases = [(case_against(hearing, rival, ours, trusted), rival) for rival in hearing.rivals]
    rivals = [rival for case, rival in cases if weigh("conflict", case) >= needed]
    support = [match for match in hearing.support if match.fit >= _CONFIRMING_FIT]
    if support and not rivals:
        # Would another account count against the detail, were it the only one?
        alone = {"supported_elsewhere": 0, "unheard": 1, "repeated": 0}
        rivals = [
            rival
            for case, rival in cases
            if rival.fit >= _DISSENTING_FIT and weigh("conflict", case | alone) >= needed + 1
        ]
    if not rivals:
        return None
    best = rivals[0]
    start, end = detail.account.passage(detail.start, detail.end)
    mine, other = _shown(detail), _shown(best.theirs)
    alike = [
        match
        for match in hearing.rivals
        if agree(best.theirs, match.theirs) and match.fit >= min(best.fit, _CONFIRMING_FIT)
    ]
    if _is_developing(detail, best.theirs):
        message = (
            f"This gives {mine}, where {trusted_articles(len(alike), 'give')} {other}. "
            "The figure may have moved as the story developed."
        )
        return _finding("library_developing", message, start, end, alike)
    dissent = [match for match in support if match.theirs.account is not best.theirs.account]
    dissent += [
        match for match in rivals if match not in alike and match.fit >= min(best.fit - 1, _DISSENTING_FIT)
    ]
    if dissent:
        message = f"This gives {mine}, and trusted articles disagree: {other} or {_shown(dissent[0].theirs)}."
        return _finding("library_disagreement", message, start, end, [best, *dissent, *alike[1:]])
    message = (
        f"This gives the {_NOUNS[detail.kind]} as {mine}, but {trusted_articles(len(alike), 'give')} {other}."
    )
    return _finding("library_conflict", message, start, end, alike)


def _is_developing(ours: Detail, theirs: Detail) -> bool:
    """A running total that is higher in the later report, or that either one says is still moving."""
    if not ours.figure or not theirs.figure or not theirs.account.entry:
        return False
    totals = terms_of(lexicon.RUNNING_TOTALS)
    if not any(
        totals & {detail.unit, detail.outcome, *detail.before, *detail.after} for detail in (ours, theirs)
    ):
        return False
    lower, higher = (ours, theirs) if ours.figure.value < theirs.figure.value else (theirs, ours)
    earlier, later = lower.account.article.published, higher.account.article.published
    if earlier and later and earlier != later:
        return earlier < later or "revised" in lower.nearby()
    if not lexicon.DEVELOPING.isdisjoint(higher.nearby() + lower.nearby()):
        return True
    # A submission without a date is taken to be newer than a dated report.
    may_be_later = earlier is not None or (lower.token(-2), lower.token(-1)) == ("at", "least")
    small, large = sorted((ours.figure.value, theirs.figure.value))
    return may_be_later and large <= 2 * small + 2


def _shown(detail: Detail) -> str:
    if detail.kind == "year" and detail.date:
        return str(detail.date.year)
    unit = detail.figure.unit if detail.figure else None
    return f"{detail.text} {unit}" if unit and unit.isalpha() and detail.token(1) == unit else detail.text


def _finding(kind: str, message: str, start: int, end: int, matches: list[Match]) -> Finding:
    sources = [match.theirs.account.cite(match.theirs.start, match.theirs.end) for match in matches]
    return finding(kind, message, start, end, sources)
