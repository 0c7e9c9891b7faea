"""Signs that two figures in the same words measure different things: another period, part or subject.

None of them is proof, so they turn a contradiction into a warning.
"""

from collections.abc import Iterator

from detector.library import lexicon, qualifiers
from detector.library.account import Account
from detector.library.details import AGE, Detail
from detector.library.words import term
from detector.parse.number_words import NUMBERED_THINGS

_NEAR_TOKENS = 14
_BRIEF_SENTENCES = 5
_LONGEST_NAME = 5
_SPEECH_REACH = 4


def may_differ_in_scope(ours: Detail, theirs: Detail) -> bool:
    if ours.unit == AGE:
        return False
    if _other_names(ours, theirs):
        return True
    if not ours.figure:
        return False
    return (
        _other_periods(ours, theirs)
        or _other_parts(ours, theirs)
        or _other_weekdays(ours, theirs)
        or _other_objects(ours, theirs)
        or _is_a_model_number(ours)
        or (ours.token(-1) in NUMBERED_THINGS) != (theirs.token(-1) in NUMBERED_THINGS)
    )


def _own_words(detail: Detail) -> str:
    """Its clause, as far as the next figure on either side of an "and"."""
    account, lower = detail.account, detail.account.article.tokens.lower
    first = max(detail.window.start, detail.first - _NEAR_TOKENS)
    stop = min(detail.window.stop, detail.last + 1 + _NEAR_TOKENS)
    for other in detail.beside:
        between = range(min(detail.last, other.last) + 1, max(detail.first, other.first))
        breaks = [index for index in between if lower[index] in qualifiers.BETWEEN_FIGURES]
        if breaks and other.first < detail.first:
            first = max(first, breaks[-1])
        elif breaks:
            stop = min(stop, breaks[0])
    own = account.clauses[detail.first]
    return _joined([lower[index] for index in range(first, stop) if account.clauses[index] == own])


def _joined(words: list[str]) -> str:
    return " ".join(word for word in words if word != "-")


def _opening(account: Account) -> str:
    return _joined(account.article.tokens.lower[account.sentence_tokens(0)][:60])


def _is_brief(account: Account) -> bool:
    return len(account.article.sentences) <= _BRIEF_SENTENCES


def _periods(words: str) -> set[str]:
    return {name for name, pattern in qualifiers.PERIODS.items() if pattern.search(words)}


def _other_periods(ours: Detail, theirs: Detail) -> bool:
    """Ours may leave out the period that theirs gives, but not give another. An opening sets the default."""
    mine, others = (_periods(_own_words(each)) for each in (ours, theirs))
    opened, their_opened = (_periods(_opening(each.account)) for each in (ours, theirs))
    if (mine ^ others) & qualifiers.PAST_PERIODS and mine and others:
        return True
    if mine and others:
        return mine.isdisjoint(others)
    if mine - their_opened - qualifiers.PRESENT_PERIODS or (others - opened) & qualifiers.PAST_PERIODS:
        return True
    mine, others = (mine or opened) & qualifiers.REPORTING_PERIODS, (others or their_opened)
    return bool(mine and others & qualifiers.REPORTING_PERIODS) and mine.isdisjoint(others)


def _other_parts(ours: Detail, theirs: Detail) -> bool:
    """Only one of them is narrowed, widened or said of somebody's relative."""
    for one, other in ((ours, theirs), (theirs, ours)):
        words, rest = _own_words(one), _joined(other.nearby())
        if qualifiers.SO_FAR.search(_joined(one.nearby())) and "since" not in other.nearby():
            return True
        for pattern in qualifiers.PARTS:
            if set(pattern.findall(words)) - set(pattern.findall(rest)):
                return True
    models = [set(qualifiers.MODEL.findall(_joined(each.nearby()))) for each in (ours, theirs)]
    if models[0] != models[1]:
        return True
    for pattern in (qualifiers.FOR_WHOM, qualifiers.RISK_OF):
        groups = [set(pattern.findall(_own_words(each))) for each in (ours, theirs)]
        if all(groups) and groups[0].isdisjoint(groups[1]):
            return True
    if (ours.token(1) in qualifiers.MORE) != (theirs.token(1) in qualifiers.MORE):
        return True
    return bool(qualifiers.ADDITION.search(_own_words(ours))) and _is_brief(ours.account) and not ours.outcome


