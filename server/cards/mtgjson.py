"""MTGJSON's AtomicCards: each name with a list of its faces."""

import msgspec
from msgspec import Struct

from domain.cards.facts import CardFacts, FaceFacts
from server.cards.records import CardData, CardRecord, Ruling, color_letters, is_card, read_legalities
from server.cards.reversible import as_one_card


class _Identifiers(Struct, rename="camel"):
    scryfall_oracle_id: str = ""


class _Face(Struct, rename="camel"):
    name: str
    type: str
    layout: str = "normal"
    face_name: str | None = None
    side: str | None = None
    mana_cost: str | None = None
    text: str | None = None
    colors: tuple[str, ...] = ()
    color_identity: tuple[str, ...] = ()
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None
    legalities: dict[str, str] | None = None
    rulings: tuple[Ruling, ...] | None = None
    identifiers: _Identifiers | None = None


_FACES = msgspec.json.Decoder(list[_Face])


def read_atomic_cards(entries: dict[str, msgspec.Raw]) -> CardData:
    records: dict[str, CardRecord] = {}
    malformed = []
    for name, entry in entries.items():
        try:
            record = _record(name, _FACES.decode(entry))
            if is_card(record.facts) and (record.facts.name == name or record.facts.name not in entries):
                records[record.facts.name] = record
        except msgspec.DecodeError as error:
            malformed.append(f"entry {name!r}: {error}")
    return CardData(list(records.values()), {}, len(entries) - len(records) - len(malformed), malformed)


def _record(name: str, faces: list[_Face]) -> CardRecord:
    # Joke and playtest cards can share a name with each other or with a real card, which then has legalities.
    by_side: dict[str, _Face] = {}
    for face in sorted(faces, key=lambda face: (not face.legalities, face.side or "a")):
        by_side.setdefault(face.side or "a", face)
    sides = [by_side[side] for side in sorted(by_side)]
    # What two cards meld into is listed alone, as a back face.
    if "a" not in by_side and not any(face.layout == "meld" for face in sides):
        raise msgspec.ValidationError("it has no front face")
    front = sides[0]
    facts = CardFacts(name, tuple(map(_face_facts, sides)), front.layout, color_letters(front.color_identity))
    return CardRecord(
        as_one_card(facts),
        read_legalities(front.legalities),
        front.rulings or (),
        oracle_id=front.identifiers.scryfall_oracle_id if front.identifiers else "",
    )


def _face_facts(face: _Face) -> FaceFacts:
    return FaceFacts(
        face.face_name or face.name,
        face.type,
        face.mana_cost or "",
        face.text or "",
        color_letters(face.colors),
        face.power,
        face.toughness,
        face.loyalty,
        face.defense,
    )
