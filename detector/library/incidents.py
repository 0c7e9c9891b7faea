"""An incident that the article sets at one event, and trusted articles at another."""

from dataclasses import dataclass, field
from itertools import groupby

from detector.library import lexicon
from detector.library.account import Account
from detector.library.clauses import is_verb
from detector.library.findings import finding, trusted_articles
from detector.library.words import terms_of
from detector.parse.events import EventMention
from detector.report import Finding

_MOST_SCENES = 12
_MOST_CLAUSES = 40
_CARRIED_SENTENCES = 2
_ROUTINE_WEIGHT = 0.25


@dataclass(slots=True)
class Clause:
    """Who did what, in one clause that is set at an event."""

    start: int
    end: int
    names: frozenset[str]
    actions: dict[str, float]
    verbs: frozenset[str]
    """Those that are not routine."""
    names_event: bool
    hedged: bool


@dataclass(eq=False)
class Scene:
    """All that an account sets at one edition of one event."""

    account: Account
    mention: EventMention
    year: int | None
    clauses: list[Clause] = field(default_factory=list)

    @property
    def label(self) -> str:
        text = self.account.article.text[self.mention.start : self.mention.end]
        return text if self.year is None or str(self.year) in text else f"{text} in {self.year}"


@dataclass(slots=True)
class _Retelling:
    strength: float
    ours: Clause
    scene: Scene
    theirs: Clause


def check_incidents(ours: Account, coverage: list[Account], copies: list[Account]) -> list[Finding]:
    own_scenes = find_scenes(ours)
    trusted = [scene for account in coverage + copies for scene in find_scenes(account)] if own_scenes else []
    findings = []
    for scene in own_scenes:
        retellings = sorted(
            filter(None, (_retelling(scene, other) for other in trusted)), key=lambda each: -each.strength
        )
        here = [
            each
            for each in retellings
            if _same_occasion(scene, each.scene) and each.scene.account in coverage
        ]
        elsewhere = [each for each in retellings if _is_moved(scene, each, own_scenes, trusted)]
        if elsewhere:
            findings.append(_moved(scene, elsewhere, here))
        elif here:
            message = f"{trusted_articles(len(here), 'also set')} this at the {here[0].scene.label}."
            findings.append(
                _finding("library_confirmed", message, scene.mention.start, scene.mention.end, here)
            )
    return findings


def _moved(scene: Scene, elsewhere: list[_Retelling], here: list[_Retelling]) -> Finding:
    best = elsewhere[0]
    alike = [each for each in elsewhere if _same_occasion(best.scene, each.scene)]
    start, end = scene.account.passage(best.ours.start, best.ours.end)
    if here or len(alike) < len({each.scene.account for each in elsewhere}):
        rival = (here or [each for each in elsewhere if each not in alike])[0]
        message = (
            f"This is set at the {scene.label}. Trusted articles disagree: some have the {best.scene.label}, "
            f"some the {rival.scene.label}."
        )
        return _finding("library_disagreement", message, start, end, [best, rival])
    label = max((each.scene for each in alike), key=lambda other: other.year is not None).label
    message = f"This sets the incident at the {scene.label}, but {trusted_articles(len(alike), 'set')} it at the {label}."
    return _finding("library_conflict", message, start, end, alike)


def _finding(kind: str, message: str, start: int, end: int, retellings: list[_Retelling]) -> Finding:
    sources = []
    for each in retellings:
        mention = each.scene.mention
        span = (
            (each.theirs.start, each.theirs.end) if each.theirs.names_event else (mention.start, mention.end)
        )
        sources.append(each.scene.account.cite(*span))
    return finding(kind, message, start, end, sources)


def _is_moved(scene: Scene, retelling: _Retelling, own_scenes: list[Scene], trusted: list[Scene]) -> bool:
    """Not where either account knows of both occasions and tells them apart."""
    other = retelling.scene
    if _same_occasion(scene, other) or retelling.ours.hedged or retelling.theirs.hedged:
        return False
    if any(each.account is other.account and _same_occasion(scene, each) for each in trusted):
        return False
    return not any(_same_occasion(each, other) for each in own_scenes)


def _same_occasion(one: Scene, other: Scene) -> bool:
    if one.year and other.year and one.year != other.year:
        return False
    if one.mention.edition and other.mention.edition and one.mention.edition != other.mention.edition:
        return False
    if one.mention.host and other.mention.host and one.mention.host != other.mention.host:
        return bool(one.year and other.year)
    return _same_event(one.mention.name, other.mention.name)


def _same_event(one: str, other: str) -> bool:
    """Also a shortened name, or its initials."""
    mine, theirs = (name.lower().replace("'s", "").split() for name in (one, other))
    initials = ["".join(word[0] for word in words) for words in (mine, theirs)]
    if initials[0] == theirs[0].rstrip("s") or initials[1] == mine[0].rstrip("s"):
        return True
    own, others = set(mine) - lexicon.EVENT_WORDS, set(theirs) - lexicon.EVENT_WORDS
    return own <= others or others <= own


