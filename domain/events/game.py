"""Events about the game as a whole: its start, its end, its questions and its returns."""

from enum import StrEnum

from domain.events.base import Event, Irrevocable, Value
from domain.events.game_rules import GameRules
from domain.events.terms import Format, Purpose, Seat, team_of
from domain.events.values import Card, Stops


class Entrant(Value, frozen=True):
    name: str
    life: int


class GameCreated(Event, frozen=True, tag="game_created"):
    players: tuple[Entrant, ...]
    format: Format
    rules: GameRules | None = None
    """If they are not the usual ones of `format`."""

    def team_of(self, seat: Seat) -> tuple[Seat, ...]:
        return team_of(seat, self.rules.team_size if self.rules else 1)


class Forked(Event, frozen=True, tag="forked"):
    """The events so far are those of another game. From here on this one has its own players and random stream."""

    game: str
    at: int
    names: tuple[str, ...]


class Omitted(Irrevocable, frozen=True, tag="omitted"):
    """In a fork's past, keeps the number of what happened only at the other table."""


class CardsPinned(Irrevocable, frozen=True, tag="cards_pinned"):
    cards: tuple[Card, ...]


class StopsSet(Irrevocable, frozen=True, tag="stops_set"):
    player: Seat
    stops: Stops


class RandomnessUsed(Irrevocable, frozen=True, tag="randomness_used"):
    """The game's random stream has been read up to this position, counted in 32-bit words."""

    position: int


class GameRestarted(Event, frozen=True, tag="game_restarted"):
    """Every object is gone, and the players who are left begin again (CR 727). Turns go on being numbered."""

    player: Seat
    """Who starts."""


class StartingPlayerChosen(Event, frozen=True, tag="starting_player_chosen"):
    player: Seat
    by: Seat


class MulliganTaken(Event, frozen=True, tag="mulligan_taken"):
    player: Seat


class HandKept(Event, frozen=True, tag="hand_kept"):
    player: Seat


class Asked(Event, frozen=True, tag="asked"):
    """The game waits for a player. A question of priority is a checkpoint: the state is complete there."""

    player: Seat
    number: int
    """Counts that player's questions alone, and never goes back."""
    purpose: Purpose
    mandatory: bool = False
    """The game may be in a loop, and no answer to this is an optional action (CR 104.4b)."""


class Reason(StrEnum):
    CANCELLED = "cancelled"
    ILLEGAL = "illegal"
    ENGINE_CHANGED = "engine_changed"
    TAKEBACK = "takeback"
    JUDGE = "judge"
    FAULT = "fault"
    """To go on with a card assisted."""


class Returned(Event, frozen=True, tag="returned"):
    """Every event after number `to` is undone, except the irrevocable ones."""

    to: int
    reason: Reason
    player: Seat | None = None
    judge: str = ""


class Conceded(Irrevocable, frozen=True, tag="conceded"):
    player: Seat


class Forfeiture(StrEnum):
    CLOCK = "clock"
    ABSENCE = "absence"
    """The others voted them out while they were away."""
    SILENCE = "silence"
    """The others voted them out for not answering."""


class Forfeited(Irrevocable, frozen=True, tag="forfeited"):
    """The player loses as if they had conceded."""

    player: Seat
    why: Forfeiture


class PlayerLost(Event, frozen=True, tag="player_lost"):
    player: Seat


class LoopSuspected(Event, frozen=True, tag="loop_suspected"):
    """A digest of the position, taken while the stack keeps refilling by itself. A repeat is a draw (CR 104.4b)."""

    digest: str


class TokensWithheld(Event, frozen=True, tag="tokens_withheld"):
    """So many were not created, because the battlefield holds all that the engine allows."""

    player: Seat
    amount: int


class Decision(StrEnum):
    AGREED_DRAW = "agreed_draw"
    NO_RESULT = "no_result"
    AWARD = "award"
    """A judge named the winners, or a draw."""


class GameEnded(Event, frozen=True, tag="game_ended"):
    winners: tuple[Seat, ...]
    """Empty for a draw, and for no result."""
    decision: Decision | None = None
    """None if the rules ended it."""
    judge: str = ""
    """Who decided, unless the players did."""
