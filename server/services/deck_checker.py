"""Where the decks that clients bring are checked, and cards are looked up."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from domain.cards.decklists import DeckError
from domain.cards.formats import Deck, DeckFormat
from domain.cards.house_rules import HouseRules
from domain.cards.names import name_key
from domain.cards.starter import StarterDeck
from server.cards.catalogue import Catalogue
from server.cards.decks import DeckReport, Terms, checking_deck
from server.cards.playable_deck import PlayableDeck
from server.cards.records import CardDataError, CardRecord, color_letters
from server.cards.search import Query
from server.cards.starters import playable_starter, starters_for
from server.cards.store import CardStore
from server.model.table_facts import Settings
from server.protocol.endpoints import Client
from server.protocol.lobby import CardsFound, DeckChecked, DeckChoice, DeckText, Images
from server.rooms.postponing import beside_the_room
from server.services.card_search import CardSearch
from server.system.rejections import ErrorCode, Rejected
from server.work.accounts import on_behalf_of
from server.work.loop import in_thread
from server.work.slices import Steps
from server.work.suspending import in_slices
from server.work.turns import Quota
from server.work.worker import Worker

IMAGE_HOST = "https://cards.scryfall.io/"
MAX_WAITING = 32
"""Of one client."""
_FAULTS_QUOTED = 5

S = TypeVar("S")
T = TypeVar("T")
log = logging.getLogger(__name__)


class CardDataSummary(NamedTuple):
    cards: int = 0
    """How many have been imported."""
    images: bool = False


class DeckChecker:
    """Lists are read, and cards compiled, in one other process, at which clients take turns."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._store = CardStore(home)
        self._card_data: tuple[object, CardDataSummary] = None, CardDataSummary()
        self._worker = Worker("deck checks")
        self._quota = Quota(MAX_WAITING, "deck checks and searches")
        self._search = CardSearch(home, self._worker)

    def prepare(self) -> None:
        """For when the server starts, or cards have been imported."""
        if self.card_data().cards:
            self._search.prepare()

    def card_data(self) -> CardDataSummary:
        """Card data that cannot be read counts as none here, so that starter decks can still be played."""
        if (stamp := self._store.stamp()) != self._card_data[0]:
            try:
                self._card_data = stamp, CardDataSummary(self._store.count(), self._store.has_images())
            except CardDataError:
                self._card_data = stamp, CardDataSummary()
        return self._card_data[1]

    async def check(self, choice: DeckChoice, format: DeckFormat, settings: Settings) -> DeckChecked:
        report = await self._report(choice, format, settings)
        deck = report.deck
        played = {*deck.main, *deck.commanders}
        colors = {color for card in report.cards if card.name in played for color in card.color_identity}
        return DeckChecked(
            report.playable,
            len(deck.main),
            len(deck.sideboard),
            color_letters(colors),
            deck.commanders,
            deck.companion,
            report.candidates,
            report.unknown,
            report.unsupported,
            report.problems,
            report.notes,
            report.assisted,
            report.listing,
            report.title,
        )

    async def playable_deck(self, choice: DeckChoice, format: DeckFormat, settings: Settings) -> PlayableDeck:
        """Raises Rejected unless the deck can be played at such a table."""
        if isinstance(choice, str) and format.definition.starters:
            starter = _starter(choice, format)
            return await in_slices(lambda: playable_starter(starter, format, sideboarding=settings.best_of > 1))
        report = await self._report(choice, format, settings)
        title = _starter(choice, format).name if isinstance(choice, str) else choice.title
        if faults := report.faults:
            more = [f"and {len(faults) - _FAULTS_QUOTED} more"] if len(faults) > _FAULTS_QUOTED else []
            causes = "; ".join([*faults[:_FAULTS_QUOTED], *more, *report.remedies])
            raise Rejected(ErrorCode.UNPLAYABLE_DECK, f"{title} can't be played in {format.title()}: {causes}")
        return PlayableDeck.listed(title, report, format)

    async def deck_for_a_room(
        self, client: Client, choice: DeckChoice, format: DeckFormat, settings: Settings
    ) -> PlayableDeck:
        """A list can take seconds, for which the room does not wait. So its handler must have changed nothing yet."""
        check = partial(self.playable_deck, choice, format, settings)
        if isinstance(choice, str) and format.definition.starters:
            with on_behalf_of(client):
                return await check()
        return beside_the_room(client, (format, settings), check)

    async def check_house_rules(self, house: HouseRules) -> None:
        """Raises Rejected if they allow a card that does not exist: a slip would go unnoticed until somebody came."""
        if house.allowed and (fault := await self.run(_misnamed, house.allowed)):
            raise Rejected(ErrorCode.MALFORMED, fault)

    async def run(self, job: Callable[[Catalogue, S], Steps[T]], subject: S) -> T:
        """Other work that reads and compiles cards."""
        with self._quota.one(), _readable_cards():
            return await self._worker.run(_with_catalogue, self._home, job, subject)

    async def search(self, query: Query, start: int, *, wait: bool) -> CardsFound:
        with self._quota.one(), _readable_cards():
            return await self._search.search(query, start, wait=wait)

    async def images(self, names: Sequence[str]) -> Images:
        """Only Scryfall's, whatever a mirror's data says: a page asks the host of each link for the cards it sees."""
        with _readable_cards():
            found = await in_thread(lambda: self._store.images(names))
        return Images(
            {name: link if link.startswith(IMAGE_HOST) else "" for name, (link, _) in found.items()},
            {name: art for name, (_, art) in found.items() if art and art.link.startswith(IMAGE_HOST)},
        )

    async def spelling(self, name: str) -> str | None:
        """The name of the face that is meant, if any card has one like it."""
        with _readable_cards():
            record = await in_thread(lambda: Catalogue(self._home).find(name))
        names = [face.name for face in record.facts.faces] if record else []
        return next((each for each in names if name_key(each) == name_key(name)), names[0] if names else None)

    def close(self) -> None:
        self._search.close()
        self._worker.close()

    async def _report(self, choice: DeckChoice, format: DeckFormat, settings: Settings) -> DeckReport:
        if isinstance(choice, str):
            starter = _starter(choice, format)
            lines = (*starter.commanders, *starter.cards, "Sideboard", *starter.sideboard)
            choice = DeckText("\n".join(lines), starter.commanders)
        terms = Terms(settings.best_of > 1, settings.assisted, settings.house)
        with self._quota.one(), _readable_cards():
            return await self._worker.run(_check, self._home, choice, format, terms)


