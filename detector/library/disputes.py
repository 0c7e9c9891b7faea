"""How strongly the trusted accounts speak against one detail."""

import math
from dataclasses import dataclass

from detector.library.details import Detail
from detector.library.matching import Details, Match, find_matches
from detector.library.occasions import can_both_hold
from detector.library.values import agree, value_key
from detector.library.weights import Evidence

# Below this, two details have nothing to do with each other.
LEAST_FIT = -3.0


@dataclass(slots=True)
class Hearing:
    """For one detail, each trusted account's best match that agrees and best that differs; best first."""

    detail: Detail
    support: list[Match]
    rivals: list[Match]


def hear(detail: Detail, ours: Details, trusted: list[Details]) -> Hearing:
    support, rivals = [], []
    for theirs in trusted:
        matches = [match for match in find_matches(detail, ours, theirs) if match.fit > LEAST_FIT]
        agreeing = [match for match in matches if agree(detail, match.theirs)][:1]
        differing = [match for match in matches if _is_rival(detail, match.theirs)][:1]
        support += agreeing
        if differing and (not agreeing or differing[0].fit > agreeing[0].fit):
            rivals += differing
    return Hearing(detail, *(sorted(side, key=lambda match: -match.fit) for side in (support, rivals)))


def case_against(hearing: Hearing, rival: Match, ours: Details, trusted: list[Details]) -> Evidence:
    """A true conflict fits well both ways, and neither side has the other's value anywhere like it."""
    detail, other = hearing.detail, rival.theirs
    theirs = next(each for each in trusted if each.account is other.account)
    back = [match for match in find_matches(other, theirs, ours) if match.theirs is not detail]
    explained = _best([match for match in back if agree(other, match.theirs)])
    other_best = _best(
        [match for match in back if not agree(detail, match.theirs) and not agree(other, match.theirs)]
    )
    seconding = [match for match in hearing.rivals if match is not rival and agree(other, match.theirs)]
    support = _best([match for match in hearing.support if match.theirs.account is other.account])
    return {
        "base": 1,
        detail.kind: 1,
        "fit": min(rival.fit, 6),
        "supported": support,
        "supported_elsewhere": _best(hearing.support) - support,
        "unheard": not any(each.values[value_key(detail)] for each in trusted),
        "repeated": ours.values[value_key(detail)] > 1,
        "explained": explained,
        "explained_better": explained + LEAST_FIT > rival.fit,
        "outdone": max(other_best + LEAST_FIT - rival.fit, 0),
        "unsaid": not ours.values[value_key(other)],
        "seconded": _best(seconding),
        "prominent": math.log(sum(each.values[value_key(other)] for each in trusted)),
        "slight": 0 < _ratio(detail, other) < 1.12,
        "far_apart": _ratio(detail, other) > 12,
        "same_sentence": len(detail.context.keys() & other.context.keys())
        / (len(detail.context.keys() | other.context.keys()) + 2),
        "likeness": theirs.account.likeness,
        "orphans": not ours.values[value_key(other)]
        and not any(each.values[value_key(detail)] for each in trusted),
        "twice_told": sum(bool(each.values[value_key(other)]) for each in trusted) > 1,
        "common_ground": _common_ground(detail, other, ours, theirs),
        "own_ground": _own_ground(detail, other, ours, theirs),
        "length": math.log(len(ours.all)),
    }


def _common_ground(detail: Detail, other: Detail, ours: Details, theirs: Details) -> float:
    """How many other figures the two accounts share: few, if they tell of different occasions."""
    return math.log1p(len(ours.figures & theirs.figures - {value_key(detail), value_key(other)}))


def _own_ground(detail: Detail, other: Detail, ours: Details, theirs: Details) -> float:
    """How many more values of this unit each account has that the other lacks, as two price lists do."""
    mine, others = ours.slot_values(detail), theirs.slot_values(other)
    disputed = {value_key(detail), value_key(other)}
    return math.log1p(min(len(mine - others - disputed), len(others - mine - disputed)))


def _best(matches: list[Match]) -> float:
    """The best fit on a scale that starts at 0, and stops where there is no more doubt."""
    return min(max([0, *(match.fit - LEAST_FIT for match in matches)]), 8)


def _ratio(one: Detail, other: Detail) -> float:
    """Of the larger figure to the smaller; 0 for other details, and for a million taken for a billion."""
    if not one.figure or not other.figure:
        return 0
    small, large = sorted((abs(one.figure.value), abs(other.figure.value)))
    return large / small if small and round(large / small, 6) != 1000 else 0


def _is_rival(ours: Detail, theirs: Detail) -> bool:
    return not agree(ours, theirs) and not can_both_hold(ours, theirs)
