"""Days that no calendar has."""

from calendar import monthrange
from collections.abc import Iterator

from detector.facts.findings import contradiction
from detector.facts.outline import Outlines
from detector.parse.number_words import MONTH_NAMES
from detector.parse.numerals import token_at
from detector.report import Finding

_A_LEAP_YEAR = 2000


def check(outlines: Outlines) -> Iterator[Finding]:
    article = outlines.article
    for date in article.dates:
        if date.month is None or date.day is None or max(date.day, date.last_day or 0) <= 28:
            continue
        length = monthrange(date.year or _A_LEAP_YEAR, date.month)[1]
        day = max(date.day, date.last_day or 0)
        if day <= length:
            continue
        # Without a year, "in June 31 schools closed" and "March 35" are more likely counts than dates.
        before = token_at(article.tokens.lower, article.tokens.between(date.start, date.end).start - 1)
        if (
            date.year is None
            and date.weekday is None
            and (before in ("in", "last") or (day > 31 and before != "on"))
        ):
            continue
        month = MONTH_NAMES[date.month - 1]
        if date.month == 2 and day == 29:
            message = f"There was no 29 February in {date.year}, which is not a leap year."
        else:
            most = "at most " if date.month == 2 and date.year is None else ""
            message = f"There is no {day} {month}: the month has {most}{length} days."
        yield contradiction("impossible_date", (date.start, date.end), message)
