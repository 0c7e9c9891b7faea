"""What an account sets at each event that it names."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from detector.library import lexicon
from detector.library.account import Account
from detector.library.clauses import is_verb
from detector.library.words import terms_of
from detector.parse.events import EventMention

_MOST_SCENES = 12
_MOST_CLAUSES = 40
_CARRIED_SENTENCES = 2
_ROUTINE_WEIGHT = 0.25
# An event that no list knows and no noun gives away: "at the 2009 Pips".
_DATED_OCCASION = re.compile(
    r"\b(?:[Aa]t|[Dd]uring) the (((?:19|20)\d\d) ([A-Z]\w+(?: [A-Z]\w+){0,3}))(?! \w*ing\b)"
)


@dataclass(slots=True)
class Clause:
    """Who did what, in one clause that is set at an event."""

    start: int
    end: int
    names: frozenset[str]
    actions: dict[str, float]
    verbs: frozenset[str]
    """Those that are not routine."""
    doers: dict[str, str]
    """For a verb, the name that stands just before it."""
    hedged: bool
    """It tells of a repeat, or of what did not or may not happen."""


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

    def same_occasion(self, other: "Scene") -> bool:
        mine, theirs = self.mention, other.mention
        if self.year and other.year and self.year != other.year:
            return False
        if mine.edition and theirs.edition and mine.edition != theirs.edition:
            return False
        if mine.host and theirs.host and mine.host != theirs.host and not (self.year and other.year):
            return False
        return _same_event(mine.name, theirs.name)


def find_scenes(account: Account) -> list[Scene]:
    article = account.article
    mentions = _mentions(account)
    scenes: list[Scene] = []
    by_clause: dict[int, Scene] = {}
    for mention in sorted(mentions, key=lambda each: each.year is None):
        clause = account.clauses[article.tokens.between(mention.start, mention.end).start]
        years = account.years_by_clause.get(clause, set())
        if article.text[mention.start : mention.end].endswith(lexicon.ALSO_DOCUMENTS):
            years = set()
        scene = Scene(account, mention, mention.year or (min(years) if len(years) == 1 else None))
        known = next(filter(scene.same_occasion, scenes), None)
        if known is None and len(scenes) < _MOST_SCENES:
            scenes.append(known := scene)
        if known:
            if scene.year and not known.year:
                known.mention, known.year = mention, scene.year
            by_clause.setdefault(clause, known)
    if scenes:
        names = {
            word for each in mentions for word in account.terms[article.tokens.between(each.start, each.end)]
        }
        _fill(account, scenes, by_clause, names - terms_of(lexicon.ROUTINE))
    return scenes


def _mentions(account: Account) -> list[EventMention]:
    article = account.article
    dated = {event.start for event in article.events}
    return article.events + [
        EventMention(*match.span(1), match[3], int(match[2]), None)
        for match in _DATED_OCCASION.finditer(article.text)
        if match.start(1) not in dated and match.start(3) not in dated
    ]


def _same_event(one: str, other: str) -> bool:
    """Also a shortened name, or its initials."""
    mine, theirs = (name.lower().replace("'s", "").split() for name in (one, other))
    for words, short in ((mine, theirs), (theirs, mine)):
        if "".join(word[0] for word in words) in (short[0], short[0].removesuffix("s")):
            return True
    own, others = (
        {word.removesuffix("s") for word in set(words) - lexicon.EVENT_WORDS} for words in (mine, theirs)
    )
    return mine == theirs or bool(
        own and others and (own <= others or others <= own or len(own & others) > 1)
    )


def _fill(account: Account, scenes: list[Scene], by_clause: dict[int, Scene], event_terms: set[str]) -> None:
    """A clause is set at the event or in the year that it names, or else where those before it are."""
    lower = account.article.tokens.lower
    setting, since = None, 0
    for index in range(len(account.article.sentences)):
        span = account.sentence_tokens(index)
        words = set(lower[span])
        refers_back = len(scenes) == 1 and not words.isdisjoint(lexicon.BACK_REFERENCES)
        goes_on = (index - since <= _CARRIED_SENTENCES or refers_back) and words.isdisjoint(
            lexicon.LOOKING_BACK
        )
        carried = setting if goes_on else None
        tokens = sorted(range(span.start, span.stop), key=account.clauses.__getitem__)
        for number, group in groupby(tokens, key=account.clauses.__getitem__):
            members = list(group)
            if scene := by_clause.get(number):
                setting, since = scene, index
            elif years := account.years_by_clause.get(number):
                scene = next((each for each in scenes if each.year in years), None)
            elif number == span.start:
                scene = carried
            elif lower[members[0]] == "and":
                scene = setting if since == index else carried
            if scene and len(scene.clauses) < _MOST_CLAUSES:
                scene.clauses.append(_clause(account, members, event_terms))


def _clause(account: Account, members: list[int], event_terms: set[str]) -> Clause:
    tokens, routine = account.article.tokens, terms_of(lexicon.ROUTINE)
    indexes = [*account.antecedents.get(account.clauses[members[0]], ()), *members]
    terms = {account.terms[index] for index in indexes} - event_terms - {""}
    names = terms & account.name_terms
    actions = {
        word: min(account.weight(word), _ROUTINE_WEIGHT if word in routine else 1) for word in terms - names
    }
    names |= {word for index in indexes for word in account.full_names.get(index, ())} - event_terms
    verbs = {account.terms[index] for index in members if is_verb(tokens, index)} - routine - {""}
    doers = {
        account.terms[index]: account.terms[index - 1]
        for index in members[1:]
        if account.terms[index] in verbs and account.terms[index - 1] in names
    }
    words = {tokens.lower[index] for index in members}
    following = tokens.lower[members[-1] - 1 : members[-1] + 2]
    hedged = (
        not words.isdisjoint(lexicon.REPEATS | lexicon.UNREAL)
        or any(word.endswith("n't") for word in words)
        or following[:2] == ["this", "time"]
    )
    start, end = tokens.starts[members[0]], tokens.ends[members[-1]]
    return Clause(start, end, frozenset(names), actions, frozenset(verbs), doers, hedged)
