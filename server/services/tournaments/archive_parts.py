"""A tournament's archive for a socket, in parts that are each quick to send, however large the archive is.

A part's number says where it begins. Below `_PLACES` that is a game, counted from 1. Otherwise it is a piece of the
opening, with the opening's checksum: a correction or an erasure changes that, and two halves must not be joined.
"""

from server.model.table import Table
from server.services.tournaments.live_tournament import LiveTournament
from server.store.archives import packed_tape
from server.store.tournament_archives import PIECE_BYTES, archive_opening, archived_games
from server.system.rejections import ErrorCode, Rejected
from server.trust import tournament_archive as archive
from server.work.loop import on_loop

TAPES_A_PART = 8
_PLACES = 2**20


async def archive_part(live: LiveTournament, number: int) -> tuple[bytes, int | None]:
    """With the number of the next, if there is one."""
    return await (_of_the_games(live, number - 1) if 0 < number < _PLACES else _of_the_opening(live, number))


async def _of_the_opening(live: LiveTournament, number: int) -> tuple[bytes, int]:
    (mark, piece), opening = divmod(number, _PLACES), live.opening
    if opening is None or opening.checksum + 1 != mark:
        opening = await on_loop(archive_opening(live.host.store, live.tournament, live.host.signer))
    if number and opening.checksum + 1 != mark:
        raise Rejected(ErrorCode.NOT_NOW, "the archive has changed since its first part: download it again")
    content = b""
    while piece < len(opening.pieces) and len(content) < PIECE_BYTES:
        content, piece = content + opening.piece(piece), piece + 1
    more = piece < len(opening.pieces)
    live.opening = opening if more else None
    return content, (opening.checksum + 1) * _PLACES + piece if more else 1


async def _of_the_games(live: LiveTournament, first: int) -> tuple[bytes, int | None]:
    store, games, content = live.host.store, archived_games(live.tournament), b""
    for at, game in enumerate(games[first:], first):
        if at - first == TAPES_A_PART or len(content) >= PIECE_BYTES:
            return content, at + 1
        table = await on_loop(store.reading(Table, game.partition("-")[0]))
        assert table
        content += archive.member(archive.tape_name(game), await packed_tape(store, table, game))
    return content + archive.END, None
