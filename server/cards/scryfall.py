"""Scryfall's card and ruling objects. A card has an object for each printing."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

from domain.cards.facts import CardFacts, FaceFacts
from server.cards.records import CardData, CardRecord, Ruling, color_letters, read_legalities
from server.cards.reversible import REVERSIBLE, as_one_card

NOT_CARDS = frozenset({"token", "double_faced_token", "emblem", "art_series"})


class _Images(Struct):
    normal: str = ""


class _Face(Struct, kw_only=True):
    name: str
    type_line: str = ""
    mana_cost: str | None = None
    oracle_text: str | None = None
    colors: tuple[str, ...] | None = None
    color_indicator: tuple[str, ...] | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None
    oracle_id: str | None = None
    image_uris: _Images | None = None


class _Printing(_Face, tag_field="object", tag="card"):
    layout: str = "normal"
    lang: str = "en"
    color_identity: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    legalities: dict[str, str] | None = None
    card_faces: tuple[_Face, ...] | None = None


class _Ruling(Struct, tag_field="object", tag="ruling"):
    oracle_id: str
    published_at: str
    comment: str


ScryfallObject: TypeAlias = _Printing | _Ruling


def read_objects(objects: Iterable[ScryfallObject]) -> CardData:
    best: dict[str, tuple[tuple[bool, ...], CardRecord]] = {}
    rulings: defaultdict[str, list[Ruling]] = defaultdict(list)
    skipped = 0
    for item in objects:
        if isinstance(item, _Ruling):
            rulings[item.oracle_id].append(Ruling(item.published_at, item.comment))
        elif item.layout in NOT_CARDS or (item.card_faces or (item,))[0].type_line.startswith("Token"):
            skipped += 1
        else:
            record = _record(item)
            merit = (bool(record.legalities), item.layout != REVERSIBLE, item.lang == "en", bool(record.images))
            if record.facts.name not in best or merit > best[record.facts.name][0]:
                best[record.facts.name] = merit, record
    return CardData([record for _, record in best.values()], dict(rulings), skipped)


def _record(card: _Printing) -> CardRecord:
    faces = card.card_faces or (card,)
    layout = "aftermath" if card.layout == "split" and "Aftermath" in card.keywords else card.layout
    identity = color_letters(card.color_identity)
    facts = as_one_card(CardFacts(card.name, tuple(_face_facts(face, card) for face in faces), layout, identity))
    links = [side.image_uris.normal for side in ((card,) if card.image_uris else faces) if side.image_uris]
    return CardRecord(
        facts,
        read_legalities(card.legalities),
        images=tuple(link for link in links if link.startswith("https://"))[: len(facts.faces)],
        oracle_id=card.oracle_id or faces[0].oracle_id or "",
    )


def _face_facts(face: _Face, card: _Printing) -> FaceFacts:
    cost = face.mana_cost or ""
    colors: Iterable[str]
    if face.colors is not None:
        colors = face.colors
    elif card.layout == "flip":
        colors = card.colors or ()  # CR 710.1c
    else:
        # Faces that share one side of a card are given no colors of their own (CR 202.2).
        colors = () if "Devoid" in card.keywords else face.color_indicator or cost
    return FaceFacts(
        face.name,
        face.type_line,
        cost,
        face.oracle_text or "",
        color_letters(colors),
        face.power,
        face.toughness,
        face.loyalty,
        face.defense,
    )
