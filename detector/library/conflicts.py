"""Each figure, year, day and place against the library: confirmed, contradicted, or in doubt."""

import math
from operator import itemgetter

from detector.library.account import Account
from detector.library.details import Detail
from detector.library.developing import is_developing, is_from_another_time
from detector.library.disputes import Hearing, case_against, hear
from detector.library.findings import finding, trusted_articles
from detector.library.matching import Details, Match
from detector.library.scope import may_differ_in_scope
from detector.library.ties import doubt_of_occasion
from detector.library.values import agree, identical, value_key
from detector.library.weights import Evidence, weigh
from detector.report import Finding

# Log-odds. Days and places need more, because reports often give several for one story.
CONFLICT_ODDS = {"figure": 0.5, "year": 0.6, "day": 1.5, "place": 1.0}
# The same people do much the same at every edition of an event.
_EDITION_SURCHARGE = 2.0
# A case that falls short by no more than this is still worth a warning.
_DOUBT = 1.0
# Where another account supports the detail, a close rival is weighed as if it were the only one.
_AS_IF_ALONE: Evidence = {"supported_elsewhere": 0, "unheard": 1, "repeated": 0}
_SURE_LIKENESS = 0.6
_LOOSENESS_COST = 8.0
_CONFIRMING_FIT = -0.5
_DISSENTING_FIT = 0.5
_NOUNS = {"figure": "figure", "year": "year", "day": "date", "place": "place"}


def check_details(account: Account, coverage: list[Account], copies: list[Account]) -> list[Finding]:
    """`copies` may expose a changed detail, but confirm nothing."""
    if not coverage and not copies:
        return []
    ours = Details(account)
    independent, originals = [Details(each) for each in coverage], [Details(each) for each in copies]
    doubts = {each: doubt_of_occasion(account, each) for each in coverage}
    findings: dict[tuple[object, ...], Finding] = {}
    for detail in ours.all:
        # A copy has its say only where it differs.
        trusted = independent + [each for each in originals if not each.repeats(detail)]
        hearing = hear(detail, ours, trusted)
        if found := _dispute(hearing, ours, trusted, doubts):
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


def _dispute(
    hearing: Hearing, ours: Details, trusted: list[Details], doubts: dict[Account, float]
) -> Finding | None:
    detail = hearing.detail
    support = [match for match in hearing.support if match.fit >= _CONFIRMING_FIT]
    # Each rival, with how far the case against the detail goes past what a contradiction needs.
    margins = []
    for rival in hearing.rivals:
        case = case_against(hearing, rival, ours, trusted)
        backed = any(match.theirs.account is not rival.theirs.account for match in support)
        if backed and rival.fit >= _DISSENTING_FIT:
            case |= _AS_IF_ALONE
        needed = CONFLICT_ODDS[detail.kind] + _EDITION_SURCHARGE * detail.dates_an_event
        margins.append((_odds(case) - needed - doubts.get(rival.theirs.account, 0), rival))
    margin, best = max(margins, key=itemgetter(0), default=(-math.inf, None))
    if best is None or margin < (0 if support else -_DOUBT):
        return None
    alike = [best] + [
        rival
        for rival in hearing.rivals
        if rival is not best
        and agree(best.theirs, rival.theirs)
        and rival.fit >= min(best.fit, _CONFIRMING_FIT)
    ]
    dissent = [match for match in support if match.theirs.account is not best.theirs.account]
    # An account that has the best rival's value too does not dissent from it.
    sharing = [each.account for each in trusted if each.values[value_key(best.theirs)]]
    dissent += [
        rival
        for other, rival in margins
        if other >= max(margin - _DOUBT, 0)
        and not agree(best.theirs, rival.theirs)
        and rival.theirs.account not in sharing
    ]
    return _report(detail, alike, dissent, sure=margin >= 0)


def _report(detail: Detail, alike: list[Match], dissent: list[Match], *, sure: bool) -> Finding:
    start, end = detail.account.passage(detail.start, detail.end)
    theirs = alike[0].theirs
    mine, other = _shown(detail), _shown(theirs)
    against = f"{trusted_articles(len(alike), 'give')} {other}"
    if is_developing(detail, theirs):
        message = f"This gives {mine}, where {against}. The figure may have moved as the story developed."
        return _finding("library_developing", message, start, end, alike)
    if dissent:
        message = f"This gives {mine}, and trusted articles disagree: {other} or {_shown(dissent[0].theirs)}."
        return _finding("library_disagreement", message, start, end, [alike[0], *dissent, *alike[1:]])
    if not sure or all(_may_be_another_thing(detail, match.theirs) for match in alike):
        message = f"This gives {mine}, where {against} for what may be the same thing."
        return _finding("library_possible_conflict", message, start, end, alike)
    return _finding(
        "library_conflict",
        f"This gives the {_NOUNS[detail.kind]} as {mine}, but {against}.",
        start,
        end,
        alike,
    )


def _may_be_another_thing(ours: Detail, theirs: Detail) -> bool:
    return is_from_another_time(ours, theirs) or may_differ_in_scope(ours, theirs)


def _odds(case: Evidence) -> float:
    """The weights are fitted on true siblings; a looser likeness may be another story on the same subject."""
    return weigh("conflict", case) - _LOOSENESS_COST * max(_SURE_LIKENESS - case["likeness"], 0)


def _shown(detail: Detail) -> str:
    if detail.kind == "year" and detail.date:
        return str(detail.date.year)
    unit = detail.figure.unit if detail.figure else None
    return f"{detail.text} {unit}" if unit and unit.isalpha() and detail.token(1) == unit else detail.text


def _finding(kind: str, message: str, start: int, end: int, matches: list[Match]) -> Finding:
    sources = [match.theirs.account.cite(match.theirs.start, match.theirs.end) for match in matches]
    return finding(kind, message, start, end, sources)
