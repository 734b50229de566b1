"""What the players at a table agree to change about its format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from domain.cards.facts import CardFacts
from domain.cards.names import name_key


class DeckRule(StrEnum):
    """One that a table can waive."""

    SIZE = "size"
    """Of the deck and of the sideboard. A deck still needs an opening hand."""
    COPIES = "copies"
    BANS = "bans"
    """Restrictions too."""
    CARD_POOL = "card_pool"
    COLOR_IDENTITY = "color_identity"
    COMMANDER = "commander"
    """Which cards can be commanders, alone or in pairs."""


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    life: Annotated[int, Meta(ge=1, le=999)] | None = None
    free_mulligans: Annotated[int, Meta(ge=0, le=7)] | None = None
    """In all, in place of any that the format gives."""
    allowed: Annotated[tuple[Annotated[str, Meta(min_length=1, max_length=200)], ...], Meta(max_length=20)] = ()
    """Cards that may be played whatever the format's legalities say."""
    waived: Annotated[tuple[DeckRule, ...], Meta(max_length=len(DeckRule))] = ()

    def allows(self, card: CardFacts) -> bool:
        """A card with two faces can be named by its first."""
        return any(name_key(name) in (name_key(card.name), name_key(card.faces[0].name)) for name in self.allowed)


NO_HOUSE_RULES = HouseRules()
