"""What a game accepts from outside. Running the rules again on the inputs gives the events again."""

from typing import TypeAlias

from domain.events.base import Value
from domain.events.by_hand import HandStep
from domain.events.game import Decision, Forfeiture
from domain.events.game_rules import GameRules
from domain.events.judging import Judging
from domain.events.positions import Condition, Resumption
from domain.events.shortcuts import Loop
from domain.events.table import TableEvent
from domain.events.terms import Entity, Format, Seat, Zone
from domain.events.values import Stops


class BaseInput(Value, frozen=True, tag_field="i"):
    pass


class SeatSetup(Value, frozen=True):
    name: str
    deck: tuple[str, ...] = ()
    """One name for each card."""
    commanders: tuple[str, ...] = ()
    life: int = 20
    stops: Stops = Stops()
    companion: str = ""
    """It waits in the command zone. Whether the deck meets its condition is for the deck check (CR 702.139a)."""
    sideboard: tuple[str, ...] = ()
    """Without the companion."""


class Placement(Value, frozen=True):
    """One card of a starting position."""

    seat: Seat
    zone: Zone
    card: str
    tapped: bool = False
    face: int | None = None
    condition: Condition = Condition()
    """Only with a `Resumption`, which also lets `card` be empty for what is not one."""


class Fork(Value, frozen=True):
    """A checkpoint of another game. That game's events up to it are the first of the new one."""

    game: str
    at: int
    digest: str
    """SHA-256 of those events as a JSON array."""


class Start(BaseInput, frozen=True, tag="start"):
    seats: tuple[SeatSetup, ...]
    format: Format = Format.CASUAL
    first: Seat | None = None
    """Who takes the first turn. If None, `chooser` chooses (CR 103.1)."""
    position: tuple[Placement, ...] | None = None
    """Instead of decks, shuffles and mulligans. Each zone is listed bottom first. The cards take consecutive ids in
    this order from FIRST_OBJECT_ID; permanents then enter one by one, and so get a second id."""
    chooser: Seat | None = None
    """If None, a player drawn at random."""
    fork: Fork | None = None
    """Instead of decks or a position. Of each seat only the name and the stops count."""
    resumption: Resumption | None = None
    """With it, the position is taken as it stands: nothing enters, and the first turn is already under way."""
    rules: GameRules | None = None
    """If they are not the usual ones of `format`."""


class Answer(BaseInput, frozen=True, tag="answer"):
    seat: Seat
    prompt: int
    """The number of the question, so that a late or repeated answer does nothing."""
    picks: tuple[int, ...] = ()
    """Read as the kind of prompt says."""
    cancel: bool = False
    stops: Stops | None = None
    """Set with the answer, so that "pass until end of turn" never passes on something that the player has not seen."""


class Repeat(BaseInput, frozen=True, tag="repeat"):
    """Answers a question of priority, and then the player's further questions, as the loop says."""

    seat: Seat
    prompt: int
    times: int
    script: Loop


class ByHand(BaseInput, frozen=True, tag="by_hand"):
    """A manual step by a player who has priority or is carrying something out. The table says whether they may."""

    seat: Seat
    step: HandStep
    objects: tuple[Entity, ...]


class Correct(BaseInput, frozen=True, tag="correct"):
    """A judge's manual step for a seat, in any game, while anybody has priority or is carrying something out."""

    judge: str
    seat: Seat
    step: HandStep
    objects: tuple[Entity, ...]


class Assist(BaseInput, frozen=True, tag="assist"):
    """Go back to the last checkpoint, and on with this card played by hand."""

    card: str


class SetStops(BaseInput, frozen=True, tag="set_stops"):
    seat: Seat
    stops: Stops


class Concede(BaseInput, frozen=True, tag="concede"):
    seat: Seat


class Recover(BaseInput, frozen=True, tag="recover"):
    """Go back to the last checkpoint, because this engine does not reproduce the moves made since."""


class Rewind(BaseInput, frozen=True, tag="rewind"):
    """Go back to a checkpoint and ask its question again. Concessions and forfeits stand."""

    to: int
    """The number of a question of priority that has not been undone."""
    by: Seat | str
    """The seat whose takeback the others agreed to, or a judge's name."""


class Forfeit(BaseInput, frozen=True, tag="forfeit"):
    seat: Seat
    why: Forfeiture


class Decide(BaseInput, frozen=True, tag="decide"):
    """End the game, whatever the position."""

    winners: tuple[Seat, ...]
    """Empty unless a judge awards the game."""
    why: Decision
    judge: str = ""


class Notice(BaseInput, frozen=True, tag="notice"):
    """Puts in the log something that bears on no rule. The open question stays as it is."""

    event: TableEvent | Judging


SeatInput: TypeAlias = Answer | Repeat | ByHand | SetStops | Concede
"""Those that a seat sends itself."""
Input: TypeAlias = SeatInput | Start | Correct | Assist | Recover | Rewind | Forfeit | Decide | Notice
