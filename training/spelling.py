"""Other spellings of the same word: British, American and mistyped."""

import re

# A stem, its British ending, its American ending, and what may follow.
_PAIRS = (
    (
        r"\w*(?:col|fav|hon|lab|hum|rum|neighb|behavi|flav|harb|arm|endeav|vap|od)",
        "our",
        "or",
        r"(?!ous|at)\w*",
    ),
    (
        r"\w{2,}(?:al|an|ar|at|er|ic|il|im|it|og|ogn|om|on|or|ul|phas|es)",
        "is",
        "iz",
        "e|e[sd]|ers?|ing|ations?",
    ),
    (r"anal|paral|catal", "ys", "yz", "e|e[sd]|ing"),
    (r"cent|theat|fib|lit|\w*met|calib", "re", "er", "s?"),
    (r"travel|cancel|model|label|fuel|signal|level|counsel|total", "l", "", "ed|ing|ers?"),
    (r"defen|offen|licen", "ce", "se", "s?"),
    (r"program", "me", "", "s?"),
    (r"gr", "ey", "ay", "s?"),
    (r"s", "ceptic", "keptic", r"\w*"),
)
_TO_AMERICAN = [(re.compile(f"({stem}){uk}({rest})"), rf"\1{us}\2") for stem, uk, us, rest in _PAIRS]
_TO_BRITISH = [(re.compile(f"({stem}){us}({rest})"), rf"\1{uk}\2") for stem, uk, us, rest in _PAIRS]


def _apply(word: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in rules:
        if match := pattern.fullmatch(word):
            return match.expand(replacement)
    return word


def american(word: str) -> str:
    """A guess from the word's shape; trust it only where the result is a known word."""
    return _apply(word, _TO_AMERICAN)


def slips(word: str) -> list[str]:
    """The word with one inner letter swapped with the next, dropped or doubled."""
    return [
        word[:at] + middle + word[at + 2 :]
        for at in range(1, len(word) - 1)
        for middle in (word[at + 1] + word[at], word[at + 1], word[at] * 2 + word[at + 1])
    ]


def respell(word: str) -> str:
    other = american(word)
    return other if other != word else _apply(word, _TO_BRITISH)
