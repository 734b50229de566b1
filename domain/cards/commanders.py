"""Which cards can be a deck's commanders (CR 903.3, 702.124)."""

import re
from collections.abc import Sequence

from domain.cards.facts import CardFacts
from domain.cards.formats import Commanders, DeckFormat


def can_command(*cards: CardFacts, format: DeckFormat = DeckFormat.COMMANDER) -> bool:
    """Whether exactly these cards can, with a signature spell for each where the format has those."""
    if (rules := format.definition.commanders) is None:
        return False
    leaders, spells = leaders_and_spells(cards, rules)
    return can_lead(*leaders, rules=rules) and len(spells) == len(leaders) * rules.signature_spells


def leaders_and_spells(cards: Sequence[CardFacts], rules: Commanders) -> tuple[list[CardFacts], list[CardFacts]]:
    spells = [card for card in cards if is_signature_spell(card, rules)]
    return [card for card in cards if card not in spells], spells


def is_signature_spell(card: CardFacts, rules: Commanders) -> bool:
    """If it is in the command zone."""
    return rules.signature_spells and not type_words(card).isdisjoint(("Instant", "Sorcery"))


def can_lead(*cards: CardFacts, rules: Commanders) -> bool:
    """Signature spells aside."""
    match cards:
        case (card,):
            return _can_lead(card, rules)
        case (first, second):
            paired = _takes_partner(first, second, rules) or _takes_partner(second, first, rules)
            return first.name != second.name and paired
    return False


def type_words(card: CardFacts) -> set[str]:
    return set(card.faces[0].type_line.split()) - {"—"}


def _abilities(card: CardFacts) -> set[str]:
    lines = {line.partition(" (")[0].strip() for line in card.faces[0].text.splitlines()}
    keywords = {word.capitalize() for line in lines if not line.endswith(".") for word in line.split(", ")}
    return lines | (keywords & {"Partner"})


def _can_lead(card: CardFacts, rules: Commanders) -> bool:
    front, types = card.faces[0], type_words(card)
    if front.power is None:
        types.discard("Spacecraft")
    if re.search(r"isn't on the battlefield, it's an? [^.]*creature", front.text):
        types.add("Creature")
    by_type = not types.isdisjoint(rules.types) and ("Legendary" in types or not rules.legendary)
    return by_type or (rules.by_text and "can be your commander" in front.text)


def _takes_partner(card: CardFacts, other: CardFacts, rules: Commanders) -> bool:
    if not _can_lead(card, rules):
        return False
    own, theirs = _abilities(card), _abilities(other)
    if "Choose a Background" in own and {"Legendary", "Background"} <= type_words(other):
        return True
    if "Doctor's companion" in own and type_words(other) - {"Artifact"} == {
        "Legendary",
        "Creature",
        "Time",
        "Lord",
        "Doctor",
    }:
        return True
    named = f"Partner with {other.faces[0].name}" in own and f"Partner with {card.faces[0].name}" in theirs
    return _can_lead(other, rules) and (named or bool(_partner_groups(own) & _partner_groups(theirs)))


def _partner_groups(abilities: set[str]) -> set[str]:
    """Older wording has "Friends forever" for "Partner—Friends forever"."""
    return {
        ability.removeprefix("Partner—")
        for ability in abilities
        if ability in ("Partner", "Friends forever") or ability.startswith("Partner—")
    }
