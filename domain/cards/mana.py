"""What a card costs and what mana it offers, as a deck builder counts them. Games use the compiled abilities."""

import re
from collections.abc import Iterable

from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.cards.facts import CardFacts, FaceFacts
from domain.events.terms import COLORS, MANA_TYPES

SPLIT = ("split", "aftermath")

_OF_OTHERS = re.compile(r'\([^()]*\)|"[^"]*"')
"""Reminders and quoted abilities, such as those of the Treasures that a card makes."""
_ADDED = re.compile(r"\b[Aa]dds? ([^.]*)")
_ANY_COLOR = re.compile(r"\bmana\b.*\b(?:colors?|type)\b")
_FETCHED = re.compile(r"[Ss]earch your library for ([^.]*?) cards?\b[^.]*onto the battlefield")


def card_cost(card: CardFacts) -> str:
    """Its front face's, or both halves' together (CR 709.4b)."""
    return "".join(face.mana_cost for face in (card.faces if card.layout in SPLIT else card.faces[:1]))


def mana_made(card: CardFacts) -> str:
    """The types of mana that its text or land types can add, on whatever condition."""
    made = {mana for face in card.faces for mana in _made(face)}
    return "".join(mana for mana in MANA_TYPES if mana in made)


def mana_offered(card: CardFacts, deck: Iterable[CardFacts]) -> str:
    """What a permanent card adds turn after turn. A land that fetches offers the mana of what it finds in the deck."""
    front = card.faces[0]
    faces = card.faces if card.layout == "modal_dfc" else (front,)
    made = {mana for face in faces if not re.search("Instant|Sorcery", face.type_line) for mana in _made(face)}
    if "Land" in front.type_line and (wanted := _FETCHED.search(front.text)):
        made.update(mana for land in deck if _fits(land.faces[0], wanted[1]) for mana in _made(land.faces[0]))
    return "".join(mana for mana in MANA_TYPES if mana in made)


def _made(face: FaceFacts) -> set[str]:
    made = {BASIC_LAND_TYPES[word] for word in face.type_line.split() if word in BASIC_LAND_TYPES}
    for added in _ADDED.findall(_OF_OTHERS.sub("", face.text)) if "dd" in face.text else ():
        made.update(re.findall(r"\{([WUBRGC])\}", added) or (COLORS if _ANY_COLOR.search(added) else ""))
    return made


def _fits(land: FaceFacts, wanted: str) -> bool:
    """`wanted` is such as "a basic Forest or Island"."""
    words, subtypes = land.type_line.split(), re.findall(r"[A-Z]\w+", wanted)
    fits = not subtypes or any(subtype in words for subtype in subtypes)
    return fits and "Land" in words and ("basic" not in wanted or "Basic" in words)
