"""What good a spell or ability would do, and whether this is the time for it."""

from collections.abc import Iterable

from domain.abilities.amounts import X
from domain.abilities.keywords import Keyword
from domain.abilities.node import Selector
from domain.abilities.scripts import Script
from domain.events.objects import ObjectMoved, Verb
from domain.events.terms import CardType, ObjectId, Step
from domain.events.values import Bindings, Characteristics
from domain.state.objects import GameObject
from server.bots.intent import Intent, Use, modes_of
from server.bots.playout.board import Board
from server.bots.valuing.traits import traits
from server.bots.worth import worth

MAIN = (Step.PRECOMBAT_MAIN, Step.POSTCOMBAT_MAIN)
LETHAL, SAFE_LIFE, SAFE_LIBRARY = 500, 8, 3
_WORTH_SWEEPING, _WORTH_CHEATING_IN = 4, 4
_FOR_A_CARD = 0.2
"""Drawing one is as good as taking this share of an opponent's life."""
_TRICK, _EXTRA_COMBAT, _RITUAL, _ADVANTAGE, _BURN_TO_THE_FACE = 2, 3, 20, 2, 0.3
"""The benefit of each, where it has any."""
_GAINED_BY_A_RITUAL = 2
"""Mana."""


def value(script: Script, source: ObjectId, board: Board) -> float:
    """Of its best mode. Above 0 if it is worth using now."""
    return max((benefit(mode, source, board) for mode in modes_of(script) if _is_time_for(mode.use, board)), default=0)


def has_time(board: Board) -> bool:
    """For what can wait until nothing else is happening."""
    step = board.state.step
    return not board.state.stack and (step in MAIN if board.my_turn else step is Step.END)


def should_wait(card: Characteristics, board: Board) -> bool:
    """Whether it is better cast as an opponent's turn ends, so that the mana can pay for a counterspell until then."""
    its, state = traits(card), board.state
    is_for_cards = CardType.INSTANT in card.types and its.use is Use.ADVANTAGE and its.intent and its.intent.sees
    if not board.my_turn or state.stack or its.cost <= 1 or not (is_for_cards or Keyword.FLASH in card.abilities):
        return False
    has_a_land = board.lands_in_hand or any(move.verb is Verb.PLAY for move in state.this_turn(ObjectMoved))
    held = (traits(each.now) for each in board.hand)
    needs_the_mana = any(
        it.use is Use.COUNTER and board.open_mana - its.cost < it.cost <= board.open_mana for it in held
    )
    return needs_the_mana and bool(has_a_land or not is_for_cards)


def _is_time_for(use: Use, board: Board) -> bool:
    step, mine = board.state.step, board.my_turn
    if board.state.stack:
        return use is Use.COUNTER
    match use:
        case Use.REMOVAL | Use.BURN:
            return has_time(board) or step is Step.DECLARE_BLOCKERS
        case Use.TRICK:
            return step is Step.DECLARE_BLOCKERS
        case Use.TEMPORARY_REMOVAL:
            return step is (Step.PRECOMBAT_MAIN if mine else Step.BEGIN_COMBAT)
        case Use.EXTRA_COMBAT:
            return mine and step is Step.POSTCOMBAT_MAIN
        case Use.MANA:
            return mine and step is Step.PRECOMBAT_MAIN
    return has_time(board)


def benefit(intent: Intent, source: ObjectId, board: Board) -> float:
    if intent.waits or intent.replays:
        return 0
    match intent.use:
        case Use.COUNTER:
            theirs = (obj for obj in map(board.state.object, board.state.stack) if obj.controller not in board.team)
            return max((worth(obj.now) for obj in theirs), default=0)
        case Use.REMOVAL | Use.BURN:
            return _removal(intent, source, board)
        case Use.SWEEP:
            lost = _lost(intent, source, board)
            swing = sum(worth(obj.now) * (-1 if obj.controller in board.team else 1) for obj in lost)
            return swing if swing > _WORTH_SWEEPING else min(swing, 0)
        case Use.TRICK:
            return _TRICK * any(obj.attacking is not None or obj.blocking for obj in board.creatures(mine=True))
        case Use.TEMPORARY_REMOVAL:
            return any(not obj.tapped for obj in board.creatures(mine=False))
        case Use.CHEATING_IN if intent.victims:
            cards = among(
                intent.victims, source, board, (it for it in board.hand if not board.is_second_legend(it.now))
            )
            return max(
                (worth(it.now) for it in cards if it.is_land or traits(it.now).cost >= _WORTH_CHEATING_IN), default=0
            )
        case Use.EXTRA_COMBAT:
            return _EXTRA_COMBAT * any(creature.tapped for creature in board.creatures(mine=True))
        case Use.MANA:
            shortfalls = (traits(card.now).cost - board.open_mana for card in board.hand)
            return _RITUAL * any(0 < shortfall <= _GAINED_BY_A_RITUAL for shortfall in shortfalls)
        case Use.ADVANTAGE:
            if intent.draws and len(board.player.library) <= SAFE_LIBRARY + intent.draws:
                return 0
            share = intent.drains / max(board.opponents[0].life, 1)
            return LETHAL if share >= 1 else _ADVANTAGE + max(_FOR_A_CARD * bool(intent.draws), share)
    return 0


def among(selector: Selector, source: ObjectId, board: Board, objects: Iterable[GameObject]) -> list[GameObject]:
    """Those that it could mean, with all of their mana but one for X."""
    x = max(0, board.open_mana - 1) if selector.contains(X) else 0
    ctx = board.game.context(source, board.seat, Bindings(x=x))
    return [obj for obj in objects if selector.includes(obj.id, ctx)]


def _lost(intent: Intent, source: ObjectId, board: Board) -> list[GameObject]:
    victims = among(intent.victims, source, board, board.permanents) if intent.victims else []
    return [obj for obj in victims if intent.damage is None or board.endurance(obj.id) <= intent.damage]


def _removal(intent: Intent, source: ObjectId, board: Board) -> float:
    life, burns = board.opponents[0].life, intent.use is Use.BURN
    if burns and life <= (intent.damage or 0):
        return LETHAL
    theirs = (obj for obj in _lost(intent, source, board) if obj.controller not in board.team)
    if best := max((worth(obj.now) for obj in theirs), default=0):
        return best
    is_spare = not board.creatures(mine=False) and board.state.step is not Step.PRECOMBAT_MAIN
    return _BURN_TO_THE_FACE * (burns and (life <= SAFE_LIFE or is_spare))
