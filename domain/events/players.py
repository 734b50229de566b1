"""Events about players' life, mana and actions."""

from domain.events.base import Event
from domain.events.terms import Audience, ObjectId, Seat
from domain.events.values import Mana


class LifeLost(Event, frozen=True, tag="life_lost"):
    """By damage, by payment or by an effect."""

    player: Seat
    amount: int
    paid: int = 0
    """How much they paid, if it was a payment that might trigger an ability. An effect may change what they lose."""


class LifeGained(Event, frozen=True, tag="life_gained"):
    player: Seat
    amount: int


class DrewFromEmptyLibrary(Event, frozen=True, tag="drew_from_empty_library"):
    player: Seat


class ManaAdded(Event, frozen=True, tag="mana_added"):
    player: Seat
    mana: tuple[Mana, ...]
    tapped: ObjectId | None = None
    """The permanent that was tapped for this mana (CR 106.12)."""


class ManaSpent(Event, frozen=True, tag="mana_spent"):
    player: Seat
    mana: tuple[Mana, ...]
    on: ObjectId


class ManaLost(Event, frozen=True, tag="mana_lost"):
    player: Seat
    mana: tuple[Mana, ...]


class ManaConverted(Event, frozen=True, tag="mana_converted"):
    """Mana that would have been lost became another type, and is otherwise as it was."""

    player: Seat
    mana: tuple[Mana, ...]
    type: str


class ActionPerformed(Event, frozen=True, tag="action_performed"):
    """A keyword action (CR 701) that other events do not already tell of, such as `scry` or `search`."""

    player: Seat
    action: str
    amount: int = 0
    object: ObjectId | None = None
    card: ObjectId | None = None
    """The one that was revealed for it."""


PAYS_UPKEEP, DECLINES_UPKEEP = "pay the cumulative upkeep of", "decline the cumulative upkeep of"
PAYS_ECHO = "pay the echo cost of"
"""These three actions are recorded only in a game with a card that asks about them, which may be hidden."""


class Designated(Event, frozen=True, tag="designated"):
    """A player's standing in something such as `monarch`, `city's blessing` or `speed`. At 0 they no longer have it."""

    player: Seat
    title: str
    level: int = 1


class CoinFlipped(Event, frozen=True, tag="coin_flipped"):
    player: Seat
    won: bool | None
    """None if nobody wins or loses it (CR 705.2)."""
    heads: bool | None = None
    """None if only winning matters."""


class DieRolled(Event, frozen=True, tag="die_rolled"):
    player: Seat
    sides: int
    result: int
    modifier: int = 0
    """What was added to the natural result to give that (CR 706.2)."""


class TopCardShown(Event, frozen=True, tag="top_card_shown"):
    """For as long as it is on top of the player's library, these may see it (CR 401.5). With no card, nobody may."""

    player: Seat
    card: ObjectId | None = None
    to: Audience = None


class SideboardSet(Event, frozen=True, tag="sideboard_set"):
    """These pinned cards are now what the player owns outside the game (CR 400.11a). Only they may know."""

    player: Seat
    cards: tuple[str, ...]


class PlayerControlled(Event, frozen=True, tag="player_controlled"):
    """From now on `by` makes the player's decisions and sees what they see (CR 723)."""

    player: Seat
    by: Seat | None = None
    """None if they decide for themselves again."""


class VotingEnded(Event, frozen=True, tag="voting_ended"):
    """CR 701.38. Each vote is a player and the word, object or player that they voted for."""

    votes: tuple[tuple[Seat, str | int], ...]
