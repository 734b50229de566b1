"""What a socket can ask without being at a table."""

from enum import StrEnum
from typing import Annotated, ClassVar, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.cards.decklists import MOST_CHARACTERS
from domain.cards.formats import DeckFormat
from domain.events.terms import Seat
from server.cards.background_download import DownloadProgress
from server.cards.decks import ListedCard, UnknownName, UnsupportedCard
from server.cards.records import Art
from server.cards.search import FoundCard, Query
from server.model.table_facts import Ending, Settings, Stage
from server.protocol.frames import Count, Id, Name, Reply, Request

CardName: TypeAlias = Annotated[str, Meta(max_length=200)]
Commanders: TypeAlias = Annotated[tuple[CardName, ...], Meta(max_length=4)]
"""Two, each with a signature spell."""


class Welcome(Reply, frozen=True, tag="welcome"):
    """The first frame on every socket."""

    protocol: int
    key: str
    """The host's Ed25519 public key, in hex."""
    public_url: str | None = None
    """Where others reach this server, for the links that are passed on."""
    cards: int = 0
    """How many have been imported. With none, there is only the starter pool."""
    images: bool = False
    """The card data has links to images."""


class ReadCardData(Request, frozen=True, tag="read_card_data"):
    """Answered with `card_data`."""

    cost: ClassVar[int] = 1


class DownloadCards(Request, frozen=True, tag="download_cards"):
    """If `card_data` has `may_download`: starts fetching every card from Scryfall. Answered with `card_data`."""

    cost: ClassVar[int] = 100


class CardDataStatus(Reply, frozen=True, tag="card_data"):
    """When `cards` or `updated` changes, earlier deck checks and searches are out of date."""

    cards: int
    """How many have been imported."""
    updated: int
    """Milliseconds since 1970, or 0."""
    may_download: bool = False
    """The server has no cards yet, and this socket comes from its own machine."""
    download: DownloadProgress | None = None
    """One that is under way or has failed."""


class Identify(Request, frozen=True, tag="identify"):
    """Says who is on this socket; without a key, somebody new. Answered with `identified`."""

    cost: ClassVar[int] = 1
    when_barred: ClassVar[bool] = True
    key: Id | None = None
    heartbeat: bool = False
    """Be sent `heartbeat` from now on, and be dropped within seconds of ceasing to answer pings."""
    device: Name | None = None
    """A label for the list of your devices."""


class Identified(Reply, frozen=True, tag="identified"):
    key: str | None = None
    """If it is new. The key is the player: keep it, and never put it in a link."""


class ReadProfile(Request, frozen=True, tag="read_profile"):
    """Answered with `profile`, as are the requests that change it."""

    cost: ClassVar[int] = 5
    when_barred: ClassVar[bool] = True


class SetName(Request, frozen=True, tag="set_name"):
    creates: ClassVar[int] = 1
    name: Name


class SaveDeck(Request, frozen=True, tag="save_deck"):
    """Keeps a list as it is, playable or not, in place of any with that id."""

    creates: ClassVar[int] = 1
    id: Annotated[str, Meta(min_length=1, max_length=64)]
    """Of the client's choosing, so that the request can be sent again."""
    title: Name
    text: Annotated[str, Meta(max_length=MOST_CHARACTERS)]
    commanders: Commanders = ()
    colors: Annotated[str, Meta(pattern="^[WUBRG]*$", max_length=5)] = ""
    replaces: Count | UnsetType | None = UNSET
    """The revision that was read, or null for a new deck. If that is not so any more, `deck_changed` is the answer."""


class DeleteDeck(Request, frozen=True, tag="delete_deck"):
    id: Id
    revision: Count | None = None
    """If it is given, and the deck has been saved again since, `deck_changed` is the answer."""


class DeckCover(Struct, frozen=True):
    id: str
    revision: int
    """Changes each time that it is saved."""
    title: str
    commanders: tuple[str, ...]
    colors: str


class PlayerProfile(Reply, frozen=True, tag="profile"):
    name: str | None
    """None until one has been set."""
    decks: tuple[DeckCover, ...]
    claimed: bool = False
    """Nobody else can use the name, or one that looks like it."""


class ReadDeck(Request, frozen=True, tag="read_deck"):
    """Answered with `saved_deck`."""

    id: Id


class SavedDeck(Reply, frozen=True, tag="saved_deck"):
    id: str
    revision: int
    text: str


class TableGroup(StrEnum):
    OPEN = "open"
    """Listed tables with a seat for anybody."""
    LIVE = "live"
    """Listed matches that can be watched."""
    UNFINISHED = "unfinished"
    """One's own, like the next."""
    FINISHED = "finished"


