"""When a person is said to have done something."""

import re
from dataclasses import dataclass
from datetime import date

from detector.facts.outline import Outline
from detector.facts.patterns import Pattern, any_of, gap
from detector.facts.periods import Period, days_up_to, period_of
from detector.parse.dates import DateMention

_ADVERB = r"(?:[a-z]+ly |also |then |later |first |last |again |once |himself |herself )?"
_ASIDE = r"(?:, (?:(?:the |an? |who ){1}(?:[^,<][^ ]* |<n> ){1,9}|<n> ), |, who )?"
_PARTNER = r"(?:and (?:[a-z]+ ){1,2}?(?=[a-z]+ed |sang |met |spoke ))?"
_SPEAKING = Pattern(r", (?:speaking|appearing) (?:[a-z]+ ){0,6}?(?:in|on) (?P<date><y>) , (?P<verb>[a-z]+) ")
_VERB = Pattern(rf"{_PARTNER}{_ASIDE}(?:has |had |will |is to )?{_ADVERB}(?P<verb>(?:was |is )?[a-z]+) ")
# Past one of these, a date belongs to some other happening.
_NEW_CLAUSE = """that who whom which whose because before after when while until since if but would will
    could should might may must had has have was were is are he she it they we i you about than born made
    written recorded filmed taken released published set due scheduled planned held killed died expires"""
_WORD = r"(?:[^\W\d][^ ]*|\d+(?:st|nd|rd|th)|<[np]>|<name>|<title>|-|\.(?= [a-z])) "
_STEP = (
    rf"(?:(?!{any_of(_NEW_CLAUSE)}|[a-z]{{3,}}(?:ing|ed) (?:in|on) <(?<!meeting in <)(?<!beijing in <)"
    rf"|to {any_of('be take begin start end open expire')}){_WORD}"
    r"|, (?=[^ ]+ , (?:in|on) )|(?<=[a-z] ), (?=(?:in|on) <))"
)
_IN = r"(?:(?:in|on|during|at) (?:early |late |mid - |an? |the (?:[a-z]+'s )?|his |her |the [a-z]+ of )?)"
_DATE_AFTER = Pattern(
    rf"(?:it (?=in |on |during |into ))?(?P<object>{_STEP}{{0,14}}?)"
    rf"(?:{_IN}(?P<date><y>) |(?:on )?(?P<recent><d>|yesterday|today|last (?:night|week)) )"
)
_SETTING = gap(4, without=f"{_NEW_CLAUSE} of and")
_DATE_BEFORE = Pattern(
    rf"(?:^|(?<=[,;] )|(?<=but )|(?<=and ))(?:(?:speaking|appearing) {gap(5)})?"
    rf"{gap(4, without=_NEW_CLAUSE)}{_IN}(?P<date><y>) {_SETTING}(?:, )?{_SETTING}$"
)
_OPENING_DATE = Pattern(r"(?:in|on) (?P<date><y>) , (?!.*<y>)")
_SAID_BEFORE = Pattern(r"[,\"”'’] (?P<verb>said|says) $")


@dataclass(slots=True)
class Action:
    """`words` are the verb's objects, and `when` is the time as a message can give it."""

    verb: str
    words: list[str]
    period: Period
    when: str
    span: tuple[int, int]
    dated_by_publication: bool = False


def action_of(outline: Outline, first: int, last: int, published: date | None) -> Action | None:
    """The dated action whose subject is the pieces from `first` to `last`."""
    before = outline.before(first)
    if speaking := outline.match_after(last, _SPEAKING):
        return dated_action(outline, speaking["verb"], outline.words[last:], first, speaking)
    if said := _SAID_BEFORE.search(before):
        verb, position = said["verb"], len(outline.before(last + 1))
    elif found := outline.match_after(last, _VERB):
        verb, position = found["verb"], found.end()
    else:
        return None
    after = _DATE_AFTER.match(outline.text, position)
    lead = next(outline.find(_DATE_BEFORE, end=len(before)), None)
    dated = after if after and after["date"] and not (lead and lead.start() == 0) else lead
    if dated:
        words = dated["object"].split() if dated is after else outline.text[position:].split()[:10]
        return dated_action(outline, verb, words, first, dated)
    if after and published and not _is_month(outline, after):
        period = days_up_to(published, 14)
        span = outline.pieces[first].start, outline.span(after)[1]
        return Action(
            verb, after["object"].split(), period, f"at publication in {published.year}", span, True
        )
    return None


def dated_action(outline: Outline, verb: str, words: list[str], person: int, dated: re.Match[str]) -> Action:
    """Its span runs from the person to the date, or from the date to just past the person."""
    mention = outline.get(dated, "date", DateMention)
    start, end = outline.pieces[person].start, mention.end
    if mention.start < start:
        start, end = mention.start, outline.pieces[min(person + 2, len(outline.pieces) - 1)].end
    return Action(verb, words, period_of(mention), f"in {mention.year}", (start, end))


def action_towards(outline: Outline, first: int, last: int, verbs: Pattern) -> Action | None:
    """An action that ends in the person, as in "signed by Okoro in 2019" or "she met Okoro in 2019"."""
    done = next(outline.find(verbs, end=len(outline.before(first))), None)
    if not done:
        return None
    dated = done if done.groupdict().get("date") else outline.match_after(last, _DATE_AFTER)
    if not dated or not dated["date"]:
        dated = _OPENING_DATE.match(outline.text)
    return dated_action(outline, done[0].split()[0], [], first, dated) if dated else None


def _is_month(outline: Outline, match: re.Match[str]) -> bool:
    """A weekday is near publication, but "on 3 May" may lie in any year of a story."""
    mention = outline.piece(match, "recent").mention
    return isinstance(mention, DateMention) and mention.weekday is None
