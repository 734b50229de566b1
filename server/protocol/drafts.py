"""Drafts and sealed events (docs/limited.md). A seat belongs to the player who is identified on the socket."""

from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta, Struct

from domain.cards.decklists import MOST_CUBE_CHARACTERS
from domain.cards.decklists.entries import LONGEST_NAME
from domain.limited.draft import MOST_IN_A_DECK, MOST_SEATS, DraftRules, Pick
from server.cards.decks import ListedCard
from server.cards.set_files import SetTitle
from server.model.draft_pod import DraftPod, DraftStage
from server.protocol.frames import Count, Enter, Id, Name, Reply, Request, RoomRequest
from server.trust.statements import Signed

DraftSeat: TypeAlias = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
_Hex: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
_CardName: TypeAlias = Annotated[str, Meta(max_length=LONGEST_NAME)]
_Cards: TypeAlias = Annotated[tuple[_CardName, ...], Meta(max_length=MOST_IN_A_DECK)]


class ListSets(Request, frozen=True, tag="list_sets"):
    pass


class SetList(Reply, frozen=True, tag="sets"):
    """Those that the server has. It downloads any other when a draft names it."""

    sets: tuple[SetTitle, ...]


class CubeText(Struct, frozen=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(max_length=MOST_CUBE_CHARACTERS)]
    title: Name = "Cube"


class OpenDraft(Request, frozen=True, tag="open_draft"):
    cost: ClassVar[int] = 500
    creates: ClassVar[int] = 4
    cards: Id | CubeText | None = None
    """A set's code, or a cube. With neither, a cube of the starter cards."""
    rules: DraftRules = DraftRules()
    leave_out: bool = False
    """Go on without the cards that are unknown or unsupported."""


class DraftCreated(Reply, frozen=True, tag="draft_created"):
    draft: str | None
    """Whoever knows this id can take a seat. None if cards would be left out, and the request did not allow that."""
    left_out: tuple[str, ...]


class JoinDraft(Enter, frozen=True, tag="join_draft"):
    draft: Id

    @property
    def room(self) -> str:
        return DraftPod.prefix + self.draft


class SitInDraft(RoomRequest, frozen=True, tag="sit_in_draft"):
    pledge: _Hex
    seat: DraftSeat | None = None
    """By default the one that they have, or else the first that is empty."""


class LeaveDraft(RoomRequest, frozen=True, tag="leave_draft"):
    """Before it starts."""


class StartDraft(RoomRequest, frozen=True, tag="start_draft"):
    """Bots take the empty seats."""


class GiveDraftNonce(RoomRequest, frozen=True, tag="draft_nonce"):
    nonce: _Hex


class PickCard(RoomRequest, frozen=True, tag="pick_card"):
    number: Count
    """How many cards the pool has before it, so that a repeated or late pick takes nothing from the next pack."""
    card: _CardName


class SuggestDeck(RoomRequest, frozen=True, tag="suggest_deck"):
    spells: _Cards | None = None
    """If given, only lands are suggested, to go with these."""


class DeckSuggested(Reply, frozen=True, tag="deck_suggested"):
    deck: tuple[str, ...]


class SubmitDeck(RoomRequest, frozen=True, tag="submit_deck"):
    deck: _Cards | None
    """With its basic lands. None takes it back."""


class ReadPicks(RoomRequest, frozen=True, tag="read_picks"):
    seat: DraftSeat


class PicksRead(Reply, frozen=True, tag="picks"):
    seat: int
    picks: tuple[Pick, ...]
    automatic: tuple[bool, ...]
    pool: tuple[str, ...]
    deck: tuple[str, ...] | None


class ExportDraft(RoomRequest, frozen=True, tag="export_draft"):
    cost: ClassVar[int] = 200


class DraftCards(Reply, frozen=True, tag="draft_cards"):
    """Cards that the next frame names, and that this socket has not been sent yet."""

    cards: tuple[ListedCard, ...]


class DrafterStatus(Struct, frozen=True):
    name: str
    """Empty for an empty seat."""
    bot: bool
    connected: bool
    packs: int
    """How many wait for their pick."""
    ready: bool
    """They have handed in a deck."""


class OwnSeat(Struct, frozen=True):
    seat: int
    awaited: bool
    """For a nonce, a pick or a deck."""
    pack: tuple[str, ...]
    pool: tuple[str, ...]
    deck: tuple[str, ...] | None
    time_left: int | None
    """Milliseconds until a bot picks or builds for them."""
    receipt: Signed | None
    """Once the pool is whole."""


class DraftStatus(Reply, frozen=True, tag="draft_status"):
    draft: str
    title: str
    rules: DraftRules
    stage: DraftStage
    seats: tuple[DrafterStatus, ...]
    left_out: tuple[str, ...]
    """Only before it starts."""
    may_start: bool
    commitment: Signed | None
    round: int
    """From 1, once the packs are dealt."""
    rounds: int
    pick: int
    """Their next pick's number in the round."""
    you: OwnSeat | None
    tournament: str | None
    revealed: bool
    """Every seat's picks, and the archive, can be had."""
    foreseeable: bool = False
    """The server went back to a backup from before the last pick, so the audit is `unverified`."""
