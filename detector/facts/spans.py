"""Runs of years, months or days that go backwards, or do not match their stated length."""

import re
from collections.abc import Iterator

from detector.facts import span_patterns as patterns
from detector.facts.durations import UNITS, read_duration
from detector.facts.findings import as_written, contradiction, counted
from detector.facts.outline import Outline, Outlines
from detector.facts.periods import period_of, real_day
from detector.parse.dates import DateMention
from detector.parse.figures import Figure
from detector.report import Finding

_A_COMMON_YEAR = 2001


def check(outlines: Outlines) -> Iterator[Finding]:
    for sentence, dates in outlines.dates.items():
        years = outlines.years(sentence)
        if len(years) < 2 and not any(date.last_year for date in dates):
            continue
        has_length = not (UNITS | {"months"}).isdisjoint(outlines.words(sentence))
        if has_length or years != sorted(set(years)):
            yield from _check_years(outlines, outlines.of(sentence))
    with_days = [sentence for sentence, dates in outlines.dates.items() if dates[0].day]
    for outline in outlines.having({"day", "days"}, with_days):
        yield from _check_days(outline)


def _check_years(outlines: Outlines, outline: Outline) -> Iterator[Finding]:
    article = outlines.article
    for pattern in (*patterns.RUNS, patterns.STORY, patterns.LOOSE_STORY):
        for run in outline.find(pattern):
            first = outline.get(run, "first", DateMention)
            last = outline.get(run, "last", DateMention) if run.groupdict().get("last") else first
            if last is first and not first.last_year:
                continue
            named = f"{as_written(article, first)} to {as_written(article, last)}"
            if last is first:
                named = f"{first.year} to {first.last_year}"
            if period_of(last)[1] >= period_of(first)[0]:
                is_story = pattern not in patterns.RUNS
                yield from _check_length(outline, run, first, last, named, is_story=is_story)
            elif pattern is not patterns.LOOSE_STORY and not _runs_back_on_purpose(outline, run):
                message = f"A period from {named} would end before it began."
                yield contradiction("span", outline.span(run), message)


def _runs_back_on_purpose(outline: Outline, run: re.Match[str]) -> bool:
    first, after = outline.index_at(run.start()), outline.index_at(run.end())
    return not patterns.BACKWARDS_ON_PURPOSE.isdisjoint(outline.words[max(first - 6, 0) : after + 1])


def _check_length(
    outline: Outline, run: re.Match[str], first: DateMention, last: DateMention, named: str, *, is_story: bool
) -> Iterator[Finding]:
    if outline.has(patterns.ANOTHER_LENGTH) or patterns.MORE_RUNS.match(outline.text, run.end()):
        return
    start, end = period_of(first)[0], period_of(last)[1]
    years = end.year - start.year
    match, is_whole = _stated_length(outline, run, is_story=is_story)
    if match:
        duration = read_duration(outline, match)
        if not duration.fits(years) and (is_whole or duration.years.low > years):
            message = f"From {named} is {counted(years, 'year')}, not {duration.text}."
            yield contradiction("span", outline.span(run, match), message)
    elif first.month and last.month and (match := next(outline.find(patterns.MONTHS), None)):
        count, months = outline.get(match, "count", Figure), years * 12 + last.month - first.month
        is_whole = match.end() == run.start()
        if not count.approximate and (count.value > months + 1 or (is_whole and count.value < months - 1)):
            message = f"From {named} is {counted(months, 'month')}, not {count.value:g}."
            yield contradiction("span", outline.span(run, match), message)


def _stated_length(
    outline: Outline, run: re.Match[str], *, is_story: bool
) -> tuple[re.Match[str] | None, bool]:
    """The length given for a run, and whether it must be all of the run rather than a part."""
    before = None if is_story else next(outline.find(patterns.LENGTH_BEFORE, end=run.start()), None)
    if before:
        # "Three years between 2008 and 2015" may be any three of them.
        set_off = before[0].endswith((", ", "( ", "— ", "– ")) or outline.text.endswith(
            "the ", 0, before.start()
        )
        return before, set_off or not run[0].startswith("between")
    if after := patterns.LENGTH_AFTER.match(outline.text, run.end()):
        return after, True
    if outline.words.count("<y>") > 2:
        return None, False
    if is_story and (whole := next(outline.find(patterns.LENGTH_OF_STORY), None)):
        return whole, True
    return None if is_story else next(outline.find(patterns.LENGTH_ELSEWHERE), None), False


def _check_days(outline: Outline) -> Iterator[Finding]:
    for match in outline.find(patterns.DAYS):
        count, first = outline.get(match, "count", Figure), outline.get(match, "first", DateMention)
        last = outline.get(match, "last", DateMention) if match["last"] else first
        last_day = last.day if match["last"] else first.last_day
        if not (first.month and first.day and last.month and last_day) or count.approximate:
            continue
        year = first.year or last.year or _A_COMMON_YEAR
        start, end = real_day(year, first.month, first.day), real_day(last.year or year, last.month, last_day)
        if not start or not end or end < start or outline.has(patterns.SOME_DAYS_ONLY):
            continue
        days = (end - start).days + 1
        # A long event may have rest days.
        if count.value > days + 1 or count.value < (days - 1 if days <= 10 else days * 0.6):
            message = f"Those dates cover {counted(days, 'day')}, not {count.value:g}."
            yield contradiction("span", outline.span(match), message)
