"""What the words around a detail say of it: what it counts, who did what, and with what outcome."""

from itertools import takewhile

from detector.library import lexicon
from detector.library.account import Account
from detector.library.clauses import is_verb
from detector.library.details import AGE, Detail, find_details
from detector.library.words import term, terms_of

# A term's pull on a detail falls with each term between them, but not below the far pull.
_DECAY = 0.8
_FAR_PULL = 0.4
_OTHER_CLAUSE_PULL = 0.3
_NUMBER_PULL = 0.6
_PASSAGE_REACH = 45
_OUTCOME_REACH = 6
_DETAILS_BESIDE = 6


def read_details(account: Account, most: int) -> list[Detail]:
    """The account's first so many details, each with its surroundings filled in."""
    details = find_details(account)[:most]
    tokens = account.article.tokens
    dated_events = (event for event in account.article.events if event.year)
    event_clauses = {account.clauses[tokens.between(event.start, event.end).start] for event in dated_events}
    for index, detail in enumerate(details):
        if detail.figure:
            unit = detail.figure.unit or ""
            detail.unit = AGE if _is_age(detail) else (unit.isalpha() and term(unit)) or unit
            detail.outcome = _outcome(detail)
        detail.role = _role(detail)
        detail.dates_an_event = detail.kind == "year" and (
            account.clauses[detail.first] in event_clauses or _follows_an_acronym(detail)
        )
        _read_terms(detail)
        verb = _verb(detail)
        detail.verb = "" if verb is None else account.terms[verb]
        detail.subject = _whose_age(detail) if detail.unit == AGE else _subject(detail, verb)
        detail.beside = [
            other
            for other in details[max(index - _DETAILS_BESIDE, 0) : index + _DETAILS_BESIDE]
            if other is not detail and (other.sentence, other.kind) == (detail.sentence, detail.kind)
        ]
    return details


def _read_terms(detail: Detail) -> None:
    account, window = detail.account, detail.window
    terms, lower = account.terms, account.article.tokens.lower
    sides: list[list[str]] = []
    for indexes in (range(detail.first - 1, window.start - 1, -1), range(detail.last + 1, window.stop)):
        near: list[str] = []
        for index in indexes:
            word = terms[index]
            if lower[index][0].isdigit() and len(lower[index]) > 1:
                detail.context[lower[index]] = _NUMBER_PULL
            if not word or word == detail.unit or lower[index] in lexicon.NUMBER_WORDS:
                continue
            pull = _OTHER_CLAUSE_PULL
            if _in_clause(detail, index):
                pull = _FAR_PULL + (1 - _FAR_PULL) * _DECAY ** len(near)
                near.append(word)
            detail.context[word] = max(detail.context.get(word, 0), pull * account.weight(word))
        sides.append(near)
    if detail.kind == "year":
        day_and_month = (
            word for word in lower[detail.first : detail.last + 1] if len(word) <= 2 or word.isalpha()
        )
        detail.context |= {word[:3]: _NUMBER_PULL for word in day_and_month if word.isalnum()}
    detail.before, detail.after = (tuple(near[:2]) for near in sides)
    own = frozenset(sides[0] + sides[1])
    detail.names, detail.actions = own & account.name_terms, own - account.name_terms
    around = terms[max(detail.first - _PASSAGE_REACH, 0) : detail.last + _PASSAGE_REACH]
    detail.passage = frozenset(around).difference(["", *terms[detail.first : detail.last + 1]])


def _in_clause(detail: Detail, index: int) -> bool:
    account = detail.account
    own = account.clauses[detail.first]
    return account.clauses[index] == own or index in account.antecedents.get(own, ())


