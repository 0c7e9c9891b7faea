"""Candidates for coverage of a story, from the full-text index."""

import math
import re
import sqlite3

from detector.library.account import Account
from detector.library.entry import Entry
from detector.library.schema import transaction
from detector.library.store import ENTRY_COLUMNS, Library
from detector.library.words import plain

_WORDS_LOOKED_UP = 48
_WORDS_SEARCHED = 16
_CANDIDATES = 12
# Ranking costs time for every article that matches, so the query stops at about this many.
_MATCHES_RANKED = 6000
_QUOTES_SEARCHED = 12
_PHRASE_WORDS = 7
_LETTERS = re.compile(r"[^\W_]+")


def find_candidates(account: Account, library: Library) -> tuple[list[Entry], list[Entry]]:
    """Articles that share the story's rarest words, best first; and others that have one of its quotes."""
    with transaction(library.path) as db:
        by_story = _search_story(db, account)
        by_quote = [number for number in _search_quotes(db, account) if number not in by_story]
        return _load(db, by_story), _load(db, by_quote)


def _search_story(db: sqlite3.Connection, account: Account) -> list[int]:
    (articles,) = db.execute("SELECT articles FROM summary").fetchone()
    scored = []
    for word, salience in _salient_words(account):
        row = db.execute("SELECT doc FROM vocabulary WHERE term = ?", (word,)).fetchone()
        if row:
            scored.append((salience * math.log(1 + articles / row[0]), word, row[0]))
    words: list[str] = []
    matches = 0
    for _, word, frequency in sorted(scored, reverse=True)[:_WORDS_SEARCHED]:
        if len(words) < 3 or matches + frequency <= _MATCHES_RANKED:
            words.append(word)
            matches += frequency
    if not words:
        return []
    query = " OR ".join(map(_literal, words))
    rows = db.execute(
        "SELECT rowid FROM search WHERE search MATCH ? ORDER BY rank LIMIT ?", (query, _CANDIDATES)
    )
    return [number for (number,) in rows]


def _salient_words(account: Account) -> list[tuple[str, float]]:
    salience: dict[str, float] = {}
    for token, word in dict(zip(account.article.tokens.lower, account.terms, strict=True)).items():
        if word and (letters := _LETTERS.findall(plain(token))):
            bonus = 1.5 if word in account.name_terms else 1
            salience[max(letters, key=len)] = (
                bonus * account.weight(word) * (1 + math.log(account.counts[word]))
            )
    return sorted(salience.items(), key=lambda item: -item[1])[:_WORDS_LOOKED_UP]


def _search_quotes(db: sqlite3.Connection, account: Account) -> list[int]:
    """A borrowed quote may come from a wholly different story."""
    tokens = account.article.tokens
    found: dict[int, None] = {}
    phrases = []
    for quote in account.article.quotes:
        span = tokens.between(quote.start, quote.end)
        words = [
            (token, account.weight(word) if word else 0.0)
            for token, word in zip(tokens.lower[span], account.terms[span], strict=True)
            if token[0].isalnum()
        ][:60]
        runs = [words[first : first + _PHRASE_WORDS] for first in range(len(words) - _PHRASE_WORDS + 1)]
        if runs:
            phrases.append(max(runs, key=lambda run: sum(rarity for _, rarity in run)))
    for phrase in phrases[:_QUOTES_SEARCHED]:
        # Function words have the longest lists in the index, so ask only for the others, close together.
        telling = [_literal(token) for token, rarity in phrase if rarity]
        if len(telling) >= 3:
            query = f"NEAR({' '.join(telling)}, {_PHRASE_WORDS})"
            found |= dict.fromkeys(
                number
                for (number,) in db.execute("SELECT rowid FROM search WHERE search MATCH ? LIMIT 2", (query,))
            )
    return list(found)


def _literal(word: str) -> str:
    """An FTS5 string, in which no operator has any meaning."""
    return '"' + " ".join(_LETTERS.findall(word)) + '"'


def _load(db: sqlite3.Connection, ids: list[int]) -> list[Entry]:
    query = f"SELECT {ENTRY_COLUMNS} FROM articles WHERE id = ?"
    return [Entry(*row) for number in ids for row in db.execute(query, (number,))]
