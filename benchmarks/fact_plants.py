"""Ways to turn a true statement in a real article into a contradiction.

They use patterns and arithmetic of their own, so that what Copydesk's parser misses is planted too.
"""

import calendar
import random
import re
from collections.abc import Callable, Iterator
from datetime import date
from itertools import permutations
from typing import NamedTuple


class Plant(NamedTuple):
    """Put `text` in the place of `start` to `end`."""

    start: int
    end: int
    text: str


_MONTHS = list(calendar.month_name)[1:]
_WEEKDAYS = list(calendar.day_name)
_MONTH = "|".join(f"{name}|{name[:3]}\\.?" for name in _MONTHS) + r"|Sept\.?"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_NUMBER = r"[$£€]?(\d[\d,]*(?:\.\d+)?)"
_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\S)){20,400}")
_CHANGE = re.compile(r"\b(?:up|down|r[io]se|f[ae]ll|gr[eo]w|increas|decreas|declin|drop|jump|surg|cut|reduc)")
_COUNT_WORDS = "two three four five six seven eight nine ten".split()
_OPPOSITES = {
    "rose": "fell",
    "increased": "decreased",
    "jumped": "dropped",
    "grew": "shrank",
    "climbed": "slid",
}
_OPPOSITES |= {fall: rise for rise, fall in _OPPOSITES.items()} | {"declined": "rose", "risen": "fallen"}
_HOSTS = {
    "London": "2012",
    "Rio": "2016",
    "Beijing": "2008",
    "Tokyo": "2020",
    "Sochi": "2014",
    "Athens": "2004",
}
_HOSTS |= {"Russia": "2018", "Brazil": "2014", "Qatar": "2022", "South Africa": "2010", "Germany": "2006"}
_TERMS = {"Obama": (2009, 2016), "Clinton": (1993, 2000), "Reagan": (1981, 1988), "Nixon": (1969, 1974)}
_TERMS |= {"Carter": (1977, 1980), "Bush": (1989, 2008), "Blair": (1997, 2007), "Cameron": (2010, 2016)}
_DEATHS = {
    **{"David Bowie": 2016, "Michael Jackson": 2009, "Steve Jobs": 2011, "Nelson Mandela": 2013},
    **{"Ronald Reagan": 2004, "Margaret Thatcher": 2013, "John Lennon": 1980, "Robin Williams": 2014},
    **{"Muhammad Ali": 2016, "Princess Diana": 1997, "Saddam Hussein": 2006, "Stephen Hawking": 2018},
    **{"Richard Nixon": 1994, "Winston Churchill": 1965, "Albert Einstein": 1955, "John McCain": 2018},
    **{"Whitney Houston": 2012, "Fidel Castro": 2016, "Hugo Chavez": 2013, "Osama bin Laden": 2011},
    **{"John F. Kennedy": 1963, "Abraham Lincoln": 1865, "Elvis Presley": 1977, "Andy Warhol": 1987},
}


def _month_number(name: str) -> int:
    return [month[:3] for month in _MONTHS].index(name[:3]) + 1


def _value(number: str) -> float:
    return float(number.replace(",", ""))


def impossible_day(text: str, rng: random.Random) -> Iterator[Plant]:
    for match in re.finditer(rf"\b({_MONTH}) {_DAY}\b|\b{_DAY} ({_MONTH})(?= {_YEAR})", text):
        month = _month_number(match[1] or match[4])
        if month in (2, 4, 6, 9, 11):
            yield Plant(*match.span(2 if match[1] else 3), "30" if month == 2 else "31")


def wrong_weekday(text: str, rng: random.Random) -> Iterator[Plant]:
    pattern = rf"({'|'.join(_WEEKDAYS)}),? (?:({_MONTH}) {_DAY}|{_DAY} ({_MONTH})),? ({_YEAR})"
    for match in re.finditer(pattern, text):
        year, month, day = int(match[6]), _month_number(match[2] or match[5]), int(match[3] or match[4])
        if 0 < day <= calendar.monthrange(year, month)[1]:
            true = _WEEKDAYS[date(year, month, day).weekday()]
            yield Plant(*match.span(1), rng.choice([name for name in _WEEKDAYS if name != true]))


def second_age(text: str, rng: random.Random) -> Iterator[Plant]:
    """Where an article gives one person's age twice, change the second."""
    for first in re.finditer(r"[A-Z][a-z]+ ([A-Z][a-z]+), (\d\d),", text):
        again = re.compile(rf"\b{first[1]}, ({first[2]}),|\b({first[2]})-year-old (?:[A-Z]\w+ )?{first[1]}\b")
        if match := again.search(text, first.end()):
            yield Plant(*match.span(1 if match[1] else 2), str(int(first[2]) + rng.randint(5, 20)))


def reversed_years(text: str, rng: random.Random) -> Iterator[Plant]:
    for match in re.finditer(
        rf"\b(?:[Ff]rom|[Bb]etween) ({_YEAR})( (?:to|until|and|through) )({_YEAR})\b", text
    ):
        if match[1] < match[3]:
            yield Plant(match.start(1), match.end(3), match[3] + match[2] + match[1])


