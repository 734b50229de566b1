from random import Random

from server.bots import levels
from server.bots.smart import SmartBot


def let_bot_play(table, player, until, level=levels.NORMAL, seed=0):
    """The bot answers for this player. The others answer as they said they would, or else by default."""
    bot = SmartBot(player.seat, Random(seed), level)
    while table.prompt and not until():
        if table.prompt.seat == player.seat:
            table.answer(bot.answer(table.engine))
        else:
            table.decide()


def play_turn(table, player, level=levels.NORMAL):
    turn = table.state.turn
    let_bot_play(table, player, lambda: table.state.turn > turn, level)
