"""The formats, as formats.toml describes them. Code asks a format for its definition, and never for its name."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.cards.facts import CardFacts
from domain.cards.house_rules import NO_HOUSE_RULES, HouseRules
from domain.events.game_rules import USUAL_RULES, GameRules
from domain.events.inputs import SeatSetup
from domain.events.terms import MAX_PLAYERS, Format


class Legality(StrEnum):
    LEGAL = "legal"
    RESTRICTED = "restricted"
    BANNED = "banned"
    NOT_LEGAL = "not_legal"


class Restriction(StrEnum):
    """What the card data means by "restricted", which differs between formats."""

    ONE_COPY = "one_copy"
    NOT_COMMANDER = "not_commander"
    ONLY_COMMANDER = "only_commander"


class Seats(Struct, frozen=True, forbid_unknown_fields=True):
    least: int = 2
    most: int = MAX_PLAYERS
    usual: int = 2


class Commanders(Struct, frozen=True, forbid_unknown_fields=True):
    """What may be a commander, and what follows from being one."""

    types: tuple[str, ...]
    """It has one of these. A Spacecraft counts only if it has power and toughness."""
    legendary: bool = True
    by_text: bool = True
    """A card that says so can be one too (CR 903.3a)."""
    rarity: str = ""
    """It was printed at this rarity. The format's legalities are then those of the other cards."""
    title: str = "commander"
    damage: int | None = None
    """So much from one commander loses the game."""
    one_cast: bool = False
    """Of two, only the first that is cast from the command zone can be cast from there."""
    signature_spells: bool = False
    """Each comes with an instant or sorcery, which lists and games keep among the commanders."""
    colorless_basics: bool = False
    """A colorless one allows basic lands of any one type (CR 903.12e)."""

    @property
    def role(self) -> str:
        return f"{'an' if self.title[0] in 'aeiou' else 'a'} {self.title}"


class FormatDefinition(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    least: int
    """Cards in a deck, with its commanders."""
    most: int | None = None
    copies: int | None = None
    """Of one card, in deck and sideboard together."""
    sideboard: int | None = None
    """Its greatest size. With commanders there is no sideboard (CR 903.5e)."""
    legality: str | None = None
    """The card data's name for the format. Without one, any card is allowed."""
    restricted: Restriction = Restriction.ONE_COPY
    commanders: Commanders | None = None
    life: int = 20
    multiplayer_life: int | None = None
    """With more than two players, if that differs."""
    free_mulligans: int | None = None
    """If None, as CR 103.5c says."""
    seats: Seats = Seats()
    team_size: int = 1
    """So many players share their turns and their life (CR 810). `seats` must then be two such teams."""
    aliases: tuple[str, ...] = ()
    starters: bool = False
    """The starter decks are fit for it as they are. Otherwise they are checked like any list."""
    from_pool: bool = False
    """Its decks come from a draft or a sealed pool, so the lobby does not offer it."""


_DEFINITIONS = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=dict[str, FormatDefinition])


class DeckFormat(StrEnum):
    """Has a member for each format of the file."""

    if TYPE_CHECKING:
        # Those that code chooses when nobody else does.
        CASUAL = "casual"
        COMMANDER = "commander"
        LIMITED = "limited"
    else:
        _ignore_ = "key"
        for key in _DEFINITIONS:
            vars()[key.upper()] = key

    @property
    def definition(self) -> FormatDefinition:
        return _DEFINITIONS[self]

    def title(self) -> str:
        return self.definition.title

    @property
    def has_commanders(self) -> bool:
        return self.definition.commanders is not None

    @property
    def rules(self) -> Format:
        """The kind of game that it is a version of."""
        return Format.COMMANDER if self.has_commanders else Format.CASUAL

    def game_rules(self, seats: int, house: HouseRules = NO_HOUSE_RULES) -> GameRules:
        own = self.definition
        life = house.life or (own.multiplayer_life if seats > 2 else None) or own.life
        free = own.free_mulligans if house.free_mulligans is None else house.free_mulligans
        if (leaders := own.commanders) is None:
            return GameRules(life, free, team_size=own.team_size)
        return GameRules(life, free, True, leaders.damage, leaders.one_cast, leaders.signature_spells, own.team_size)

    def recorded_rules(self, seats: int, house: HouseRules = NO_HOUSE_RULES) -> GameRules | None:
        """As a game's start has them."""
        rules = self.game_rules(seats, house)
        return None if rules == USUAL_RULES[self.rules] else rules

    def seated(self, seats: Sequence[SeatSetup], house: HouseRules = NO_HOUSE_RULES) -> tuple[SeatSetup, ...]:
        """With the life that they start with."""
        life = self.game_rules(len(seats), house).life
        return tuple(replace(seat, life=life) for seat in seats)

    def seats_fault(self, seats: int) -> str | None:
        least, most = self.definition.seats.least, self.definition.seats.most
        if least <= seats <= most:
            return None
        return f"{self.title()} is for {least if least == most else f'{least} to {most}'} players, not {seats}"


class DeckCard(Struct, frozen=True):
    facts: CardFacts
    legality: Legality | None
    """In the deck's format; None if the card data does not say."""


class Deck(Struct, frozen=True):
    """One name for each card."""

    main: tuple[str, ...] = ()
    sideboard: tuple[str, ...] = ()
    commanders: tuple[str, ...] = ()
    """With their signature spells."""
    companion: str | None = None
    """It is also in the sideboard."""

    @property
    def companions(self) -> tuple[str, ...]:
        return (self.companion,) if self.companion else ()
