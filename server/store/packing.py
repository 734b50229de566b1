"""Packing a finished game: its last move's record is replaced by one that holds many moves, compressed.

The other moves' records are then deleted from the last to the first. So after every transaction a reader finds single
moves with no gap, and then a pack that has the rest. Any server can take up the work at any point, or do it twice.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, NoReturn, TypeAlias

from eventsourcing.persistence import PersistenceError

from server.model.game import Game
from server.store.mapper import MOVE_TOPIC, PACK_TOPIC, pack
from server.store.store import Store
from server.store.unpacked import FinishedGame, Unpacked
from server.system.errors import Unusable
from server.system.metrics import PACKED_GAMES
from server.work.loop import in_thread, on_loop
from server.work.slices import Steps, advance

EVERY_SECONDS = 0.5
PACK_BYTES = 2**20
"""Of moves, after which a long game gets another pack. To read a pack is one call, which cannot give way."""
_BACKLOG = 16
"""With so many games waiting, packing no longer rests between its steps."""
_STEP_SECONDS, _REST_SECONDS = 0.0005, 0.005
_DELETED_AT_ONCE = 32
"""Each may be on a page of its own."""
_MOVES = f"originator_id = ? AND topic = '{MOVE_TOPIC}'"
_PACK = f"SELECT 1 FROM stored_events WHERE originator_id = ? AND originator_version = ? AND topic = '{PACK_TOPIC}'"

Pace: TypeAlias = Callable[[Steps[Any]], Awaitable[Any]]

log = logging.getLogger(__name__)


class _Run(NamedTuple):
    """The moves that make up one pack."""

    last: int
    lines: list[bytes]
    """Empty if the pack is stored already."""


async def keep_packing(store: Store) -> NoReturn:
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        try:
            await pack_finished_games(store)
        except Exception as error:
            if not isinstance(error, PersistenceError):
                log.exception("finished games could not be packed")


async def pack_finished_games(store: Store) -> None:
    while games := (view := await on_loop(store.reading_view(Unpacked))).latest(_BACKLOG):
        pace: Pace = on_loop if len(games) == _BACKLOG else _with_rests
        for game in games:
            try:
                await _pack_game(store, game, pace)
                PACKED_GAMES.inc()
            except PersistenceError:
                raise
            except Unusable as error:
                log.error("the game %s is left unpacked: %s", game.id, error, extra={"game": game.id})
            view.remove(game)
        await pace(store.database.shrinking())


async def _with_rests(steps: Steps[Any]) -> Any:
    """Nobody waits for this work. Done in one stretch, it would put a server that is nearly full behind."""
    while not (outcome := advance(steps, _STEP_SECONDS)):
        await asyncio.sleep(_REST_SECONDS)
    return outcome[0]


async def _pack_game(store: Store, game: FinishedGame, pace: Pace) -> None:
    id, packed = Game.prefix + game.id, 0
    while packed < game.moves:
        last, lines = await pace(_next_run(store, game, packed))
        state = await in_thread(lambda: pack(lines)) if lines else None  # noqa: B023 (it is awaited at once)
        await pace(_replacing(store, id, range(packed + 1, last + 1), state))
        packed = last


def _next_run(store: Store, game: FinishedGame, after: int) -> Steps[_Run]:
    lines, size = list[bytes](), 0
    for record in store.records_after(Game.prefix + game.id, after):
        version = record.originator_version
        if record.topic == PACK_TOPIC:
            # It stands only for the moves that it is seen to hold. Any before those make a pack of their own.
            before = store.mapper.to_domain_events(record, after)[0].originator_version - after - 1
            if before > len(lines):
                break
            return _Run(after + before, lines[:before]) if before else _Run(version, [])
        if record.topic != MOVE_TOPIC or version != after + len(lines) + 1:
            break
        lines.append(record.state)
        if (size := size + len(record.state)) >= PACK_BYTES or version == game.moves:
            return _Run(version, lines)
        yield
    raise Unusable(f"its move {after + len(lines) + 1} is missing")


def _replacing(store: Store, id: str, versions: range, state: bytes | None) -> Steps[None]:
    """No step waits for the disk, so a database that crashes may forget the latest while this server goes on.

    That is why each deletion asks for the pack, and takes in the moves that the earlier ones were for.
    """
    last = versions[-1]
    if state:
        sql = f"UPDATE stored_events SET topic = ?, state = ? WHERE {_MOVES} AND originator_version = ?"
        store.database.change((sql, [PACK_TOPIC, state, id, last]), durable=False)
    sql = f"DELETE FROM stored_events WHERE {_MOVES} AND originator_version BETWEEN ? AND ? AND EXISTS ({_PACK})"
    for below in range(last, versions[0], -_DELETED_AT_ONCE):
        yield
        store.database.change((sql, [id, max(below - _DELETED_AT_ONCE, versions[0]), last, id, last]), durable=False)
