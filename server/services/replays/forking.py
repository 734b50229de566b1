"""Playing on from a position of a finished match, at a new table."""

from bisect import bisect_right

from domain.engine.forks import fork_of
from server.cards.playable_deck import PlayableDeck
from server.model.table import Table
from server.model.table_facts import Settings
from server.protocol.replay import PlayOn
from server.services.replays.finder import OpenedReplay
from server.services.tables.live_game import LONGEST_MOVE_MIB
from server.services.tables.seating import Reservation, open_table
from server.store.store import Store
from server.system.rejections import ErrorCode, Rejected
from server.trust.tape import read_moves
from server.work.long_json import TooLong, encode_in_parts
from server.work.loop import on_loop
from server.work.suspending import in_slices

LONGEST_PAST_MIB = LONGEST_MOVE_MIB - 1
"""A fork's first move holds its past, and then shuffles every library."""
_STAND_IN = PlayableDeck("Stand-in", (), ())


async def open_fork(store: Store, opened: OpenedReplay, request: PlayOn) -> Table:
    if opened.unforkable or not (parent := opened.table):
        raise Rejected(ErrorCode.FORBIDDEN, opened.unforkable)
    stored, events = await on_loop(store.reading_game(opened.game)), opened.cached.events
    assert stored is not None
    at = events[min(request.position, len(events)) - 1]
    if (found := await in_slices(lambda: fork_of(opened.game, read_moves(stored.lines), at))) is None:
        raise Rejected(ErrorCode.NOT_NOW, "nobody had been asked with priority by then: choose a later point")
    fork, past = found
    try:
        await in_slices(lambda: encode_in_parts(past, LONGEST_PAST_MIB * 2**20))
    except TooLong:
        cause = f"a fork can have {LONGEST_PAST_MIB} MiB of the game's log before it: choose an earlier point"
        raise Rejected(ErrorCode.NOT_NOW, cause) from None
    players = (await in_slices(lambda: opened.replay.at(max(bisect_right(events, fork.at), 1)))).view.players
    for seat in sorted({request.seat, *request.friends}):
        if seat not in players or players[seat].lost:
            raise Rejected(ErrorCode.MALFORMED, f"there is no seat {seat} in the game at that point")
    seats = [
        Reservation() if seat == request.seat else None if seat in request.friends else _STAND_IN for seat in players
    ]
    # Its spectators see what the parent's saw, so a bar on them is inherited.
    settings = Settings(
        spectators=parent.settings.spectators, assisted=parent.assisted, house_rules=parent.settings.house_rules
    )
    return open_table(parent.format, settings, seats, fork=fork)