def _retelling(scene: Scene, other: Scene) -> _Retelling | None:
    """The clause of ours that best retells what the other scene holds, if any does."""
    routine = terms_of(lexicon.ROUTINE)
    their_names = frozenset().union(*(clause.names for clause in other.clauses))
    their_actions = {word for clause in other.clauses for word in clause.actions}
    people = len(their_names & frozenset().union(*(clause.names for clause in scene.clauses)))
    best = None
    for clause in scene.clauses:
        shared = {word: pull for word, pull in clause.actions.items() if word in their_actions}
        telling = [pull for word, pull in shared.items() if word not in routine]
        if (
            not people
            or not telling
            or len(shared) < 2
            or (clause.verbs and clause.verbs.isdisjoint(shared) and len(telling) < 2)
        ):
            continue
        closest = max(other.clauses, key=lambda each: sum(shared.get(word, 0) for word in each.actions))
        amount = sum(shared.values())
        together = sum(shared.get(word, 0) for word in closest.actions)
        share = max(amount / sum(clause.actions.values()), together / sum(closest.actions.values()))
        named = min(len(clause.names & their_names), 4)
        strength = together + 0.3 * (amount - together) + share + 0.15 * named - 0.5 * (not named)
        if DEBUG:
            print(f"{strength:.2f} {together:.2f} {share:.2f}", named, shared, scene.label, "|", other.label)
        if strength >= _LEAST_STRENGTH and (best is None or strength > best.strength):
            best = _Retelling(strength, clause, other, closest)
    return best


DEBUG = False
_LEAST_STRENGTH = 1.9


def find_scenes(account: Account) -> list[Scene]:
    """A clause is set at the event that it names, or at that of the sentences just before it."""
    article = account.article
    scenes: list[Scene] = []
    by_clause: dict[int, Scene] = {}
    for mention in sorted(article.events, key=lambda each: each.year is None):
        token = article.tokens.between(mention.start, mention.end).start
        scene = Scene(account, mention, mention.year or _year_beside(account, token))
        known = next((each for each in scenes if _same_occasion(each, scene)), None)
        if known is None and len(scenes) < _MOST_SCENES:
            scenes.append(known := scene)
        if known:
            if scene.year and not known.year:
                known.mention, known.year = mention, scene.year
            by_clause.setdefault(account.clauses[token], known)
    if scenes:
        _fill(account, scenes, by_clause)
    return scenes


def _year_beside(account: Account, token: int) -> int | None:
    """The year of "The 63rd awards took place on 3 May 2021", if the clause has only one."""
    years = account.years_by_clause.get(account.clauses[token], set())
    return min(years) if len(years) == 1 else None


def _fill(account: Account, scenes: list[Scene], by_clause: dict[int, Scene]) -> None:
    article = account.article
    event_terms = {
        word
        for each in article.events
        for word in account.terms[article.tokens.between(each.start, each.end)]
    } - terms_of(lexicon.ROUTINE)
    setting, since = None, 0
    for index in range(len(article.sentences)):
        span = account.sentence_tokens(index)
        words = set(article.tokens.lower[span])
        tokens = sorted(range(span.start, span.stop), key=account.clauses.__getitem__)
        looks_back = not words.isdisjoint(lexicon.LOOKING_BACK)
        refers_back = len(scenes) == 1 and not words.isdisjoint(lexicon.BACK_REFERENCES)
        carried = setting if (index - since <= _CARRIED_SENTENCES or refers_back) and not looks_back else None
        for number, group in groupby(tokens, key=account.clauses.__getitem__):
            members = list(group)
            years = account.years_by_clause.get(number)
            scene = by_clause.get(number)
            if scene:
                setting, since = scene, index
            elif years:
                scene = next((each for each in scenes if each.year in years), None)
            elif number == span.start or article.tokens.lower[members[0] + 1 : members[0] + 2] == ["and"]:
                scene = setting if since == index and number != span.start else carried
            if scene and len(scene.clauses) < _MOST_CLAUSES:
                scene.clauses.append(_clause(account, members, event_terms, number in by_clause))


def _clause(account: Account, members: list[int], event_terms: set[str], names_event: bool) -> Clause:
    tokens, routine = account.article.tokens, terms_of(lexicon.ROUTINE)
    indexes = [*account.antecedents.get(account.clauses[members[0]], ()), *members]
    terms = {account.terms[index] for index in indexes} - event_terms - {""}
    names = frozenset(terms & account.name_terms)
    actions = {
        word: min(account.weight(word), _ROUTINE_WEIGHT if word in routine else 1) for word in terms - names
    }
    verbs = frozenset(account.terms[index] for index in members if is_verb(tokens, index)) - routine
    words = {tokens.lower[index] for index in members}
    hedged = not words.isdisjoint(lexicon.REPEATS | lexicon.UNREAL) or any(
        word.endswith("n't") for word in words
    )
    return Clause(
        tokens.starts[members[0]], tokens.ends[members[-1]], names, actions, verbs, names_event, hedged
    )
