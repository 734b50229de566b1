"""Blunders that any player would call blunders, planted in games that are still open."""

from collections.abc import Callable, Iterator

from domain.engine.engine import Engine
from domain.engine.prompts import ActionKind, Choose, ChooseAction, Declare, Picks, Prompt
from domain.events.inputs import Answer
from domain.events.move import Move
from domain.events.terms import Purpose, Step, Zone
from server.bots import playout
from server.bots.playout import Style
from server.bots.playout.board import Board
from server.bots.playout.combat import Fighter
from server.bots.playout.plays import deed
from server.review.curve import chances_in
from server.review.retracing import Question, Retraced

OPEN = 0.15
"""The least chance that each player must have, except for a missed lethal."""
Blunder = Callable[[Prompt, Picks, Board], Picks | None]
"""Given the answer that was really made, a far worse one, if the position has such a thing."""


def _kind(prompt: Prompt, picks: Picks) -> ActionKind | None:
    is_action = isinstance(prompt, ChooseAction) and prompt.purpose is Purpose.PRIORITY and picks
    return prompt.actions[picks[0]].kind if is_action and isinstance(prompt, ChooseAction) else None


def skipped_land(prompt: Prompt, picks: Picks, board: Board) -> Picks | None:
    """With three or fewer in play."""
    return () if _kind(prompt, picks) is ActionKind.PLAY_LAND and sum(it.is_land for it in board.own) <= 3 else None


def idle_turn(prompt: Prompt, picks: Picks, board: Board) -> Picks | None:
    """In place of a creature with at least 2 power."""
    if not (isinstance(prompt, ChooseAction) and _kind(prompt, picks) is ActionKind.CAST and board.my_turn):
        return None
    card = board.state.object(prompt.actions[picks[0]].object)
    return () if card.is_creature and (card.now.power or 0) >= 2 and not board.state.stack else None


def own_target(prompt: Prompt, picks: Picks, board: Board) -> Picks | None:
    """Removal, at one's own creature."""
    if not (isinstance(prompt, Choose) and prompt.purpose is Purpose.TARGETS and prompt.harmful and len(picks) == 1):
        return None
    objects = [board.state.objects.get(option.entity or 0) for option in prompt.options]
    sides = [
        it.controller == board.seat if it and it.is_creature and it.zone is Zone.BATTLEFIELD else None for it in objects
    ]
    return (sides.index(True),) if sides[picks[0]] is False and True in sides else None


def suicidal_attack(prompt: Prompt, picks: Picks, board: Board) -> Picks | None:
    """Alone, into a blocker that kills it and lives."""
    if isinstance(prompt, Declare) and prompt.purpose is Purpose.ATTACKERS and not picks:
        blockers = [Fighter.of(it) for it in board.creatures(mine=False) if not it.tapped]
        for row, combatant in enumerate(prompt.combatants):
            own = Fighter.of(board.state.objects[combatant.creature])
            if own.power >= 2 and any(it.can_block(own) and it.kills(own) and not own.kills(it) for it in blockers):
                return row, 0
    return None


def needless_block(prompt: Prompt, picks: Picks, board: Board) -> Picks | None:
    """It loses a creature for nothing, at 14 life or more."""
    if isinstance(prompt, Declare) and prompt.purpose is Purpose.BLOCKERS and not picks and board.player.life >= 14:
        for row, combatant in enumerate(prompt.combatants):
            own = Fighter.of(board.state.objects[combatant.creature])
            for pick, foe in enumerate(Fighter.of(board.state.objects[id]) for id in combatant.candidates):
                if own.power >= 2 and foe.power <= 5 and foe.kills(own) and not own.kills(foe):
                    return row, pick
    return None


def _free_damage(prompt: Prompt, picks: Picks, board: Board) -> int:
    if not (isinstance(prompt, Declare) and prompt.purpose is Purpose.ATTACKERS):
        return 0
    unopposed = all(it.tapped for it in board.creatures(mine=False))
    return unopposed * sum(Fighter.of(board.state.objects[id]).damage for id, foe in prompt.pairs(picks) if foe < 2)


def no_attack(prompt: Prompt, picks: Picks, board: Board) -> Picks | None:
    """For a third of the opponent's life, when they have no creature."""
    life = board.opponents[0].life
    return () if not board.creatures(mine=False) and life / 3 <= _free_damage(prompt, picks, board) < life else None


def missed_lethal(prompt: Prompt, picks: Picks, board: Board) -> Picks | None:
    return () if _free_damage(prompt, picks, board) >= board.opponents[0].life else None


BLUNDERS: tuple[Blunder, ...] = (
    *(skipped_land, idle_turn, own_target),
    *(suicidal_attack, needless_block, no_attack, missed_lethal),
)


def chances_to_blunder(game: Retraced) -> Iterator[tuple[Blunder, Question, Picks]]:
    for question in game.questions:
        if question.purpose in (Purpose.TARGETS, Purpose.ATTACKERS, Purpose.BLOCKERS) or question.picks:
            engine = game.engine_at(question)
            assert engine.prompt
            board = Board(engine.game, question.seat)
            for blunder in BLUNDERS:
                picks = blunder(engine.prompt, question.picks, board)
                if picks is None or engine.prompt.fault(picks):
                    continue
                if blunder is missed_lethal or min(chances_in(engine.game)) >= OPEN:
                    yield blunder, question, picks


def planted(game: Retraced, blunder: Blunder, question: Question, picks: Picks) -> Retraced:
    """The game with that answer, to the end of its turn. The player does not make up for it."""
    engine, moves = game.engine_at(question), list(game.moves[: question.moves])
    while (prompt := engine.prompt) and engine.state.turn == question.turn:
        if len(moves) > question.moves or blunder is skipped_land:
            picks = _carrying_on(engine, prompt, blunder if prompt.seat == question.seat else None)
        answer = Answer(prompt.seat, engine.state.questions[prompt.seat], picks)
        moves.append(Move(len(moves) + 1, 0, answer, engine.apply(answer)))
        if len(moves) > question.moves + 100:
            break
    return Retraced(moves, game.key)


def _carrying_on(engine: Engine, prompt: Prompt, blunder: Blunder | None) -> Picks:
    state = engine.state
    if not (isinstance(prompt, ChooseAction) and prompt.purpose is Purpose.PRIORITY):
        return playout.answer(engine.game, prompt, Style.USUAL)
    if blunder is None or blunder is missed_lethal or state.step is Step.END:
        return ()
    lands = frozenset(deed(state, it) for it in prompt.actions if it.kind is ActionKind.PLAY_LAND)
    style = Style.IDLE if blunder is idle_turn else Style.USUAL
    return playout.answer(engine.game, prompt, style, lands if blunder is skipped_land else frozenset())