class ListTables(Request, frozen=True, tag="list_tables"):
    """Answered with `tables`: a page of them, newest first."""

    cost: ClassVar[int] = 1
    group: TableGroup
    after: Id | None = None
    """The `next` of the page before."""


class ListedSeat(Struct, frozen=True, omit_defaults=True):
    name: str | None
    """None while it is open."""
    bot: bool = False
    wins: int = 0


class ListedTable(Struct, frozen=True, omit_defaults=True):
    table: str
    opened: int
    """Milliseconds since 1970."""
    format: DeckFormat
    settings: Settings
    stage: Stage
    seats: tuple[ListedSeat, ...]
    you: Seat | None = None
    games: tuple[str, ...] = ()
    """The ids of those that have ended."""
    winners: tuple[Seat, ...] = ()
    ending: Ending | None = None
    assisted: bool = False
    forked: bool = False
    tournament: bool = False
    host_away: bool = False
    """It is listed and has not begun, but none of its players is at it, so it is not among the open tables."""
    rated: bool = False


class Tables(Reply, frozen=True, tag="tables"):
    group: TableGroup
    tables: tuple[ListedTable, ...]
    next: str | None = None


class AskWatchable(Request, frozen=True, tag="watchable"):
    """Answered with `watchable`."""

    table: Id


class Watchable(Reply, frozen=True, tag="watchable"):
    allowed: bool
    """The table allows spectators, and has or may yet have a game to show them."""


class ListDecks(Request, frozen=True, tag="list_decks"):
    """Answered with `decks`."""


class DeckSummary(Struct, frozen=True):
    id: str
    name: str
    description: str
    colors: str
    commanders: tuple[str, ...]
    """A deck with any is for Commander tables alone, and one with none for the others."""


class Decks(Reply, frozen=True, tag="decks"):
    decks: tuple[DeckSummary, ...]


class DeckText(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A deck list in any form that `tapedeck deck check` reads."""

    text: str
    commanders: Commanders = ()
    """The player's choice among the list's cards, in place of any that it marks."""
    title: Name = "Custom deck"
    """A bot is named after it, or else after its commander. A person's is shown to nobody else."""


DeckChoice: TypeAlias = Id | DeckText
"""A starter deck's id, or a list."""


class CheckDeck(Request, frozen=True, tag="check_deck"):
    """Answered with `deck_checked`. Nothing is stored."""

    cost: ClassVar[int] = 100
    deck: DeckChoice
    format: DeckFormat = DeckFormat.CASUAL
    settings: Settings = Settings()
    """The table's: `best_of` decides whether the sideboard counts, and `assisted` whether unsupported cards do."""


class DeckChecked(Reply, frozen=True, tag="deck_checked"):
    """A deck is playable if nothing is unknown, unsupported or a problem. Names are users' text."""

    playable: bool
    main: int
    """Commanders apart."""
    sideboard: int
    colors: str
    commanders: tuple[str, ...] = ()
    companion: str | None = None
    candidates: tuple[str, ...] = ()
    """If a Commander list marks no commander: the cards that could be one, or one of a pair."""
    unknown: tuple[UnknownName, ...] = ()
    unsupported: tuple[UnsupportedCard, ...] = ()
    problems: tuple[str, ...] = ()
    """Lines that could not be read, and breaches of the format's rules."""
    notes: tuple[str, ...] = ()
    assisted: tuple[UnsupportedCard, ...] = ()
    """The cards that would be played by hand."""
    listing: tuple[ListedCard, ...] | None = None
    """The whole list, if every line was read."""
    title: str = ""
    """If the list gives one, as Arena's `Name` line does."""


class SearchCards(Request, frozen=True, tag="search_cards"):
    """Answered with `cards`."""

    cost: ClassVar[int] = 50
    query: Query
    start: Count = 0
    """The `next` of the page before."""
    wait: bool = True
    """For the cards of the page to be compiled, if it is not known yet whether they are supported."""


class CardsFound(Reply, frozen=True, tag="cards"):
    cards: tuple[FoundCard, ...]
    matches: int
    """With `supported`, those that are known to be."""
    next: int | None = None
    unchecked: int = 0
    """How many cards have yet to be compiled for this to be the whole answer. The server is at it: ask again."""


class FindImages(Request, frozen=True, tag="find_images"):
    """Answered with `images`."""

    names: Annotated[tuple[CardName, ...], Meta(max_length=200)]
    """Of cards or of faces."""


class Images(Reply, frozen=True, tag="images"):
    images: dict[str, str]
    """For each name that was asked for, a link to Scryfall's image, or an empty string."""
    art: dict[str, Art]
    """For those of the names that have any. Whoever shows it must also name its artist."""
