"""Runs of years or days that go backwards, or do not match their stated length."""

import re
from collections.abc import Iterator

from detector.facts.durations import DURATION, read_duration
from detector.facts.findings import as_written, contradiction, counted
from detector.facts.outline import Outline, Outlines
from detector.facts.patterns import Pattern, any_of, gap
from detector.facts.periods import period_of, real_day
from detector.parse.dates import DateMention
from detector.parse.figures import Figure
from detector.parse.number_words import word_set
from detector.report import Finding

_LINK = any_of("to until till through")
_PART = r"(?:early |late |mid - )?"
_BEGAN = any_of(
    """began started opened joined launched founded established built married elected appointed took_over
    took_office signed debuted hired formed beginning starting arrived"""
)
_ENDED = any_of(
    """ended finished closed left retired resigned quit divorced split stepped_down stood_down shut folded
    demolished completed disbanded dissolved ending leaving retiring closing"""
)
_PLAIN = gap(5, without="and but after before when who which")
_RUNS = [
    Pattern(
        rf"from {_PART}(?P<first><y>) (?:{_LINK}|[-–] )(?:(?:his|her|its|their) {gap(2)}in )?{_PART}(?P<last><y>) "
    ),
    Pattern(rf"(?P<between>between) {_PART}(?P<first><y>) and {_PART}(?P<last><y>) "),
    Pattern(r"(?<=[(,] )(?P<first><y>) (?:[-–—] |to )(?P<last><y>) (?=[),.])"),
    Pattern(
        rf"(?P<story>{_BEGAN}){_PLAIN}(?:in|on) (?P<first><y>) (?:, )?(?:and|but|before) (?:was |were )?"
        rf"(?:[^ ]+ly )?{_ENDED}{gap(2, without='by for to')}(?:in|on) (?P<last><y>) "
    ),
]
_BREAKS = """for ago later earlier after before since and but or who which that when while if over because
    than was were is are had has to including"""
_OPEN = r"(?:[,:(—–-] ){0,2}"
_LENGTH_BEFORE = Pattern(
    rf"{DURATION}{gap(6, without=_BREAKS)}{_OPEN}"
    rf"(?:(?:that |which )?{any_of('ran lasted running lasting stretching spanning serving')})?$"
)
_LENGTH_AFTER = Pattern(
    rf"(?:\) )?(?:[,(—–-] ){{1,2}}(?:for |an? |after )?(?:{gap(1)}{any_of('span period total tenure stretch run reign')}of )?"
    rf"{DURATION}(?=[,.;)—–] |$|in (?:all|total) |later [,.]|"
    rf"{any_of('span period tenure stretch run reign spell stint term career')})"
)
_LENGTH_AT_END = Pattern(rf"after {DURATION}(?=[,.;] |in (?:the )?(?:job|role|post|charge|office|business) )")
_LENGTH_IN_CLAUSE = Pattern(rf", {gap(7, without=_BREAKS)}for {DURATION}(?=[,.;] )")
_DAYS = Pattern(
    rf"(?P<count><n>) (?:- )?days? {gap(5, without=_BREAKS)}{_OPEN}"
    rf"(?:(?:that |which )?(?:will )?{any_of('ran runs run running lasted held')})?"
    rf"from (?P<first><[yd]>) (?:{_LINK}(?P<last><[yd]>) )?"
)
_BACKWARDS_ON_PURPOSE = word_set(
    """bc bce b back backwards backward reverse forward moved move moving brought advanced changed revised
    shifted ratio compared comparison difference differences similarities parallels corrected rescheduled
    accelerated deadline target earlier"""
)
# The length of a sentence or a contract is not that of the years named beside it.
_ANOTHER_LENGTH = word_set("sentenced sentence jailed faces facing ban banned average aged spells stints")
_MORE_RUNS = Pattern(r"(?:\) )?(?:, )?(?:and|then|,) (?:again |then |later )?(?:from |between |in )?<y>")


def check(outlines: Outlines) -> Iterator[Finding]:
    for sentence, dates in outlines.dates.items():
        if len(dates) > 1 and len(outlines.years(sentence)) > 1:
            outline = outlines.of(sentence)
            for run in (match for pattern in _RUNS for match in outline.find(pattern)):
                yield from _check_years(outlines, outline, run)
    with_days = [sentence for sentence, dates in outlines.dates.items() if dates[0].day]
    for outline in outlines.having({"day", "days"}, with_days):
        yield from _check_days(outlines, outline)


def _check_years(outlines: Outlines, outline: Outline, run: re.Match[str]) -> Iterator[Finding]:
    first, last = outline.get(run, "first", DateMention), outline.get(run, "last", DateMention)
    named = f"{as_written(outlines.article, first)} to {as_written(outlines.article, last)}"
    if period_of(last)[1] < period_of(first)[0]:
        if not outline.has(_BACKWARDS_ON_PURPOSE):
            yield contradiction(
                "span", outline.span(run), f"A period from {named} would end before it began."
            )
        return
    if outline.has(_ANOTHER_LENGTH) or _MORE_RUNS.match(outline.text, run.end()):
        return
    years = period_of(last)[1].year - period_of(first)[0].year
    is_story = "story" in run.groupdict()
    before = None if is_story else next(outline.find(_LENGTH_BEFORE, end=run.start()), None)
    after = _LENGTH_AFTER.match(outline.text, run.end())
    if is_story:
        after = after or _LENGTH_AT_END.match(outline.text, run.end())
    clause = _LENGTH_IN_CLAUSE.match(outline.text, run.end()) if run.start() == 0 else None
    if not (match := before or after or clause):
        return
    duration = read_duration(outline, match)
    # "Three years between 2008 and 2015" may be any three of them.
    loose = before and "between" in run.groupdict() and not re.search(r"[,(—–] $", before[0])
    part = match is clause or (loose and not outline.text[: match.start()].endswith("the "))
    if not duration.fits(years) and not (part and duration.years.high < years):
        message = f"From {named} is {counted(years, 'year')}, not {duration.text}."
        yield contradiction("span", outline.span(run, match), message)


def _check_days(outlines: Outlines, outline: Outline) -> Iterator[Finding]:
    for match in outline.find(_DAYS):
        count, first = outline.get(match, "count", Figure), outline.get(match, "first", DateMention)
        last = outline.get(match, "last", DateMention) if match["last"] else first
        last_day = last.day if match["last"] else first.last_day
        if not (first.month and first.day and last.month and last_day) or count.approximate:
            continue
        year = first.year or last.year or 2001
        start, end = real_day(year, first.month, first.day), real_day(last.year or year, last.month, last_day)
        if not start or not end or end < start or outline.has({"week", "working", "business", "weekends"}):
            continue
        days = (end - start).days + 1
        # A long event may have rest days.
        if count.value > days + 1 or count.value < (days - 1 if days < 10 else days * 0.6):
            message = f"Those dates cover {counted(days, 'day')}, not {count.value:g}."
            yield contradiction("span", outline.span(match), message)