@contextmanager
def _readable_cards() -> Iterator[None]:
    try:
        yield
    except CardDataError as error:
        log.error("%s", error)  # It names a path, so it is for the host alone.
        raise Rejected(ErrorCode.UNAVAILABLE, "this server's card data cannot be read: tell its host") from error


def _starter(id: str, format: DeckFormat) -> StarterDeck:
    decks = starters_for(format.rules)
    if id not in decks:
        raise Rejected(
            ErrorCode.NO_SUCH_DECK, f"there is no deck {id!r} for {format.title()}; there are {', '.join(decks)}"
        )
    return decks[id]


def _misnamed(catalogue: Catalogue, names: Sequence[str]) -> Steps[str | None]:
    for name in names:
        record = catalogue.find(name)
        if not (record and HouseRules(allowed=(name,)).allows(record.facts)):
            meant = record.facts.name if record else (yield from catalogue.suggestions([name])).get(name)
            hint = f" (did you mean {meant}?)" if meant else ""
            return f"the house rules allow {name!r}, and there is no card of that name{hint}"
    return None


def _with_catalogue(home: Path, job: Callable[[Catalogue, S], Steps[T]], subject: S) -> Steps[T]:
    return (yield from job(_catalogue(home, CardStore(home).stamp()), subject))


def _check(home: Path, listed: DeckText, format: DeckFormat, terms: Terms) -> Steps[DeckReport]:
    catalogue = _catalogue(home, CardStore(home).stamp())
    try:
        return (yield from checking_deck(listed.text, catalogue, format, listed.commanders, terms))
    except DeckError as error:
        return DeckReport(Deck(), problems=(str(error),))


class _RememberingCatalogue(Catalogue):
    """For as long as the card data stays the same."""

    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self._find = lru_cache(2**12)(super().find)

    def find(self, name: str) -> CardRecord | None:
        return self._find(name)


@lru_cache(maxsize=1)
def _catalogue(home: Path, stamp: object) -> Catalogue:
    return _RememberingCatalogue(home)
