"""The stored format around the moves. A record's topic is its fact's tag, and its state is the fact as JSON."""

from typing import Any, TypeAlias, get_args

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, StoredEvent

from domain.cards.formats import DeckFormat
from domain.events.inputs import Input, SeatSetup, Start
from domain.events.terms import Seat
from domain.events.values import Card
from server.errors import Unusable
from server.trust.statements import Signed
from server.trust.tape import parse

MOVE_TOPIC = "game.move"


class Fact(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


class TableOpened(Fact, frozen=True, tag="table.opened"):
    at: int
    seats: int
    invitation: str
    format: DeckFormat


class SeatTaken(Fact, frozen=True, tag="table.seat_taken"):
    seat: Seat
    setup: SeatSetup
    token_hash: str | None
    """None for a bot."""
    cards: tuple[Card, ...]
    """The deck's cards as they were checked, whatever becomes of the card data before the game begins."""


class GameCommitted(Fact, frozen=True, tag="table.game_committed"):
    """The match's next game is fixed but for the nonces. The table's later facts are about that game."""

    game: str
    secret: str
    rules: str
    start: Start
    commitment: Signed


class NonceGiven(Fact, frozen=True, tag="table.nonce_given"):
    seat: Seat
    nonce: str


class RulesChanged(Fact, frozen=True, tag="table.rules_changed"):
    """The server was upgraded in mid-game."""

    rules: str


class MoveFailed(Fact, frozen=True, tag="table.move_failed"):
    """The engine raised. Feeding `input` to the game as it was before move `number` reproduces that."""

    number: int
    input: Input
    traceback: str


class GameSealed(Fact, frozen=True, tag="table.game_sealed"):
    """Stored together with the game's last move."""

    winners: tuple[Seat, ...]
    seal: Signed


class GameBegun(Fact, frozen=True, tag="game.begun"):
    """Version 0 of a game, so that each later version is the move with that number."""

    table: str
    header: str
    """The archive's first line."""


TableFact: TypeAlias = TableOpened | SeatTaken | GameCommitted | NonceGiven | RulesChanged | MoveFailed | GameSealed
_FACTS: dict[object, type[Fact]] = {kind.__struct_config__.tag: kind for kind in get_args(TableFact | GameBegun)}


class Record(msgspec.Struct, frozen=True, gc=False):
    """The library's domain event. A move is carried as its bytes, which are encoded once and then chained."""

    originator_id: str
    originator_version: int
    fact: Fact | bytes


class RecordMapper(Mapper[str]):
    """The stock mapper cannot take structs, and would store class names."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Record)
        fact = domain_event.fact
        if isinstance(fact, bytes):
            topic, state = MOVE_TOPIC, fact
        else:
            topic, state = str(fact.__struct_config__.tag), msgspec.json.encode(fact)
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        id, version, topic = str(stored_event.originator_id), stored_event.originator_version, stored_event.topic
        if topic == MOVE_TOPIC:
            return Record(id, version, stored_event.state)
        if topic not in _FACTS:
            raise Unusable(f"{id} has a record of kind {topic}, written by a newer Tapedeck")
        return Record(id, version, parse(stored_event.state, _FACTS[topic], f"record {version} of {id}"))