def _verb(detail: Detail) -> int | None:
    """The verb that follows a count at once ("12 people signed"), or else the nearest one before it."""
    account, tokens = detail.account, detail.account.article.tokens
    following = list(
        takewhile(
            lambda index: tokens.lower[index] not in lexicon.SUBORDINATORS,
            range(detail.last + 1, detail.window.stop),
        )
    )
    soon = takewhile(lambda index: tokens.lower[index] not in lexicon.VERB_STOPS, following[:4])
    preceding = range(detail.first - 1, detail.window.start - 1, -1)
    for index in (
        *(soon if detail.unit.isalpha() or detail.token(1) == "of" else ()),
        *preceding,
        *following,
    ):
        if account.terms[index] and _in_clause(detail, index) and is_verb(tokens, index):
            return index
    return None


def _subject(detail: Detail, verb: int | None) -> frozenset[str]:
    """The name that stands just before the verb."""
    tokens = detail.account.article.tokens
    for index in range((verb or 0) - 1, detail.window.start - 1, -1):
        if not _in_clause(detail, index):
            continue
        if detail.account.terms[index] in detail.account.name_terms:
            return _name_ending_at(detail, index)
        if detail.account.terms[index] or tokens.lower[index] in lexicon.PRONOUNS:
            break
    return frozenset()


def _name_ending_at(detail: Detail, last: int) -> frozenset[str]:
    account = detail.account
    backwards = (account.terms[index] for index in range(last, max(last - 3, detail.window.start - 1), -1))
    return frozenset(takewhile(account.name_terms.__contains__, backwards))


def _follows_an_acronym(detail: Detail) -> bool:
    word = detail.account.article.tokens.texts[detail.first - 1] if detail.first else ""
    return len(word) > 2 and word.isupper()


def _is_age(detail: Detail) -> bool:
    following = [word for word in map(detail.token, range(1, 5)) if word != "-"]
    if following[1:2] == ["old"] or detail.token(-1) == "aged":
        return True
    after_a_name = detail.first > 1 and detail.account.terms[detail.first - 2] in detail.account.name_terms
    return after_a_name and detail.token(-1) == "," and detail.token(1) in ",." and len(detail.text) <= 2


def _whose_age(detail: Detail) -> frozenset[str]:
    """Ada Obi, for "Ada Obi, 41," and for "41-year-old Ada Obi"."""
    account = detail.account
    if "," in (detail.token(-1), detail.token(-2)) and detail.token(-1) in (",", "aged"):
        return _name_ending_at(detail, detail.first - 2 - (detail.token(-1) == "aged"))
    following = account.terms[detail.last + 5 : min(detail.last + 8, detail.window.stop)]
    return frozenset(takewhile(account.name_terms.__contains__, following))


def _role(detail: Detail) -> str:
    if detail.kind == "place":
        return ""
    before, earlier = detail.token(-1), detail.token(-2)
    if before in lexicon.RANGE_LINKS and (earlier[:1].isdigit() or earlier in lexicon.NUMBER_WORDS):
        return "end"
    if detail.token(1) in lexicon.RANGE_LINKS and any(
        detail.token(offset)[:1].isdigit() for offset in (2, 3)
    ):
        return "start"
    return lexicon.ROLES_BY_PREPOSITION.get(before, "")


def _outcome(detail: Detail) -> str:
    """The same for "killed at least 12", "12 people died" and "the death toll rose to 12"."""
    outcomes = terms_of(lexicon.OUTCOMES)
    terms, lower = detail.account.terms, detail.account.article.tokens.lower
    found: list[tuple[float, str]] = []
    for step, edge, limit in (
        (-1, detail.first, detail.window.start - 1),
        (1, detail.last, detail.window.stop),
    ):
        distance = 0
        for index in range(edge + step, limit, step):
            if (
                lower[index] in ("and", ",", ";", "but")
                or lower[index][0].isdigit()
                or distance > _OUTCOME_REACH
            ):
                break
            if terms[index] in outcomes:
                found.append((distance + step / 2, terms[index]))
                break
            distance += bool(terms[index])
    return min(found)[1] if found else ""
