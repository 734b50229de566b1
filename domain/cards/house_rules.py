"""What the players at a table agree to change about its format."""

from collections.abc import Iterator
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


_WAIVED = {
    DeckRule.SIZE: "any deck size",
    DeckRule.COPIES: "any number of copies",
    DeckRule.BANS: "no bans",
    DeckRule.CARD_POOL: "cards from outside the format",
    DeckRule.COLOR_IDENTITY: "any colors",
    DeckRule.COMMANDER: "any card as commander",
}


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

    def described(self) -> Iterator[str]:
        if self.life:
            yield f"{self.life} life"
        if self.free_mulligans is not None:
            yield f"{self.free_mulligans} free mulligan{'s' * (self.free_mulligans != 1)}"
        yield from (_WAIVED[rule] for rule in self.waived)
        yield from (f"{name!r} allowed" for name in self.allowed)


NO_HOUSE_RULES = HouseRules()
