"""Signs that two details with different values can both be true."""

from collections.abc import Callable
from itertools import pairwise

from detector.library import lexicon
from detector.library.details import AGE, Detail
from detector.library.values import agree
from detector.library.words import terms_of, weight

_TELLING_NOUN = 0.45
_LEAST_SHARED = 0.45
_FRAME_WEIGHT = 0.45
_NEAR_PULL = 0.43
_DAYS_IN_A_YEAR = 365


def can_both_hold(ours: Detail, theirs: Detail) -> bool:
    if ours.unit == AGE:
        return _other_ages(ours, theirs)
    return any(rule(ours, theirs) for rule in RULES)


def _nothing_happens_in_both(ours: Detail, theirs: Detail) -> bool:
    """Every sentence of a story shares its names; a conflict needs a shared deed or thing as well."""
    shared = ours.actions & theirs.actions
    if ours.dates_an_event or theirs.dates_an_event:
        if _other_events(ours, theirs):
            return True
        return len(shared - terms_of(lexicon.ROUTINE)) < 2
    if (ours.outcome and ours.outcome == theirs.outcome) or _same_phrase(ours, theirs):
        return False
    amount = sum(map(weight, shared))
    if _same_frame(ours, theirs):
        amount += _FRAME_WEIGHT if ours.unit or not ours.figure else 2 * _LEAST_SHARED
    if _same_telling_noun(ours, theirs) or (ours.verb and ours.verb == theirs.verb):
        amount += _LEAST_SHARED
    # Bare numbers and spans of time turn up in every kind of sentence.
    loose = ours.figure is not None and not {ours.unit, theirs.unit}.isdisjoint(
        {"", *terms_of(lexicon.TIME_UNITS)}
    )
    return amount < (2 * _LEAST_SHARED if loose else _LEAST_SHARED)


def _other_events(ours: Detail, theirs: Detail) -> bool:
    """Our year dates an event that their account lacks, which is for the check of incidents to judge."""
    named = ours.names.intersection(ours.after[:1])
    return ours.token(-1) == "the" and not named <= theirs.account.counts.keys()


def _other_deeds(ours: Detail, theirs: Detail) -> bool:
    """Unveiling a statue in 2016 is not smashing one in 2007."""
    if not ours.verb or not theirs.verb or ours.verb in theirs.actions or theirs.verb in ours.actions:
        return False
    if ours.kind in ("place", "day"):
        return True
    shared = len(ours.actions & theirs.actions)
    if ours.kind == "year":
        return shared < 3 and not _same_frame(ours, theirs)
    close = {*ours.before, *ours.after} & {*theirs.before, *theirs.after} & ours.actions
    if (ours.outcome and ours.outcome == theirs.outcome) or (not ours.unit and _same_frame(ours, theirs)):
        return False
    return shared < 3 and len(close) + _same_telling_noun(ours, theirs) < 2 and not _same_phrase(ours, theirs)


def _other_subjects(ours: Detail, theirs: Detail) -> bool:
    """Each clause is about somebody whom the other does not name, or only far from the detail."""
    pairs = ((ours, theirs), (theirs, ours))
    if all(
        one.subject
        and max(other.context.get(word, 0) for word in one.subject) < _NEAR_PULL
        and one.subject.isdisjoint(other.subject)
        for one, other in pairs
    ):
        return True
    if not ours.names or not theirs.names or ours.names & theirs.names:
        return False
    same_count = bool(ours.outcome) and (ours.outcome, ours.unit) == (theirs.outcome, theirs.unit)
    return len(ours.actions & theirs.actions) + same_count < 2


def _strangers(ours: Detail, theirs: Detail) -> bool:
    """Just before each stands a name that the other account never has, as in two different takeovers."""
    return ours.kind != "place" and all(
        any(word in one.names and word not in other.account.counts for word in one.before[:1])
        for one, other in ((ours, theirs), (theirs, ours))
    )


def _other_times(ours: Detail, theirs: Detail) -> bool:
    """Counts of different days or years, a repeat and the first time, or a plan and a fact."""
    if ours.figure:
        mine, others = _dates_beside(ours), _dates_beside(theirs)
        parts = ("year", "month", "weekday") if ours.outcome else ("year", "month")
        return any(mine[part] and others[part] and mine[part].isdisjoint(others[part]) for part in parts)
    months = {each.date.month for each in (ours, theirs) if each.date and each.date.month}
    if len(months) > 1 and not (ours.verb and theirs.verb):
        # Two datelines.
        return True
    words = set(ours.clause()) ^ set(theirs.clause())
    return not words.isdisjoint(lexicon.REPEATS) or (
        "will" in words and ours.kind != "year" and not _is_under_way(ours, theirs)
    )


def _is_under_way(ours: Detail, theirs: Detail) -> bool:
    """As "is closing" tells the same plan as "will close"."""
    return ours.verb == theirs.verb != "" and any(
        one in ("is", "are") and (other.endswith("ing") or other == "to")
        for each in (ours, theirs)
        for one, other in pairwise(each.clause())
    )


def _a_change_and_a_level(ours: Detail, theirs: Detail) -> bool:
    """Rising by 2 million is not standing at 10 million."""
    before = {each.token(-1) for each in (ours, theirs)}
    return ours.figure is not None and bool(
        before & lexicon.BEFORE_A_CHANGE and before & lexicon.BEFORE_A_LEVEL
    )


