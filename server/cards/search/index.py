"""The cards that decks can hold, and which of them are supported, in two SQLite files beside the card store.

Both are caches. The index is written whole for each import. Compiling every card takes about a minute, so support
is found out bit by bit, and kept by a digest of each card for as long as the rules stay the same.
"""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from domain.cards.facts import CardFacts
from domain.cards.formats import DeckFormat
from domain.cards.names import name_key
from server.cards.catalogue import Catalogue
from server.cards.records import CardDataError
from server.cards.search.building import write_index
from server.cards.search.columns import Vocabulary
from server.cards.search.keywords import Condition, condition, every, required_texts
from server.cards.search.query import FoundCard, Query
from server.cards.search.syntax import All, Not, Term, Tree, parse, required
from server.cards.store import FILE_NAME, CardStore
from server.cards.verdicts import KEEP, SCHEMA, SUPPORT_FILE
from server.work.slices import Steps

INDEX_FILE = f"{FILE_NAME}.index"
VERSION = 1
PAGE = 30

_LONGEST_BUILD_SECONDS = 3600
_RANK = 1 << 32
"""A match is given as its rank times this, plus its id. One row with all of them keeps Python out of the search."""
_SUPPORT = "LEFT JOIN kept.support ON support.digest = cards.digest AND rules = ?"
_WITH_FACTS = f"FROM cards JOIN facts USING (id) {_SUPPORT} WHERE id IN (SELECT value FROM json_each(?))"
_FACTS = msgspec.json.Decoder(CardFacts)


class Page(NamedTuple):
    cards: tuple[FoundCard, ...]
    matches: int
    next: int | None
    unchecked: tuple[int, ...]
    """The cards that must be compiled for this to be the whole answer, the most pressing first."""


