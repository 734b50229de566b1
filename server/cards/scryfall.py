"""Scryfall's card and ruling objects. A card has an object for each printing."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from domain.cards.facts import CardFacts, FaceFacts
from server.cards.records import Art, CardData, CardRecord, Ruling, color_letters, is_card, read_legalities
from server.cards.reversible import REVERSIBLE, as_one_card


class _Images(Struct):
    normal: str = ""
    art_crop: str = ""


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
    artist: str | None = None
    image_uris: _Images | None = None


class _Printing(_Face, tag_field="object", tag="card"):
    layout: str = "normal"
    lang: str = "en"
    color_identity: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    legalities: dict[str, str] | None = None
    card_faces: tuple[_Face, ...] | None = None


class _Ruling(Struct, tag_field="object", tag="ruling"):
    oracle_id: Annotated[str, Meta(min_length=1)]
    published_at: str
    comment: str


_OBJECT = msgspec.json.Decoder(_Printing | _Ruling)


def read_objects(unit: str, numbered: Iterable[tuple[int, bytes | Raw]]) -> CardData:
    """`unit` is what the numbers count, such as lines."""
    best: dict[str, tuple[tuple[bool, ...], CardRecord]] = {}
    rulings: defaultdict[str, list[Ruling]] = defaultdict(list)
    skipped, malformed = 0, []
    for number, text in numbered:
        try:
            item = _OBJECT.decode(text)
            if isinstance(item, _Ruling):
                rulings[item.oracle_id].append(Ruling(item.published_at, item.comment))
            elif is_card((record := _record(item)).facts):
                merit = (bool(record.legalities), item.layout != REVERSIBLE, item.lang == "en", bool(record.images))
                if record.facts.name not in best or merit > best[record.facts.name][0]:
                    best[record.facts.name] = merit, record
            else:
                skipped += 1
        except (msgspec.DecodeError, RecursionError) as error:
            malformed.append(f"{unit} {number}: {error}")
    return CardData([record for _, record in best.values()], dict(rulings), skipped, malformed)


def _record(card: _Printing) -> CardRecord:
    faces = card.card_faces or (card,)
    layout = "aftermath" if card.layout == "split" and "Aftermath" in card.keywords else card.layout
    identity = color_letters(card.color_identity)
    facts = as_one_card(CardFacts(card.name, tuple(_face_facts(face, card) for face in faces), layout, identity))
    sides = [(side.image_uris, side.artist) for side in ((card,) if card.image_uris else faces) if side.image_uris]
    art = tuple(Art(links.art_crop, artist or card.artist or "") for links, artist in sides)[: len(facts.faces)]
    return CardRecord(
        facts,
        read_legalities(card.legalities),
        images=tuple(links.normal for links, _ in sides if links.normal.startswith("https://"))[: len(facts.faces)],
        oracle_id=card.oracle_id or faces[0].oracle_id or "",
        art=art if all(side.artist and side.link.startswith("https://") for side in art) else (),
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
