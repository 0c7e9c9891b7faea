"""The days that a date in the text can mean."""

from calendar import monthrange
from datetime import date

from detector.parse.dates import DateMention

Period = tuple[date, date]


def real_day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def period_of(mention: DateMention) -> Period:
    """The first and last day of a date that has a year."""
    year, month = mention.year, mention.month
    assert year is not None
    if month is None or mention.either_order:
        return date(year, 1, 1), date(max(mention.last_year or year, year), 12, 31)
    if mention.day and not mention.last_day and (day := real_day(year, month, mention.day)):
        return day, day
    return date(year, month, 1), date(year, month, monthrange(year, month)[1])


def days_up_to(day: date, days: int) -> Period:
    return date.fromordinal(max(day.toordinal() - days, 1)), day


def whole_years(start: date, end: date) -> int:
    return end.year - start.year - ((end.month, end.day) < (start.month, start.day))
