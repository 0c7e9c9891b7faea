"""Figures that differ because time has passed between two reports."""

from detector.library import lexicon
from detector.library.details import AGE, Detail
from detector.library.words import terms_of

_NEWS_CYCLE_DAYS = 21
_RISING_REACH = 6


def is_developing(ours: Detail, theirs: Detail) -> bool:
    """A running total that is higher in the later report, or that a report says is still moving."""
    if not ours.figure or not theirs.figure:
        return False
    lower, higher = (ours, theirs) if ours.figure.value < theirs.figure.value else (theirs, ours)
    totals = terms_of(lexicon.RUNNING_TOTALS)
    is_total = any(totals & {each.unit, each.outcome, *each.before, *each.after} for each in (ours, theirs))
    earlier, later = lower.account.article.published, higher.account.article.published
    if not lexicon.REVISED.isdisjoint(ours.nearby() + theirs.nearby()):
        return True
    if earlier and later and earlier > later:
        return False
    if not is_total:
        just_before = map(higher.token, range(-_RISING_REACH, 0))
        return bool(earlier and later and earlier < later) and not lexicon.STILL_RISING.isdisjoint(
            just_before
        )
    if earlier and later and earlier < later:
        return True
    if not lexicon.STILL_RISING.isdisjoint(higher.nearby()) or not lexicon.PROVISIONAL.isdisjoint(
        lower.nearby()
    ):
        return True
    # With nothing to say which came first, only a modest rise is given the benefit of the doubt.
    may_be_later = earlier is not None or (lower.token(-2), lower.token(-1)) == ("at", "least")
    small, large = sorted((ours.figure.value, theirs.figure.value))
    return may_be_later and large <= 2 * small + 2


def is_from_another_time(ours: Detail, theirs: Detail) -> bool:
    """Figures from reports weeks apart, such as two quarters' results, unless a year ties them together."""
    one, other = ours.account.article.published, theirs.account.article.published
    if not ours.figure or ours.unit == AGE or ours.outcome or not one or not other:
        return False
    years = [
        each.account.years_by_clause.get(each.account.clauses[each.first], set()) for each in (ours, theirs)
    ]
    return abs((one - other).days) > _NEWS_CYCLE_DAYS and not (years[0] or years[1])
