"""Candidates for coverage of a story, from the full-text index."""

import math
import re
import sqlite3
from collections.abc import Iterator
from itertools import islice

from detector.library.account import Account
from detector.library.entry import Entry
from detector.library.schema import transaction
from detector.library.store import ENTRY_COLUMNS, Library
from detector.library.words import plain, term

_WORDS_LOOKED_UP = 36
_WORDS_SEARCHED = 16
_CANDIDATES = 12
# Ranking costs time for every article that matches, so the query stops at about this many.
_MATCHES_RANKED = 6000
_QUOTES_SEARCHED = 12
_BY_QUOTE = 4
_PHRASE_WORDS = 7
_LETTERS = re.compile(r"[^\W_]+")


def find_candidates(account: Account, library: Library) -> tuple[list[Entry], list[Entry]]:
    """Articles that share the story's rarest words, best first; and those that have one of its quotes."""
    with transaction(library.path) as db:
        return _load(db, _search_story(db, account)), _search_quotes(db, account)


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


def _search_quotes(db: sqlite3.Connection, account: Account) -> list[Entry]:
    """A borrowed quote may come from a wholly different story."""
    found: dict[int | None, Entry] = {}
    for phrase in islice(_rarest_phrases(account), _QUOTES_SEARCHED):
        # Function words have the longest lists in the index, so ask only for the others, close together.
        telling = [_literal(word) for word in phrase if term(word)]
        if len(telling) < 3:
            continue
        query = f"NEAR({' '.join(telling)}, {_PHRASE_WORDS})"
        rows = db.execute("SELECT rowid FROM search WHERE search MATCH ? LIMIT 4", (query,)).fetchall()
        wanted = " ".join(_LETTERS.findall(" ".join(phrase)))
        for entry in _load(db, [number for (number,) in rows if number not in found]):
            if wanted in " ".join(_LETTERS.findall(entry.text.lower())):
                found[entry.id] = entry
    return list(found.values())[:_BY_QUOTE]


def _rarest_phrases(account: Account) -> Iterator[list[str]]:
    for quote in account.article.quotes:
        words = account.article.words[account.word_span(quote.start, quote.end)][:60]
        rarity = [account.weight(term(word)) if term(word) else 0 for word in words]
        starts = range(len(words) - _PHRASE_WORDS + 1)
        if starts:
            first = max((sum(rarity[start : start + _PHRASE_WORDS]), start) for start in starts)[1]
            yield words[first : first + _PHRASE_WORDS]


def _literal(word: str) -> str:
    """An FTS5 string, in which no operator has any meaning."""
    return '"' + " ".join(_LETTERS.findall(word)) + '"'


def _load(db: sqlite3.Connection, ids: list[int]) -> list[Entry]:
    query = f"SELECT {ENTRY_COLUMNS} FROM articles WHERE id = ?"
    return [Entry(*row) for number in ids for row in db.execute(query, (number,))]
