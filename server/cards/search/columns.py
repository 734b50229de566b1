"""How the index holds what searches ask about."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from domain.abilities.mana_cost import tally
from domain.cards.commanders import can_lead
from domain.cards.facts import CardFacts
from domain.cards.formats import DeckFormat
from domain.events.terms import MANA_TYPES


class Vocabulary(Struct, frozen=True):
    """The words that this card data gives a meaning."""

    formats: tuple[str, ...]
    """Each has the bit of its place."""
    types: frozenset[str]


def _typed(words: str) -> Callable[[CardFacts], bool]:
    pattern = re.compile(words)
    return lambda card: bool(pattern.search(card.faces[0].type_line))


def _laid_out(*layouts: str) -> Callable[[CardFacts], bool]:
    return lambda card: card.layout in layouts


TRAITS: dict[str, Callable[[CardFacts], bool]] = {
    **{format: partial(can_lead, rules=rules) for format in DeckFormat if (rules := format.definition.commanders)},
    "companion": lambda card: card.faces[0].text.startswith("Companion —"),
    "permanent": _typed("Artifact|Battle|Creature|Enchantment|Land|Planeswalker"),
    "spell": lambda card: "Land" not in card.faces[0].type_line,
    "historic": _typed("Artifact|Legendary|Saga"),  # CR 700.6
    "vanilla": lambda card: "Creature" in card.faces[0].type_line and not card.faces[0].text,
    "split": _laid_out("split", "aftermath"),
    "flip": _laid_out("flip"),
    "adventure": _laid_out("adventure"),
    "transform": _laid_out("transform"),
    "mdfc": _laid_out("modal_dfc"),
    "dfc": _laid_out("transform", "modal_dfc"),
}
"""For `is:`. Each has the bit of its place."""

_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d+)?|\.\d+")


def color_bits(letters: Iterable[str]) -> int:
    return sum(1 << MANA_TYPES.index(letter) for letter in set(letters) if letter in MANA_TYPES)


def printed_number(printed: str | None) -> float | None:
    """A `*` counts as 0, so `1+*` is 1."""
    if printed is None:
        return None
    return float(found[0]) if (found := _NUMBER.match(printed)) else 0


def cost_parts(cost: str) -> tuple[int, Counter[str]]:
    """The generic mana, and the other symbols in braces. A hybrid's halves are put in one order."""
    generic, others = 0, Counter[str]()
    for symbol, count in tally(cost).items():
        if re.fullmatch("[0-9]{1,9}", symbol):
            generic += int(symbol) * count
        else:
            others["{" + "/".join(sorted(symbol.split("/"))) + "}"] += count
    return generic, others


def in_order(symbols: Counter[str]) -> str:
    return "".join(sorted(symbols.elements()))