def _other_cases(ours: Detail, theirs: Detail) -> bool:
    """A forecast against a result, or the count for a year of which the other account knows nothing."""
    if not ours.figure:
        return False
    cues = [
        lexicon.OTHER_CASES.intersection(each.nearby()[: each.first - each.window.start][-8:])
        for each in (ours, theirs)
    ]
    if bool(cues[0]) != bool(cues[1]):
        return True
    article, years = theirs.account.article, _dates_beside(ours)["year"]
    if not years or (article.published and article.published.year in years):
        return False
    return years.isdisjoint(theirs.account.years)


def _other_periods(ours: Detail, theirs: Detail) -> bool:
    """Two runs of years that have neither end in common."""
    if ours.kind != "year" or not (ours.role and theirs.role and ours.beside and theirs.beside):
        return False
    return not any(
        agree(one, other) and one.role == other.role for one in ours.beside for other in theirs.beside
    )


def _no_statement(ours: Detail, theirs: Detail) -> bool:
    """A price tag or a dateline has too few words to say what its value is of."""
    return any(len(each.context) < 3 and not (each.outcome or each.verb) for each in (ours, theirs))


def _denied(ours: Detail, theirs: Detail) -> bool:
    """A correction repeats the value that it rejects."""
    for detail in (ours, theirs):
        lower = detail.account.article.tokens.lower
        before = lower[max(detail.first - 2, 0) : detail.first]
        if "not" in before or (detail.dates_an_event and not lexicon.UNREAL.isdisjoint(detail.clause())):
            return True
    return False


def _part_of_the_whole(ours: Detail, theirs: Detail) -> bool:
    if not ours.figure or not theirs.figure:
        return False
    smaller, larger = (ours, theirs) if ours.figure.value < theirs.figure.value else (theirs, ours)
    return smaller.is_part and not larger.is_part


def _loose_small_count(ours: Detail, theirs: Detail) -> bool:
    """The words "one" and "two" stand all over any article, and seldom for the same thing."""
    if not any(each.figure and each.figure.value <= 3 and each.text.isalpha() for each in (ours, theirs)):
        return False
    same_deed = ours.unit == theirs.unit and ours.verb != "" and ours.verb == theirs.verb
    return not (same_deed or (ours.outcome and ours.outcome == theirs.outcome) or _same_phrase(ours, theirs))


def _both_are_told(ours: Detail, theirs: Detail) -> bool:
    """A sentence that has both values tells them apart, as does an account that has both places."""
    if ours.kind == "place":
        return ours.place <= theirs.account.counts.keys() or theirs.place <= ours.account.counts.keys()
    return any(
        agree(other, theirs)
        and other.unit in ("", theirs.unit)
        and other.outcome in ("", theirs.outcome)
        and theirs.role in ("", other.role)
        and (other.before[:1] == theirs.before[:1] or ours.before[:1] != theirs.before[:1])
        for other in ours.beside
    )


def _other_ages(ours: Detail, theirs: Detail) -> bool:
    """Of different people, or of one person some birthdays apart."""
    assert ours.figure and theirs.figure
    one, other = ours.account.article.published, theirs.account.article.published
    years = (one - other).days / _DAYS_IN_A_YEAR if one and other else 0
    same_person = bool(ours.subject and theirs.subject) and (
        ours.subject <= theirs.subject or theirs.subject <= ours.subject
    )
    return not same_person or abs(ours.figure.value - theirs.figure.value - years) < 2


def _same_phrase(ours: Detail, theirs: Detail) -> bool:
    """Four tokens in a row are the same, just before the details, just after them or around them."""
    runs = ((-4, -3, -2, -1), (-2, -1, 1, 2), (1, 2, 3, 4))
    return any(all(ours.token(offset) == theirs.token(offset) != "" for offset in run) for run in runs)


def _same_frame(ours: Detail, theirs: Detail) -> bool:
    """The very next word is the same, as in "the 2008 rally" or "six years on the run"."""
    if ours.figure and ours.unit == theirs.unit and ours.after and ours.after[:1] == theirs.after[:1]:
        return True
    words = [
        ours.token(side)
        for side in ((-1,) if ours.figure else (-1, 1))
        if ours.token(side) == theirs.token(side)
    ]
    return any(word.isalpha() and word not in lexicon.FUNCTION_WORDS for word in words)


def _same_telling_noun(ours: Detail, theirs: Detail) -> bool:
    return ours.unit == theirs.unit and len(ours.unit) > 1 and weight(ours.unit) >= _TELLING_NOUN


def _dates_beside(detail: Detail) -> dict[str, set[int]]:
    dates = detail.account.dates_by_clause.get(detail.account.clauses[detail.first], [])[:4]
    return {part: {getattr(date, part) for date in dates} - {None} for part in ("year", "month", "weekday")}


RULES: tuple[Callable[[Detail, Detail], bool], ...] = (
    _nothing_happens_in_both,
    _other_deeds,
    _other_subjects,
    _strangers,
    _other_times,
    _a_change_and_a_level,
    _other_cases,
    _other_periods,
    _no_statement,
    _denied,
    _part_of_the_whole,
    _loose_small_count,
    _both_are_told,
)
