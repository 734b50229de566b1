"""What is printed on a card, as card data gives it."""

from msgspec import Struct


class FaceFacts(Struct, frozen=True, omit_defaults=True):
    name: str
    type_line: str
    """Such as `Legendary Creature — Zombie Minotaur Warrior`."""
    mana_cost: str = ""
    text: str = ""
    """Oracle text in old or new wording, with or without reminder text, or the same with `~` for the card's name."""
    colors: str = ""
    """Letters in WUBRG order."""
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None


class CardFacts(Struct, frozen=True, omit_defaults=True):
    name: str
    """As the data spells it, such as `Fire // Ice`."""
    faces: tuple[FaceFacts, ...]
    layout: str = "normal"
    """MTGJSON's name for it."""
    color_identity: str = ""
