"""The operator's trusted articles, in one SQLite file."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

from detector.errors import LibraryError
from detector.library.entry import Entry, digests
from detector.library.schema import CHECKSUM_MODULUS, transaction

Outcome = Literal["added", "updated", "known"]

ENTRY_COLUMNS = "title, source, url, published, external_id, file, text, id"
_PAGE = 500


class Library:
    """Holds no connection, so it may be shared by threads, forked or pickled, and never goes stale."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser().absolute()

    @classmethod
    def open(cls, path: str | Path) -> "Library":
        """An existing library. Raises `LibraryError` if the file is missing or cannot be used."""
        library = cls(path)
        with transaction(library.path) as db:
            _summary(db, library.path)
            db.execute("SELECT id FROM articles ORDER BY id DESC LIMIT 1").fetchall()
            db.execute("SELECT rowid FROM search WHERE search MATCH 'the' LIMIT 1").fetchall()
        return library

    @classmethod
    def create(cls, path: str | Path) -> "Library":
        """Like `open`, but makes an empty library where there is none."""
        library = cls(path)
        try:
            library.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LibraryError(f"The library {library.path} cannot be made: {error.strerror}.") from error
        with transaction(library.path, write=True, create=True):
            return library

    def count(self) -> int:
        with transaction(self.path) as db:
            return _summary(db, self.path)[0]

    def fingerprint(self) -> str:
        """Changes with the articles and their details, but not with their order or the file's name."""
        with transaction(self.path) as db:
            articles, checksum = _summary(db, self.path)
        return f"{articles}-{checksum:016x}"

    def add(self, entries: Iterable[Entry]) -> list[Outcome]:
        """Store all or none. A twin of a stored article only fills in the details that it lacks."""
        ready = list(entries)
        with transaction(self.path, write=True) as db:
            return [_add(db, entry) for entry in ready]

    def entries(self) -> Iterator[Entry]:
        """Every article, in the order added. No lock is held while the caller works."""
        last: int | None = 0
        while True:
            with transaction(self.path) as db:
                query = f"SELECT {ENTRY_COLUMNS} FROM articles WHERE id > ? ORDER BY id LIMIT {_PAGE}"
                page = [Entry(*row) for row in db.execute(query, (last,))]
            if not page:
                return
            yield from page
            last = page[-1].id

    def find(self, name: str) -> list[int]:
        """The ids that a name stands for: a number in the list, or a record's id, URL, file or title."""
        with transaction(self.path) as db:
            if name.isascii() and name.isdigit() and len(name) < 19:
                rows = db.execute("SELECT id FROM articles WHERE id = ?", (int(name),))
            else:
                name = name.encode(errors="replace").decode()
                rows = db.execute(
                    "SELECT id FROM articles WHERE ? IN (external_id, url, title) OR file = ?",
                    (name, os.path.abspath(name)),
                )
            return [number for (number,) in rows]

    def remove(self, ids: Iterable[int]) -> int:
        """Remove all or none, and say how many there were."""
        removed = 0
        with transaction(self.path, write=True) as db:
            for number in ids:
                row = db.execute("SELECT text, checksum FROM articles WHERE id = ?", (number,)).fetchone()
                if row:
                    db.execute(
                        "INSERT INTO search (search, rowid, text) VALUES ('delete', ?, ?)", (number, row[0])
                    )
                    db.execute("DELETE FROM articles WHERE id = ?", (number,))
                    _tally(db, -1, -row[1])
                    removed += 1
        return removed


def _summary(db: sqlite3.Connection, path: Path) -> tuple[int, int]:
    row: tuple[int, int] | None = db.execute("SELECT articles, checksum FROM summary").fetchone()
    if row is None:
        raise LibraryError(f"The library {path} is damaged (its summary is missing).")
    return row


def _add(db: sqlite3.Connection, entry: Entry) -> Outcome:
    whole, body = digests(entry)
    twin = db.execute(
        f"SELECT {ENTRY_COLUMNS}, checksum FROM articles"
        " WHERE digest IN (:whole, :body) OR body_digest IN (:whole, :body)",
        {"whole": whole, "body": body},
    ).fetchone()
    if twin:
        return _complete(db, Entry(*twin[:-1]), twin[-1], entry)
    checksum = _checksum(entry)
    details = (entry.title, entry.source, entry.url, entry.published, entry.external_id, entry.file)
    number = db.execute(
        f"INSERT INTO articles (digest, body_digest, checksum, {ENTRY_COLUMNS})"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        (whole, body, checksum, *details, entry.text),
    ).lastrowid
    db.execute("INSERT INTO search (rowid, text) VALUES (?, ?)", (number, entry.text))
    _tally(db, 1, checksum)
    return "added"


def _complete(db: sqlite3.Connection, stored: Entry, old_checksum: int, twin: Entry) -> Outcome:
    fuller = replace(
        stored,
        source=stored.source or twin.source,
        url=stored.url or twin.url,
        published=stored.published or twin.published,
    )
    if fuller == stored:
        return "known"
    checksum = _checksum(fuller)
    db.execute(
        "UPDATE articles SET source = ?, url = ?, published = ?, checksum = ? WHERE id = ?",
        (fuller.source, fuller.url, fuller.published, checksum, stored.id),
    )
    _tally(db, 0, checksum - old_checksum)
    return "updated"


def _checksum(entry: Entry) -> int:
    """Of everything that can show in a report."""
    shown = "\0".join(
        part or "" for part in (entry.title, entry.source, entry.url, entry.published, entry.text)
    )
    return int.from_bytes(hashlib.sha256(shown.encode()).digest()) % CHECKSUM_MODULUS


def _tally(db: sqlite3.Connection, articles: int, checksum: int) -> None:
    db.execute(
        "UPDATE summary SET articles = articles + ?, checksum = (checksum + ?) % ?",
        (articles, checksum % CHECKSUM_MODULUS, CHECKSUM_MODULUS),
    )
