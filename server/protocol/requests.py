"""What a client sends: one JSON object to a frame, told apart by `type`. Unknown fields are refused."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from domain.cards.formats import DeckFormat
from domain.events.terms import MAX_PLAYERS
from domain.events.values import Stops

MAX_NAME = 40
MAX_PICKS = 10_000

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Id: TypeAlias = Annotated[str, Meta(max_length=64)]
Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]


class Request(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class ListDecks(Request, frozen=True, tag="list_decks"):
    """Answered with `decks`."""


class DeckText(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A deck list in any form that `tapedeck deck check` reads."""

    text: str
    commanders: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=2)] = ()
    """The player's choice among the list's cards, in place of any that it marks."""
    title: Name = "Custom deck"
    """A bot is named after it. A person's is shown to nobody else."""


DeckChoice: TypeAlias = Id | DeckText
"""A starter deck's id, or a list."""


class CheckDeck(Request, frozen=True, tag="check_deck"):
    """Answered with `deck_checked`. Nothing is stored."""

    deck: DeckChoice
    format: DeckFormat = DeckFormat.CASUAL


class SeatPlan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`{}` is an open seat; `{"bot": true}` is a bot's, which draws a starter deck unless `deck` gives one."""

    bot: bool = False
    deck: DeckChoice | None = None


class CreateTable(Request, frozen=True, tag="create_table"):
    """Answered with `table_created`. The creator then takes a seat like anybody else."""

    seats: Annotated[tuple[SeatPlan, ...], Meta(min_length=2, max_length=MAX_PLAYERS)]
    format: DeckFormat = DeckFormat.CASUAL
    """Every deck must be legal in it."""


class TakeSeat(Request, frozen=True, tag="take_seat"):
    """Takes the first open seat and joins the table in it. Answered with `seated`, then as `join` is."""

    table: Id
    invitation: Id
    name: Name
    deck: DeckChoice
    stops: Stops | None = None
    """By default the usual stops, with `pass_when_idle` if every other seat is a bot's."""


class Join(Request, frozen=True, tag="join"):
    """Returns to a seat with its token, or spectates without one. A socket is at one table, the last that it joined.

    Answered with `table` and, if the game has begun, `snapshot`; then come `table` and `update` as things happen.
    """

    table: Id
    token: Id | None = None


class GiveNonce(Request, frozen=True, tag="nonce"):
    """A seat's part in the shuffles: 32 random bytes in hex, drawn after `table` has brought the commitment."""

    nonce: Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]


class AnswerPrompt(Request, frozen=True, tag="answer"):
    """Answers the prompt with that number. Like the next two, it is acknowledged by an `update` with `accepted`."""

    prompt: Count
    picks: Annotated[tuple[Count, ...], Meta(max_length=MAX_PICKS)] = ()
    cancel: bool = False


class ChangeStops(Request, frozen=True, tag="set_stops"):
    """Says when this seat wants priority. The open prompt may be asked again under a new number."""

    stops: Stops


class ConcedeGame(Request, frozen=True, tag="concede"):
    """Leaves the game, at any time (CR 104.3a)."""


class Seek(Request, frozen=True, tag="seek"):
    """Asks for an earlier moment of the joined game. Answered with `moment`; live updates go on meanwhile."""

    moment: Count
    """From 1; past the end means the end."""
    seat: SeatNumber | None = None
    """Whose eyes to look through, if not one's own: only for a player of a match that is over."""
    everything: bool = False
    """Show every hidden card: only for a player of a match that is over."""


AnyRequest: TypeAlias = (
    ListDecks | CheckDeck | CreateTable | TakeSeat | Join | GiveNonce | AnswerPrompt | ChangeStops | ConcedeGame | Seek
)
