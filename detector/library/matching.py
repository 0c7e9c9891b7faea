"""Which details of a trusted account fill the same slot as one of ours, whatever their value."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, takewhile

from detector.library.account import Account
from detector.library.details import Detail
from detector.library.surroundings import read_details
from detector.library.values import agree, comparable, value_key
from detector.library.weights import Evidence, weigh
from detector.library.words import weight

_MOST_DETAILS = 2000
_MOST_VARIETY = 25
_LONGEST_RUN = 8
_COMMON_NUMBER = 5
_PAIR_REACH = 12
_MOST_PER_TERM = 40
_MOST_COMPARED = 8


@dataclass(slots=True)
class Match:
    """`fit` is the log-odds, from the wording alone, that `theirs` is about the same thing."""

    theirs: Detail
    fit: float


class Details:
    """An account's details, indexed by the terms around them so that long articles stay cheap."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.all = read_details(account, _MOST_DETAILS)
        self.values = Counter(map(value_key, self.all))
        self.figures = {
            value_key(each) for each in self.all if each.figure and each.figure.value > _COMMON_NUMBER
        }
        self._settings = {setting for detail in self.all for setting in _settings(detail)}
        self._slot_values: dict[tuple[str, str], set[object]] = {}
        self._by_term: dict[tuple[str, str], list[Detail]] = {}
        for detail in self.all:
            self._slot_values.setdefault((detail.kind, detail.unit), set()).add(value_key(detail))
            for word in {*detail.context, detail.unit} - {""}:
                self._by_term.setdefault((detail.kind, word), []).append(detail)

    def slot_values(self, detail: Detail) -> set[object]:
        """The different values that the account has of this kind and unit."""
        return self._slot_values[detail.kind, detail.unit]

    def repeats(self, other: Detail) -> bool:
        """Whether it has the same value beside the same words, as a copy of the other account would."""
        return not self._settings.isdisjoint(_settings(other))

    def near(self, other: Detail) -> list[Detail]:
        """The comparable details that share most words with another account's."""
        shared: dict[Detail, float] = {}
        for word, pull in (*other.context.items(), (other.unit, 0.5)):
            for detail in self._by_term.get((other.kind, word), ())[:_MOST_PER_TERM]:
                shared[detail] = shared.get(detail, 0) + min(pull, detail.context.get(word, pull))
        ranked = sorted(shared, key=shared.__getitem__, reverse=True)[: _MOST_COMPARED * 3]
        return [detail for detail in ranked if comparable(other, detail)][:_MOST_COMPARED]


def _settings(detail: Detail) -> tuple[object, object]:
    return (value_key(detail), detail.before, None), (value_key(detail), None, detail.after)


def find_matches(detail: Detail, ours: Details, theirs: Details) -> list[Match]:
    """Best first."""
    matches = [
        Match(other, weigh("fit", wording(detail, other, ours, theirs))) for other in theirs.near(detail)
    ]
    return sorted(matches, key=lambda match: -match.fit)


def wording(one: Detail, other: Detail, ours: Details, theirs: Details) -> Evidence:
    """How alike the words around two details are."""
    mine, others = one.context, other.context
    common = {word: min(mine[word], others[word]) for word in mine.keys() & others.keys()}
    counts, their_counts = ours.account.counts, theirs.account.counts
    # The story's own subject is in every sentence, and so says little about any one.
    passage = (
        weight(word) / (counts[word] * their_counts[word]) ** 0.35 for word in one.passage & other.passage
    )
    return {
        "base": 1,
        one.kind: 1,
        "shared_terms": sum(common.values()) / (min(sum(mine.values()), sum(others.values())) + 0.5),
        "shared_passage": math.sqrt(sum(passage)),
        "same_run": math.sqrt(_same_run(one, other, -1) + _same_run(one, other, 1)),
        "shared_deeds": math.sqrt(sum(map(weight, one.actions & other.actions))),
        "shared_pairs": math.sqrt(len(_pairs(one) & _pairs(other))),
        "near_word": _near_word(one, other),
        "same_neighbour": _same_neighbour(one, other),
        "word_before": _same_word(one.before, other.before),
        "word_after": _same_word(one.after, other.after),
        "other_unit": one.unit != other.unit,
        "same_outcome": bool(one.outcome) and one.outcome == other.outcome,
        "same_role": bool(one.role) and one.role == other.role,
        "other_role": one.role != other.role,
        "part_and_whole": one.is_part != other.is_part,
        "other_names": bool(one.names and other.names) and one.names.isdisjoint(other.names),
        "strangers": _has_stranger(one, theirs.account) and _has_stranger(other, ours.account),
        "variety": math.log(min(len(theirs.slot_values(other)) * len(ours.slot_values(one)), _MOST_VARIETY)),
    }


def _same_run(one: Detail, other: Detail, step: int) -> int:
    """How many tokens in a row are the same on one side."""
    offsets = range(step, step * (_LONGEST_RUN + 1), step)
    return sum(1 for _ in takewhile(lambda offset: one.token(offset) == other.token(offset) != "", offsets))


def _pairs(detail: Detail) -> set[tuple[str, str]]:
    """Terms that follow one another close to it."""
    start = max(detail.window.start, detail.first - _PAIR_REACH)
    stop = min(detail.window.stop, detail.last + _PAIR_REACH)
    return set(pairwise(filter(None, detail.account.terms[start:stop])))


def _same_neighbour(one: Detail, other: Detail) -> bool:
    """The two sentences have another value in common."""
    return any(
        mine.unit == its.unit and agree(mine, its) and not agree(mine, one) and not agree(its, other)
        for mine in one.beside
        for its in other.beside
    )


def _near_word(one: Detail, other: Detail) -> float:
    """The rarest term that stands close to both, on whichever side."""
    return max(map(weight, {*one.before, *one.after} & {*other.before, *other.after}), default=0)


def _same_word(mine: tuple[str, ...], others: tuple[str, ...]) -> float:
    return 0.3 + weight(mine[0]) if mine and mine[:1] == others[:1] else 0


def _has_stranger(detail: Detail, account: Account) -> bool:
    """Its clause names somebody or something that the other account never does."""
    return any(word not in account.counts for word in detail.names)
