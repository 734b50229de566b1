"""Quick answers by rules of thumb. They finish each line that the search tries, for every player."""

from domain.engine.game import Game
from domain.engine.prompts import Choose, ChooseAction, Declare, Divide, Picks, Prompt
from domain.events.terms import Purpose
from server.bots.bot import legal_declaration
from server.bots.playout import choices, combat, plays
from server.bots.playout.board import Board
from server.bots.playout.plays import Style

__all__ = ["Style", "answer"]


def answer(
    game: Game,
    prompt: Prompt,
    style: Style,
    avoided: frozenset[plays.Deed] = frozenset(),
    found: frozenset[str] = frozenset(),
) -> Picks:
    if prompt.acting_for is not None:
        return prompt.default
    board = Board(game, prompt.seat, found)
    match prompt:
        case ChooseAction(purpose=Purpose.PRIORITY):
            return plays.best(prompt, board, style, avoided)
        case Declare(purpose=Purpose.ATTACKERS):
            return legal_declaration(prompt, combat.attack(prompt, board, everything=style is Style.ALL_IN))
        case Declare():
            return legal_declaration(prompt, combat.block(prompt, board))
        case Choose() if prompt.options:
            return choices.choose(prompt, board, style)
        case Divide(purpose=Purpose.DIVISION):
            return choices.divide(prompt, board)
    return prompt.default
