"""Sideboarding, and conceding a match."""

from domain.events.inputs import Concede
from server.cards.sideboarding import sideboarded
from server.model.table_facts import Ending, Sideboarded, Stage
from server.protocol.endpoints import Client
from server.protocol.table import ConcedeMatch, Sideboard
from server.services.tables.match import MOST_FACTS, Match, at_table
from server.services.tables.status import own_deck
from server.system.rejections import ErrorCode, Rejected


@at_table
async def sideboard(match: Match, client: Client, request: Sideboard) -> None:
    table, seat = match.table, match.seat_of(client)
    if table.stage is not Stage.SIDEBOARDING or (taken := table.seats[seat]) is None:
        raise Rejected(
            ErrorCode.NOT_NOW, "a deck can be changed only between games, so yours stays as you last gave it"
        )
    split = taken.setup, taken.sideboard
    if request.main is not None:
        companion = table.games[0].committed.start.seats[seat].companion
        split = sideboarded(*split, taken.cards, request.main, table.format, companion, table.settings.house)
    was_ready = seat in table.ready
    if table.version > MOST_FACTS and (was_ready or not request.ready):
        raise Rejected(ErrorCode.FORBIDDEN, "decks have been changed too often at this table")
    if request.ready != was_ready or split != (taken.setup, taken.sideboard):
        # How often a deck is changed is no business of the opponent's.
        await match.store(Sideboarded(seat, *split, request.ready), tell=request.ready != was_ready)
    match.members.tell(seat, own_deck(table, seat))


@at_table
async def concede_match(match: Match, client: Client, request: ConcedeMatch) -> None:
    table, seat = match.table, match.seat_of(client)
    if table.match_over:
        raise Rejected(ErrorCode.GAME_OVER, "the match is over")
    if table.stage is Stage.PLAYING:
        await match.play(Concede(seat), ending=Ending.CONCEDED)
    elif len(table.seats) == 2 and (table.tournament or table.games):
        await match.end((1 - seat,), Ending.CONCEDED)
    else:
        raise Rejected(ErrorCode.NOT_NOW, "the game has not begun: leave your seat instead")
