"""The game's own terms, as events spell them."""

from enum import StrEnum
from typing import TypeAlias

Seat: TypeAlias = int
"""A player, numbered from 0 in turn order."""
ObjectId: TypeAlias = int
"""An object. It gets a new id whenever it changes zone (CR 400.7)."""
Entity: TypeAlias = int
"""A seat or an object: ids start above the seats, so one number names anything that can be targeted."""
Audience: TypeAlias = tuple[Seat, ...] | None
"""The seats that may see something. None is everyone, spectators included."""

FIRST_OBJECT_ID = 10
MAX_PLAYERS = 6

COLORS = "WUBRG"
MANA_TYPES = "WUBRGC"
COLOR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colorless"}
ITS_COUNTERS: ObjectId = -1
"""The source of a contribution that an object's own counters make."""


POISON = "poison"
"""The one kind of counter that a team shares (CR 810.10)."""


def is_player(entity: Entity) -> bool:
    return entity < FIRST_OBJECT_ID


def team_of(seat: Seat, team_size: int) -> tuple[Seat, ...]:
    """The first is its primary player (CR 805.2). A player without teammates is a team of one (CR 102.4)."""
    first = seat - seat % team_size
    return tuple(range(first, first + team_size))


def lethal_poison(team_size: int) -> int:
    """CR 704.5c, 810.8d, 810.11."""
    return 5 + 5 * team_size


class Zone(StrEnum):
    LIBRARY = "library"
    HAND = "hand"
    BATTLEFIELD = "battlefield"
    GRAVEYARD = "graveyard"
    STACK = "stack"
    EXILE = "exile"
    COMMAND = "command"


class Phase(StrEnum):
    BEGINNING = "beginning"
    MAIN = "main"
    COMBAT = "combat"
    ENDING = "ending"


class Step(StrEnum):
    """A main phase has no steps (CR 505.2), but counts as one here so that the game is always in some step."""

    UNTAP = "untap"
    UPKEEP = "upkeep"
    DRAW = "draw"
    PRECOMBAT_MAIN = "precombat_main"
    BEGIN_COMBAT = "begin_combat"
    DECLARE_ATTACKERS = "declare_attackers"
    DECLARE_BLOCKERS = "declare_blockers"
    FIRST_STRIKE_DAMAGE = "first_strike_damage"
    COMBAT_DAMAGE = "combat_damage"
    END_COMBAT = "end_combat"
    POSTCOMBAT_MAIN = "postcombat_main"
    END = "end"
    CLEANUP = "cleanup"


class CardType(StrEnum):
    ARTIFACT = "Artifact"
    BATTLE = "Battle"
    CREATURE = "Creature"
    ENCHANTMENT = "Enchantment"
    INSTANT = "Instant"
    KINDRED = "Kindred"
    LAND = "Land"
    PLANESWALKER = "Planeswalker"
    SORCERY = "Sorcery"


class ObjectKind(StrEnum):
    CARD = "card"
    TOKEN = "token"
    COPY = "copy"
    """A copy of a spell or card (CR 707.10, 707.12)."""
    ACTIVATED_ABILITY = "activated_ability"
    TRIGGERED_ABILITY = "triggered_ability"
    EMBLEM = "emblem"
    DESIGNATION = "designation"
    """Holds the abilities that come with a title such as the monarch, which by the rules have no source."""


class Format(StrEnum):
    """A kind of game, which gives the rules of one that records none of its own."""

    CASUAL = "casual"
    COMMANDER = "commander"


class Purpose(StrEnum):
    """What a player is being asked."""

    STARTING_PLAYER = "starting_player"
    MULLIGAN = "mulligan"
    PRIORITY = "priority"
    WAY_TO_CAST = "way_to_cast"
    MODES = "modes"
    NUMBER = "number"
    TARGETS = "targets"
    PAYMENT = "payment"
    MANA = "mana"
    COLOR = "color"
    YES_OR_NO = "yes_or_no"
    OPTION = "option"
    OBJECTS = "objects"
    """Objects or players that are not targets."""
    ORDER = "order"
    TRIGGER_ORDER = "trigger_order"
    REPLACEMENT = "replacement"
    DIVISION = "division"
    BY_HAND = "by_hand"
    """To carry out what the engine does not understand of an assisted card."""
    ATTACKERS = "attackers"
    BLOCKERS = "blockers"
    COMBAT_DAMAGE = "combat_damage"
