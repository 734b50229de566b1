"""Where the decks that clients bring are checked."""

import asyncio
import logging
import os
import secrets
import signal
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process
from pathlib import Path
from threading import Thread

from domain.cards.decklists import DeckError
from domain.cards.formats import Deck, DeckFormat
from domain.cards.starter import StarterDeck
from domain.events.terms import COLORS
from server.cards.catalogue import Catalogue
from server.cards.decks import DeckReport, check_deck
from server.cards.records import CardDataError
from server.contenders import Contender
from server.protocol.errors import ErrorCode, Rejected
from server.protocol.lobby import DeckChecked, DeckChoice, DeckText
from server.starters import starters_for

MAX_WAITING = 32
_FAULTS_QUOTED = 5
_STARTERS_FORMATS = (DeckFormat.CASUAL, DeckFormat.COMMANDER)
"""Those that the starter decks were built for. In another, they are checked like any list."""

log = logging.getLogger(__name__)


class DeckDesk:
    """Lists are read and compiled in one other process, started on first use.

    In a thread, that work would hold the GIL against every table for as long as a list takes.
    """

    def __init__(self, home: Path) -> None:
        self._home = home
        self._worker: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def check(self, choice: DeckChoice, format: DeckFormat) -> DeckChecked:
        report = await self._report(choice, format)
        deck = report.deck
        colors = {color for card in report.cards if card.name in deck.main for color in card.color_identity}
        colors.update(*(card.color_identity for card in report.cards if card.name in deck.commanders))
        return DeckChecked(
            report.playable,
            len(deck.main),
            len(deck.sideboard),
            "".join(color for color in COLORS if color in colors),
            deck.commanders,
            deck.companion,
            report.candidates,
            report.unknown,
            report.unsupported,
            report.problems,
            report.notes,
        )

    async def contender(self, choice: DeckChoice | None, format: DeckFormat) -> Contender:
        """With no choice, any starter deck. Raises Rejected unless the deck can be played in the format."""
        if choice is None:
            choice = secrets.choice(list(starters_for(format.rules)))
        if isinstance(choice, str) and format in _STARTERS_FORMATS:
            return Contender.starter(_starter(choice, format))
        report = await self._report(choice, format)
        title = _starter(choice, format).name if isinstance(choice, str) else choice.title
        if faults := report.faults:
            more = [f"and {len(faults) - _FAULTS_QUOTED} more"] if len(faults) > _FAULTS_QUOTED else []
            causes = "; ".join([*faults[:_FAULTS_QUOTED], *more])
            raise Rejected(ErrorCode.UNPLAYABLE_DECK, f"{title} can't be played in {format.title()}: {causes}")
        return Contender.listed(title, report, format.rules)

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown(wait=False, cancel_futures=True)
        self._worker = None

    async def _report(self, choice: DeckChoice, format: DeckFormat) -> DeckReport:
        if isinstance(choice, str):
            starter = _starter(choice, format)
            choice = DeckText("\n".join(starter.commanders + starter.cards), starter.commanders)
        if self._waiting >= MAX_WAITING:
            raise Rejected(ErrorCode.RATE_LIMITED, "many decks are waiting to be checked: try again in a moment")
        worker = self._worker = self._worker or ProcessPoolExecutor(1, get_context("spawn"), _follow_parent)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(worker.submit(_check, self._home, choice, format))
        except BrokenProcessPool:
            if self._worker is worker:
                self.close()
            raise Rejected(ErrorCode.UNAVAILABLE, "the deck check was interrupted: try again") from None
        except CardDataError as error:
            log.error("%s", error)  # It names a path, so it is for the host alone.
            raise Rejected(ErrorCode.UNAVAILABLE, "this server's card data cannot be read: tell its host") from error
        finally:
            self._waiting -= 1


def _starter(id: str, format: DeckFormat) -> StarterDeck:
    decks = starters_for(format.rules)
    if id not in decks:
        raise Rejected(
            ErrorCode.NO_SUCH_DECK, f"there is no deck {id!r} for {format.title()}; there are {', '.join(decks)}"
        )
    return decks[id]


def _check(home: Path, listed: DeckText, format: DeckFormat) -> DeckReport:
    try:
        return check_deck(listed.text, Catalogue(home), format, listed.commanders)
    except DeckError as error:
        return DeckReport(Deck(), (), (), (), (str(error),), (), ())


def _follow_parent() -> None:
    """The worker leaves Ctrl-C to the server, and ends with it even if the server is killed."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
