"""The almanac's entries, arranged for look-up in an article."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from detector.facts.almanac.entries import AlmanacFile, Death, Event, Term
from detector.parse.event_names import KNOWN_EVENTS
from detector.parse.events import EventNames
from detector.parse.tokens import Tokens, tokenize

T = TypeVar("T")


@lru_cache(maxsize=4096)
def _without_accents(word: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))


def _plain(word: str) -> str:
    return (word if word.isascii() else _without_accents(word)).removesuffix("'s")


class NameIndex(Generic[T]):
    """Finds names among tokens, with or without their accents and full stops."""

    def __init__(self) -> None:
        self._entries: dict[tuple[str, ...], list[T]] = {}
        self._longest = 0
        self.first_words: set[str] = set()
        self.last_words: set[str] = set()

    def add(self, name: str, entry: T) -> None:
        words = [word for word in tokenize(name).lower if word != "."]
        if words:
            self._entries.setdefault(tuple(map(_plain, words)), []).append(entry)
            self._longest = max(self._longest, 2 * len(words))
            self.first_words |= {words[0], _plain(words[0]), f"{words[0]}'s"}
            self.last_words |= {words[-1], _plain(words[-1]), f"{words[-1]}'s", f"{_plain(words[-1])}'s"}

    def get(self, name: str) -> list[T]:
        return self._entries.get(tuple(_plain(word) for word in tokenize(name).lower if word != "."), [])

    def find(self, tokens: Tokens, indexes: range) -> Iterator[tuple[int, int, list[T]]]:
        """The first token, last token and entries of each name; the longest wins."""
        reached = 0
        for first in [index for index in indexes if tokens.lower[index] in self.first_words]:
            if first < reached:
                continue
            words: tuple[str, ...] = ()
            found = None
            for last in range(first, min(first + self._longest, indexes.stop)):
                if tokens.lower[last] != ".":
                    words += (_plain(tokens.lower[last]),)
                    if words in self._entries and (tokens.texts[first][0].isupper() or last > first):
                        found = first, last, self._entries[words]
            if found:
                reached = found[1] + 1
                yield found


class Almanac:
    """An entry in a later file replaces an earlier one of the same name."""

    def __init__(self, files: list[AlmanacFile]) -> None:
        canonical = {
            alias.lower(): name
            for name, aliases in KNOWN_EVENTS.items()
            for alias in (name, *aliases.split("|"))
        }
        self.events: dict[str, Event] = {
            canonical.get(event.name.lower(), event.name): event for file in files for event in file.events
        }
        self.event_names = _event_names(self.events)

        self.deaths = NameIndex[Death]()
        for death in {death.name: death for file in files for death in file.deaths}.values():
            for name in (death.name, *death.aliases):
                self.deaths.add(name, death)

        terms: dict[tuple[str, str], list[Term]] = {}
        for file in files:
            for key in {(term.office, term.holder) for term in file.terms}:
                terms[key] = [term for term in file.terms if (term.office, term.holder) == key]
        self.terms = [term for key in sorted(terms) for term in terms[key]]
        self.titles = {title for term in self.terms for title in term.titles}
        self.leaders = NameIndex[Term]()
        for term in self.terms:
            for name in (term.holder, *term.aliases):
                self.leaders.add(name, term)

        self._within = {
            part: whole for file in files for whole, parts in file.places.items() for part in parts
        }
        hosts = {
            host for event in self.events.values() for edition in event.editions for host in edition.hosts
        }
        self.places = NameIndex[str]()
        for file in files:
            for place, aliases in file.place_aliases.items():
                for alias in aliases:
                    self.places.add(alias, place)
        for place in sorted({*self._within, *self._within.values(), *hosts}):
            self.places.add(place, place)

    def surroundings(self, place: str) -> list[str]:
        """The place itself, then each larger one that it lies in."""
        chain = [place]
        while (whole := self._within.get(chain[-1])) and whole not in chain:
            chain.append(whole)
        return chain


def _event_names(events: dict[str, Event]) -> EventNames | None:
    """The parser's names with the almanac's own added, or None if it adds none."""
    if all(name in KNOWN_EVENTS and not event.aliases for name, event in events.items()):
        return None
    names = {name: aliases.split("|") for name, aliases in KNOWN_EVENTS.items()}
    for name, event in events.items():
        names[name] = [*names.get(name, ()), *event.aliases]
    return EventNames(names)
