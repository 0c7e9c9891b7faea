"""The checkable details of an account: each figure, year, day and place."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from detector.library import lexicon
from detector.library.account import Account
from detector.parse.dates import DateMention
from detector.parse.figures import Figure
from detector.parse.number_words import NUMBERED_THINGS

Kind = Literal["figure", "year", "day", "place"]

AGE = "#age"
_REACH = 30


@dataclass(slots=True, eq=False)
class Detail:
    """A value, which is one of `figure`, `date` and `place`, and what the words around it say."""

    account: Account = field(repr=False)
    kind: Kind
    start: int
    end: int
    figure: Figure | None = None
    date: DateMention | None = None
    place: frozenset[str] = frozenset()

    first: int = 0
    last: int = 0
    """Its first and last tokens."""
    sentence: int = 0
    window: slice = field(default_factory=lambda: slice(0))
    """The tokens of its sentence that are near enough to matter."""

    unit: str = ""
    """A sign, the term counted, or after "#" what the number labels."""
    outcome: str = ""
    role: str = ""
    """Whether it starts or ends a range, or is a difference."""
    dates_an_event: bool = False
    verb: str = ""
    subject: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    actions: frozenset[str] = frozenset()
    """The terms of its own clause that are names, and the rest of them."""
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    """The two nearest terms on each side, nearest first."""
    context: dict[str, float] = field(default_factory=dict)
    """The terms of its sentence, weighted by rarity and nearness."""
    passage: frozenset[str] = frozenset()
    """The terms around it, across sentences."""
    beside: list["Detail"] = field(default_factory=list, repr=False)
    """Other details of its kind in the sentence."""

    def __post_init__(self) -> None:
        article = self.account.article
        span = article.tokens.between(self.start, self.end)
        self.last = max(span.stop - 1, 0)
        self.first = min(span.start, self.last)
        self.sentence = article.sentence_index(self.start)
        tokens = self.account.sentence_tokens(self.sentence)
        self.window = slice(max(tokens.start, self.first - _REACH), min(tokens.stop, self.last + 1 + _REACH))

    @property
    def text(self) -> str:
        return self.account.article.text[self.start : self.end]

    @property
    def is_part(self) -> bool:
        """As in "including three children" and "two of the victims"."""
        return self.figure is not None and (
            self.token(-1) in lexicon.PART_BEFORE or (self.token(1) in lexicon.PART_AFTER and not self.unit)
        )

    def token(self, offset: int) -> str:
        """The lower-case token so far before (negative) or after the detail."""
        index = (self.first if offset < 0 else self.last) + offset
        lower = self.account.article.tokens.lower
        return lower[index] if 0 <= index < len(lower) else ""

    def nearby(self) -> list[str]:
        """The lower-case tokens of its sentence."""
        return self.account.article.tokens.lower[self.window]

    def clause(self) -> list[str]:
        """The lower-case tokens of its own clause."""
        clauses = self.account.clauses
        numbered = zip(self.nearby(), clauses[self.window], strict=True)
        return [word for word, number in numbered if number == clauses[self.first]]


def find_details(account: Account) -> list[Detail]:
    """In the order of the text, with nothing read from around them yet."""
    article = account.article
    details = [
        Detail(account, "figure", each.start, each.end, each)
        for each in (*article.figures, *_labels(account))
    ]
    for date in article.dates:
        if date.year:
            details.append(Detail(account, "year", date.start, date.end, date=date))
        if date.month and date.day and not date.either_order:
            details.append(Detail(account, "day", date.start, date.end, date=date))
    details += _places(account)
    return sorted(filter(_is_in_prose, details), key=lambda detail: detail.start)


def _is_in_prose(detail: Detail) -> bool:
    """Not in code, a web address or a telephone number."""
    before = detail.account.article.text[max(detail.start - 2, 0) : detail.start]
    is_bare = detail.figure is not None and not detail.figure.unit
    glued = (
        before[-1:] in ("/", "=", "_")
        or before == '="'
        or (is_bare and before[-1:] == "-" and before[0].isdigit())
    )
    return not glued and detail.window.start <= detail.first < detail.window.stop


def _places(account: Account) -> Iterator[Detail]:
    """Only those where something happens: "in Lisbon", not "Lisbon's mayor"."""
    article = account.article
    event_ends = [event.end for event in article.events]
    for name in article.names:
        span = article.tokens.between(name.start, name.end)
        before = article.tokens.lower[max(span.start - 2, 0) : span.start]
        preposition = before[0] if before[-1:] == ["the"] else "".join(before[-1:])
        is_place = name.kind == "place" or (preposition == "off" and name.kind != "organisation")
        if not is_place or preposition not in lexicon.PLACE_PREPOSITIONS:
            continue
        event = bisect_left(event_ends, name.start + 1)
        if event == len(event_ends) or article.events[event].start >= name.end:
            terms = frozenset(account.terms[span]) - {""} or frozenset({name.text})
            yield Detail(account, "place", name.start, name.end, place=terms)


def _labels(account: Account) -> Iterator[Figure]:
    """The number of "Flight 214" or "Bill 76", which counts nothing but can still be wrong."""
    article = account.article
    taken = {figure.start for figure in article.figures} | {date.start for date in article.dates}
    for index, (word, number) in enumerate(pairwise(article.tokens.lower), 1):
        start = article.tokens.starts[index]
        if word in NUMBERED_THINGS and 1 < len(number) < 7 and number.isdecimal() and start not in taken:
            yield Figure(start, article.tokens.ends[index], int(number), 0, f"#{word}", False)
