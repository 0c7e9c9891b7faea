"""Signs that two details with different values can both be true."""

from collections.abc import Callable

from detector.library import lexicon
from detector.library.details import AGE, Detail
from detector.library.values import agree
from detector.library.words import terms_of, weight

_TELLING_NOUN = 0.45
_DAYS_IN_A_YEAR = 365


def can_both_hold(ours: Detail, theirs: Detail) -> bool:
    if ours.unit == AGE:
        return _other_ages(ours, theirs)
    return any(rule(ours, theirs) for rule in RULES)


def _nothing_happens_in_both(ours: Detail, theirs: Detail) -> bool:
    """Every sentence of a story shares its names; a conflict needs a shared deed or thing as well."""
    shared = ours.actions & theirs.actions
    if ours.dates_an_event or theirs.dates_an_event:
        return len(shared - terms_of(lexicon.ROUTINE)) < 2
    return not (shared or _same_frame(ours, theirs) or _same_telling_noun(ours, theirs))


def _other_deeds(ours: Detail, theirs: Detail) -> bool:
    """Unveiling a statue in 2016 is not smashing one in 2007."""
    if not ours.verb or not theirs.verb or ours.verb in theirs.actions or theirs.verb in ours.actions:
        return False
    if ours.kind in ("place", "day"):
        return True
    shared = len(ours.actions & theirs.actions)
    if ours.kind == "year":
        return shared < 3 and not _same_frame(ours, theirs)
    shared += _same_telling_noun(ours, theirs) + (ours.before[:1] == theirs.before[:1])
    return shared < 2 and not _same_frame(ours, theirs)


def _other_subjects(ours: Detail, theirs: Detail) -> bool:
    """Each clause is about somebody whom the other does not name."""
    if (
        ours.subject
        and theirs.subject
        and ours.subject.isdisjoint(theirs.names)
        and theirs.subject.isdisjoint(ours.names)
    ):
        return True
    return (
        bool(ours.names and theirs.names)
        and ours.names.isdisjoint(theirs.names)
        and len(ours.actions & theirs.actions) < 2
    )


def _strangers(ours: Detail, theirs: Detail) -> bool:
    """Just before each stands a name that the other account never has: "bought Quillon for", "bought Ionara for"."""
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
    words = set(ours.clause()) ^ set(theirs.clause())
    return not words.isdisjoint(lexicon.REPEATS) or ("will" in words and ours.kind != "year")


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
    """ "One" and "two" stand all over any article, and seldom for the same thing."""
    if not any(each.figure and each.figure.value <= 3 and each.text.isalpha() for each in (ours, theirs)):
        return False
    same_deed = ours.unit == theirs.unit and ours.verb != "" and ours.verb == theirs.verb
    return not (same_deed or (ours.outcome and ours.outcome == theirs.outcome) or _same_run(ours, theirs))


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
    same_person = bool(ours.subject) and (ours.subject <= theirs.subject or theirs.subject <= ours.subject)
    return not same_person or abs(ours.figure.value - theirs.figure.value - years) < 2


def _same_run(ours: Detail, theirs: Detail) -> bool:
    return all(ours.token(offset) == theirs.token(offset) for offset in (-2, -1, 1, 2))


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
    _denied,
    _part_of_the_whole,
    _loose_small_count,
    _both_are_told,
)