def _objects(detail: Detail) -> dict[str, set[str]]:
    """The terms after each preposition of its clause."""
    found: dict[str, set[str]] = {}
    current: set[str] = set()
    for word in detail.clause():
        if word in lexicon.PREPOSITIONS or word in qualifiers.BETWEEN_FIGURES or word[0].isdigit():
            current = found.setdefault(word, set())
        elif term(word):
            current.add(term(word))
    return found


def _other_objects(ours: Detail, theirs: Detail) -> bool:
    """A fine for something else, or an order from somebody else, of which their account knows nothing."""
    mine, others = _objects(ours), _objects(theirs)
    unknown = ours.actions - theirs.account.counts.keys()
    for link in mine.keys() & others.keys():
        one, other = mine[link], others[link]
        if not one or not other or not one.isdisjoint(theirs.account.counts):
            continue
        if link in qualifiers.PARTY_LINKS and one & ours.names and other & theirs.names:
            return True
        if link in qualifiers.PURPOSE_LINKS and len(unknown) > 1 and other.isdisjoint(ours.passage):
            return True
    return False


def _weekdays(account: Account, span: slice) -> set[str]:
    """Those on which something happened, not those on which it was told."""
    words = account.article.tokens.lower[span]
    return {
        day
        for index, word in enumerate(words)
        if (day := word.removesuffix("'s")) in qualifiers.WEEKDAYS
        and qualifiers.TELLING.isdisjoint(words[max(index - _SPEECH_REACH, 0) : index + 2])
    }


def _other_weekdays(ours: Detail, theirs: Detail) -> bool:
    mine, others = (
        _weekdays(each.account, each.window)
        or (_weekdays(each.account, each.account.sentence_tokens(0)) if _is_brief(each.account) else set())
        for each in (ours, theirs)
    )
    return bool(mine and others) and mine.isdisjoint(others)


def _other_names(ours: Detail, theirs: Detail) -> bool:
    """Beside the same word, each names what the other does not: "the Belsk mine" and "the Korvath mine"."""
    mine = set(_frames(ours, theirs.account.counts.keys() | theirs.nearby()))
    return bool(mine) and not mine.isdisjoint(_frames(theirs, {*ours.passage, *ours.nearby()}))


def _frames(detail: Detail, known: set[str]) -> Iterator[tuple[int, str]]:
    """The word on each side of every name in its sentence that has nothing known in it."""
    account, window = detail.account, detail.window
    tokens = account.article.tokens
    for index in range(window.start, window.stop):
        word = account.terms[index]
        if word not in account.name_terms or word in known or detail.first <= index <= detail.last:
            continue
        if not tokens.texts[index][0].isupper() or tokens.lower[index] in qualifiers.WEEKDAYS:
            continue
        if detail.place and account.clauses[index] != account.clauses[detail.first]:
            continue
        for step in (-1, 1):
            for near in range(index + step, index + step * _LONGEST_NAME, step):
                if not window.start <= near < window.stop:
                    break
                beside = tokens.lower[near]
                if beside in lexicon.DETERMINERS or (
                    tokens.texts[near][0].isupper() and account.terms[near] not in known
                ):
                    continue
                if tokens.texts[near][0].isupper() and not any(map(str.isdigit, tokens.texts[index])):
                    break
                if term(beside) or (step < 0 and beside in qualifiers.NAME_LINKS and detail.figure):
                    yield step, term(beside) or beside
                break


def _is_a_model_number(detail: Detail) -> bool:
    """The number of "Vivaldi 5.1" names another product, and counts nothing."""
    account = detail.account
    return (
        detail.first > detail.window.start
        and not account.article.tokens.texts[detail.first - 1].islower()
        and account.terms[detail.first - 1] in account.name_terms
        and detail.token(-1) not in NUMBERED_THINGS
        and not detail.token(-1).endswith("'s")
        and (not detail.unit or detail.unit.isalpha())
        and detail.text.replace(".", "").isdecimal()
        and not detail.outcome
        and len(detail.text) <= 4
    )