class CardIndex:
    """Holds nothing open, so any thread or process can use it. `rules` is the version of the rules."""

    def __init__(self, home: Path, rules: str) -> None:
        self._home, self._rules = home, rules

    def is_current(self) -> bool:
        with suppress(sqlite3.Error), closing(self._open()) as db:
            current = db.execute("SELECT 1 FROM about WHERE source = ?", (self._source(),)).fetchone()
            return bool(current) and (self._home / SUPPORT_FILE).exists()
        return False

    def building(self) -> Steps[None]:
        with self._failures():
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (self._home / SUPPORT_FILE).exists():
                with self._new(SUPPORT_FILE) as db:
                    db.execute(SCHEMA)
                    db.execute("PRAGMA journal_mode = WAL")
            with self._new(INDEX_FILE) as db:
                yield from write_index(db, Catalogue(self._home), self._source())

    def search(self, query: Query, start: int = 0, size: int = PAGE) -> Page:
        """Raises BadSearch. With `supported`, the page ends before the first card that is unchecked."""
        tree = parse(query.words)
        with self._connect() as db:
            ids, unchecked = self._matches(db, query, tree)
            shown = ids[start : start + size]
            if query.supported:
                shown = shown[: next((at for at, id in enumerate(shown) if id in unchecked), None)]
            cards = self._found(db, shown)
        if query.supported:
            due = tuple(id for id in ids[start:] + ids[:start] if id in unchecked)
        else:
            due = tuple(id for id, card in zip(shown, cards, strict=True) if card.unchecked)
        end = start + len(shown)
        return Page(cards, len(ids) - len(unchecked), end if end < len(ids) else None, due)

    def unchecked(self) -> list[int]:
        with self._connect() as db:
            query = f"SELECT json_group_array(id) FROM cards {_SUPPORT} WHERE rules IS NULL"
            return _numbers(db.execute(query, (self._rules,)).fetchone()[0])

    def checking(self, ids: Sequence[int]) -> Steps[None]:
        """Compiles those of these cards that nobody has yet."""
        query = f"SELECT cards.digest, facts {_WITH_FACTS} AND rules IS NULL"
        with self._connect() as db:
            cards = db.execute(query, (self._rules, _json(ids))).fetchall()
        rows = []
        for digest, facts in cards:
            rows.append((digest, self._rules, _not_understood(_FACTS.decode(facts))))
            yield
        with self._connect() as db, db:
            db.executemany(KEEP, rows)

    def _matches(self, db: sqlite3.Connection, query: Query, tree: Tree) -> tuple[list[int], set[int]]:
        """In order. With `supported`, they are those not known to be unsupported, and the set has the unchecked."""
        words = msgspec.json.decode(db.execute("SELECT vocabulary FROM about").fetchone()[0], type=Vocabulary)
        filters = [_allowed(query.format, tree), *([Term(query.colors, "id")] if query.colors else [])]
        where = every([condition(All((*filters, tree)), words), *_with_trigrams(required_texts(tree))])
        rank = _rank(query.words, tree)
        ranked = f"json_group_array(({rank.sql}) * {_RANK} + id)"
        if query.supported:
            sql = f"SELECT {ranked}, json_group_array(id) FILTER (WHERE rules IS NULL) FROM cards {_SUPPORT} "
            sql += f"WHERE not_understood IS NULL AND {where.sql}"
            found, unchecked = db.execute(sql, (*rank.values, self._rules, *where.values)).fetchone()
        else:
            sql = f"SELECT {ranked}, '[]' FROM cards WHERE {where.sql}"
            found, unchecked = db.execute(sql, rank.values + where.values).fetchone()
        return [number % _RANK for number in sorted(_numbers(found))], set(_numbers(unchecked))

    def _found(self, db: sqlite3.Connection, ids: Sequence[int]) -> tuple[FoundCard, ...]:
        query = f"SELECT id, facts, not_understood, rules {_WITH_FACTS}"
        found = {}
        for id, facts, not_understood, rules in db.execute(query, (self._rules, _json(ids))):
            card = _FACTS.decode(facts)
            found[id] = FoundCard(card.name, card.faces, not_understood, unchecked=rules is None)
        return tuple(found[id] for id in ids)

    def _source(self) -> str:
        return f"{VERSION} {self._rules} {CardStore(self._home).stamp()}"

    def _open(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{(self._home / INDEX_FILE).absolute().as_uri()}?mode=rw", uri=True, timeout=30)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        with self._failures(), closing(self._open()) as db:
            db.execute(f"PRAGMA mmap_size = {2**28}")
            db.execute("ATTACH ? AS kept", (str(self._home / SUPPORT_FILE),))
            yield db

    @contextmanager
    def _new(self, name: str) -> Iterator[sqlite3.Connection]:
        """The file takes its place only when it is whole. What a killed process left of one is removed."""
        for left in self._home.glob(f"{name}.*"):
            with suppress(OSError):
                if time.time() - left.stat().st_mtime > _LONGEST_BUILD_SECONDS:
                    shutil.rmtree(left)
        with tempfile.TemporaryDirectory(prefix=f"{name}.", dir=self._home) as folder:
            (path := Path(folder) / name).touch(mode=0o600)
            with closing(sqlite3.connect(path, isolation_level=None)) as db:
                yield db
            path.replace(self._home / name)

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            remedy = f"{INDEX_FILE} and {SUPPORT_FILE} are caches, which can be deleted"
            raise CardDataError(f"the card index in {self._home} cannot be used: {error}; {remedy}") from error


def _with_trigrams(texts: Sequence[str]) -> list[Condition]:
    """Narrows the search to the cards that have each run of three characters in these."""
    runs = {text[at : at + 3].replace('"', '""') for text in texts for at in range(len(text) - 2)}
    match = " ".join(f'"{run}"' for run in sorted(runs))
    return [Condition("id IN (SELECT rowid FROM trigrams WHERE trigrams MATCH ?)", (match,))] if runs else []


def _rank(text: str, tree: Tree) -> Condition:
    """The very name first, then names that begin with the plain words, then those with each of them, then the rest."""
    words = [name_key(term.value) for term in required(tree) if not term.keyword]
    phrase = name_key(" ".join(words))
    named = every([Condition("instr(name, ?)", (word,)) for word in words])
    sql = f"CASE WHEN name IN (?, ?) THEN 0 WHEN instr(name, ?) = 1 THEN 1 WHEN {named.sql} THEN 2 ELSE 3 END"
    # The whole text too, as a name may have "or" in it.
    return Condition(sql, (name_key(text.encode(errors="replace").decode()), phrase, phrase, *named.values))


def _not_understood(card: CardFacts) -> str | None:
    from domain.oracle.cards import Unsupported
    from server.cards.pinning import pinned

    try:
        pinned(card)
    except Unsupported as unsupported:
        return unsupported.text
    return None


def _numbers(array: str) -> list[int]:
    return msgspec.json.decode(array, type=list[int])


def _json(ids: Sequence[int]) -> str:
    return msgspec.json.encode(ids).decode()


def _allowed(format: DeckFormat, tree: Tree) -> Tree:
    """Where a commander goes by its rarity, the legalities leave it out, so a search for one looks past them."""
    rules = format.definition.commanders
    if rules and rules.rarity and ("is", format) in ((term.keyword, term.value.lower()) for term in required(tree)):
        return Not(Term(format, "banned"))
    return Term(format, "f")