def wrong_length(text: str, rng: random.Random) -> Iterator[Plant]:
    """A sentence with two years and the number of years between them, however it is worded."""
    for sentence in _SENTENCE.finditer(text):
        years = [int(year) for year in re.findall(rf"\b{_YEAR}\b", sentence[0])]
        length = re.search(rf"\b(\d\d?|{'|'.join(_COUNT_WORDS)})[ -]years?\b(?![ -]old)", sentence[0])
        if length and len(years) == 2:
            count = int(length[1]) if length[1].isdigit() else _COUNT_WORDS.index(length[1]) + 2
            if count == abs(years[1] - years[0]):
                start, end = (sentence.start() + offset for offset in length.span(1))
                yield Plant(start, end, str(count * 2 + rng.randint(5, 9)))


def wrong_percentage(text: str, rng: random.Random) -> Iterator[Plant]:
    """A sentence with "from", two figures and the percentage change between them, however it is worded."""
    for sentence in _SENTENCE.finditer(text):
        percent = re.search(r"(\d+(?:\.\d+)?)(?:%| percent| per cent)", sentence[0])
        if (
            not percent
            or float(percent[1]) < 3
            or not re.search(rf"from\D{{1,40}}(?!{_YEAR})\d", sentence[0])
        ):
            continue
        rest = re.sub(rf"\b{_YEAR}\b|[\d.]+(?:%| percent| per cent)", "", sentence[0])
        values = [value for value in map(_value, re.findall(_NUMBER, rest)) if value]
        stated = float(percent[1])
        changes = (abs(new / old - 1) * 100 for old, new in permutations(values, 2))
        if _CHANGE.search(sentence[0]) and any(abs(change - stated) < 0.6 for change in changes):
            start, end = (sentence.start() + offset for offset in percent.span(1))
            yield Plant(start, end, str(round(stated * 2 + rng.randint(15, 25))))


def wrong_direction(text: str, rng: random.Random) -> Iterator[Plant]:
    figure, words = rf"(?!{_YEAR}\b){_NUMBER}", r"[^.,;\d\n]{0,25}"
    pattern = (
        rf"\b({'|'.join(_OPPOSITES)}) (?:from {figure}{words} to {figure}|to {figure}{words} from {figure})"
    )
    for match in re.finditer(pattern, text):
        yield Plant(*match.span(1), _OPPOSITES[match[1]])


def wrong_host(text: str, rng: random.Random) -> Iterator[Plant]:
    games, host = r"(?:Summer |Winter )?(?:Olympics|Olympic Games|World Cup)", "|".join(_HOSTS)
    for match in re.finditer(rf"({_YEAR}) (?:{games} in ({host})|({host}) {games})\b", text):
        place = match[2] or match[3]
        if _HOSTS[place] == match[1]:
            others = (
                ["Sydney", "Barcelona", "Atlanta"] if "Olympic" in match[0] else ["Spain", "Mexico", "Italy"]
            )
            yield Plant(*match.span(2 if match[2] else 3), rng.choice(others))


def wrong_edition_year(text: str, rng: random.Random) -> Iterator[Plant]:
    ceremony = "Grammy|Academy|Golden Globe|Primetime Emmy|Tony|Cannes"
    event = rf"\d\d(?:st|nd|rd|th) (?:[Aa]nnual )?(?:{ceremony})|Super Bowl [XLVI]+"
    for match in re.finditer(rf"(?:{event})\b[^.\n]{{0,80}}?\b({_YEAR})\b", text):
        yield Plant(*match.span(1), str(int(match[1]) - rng.randint(3, 9)))


def out_of_office(text: str, rng: random.Random) -> Iterator[Plant]:
    leader = rf"(?<![Ff]ormer )(?:President|Prime Minister) (?:[A-Z][\w.]+ ){{0,2}}({'|'.join(_TERMS)})"
    acts = "signed|vetoed|appointed|nominated|ordered|issued|declared|announced|pardoned"
    for match in re.finditer(rf"{leader} (?:{acts})\b[^.,\n]{{0,60}}? in (?:\w+ )?({_YEAR})\b", text):
        first, last = _TERMS[match[1]]
        if first <= int(match[2]) <= last:
            yield Plant(*match.span(2), str(last + rng.randint(3, 6)))


def after_death(text: str, rng: random.Random) -> Iterator[Plant]:
    verb = r"(?:[a-z]+ed|said|told|gave|met|spoke|wrote)"
    for match in re.finditer(
        rf"({'|'.join(_DEATHS)}),? (?:who )?{verb}\b[^.,\n]{{0,50}}? in (?:\w+ )?({_YEAR})\b", text
    ):
        if int(match[2]) <= _DEATHS[match[1]]:
            yield Plant(*match.span(2), str(_DEATHS[match[1]] + rng.randint(2, 5)))


ALTERATIONS: list[Callable[[str, random.Random], Iterator[Plant]]] = [
    impossible_day,
    wrong_weekday,
    second_age,
    reversed_years,
    wrong_length,
    wrong_percentage,
    wrong_direction,
    wrong_edition_year,
    wrong_host,
    out_of_office,
    after_death,
]
