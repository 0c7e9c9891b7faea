"""An incident that the article sets at one event, and trusted articles at another."""

from dataclasses import dataclass

from detector.library import lexicon
from detector.library.account import Account
from detector.library.findings import finding, trusted_articles
from detector.library.scenes import Clause, Scene, find_scenes
from detector.library.words import terms_of
from detector.report import Finding

_LEAST_STRENGTH = 1.9
_TELLING_WITHOUT_A_VERB = 1.3
_MOST_NAMES_COUNTED = 4


@dataclass(slots=True, eq=False)
class _Retelling:
    """Our clause tells much the same as theirs, which is set in `scene`."""

    strength: float
    ours: Clause
    scene: Scene
    theirs: Clause


def check_incidents(ours: Account, coverage: list[Account], copies: list[Account]) -> list[Finding]:
    """`copies` may expose a changed event, but confirm nothing."""
    own = find_scenes(ours)
    trusted = [scene for account in coverage + copies for scene in find_scenes(account)] if own else []
    findings = []
    for scene in own:
        found = filter(None, (_retelling(scene, other) for other in trusted))
        retellings = sorted(found, key=lambda each: -each.strength)
        here = [
            each for each in retellings if scene.same_occasion(each.scene) and each.scene.account in coverage
        ]
        if elsewhere := [each for each in retellings if _is_moved(scene, each, own, trusted)]:
            findings.append(_moved(scene, elsewhere, here))
        elif here:
            message = f"{trusted_articles(_accounts(here), 'also set')} this at the {here[0].scene.label}."
            findings.append(
                _finding("library_confirmed", message, scene.mention.start, scene.mention.end, here)
            )
    return findings


def _retelling(scene: Scene, other: Scene) -> _Retelling | None:
    """The clause of ours that best retells what the other scene holds, if any does."""
    routine = terms_of(lexicon.ROUTINE)
    their_names = frozenset().union(*(clause.names for clause in other.clauses))
    their_actions = {word for clause in other.clauses for word in clause.actions}
    if all(their_names.isdisjoint(clause.names) for clause in scene.clauses):
        return None
    best = None
    for clause in scene.clauses:
        shared = {word: pull for word, pull in clause.actions.items() if word in their_actions}
        telling = sum(pull for word, pull in shared.items() if word not in routine)
        other_deed = clause.verbs and clause.verbs.isdisjoint(shared) and telling < _TELLING_WITHOUT_A_VERB
        if not telling or len(shared) < 2 or other_deed:
            continue
        closest = max(other.clauses, key=lambda each: sum(shared.get(word, 0) for word in each.actions))
        if _other_doer(clause, closest, other.account):
            continue
        strength = _strength(clause, closest, shared, len(clause.names & their_names))
        if strength >= _LEAST_STRENGTH and (best is None or strength > best.strength):
            best = _Retelling(strength, clause, other, closest)
    return best


def _other_doer(ours: Clause, theirs: Clause, account: Account) -> bool:
    """Somebody else does the deed, and is not the same person by another part of their name."""
    return any(
        doer != theirs.doers[verb]
        and not any({doer, theirs.doers[verb]} <= {*name} for name in account.full_names.values())
        for verb, doer in ours.doers.items()
        if verb in theirs.doers
    )


def _strength(ours: Clause, closest: Clause, shared: dict[str, float], names: int) -> float:
    """Words shared with one clause count in full; those scattered over the scene, for less."""
    amount = sum(shared.values())
    together = sum(shared.get(word, 0) for word in closest.actions)
    share = max(amount / sum(ours.actions.values()), together / sum(closest.actions.values()))
    people = 0.15 * min(names, _MOST_NAMES_COUNTED) if names else -0.5
    return together + 0.3 * (amount - together) + share + people


def _is_moved(scene: Scene, retelling: _Retelling, own: list[Scene], trusted: list[Scene]) -> bool:
    """Not where either account knows of both occasions, and so tells them apart."""
    other = retelling.scene
    if scene.same_occasion(other) or retelling.ours.hedged or retelling.theirs.hedged:
        return False
    if any(each.account is other.account and scene.same_occasion(each) for each in trusted):
        return False
    return not any(map(other.same_occasion, own))


def _moved(scene: Scene, elsewhere: list[_Retelling], here: list[_Retelling]) -> Finding:
    best = elsewhere[0]
    alike = [each for each in elsewhere if best.scene.same_occasion(each.scene)]
    agreed = {each.scene.account for each in alike}
    start, end = scene.account.passage(best.ours.start, best.ours.end)
    if dissent := here + [each for each in elsewhere if each.scene.account not in agreed]:
        message = (
            f"This sets the incident at the {scene.label}, and trusted articles disagree: "
            f"the {best.scene.label} or the {dissent[0].scene.label}."
        )
        return _finding("library_disagreement", message, start, end, [best, dissent[0]])
    label = max((each.scene for each in alike), key=lambda other: other.year is not None).label
    message = (
        f"This sets the incident at the {scene.label}, "
        f"but {trusted_articles(len(agreed), 'set')} it at the {label}."
    )
    return _finding("library_conflict", message, start, end, alike)


def _accounts(retellings: list[_Retelling]) -> int:
    return len({each.scene.account for each in retellings})


def _finding(kind: str, message: str, start: int, end: int, retellings: list[_Retelling]) -> Finding:
    """Cites where each account names the event, and where it tells the incident."""
    sources = [
        each.scene.account.cite(each.scene.mention.start, each.scene.mention.end) for each in retellings
    ]
    for each in retellings:
        if (told := each.scene.account.cite(each.theirs.start, each.theirs.end)) not in sources:
            sources.append(told)
    return finding(kind, message, start, end, sources)
