"""The finished games that wait to be packed: a view, and its projection."""

from collections.abc import Iterator

from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection
from msgspec import Struct

from server.model.records import DomainEvent
from server.model.table_facts import GameSealed
from server.store.views import View
from server.trust.statements import Seal
from server.trust.tape import parse

_WAITING = "waiting"


class FinishedGame(Struct):
    id: str
    moves: int
    ended: int


class Unpacked(View[FinishedGame]):
    """Built again, it lists the packed games too, and packing one of those changes nothing."""

    table = "unpacked"
    entry = FinishedGame

    def lists(self, entry: FinishedGame) -> Iterator[tuple[str, int]]:
        yield _WAITING, entry.ended

    def latest(self, limit: int) -> list[FinishedGame]:
        return self.page(_WAITING, None, limit).entries

    def remove(self, game: FinishedGame) -> None:
        self._database.change((f"DELETE FROM {self.table} WHERE id = ?", [game.id]), durable=False)


class UnpackedProjection(Projection[Unpacked]):
    topics = (GameSealed.topic(),)

    def process_event(self, domain_event: DomainEvent, tracking: Tracking) -> None:
        sealed = domain_event.fact
        assert isinstance(sealed, GameSealed)
        seal = parse(sealed.seal.text, Seal, "a game's seal")
        self.view.put(seal.game, FinishedGame(seal.game, len(seal.lines) - 1, sealed.at))
