"""Writes the index of a catalogue."""

import re
import sqlite3
from functools import lru_cache

import msgspec

from domain.abilities.mana_cost import printed_value
from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.formats import DeckFormat, Legality
from domain.cards.mana import SPLIT, card_cost, mana_made
from domain.cards.names import name_key
from domain.oracle.wording import SELF
from server.cards.catalogue import Catalogue
from server.cards.records import CardRecord
from server.cards.search.columns import TRAITS, Vocabulary, color_bits, cost_parts, in_order, printed_number
from server.cards.verdicts import digest_of
from server.work.slices import Steps

_SCHEMA = """
PRAGMA journal_mode = OFF;
CREATE TABLE about (source TEXT, vocabulary BLOB);
-- Texts are as `name_key` gives them. The last two are null where they would add nothing.
CREATE TABLE cards (
    id INTEGER PRIMARY KEY, digest INTEGER, identity INTEGER, makes INTEGER, traits INTEGER,
    legal INTEGER, banned INTEGER, restricted INTEGER,
    name TEXT, types TEXT, text TEXT, without_reminders TEXT, nameless TEXT
);
CREATE TABLE faces (card INTEGER, colors INTEGER, mana_value, power, toughness, loyalty, generic INTEGER, symbols TEXT);
CREATE TABLE facts (id INTEGER PRIMARY KEY, facts BLOB);
CREATE VIRTUAL TABLE trigrams
    USING fts5(text, tokenize = 'trigram case_sensitive 1', detail = none, content = '', columnsize = 0);
BEGIN;
"""
_MOST_FORMATS = 63
"""The bits of an integer."""
_LARGEST_NUMBER = 10**12
_REMINDER = re.compile(r" ?\([^()]*\)")
_SELF = re.compile(SELF.pattern.lower())


def write_index(db: sqlite3.Connection, catalogue: Catalogue, source: str) -> Steps[None]:
    """Cards are numbered in the order of their names."""
    db.executescript(_SCHEMA)
    formats, types = _Formats(), set[str]()
    for id, record in enumerate(catalogue):
        card = record.facts
        if catalogue.not_for_decks(card):
            continue
        facts = msgspec.json.encode(card)
        traits = sum(1 << bit for bit, has in enumerate(TRAITS.values()) if has(card))
        numbers = id, digest_of(facts), color_bits(card.color_identity), color_bits(mana_made(card)), traits
        name, line, texts = name_key(card.name), _types(*(face.type_line for face in card.faces)), _texts(card)
        db.execute(f"INSERT INTO cards VALUES (?{', ?' * 12})", (*numbers, *formats.bits(record), name, line, *texts))
        db.execute("INSERT INTO facts VALUES (?, ?)", (id, facts))
        db.execute("INSERT INTO trigrams (rowid, text) VALUES (?, ?)", (id, f"{name}{line}{texts[0]}"))
        db.executemany(f"INSERT INTO faces VALUES (?{', ?' * 7})", [(id, *_face(card, face)) for face in card.faces])
        # The type lines of joke cards have words such as Legend.
        if record.legalities != {}:
            types.update(line.split())
        yield
    vocabulary = Vocabulary(tuple(formats.names), frozenset(types))
    db.execute("INSERT INTO about VALUES (?, ?)", (source, msgspec.json.encode(vocabulary)))
    db.execute("COMMIT")


class _Formats:
    """Gives each format of the card data a bit, as it is met."""

    def __init__(self) -> None:
        self.names = list(dict.fromkeys(key for format in DeckFormat if (key := format.definition.legality)))
        self._known: dict[tuple[tuple[str, Legality], ...], tuple[int, int, int]] = {}

    def bits(self, record: CardRecord) -> tuple[int, int, int]:
        """Where it may be played, is banned and is restricted. If the data does not say, it may be played anywhere."""
        if record.legalities is None:
            return -1, 0, 0
        if (key := tuple(record.legalities.items())) not in self._known:
            self.names = list(dict.fromkeys([*self.names, *record.legalities]))[:_MOST_FORMATS]
            legal, banned, restricted = (
                sum(1 << bit for bit, name in enumerate(self.names) if record.legalities.get(name) is status)
                for status in (Legality.LEGAL, Legality.BANNED, Legality.RESTRICTED)
            )
            self._known[key] = legal | restricted, banned, restricted
        return self._known[key]


@lru_cache(2**12)
def _types(*lines: str) -> str:
    """Each word has a space on both sides."""
    return f" {name_key(' '.join(lines))} "


def _texts(card: CardFacts) -> tuple[str, str | None, str | None]:
    """As printed, without reminders, and also with `~` for the card."""
    text = "\n".join(name_key(face.text) for face in card.faces)
    bare = _REMINDER.sub("", text) if "(" in text else text
    nameless = _SELF.sub("~", bare) if "this " in bare else bare
    for face in card.faces:
        name = name_key(face.name)
        for each in (name, name.partition(",")[0]) if "Legendary" in face.type_line else (name,):
            nameless = nameless.replace(each, "~")
    return text, bare if bare != text else None, nameless if "~" in nameless else None


def _face(card: CardFacts, face: FaceFacts) -> tuple[object, ...]:
    """A split card has the colors of both halves (CR 709.4), and an adventurer those of its creature (CR 715.4)."""
    if card.layout in SPLIT:
        colors = "".join(each.colors for each in card.faces)
    else:
        colors = card.faces[0].colors if card.layout == "adventure" else face.colors
    sizes = map(printed_number, (face.power, face.toughness, face.loyalty))
    return color_bits(colors), min(printed_value(card_cost(card)), _LARGEST_NUMBER), *sizes, *_cost(face.mana_cost)


@lru_cache(2**12)
def _cost(cost: str) -> tuple[int | None, str | None]:
    generic, others = cost_parts(cost)
    return (generic, in_order(others)) if cost else (None, None)
