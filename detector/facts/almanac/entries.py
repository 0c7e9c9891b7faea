"""What the almanac holds."""

from dataclasses import dataclass, field
from datetime import date

from detector.report import Source


@dataclass(frozen=True, slots=True)
class Origin:
    """Where an entry comes from. It claims nothing about the time after `as_of`."""

    title: str
    basis: str
    as_of: date

    def cite(self, excerpt: str) -> Source:
        return Source(self.title, excerpt, source=self.basis, published=self.as_of.isoformat())


@dataclass(frozen=True, slots=True)
class Edition:
    """`year` is the one in its name, and `held` differs from it if the edition was postponed."""

    number: int | None
    year: int
    held: int
    hosts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Event:
    """The fields are described in docs/fact-checks.md."""

    name: str
    aliases: tuple[str, ...]
    editions: tuple[Edition, ...]
    complete: bool
    not_held: tuple[int, ...]
    honours_year_before: bool
    shares_name_with: tuple[str, ...]
    told_apart_by: tuple[str, ...]
    sport: str | None
    origin: Origin


@dataclass(frozen=True, slots=True)
class Term:
    """`end` is None for a term that was running on the as-of date."""

    office: str
    titles: tuple[str, ...]
    title_kept: bool
    holder: str
    aliases: tuple[str, ...]
    start: date
    end: date | None
    origin: Origin


@dataclass(frozen=True, slots=True)
class Death:
    """`earliest` and `latest` are one day where it is known, and otherwise the ends of the year."""

    name: str
    aliases: tuple[str, ...]
    earliest: date
    latest: date
    origin: Origin


@dataclass(slots=True)
class AlmanacFile:
    events: list[Event] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    deaths: list[Death] = field(default_factory=list)
    places: dict[str, tuple[str, ...]] = field(default_factory=dict)
    place_aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
