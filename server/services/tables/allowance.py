"""Moves that the rules would take, and the table does not."""

from domain.events.inputs import Answer, ByHand, Input, Repeat, SetStops
from server.model.table import Table
from server.services.tables.live_game import LiveGame
from server.system.rejections import ErrorCode, Rejected

MOST_WEIGHT = 16 * 2**20
"""Of one person's moves in a game. A game of 200 turns has about a twentieth of this."""
LONGEST_LOG_MIB = 64
"""Of one game, so that its archive can always be read."""
_PLAYING_ON = Answer, Repeat, ByHand, SetStops


def is_out_of_room(game: LiveGame, input: Input) -> bool:
    """The moves that end a game are still taken."""
    return game.size > LONGEST_LOG_MIB * 2**20 and isinstance(input, _PLAYING_ON)


def check_move(table: Table, game: LiveGame, input: Input) -> None:
    if not isinstance(input, _PLAYING_ON):
        return
    if table.settings.clock and not game.clocks.setting and input.seat in table.people:
        raise Rejected(ErrorCode.NOT_NOW, "the clocks have not started yet")
    # New stops can make the engine pass for the player who is being asked.
    if game.clocks.pause_ends is not None and (input.seat == game.asked or not isinstance(input, SetStops)):
        raise Rejected(ErrorCode.NOT_NOW, "the game is paused")
    if game.weights[input.seat] > MOST_WEIGHT and input.seat in table.people:
        prompt = game.prompt if input.seat == game.asked else None
        if not (prompt and input == Answer(input.seat, prompt.number, prompt.default)):
            cause = "your moves have filled your share of this game's log, so you can only give default answers"
            raise Rejected(ErrorCode.FORBIDDEN, cause)
