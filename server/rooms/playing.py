"""A seat's moves."""

from domain.events.inputs import Answer, Concede, SetStops
from server.protocol.play import AnswerPrompt, ChangeStops, ConcedeGame, checked
from server.rooms.handlers import at_table
from server.rooms.match import Match
from server.rooms.members import Client


@at_table
async def answer(match: Match, client: Client, request: AnswerPrompt) -> None:
    await match.play(Answer(match.seat_of(client), request.prompt, request.picks, request.cancel))


@at_table
async def change_stops(match: Match, client: Client, request: ChangeStops) -> None:
    await match.play(SetStops(match.seat_of(client), checked(request.stops)))


@at_table
async def concede(match: Match, client: Client, request: ConcedeGame) -> None:
    await match.play(Concede(match.seat_of(client)))
