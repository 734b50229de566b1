"""What each viewer is told of a table, besides its game."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from projections.view import Viewpoint
from server.protocol.frames import Reply
from server.protocol.table import GameResult, MatchResult, SeatStatus, TableStatus
from server.rooms.rights import full_log_refusal
from server.store.table_facts import Stage

if TYPE_CHECKING:
    from server.rooms.match import Match


def table_status(match: "Match", viewpoint: Viewpoint) -> TableStatus:
    table, entry = match.table, match.table.game
    you = viewpoint if isinstance(viewpoint, int) else None
    archives = full_log_refusal(match.host.store, table, viewpoint) is None
    seats = tuple(
        SeatStatus(
            name=taken.setup.name if taken else None,
            bot=taken is not None and taken.token_hash is None,
            connected=seat in match.members.audiences,
            nonce=entry.nonces[seat] if entry else None,
            wins=table.wins(seat),
            ready=seat in table.ready,
        )
        for seat, taken in enumerate(table.seats)
    )
    return TableStatus(
        table.id,
        table.format,
        table.settings,
        table.stage,
        seats,
        you,
        invitation=table.invitation if you is not None and table.stage is Stage.SEATING else None,
        game=entry.id if entry else None,
        commitment=entry.committed.commitment if entry else None,
        games=tuple(
            GameResult(
                game.id, game.sealed.winners if game.sealed else None, f"/games/{game.id}.tape" if archives else None
            )
            for game in table.games
            if game.started
        ),
        result=MatchResult(table.result.winners, table.result.ending) if table.result else None,
    )


def greetings(match: "Match", viewpoint: Viewpoint) -> Iterator[Reply]:
    yield from ()
