"""What a game accepts from outside. Running the rules again on the inputs gives the events again."""

from typing import TypeAlias

from domain.events.base import Value
from domain.events.terms import Format, ObjectId, Seat, Zone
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


class Placement(Value, frozen=True):
    """One card of a starting position."""

    seat: Seat
    zone: Zone
    card: str
    tapped: bool = False
    face: int | None = None


class Start(BaseInput, frozen=True, tag="start"):
    seats: tuple[SeatSetup, ...]
    format: Format = Format.CASUAL
    first: Seat | None = None
    """Who takes the first turn. If None, a player drawn at random chooses (CR 103.1)."""
    position: tuple[Placement, ...] | None = None
    """Instead of decks, shuffles and mulligans. Each zone is listed bottom first. The cards take consecutive ids in
    this order from FIRST_OBJECT_ID; permanents then enter one by one, and so get a second id."""


class Answer(BaseInput, frozen=True, tag="answer"):
    seat: Seat
    prompt: int
    """The number of the question, so that a late or repeated answer does nothing."""
    picks: tuple[int, ...] = ()
    """Read as the kind of prompt says."""
    cancel: bool = False


class SetStops(BaseInput, frozen=True, tag="set_stops"):
    seat: Seat
    stops: Stops


class Concede(BaseInput, frozen=True, tag="concede"):
    seat: Seat


class PlaceCounters(BaseInput, frozen=True, tag="place_counters"):
    """A correction: counters put on a permanent as if by an effect. Only at a checkpoint, and never from a player."""

    seat: Seat
    object: ObjectId
    kind: str
    amount: int


class Recover(BaseInput, frozen=True, tag="recover"):
    """Go back to the last checkpoint, because this engine does not reproduce the moves made since."""


Input: TypeAlias = Start | Answer | SetStops | Concede | PlaceCounters | Recover
