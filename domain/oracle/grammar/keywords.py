"""How the rest of the grammar speaks of keyword abilities (CR 702), which are defined in `mechanics`."""

import re

from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost, Special
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Ability, Static
from domain.events.terms import Zone
from domain.mechanics.replacing import InsteadOfGraveyard
from domain.oracle.syntax import Category, require, series

Meaning = tuple[Ability | str, ...]
"""Abilities, or lines of rules text still to be read."""
KEYWORD = Category[Meaning]("keyword")


NAME = Category[str]("keyword name")
_NAMES = (
    *Keyword,
    "Hexproof",
    "Shroud",
    "Cumulative upkeep",
    "Flanking",
    "Flashback",
    "Cycling",
    "Toxic",
    "Changeling",
    "Fear",
    "Islandwalk",
    "Suspend",
    "Foretell",
    "Freerunning",
    "Morph",
    "Kicker",
    "Plainswalk",
    "Swampwalk",
    "Forestwalk",
    "Mountainwalk",
    "Disturb",
    "Unearth",
    "Modular",
    "Awaken",
    "Madness",
    "Emerge",
    "Embalm",
    "Eternalize",
    "Decayed",
    "Devoid",
    "Disguise",
    "Warp",
    "Vanishing",
    "Landwalk",
    "Protection",
    "Skulk",
    "Partner",
    "Fading",
    "Level up",
    "Ward",
)
NAME.words({str(name): str(name) for name in _NAMES if "!" not in name})


def line_of(text: str) -> str:
    return text[0].upper() + text[1:]


def _quoted(token: str) -> str | None:
    """The comma that ends a quotation in the middle of a sentence stands for its period."""
    if len(token) < 3 or not token.startswith('"'):
        return None
    line = re.sub(r" '([A-Z{~].*)'$", r' "\1"', token[1:-1].rstrip(","))  # A quotation inside a quotation.
    if line.startswith("enchant "):
        return line_of(line.rstrip("."))
    line = re.sub(r"^\[([+-]?\d+)\]:", r"\1:", line)
    return line if line.endswith((".", '"')) else line + "."


# What can be granted. Each is given as its own line of text, which is read when an object has it.
GRANTED = Category[str]("granted ability")
GRANTED.token(_quoted)
series("abilities", "granted ability", ", and|and|,")


@GRANTED('<"keyword>')
def _granted_keyword(meaning: Meaning, text: str) -> str:
    """The line is all that its holder gets, so it cannot have an X that the granting text defines."""
    require(not re.search(r"\bX\b", text) and not any(map(_needed_on_the_stack, meaning)))
    return line_of(text)


def _needed_on_the_stack(part: Ability | str) -> bool:
    """A card loses what it was granted as it is cast, and the rules would look for these on the spell."""
    if isinstance(part, AlternativeCost):
        return part.zone is not Zone.GRAVEYARD and part.keyword not in ("suspend", "miracle", "sneak")
    if isinstance(part, Static):  # Rebound is given to the spell itself, in time for its resolution.
        return part.zones == (Zone.STACK,) and not part.contains(InsteadOfGraveyard)
    return isinstance(part, AdditionalCost | Special)
