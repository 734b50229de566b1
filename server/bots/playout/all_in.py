"""The order of play in a turn that is meant to end the game: mana first, then cards, then damage."""

from domain.abilities.scripts import Script
from domain.events.terms import Step
from domain.rules.stack.resolution import script_of
from server.bots.intent import Use, intent_of
from server.bots.playout.board import Board
from server.bots.playout.uses import MAIN
from server.bots.valuing.traits import Traits, traits

# Appeals, from first to last.
_MANA_SOURCE, _RITUAL, _TUTOR, _DRAW, _PERMANENT, _DAMAGE, _TRICK, ABILITY = 40, 30, 8, 7, 6, 5, 4, 3
_OTHER, _NEW_HAND, _STORM, _FILLING_THE_GRAVEYARD = 1, 0.5, 0.2, 0.1
_FOR_EACH_MANA = 0.1
_MANY_CARDS = 3
"""What draws more may take the place of the hand."""


def permanent(its: Traits, cost: int) -> float:
    pays_for_itself = not cost or its.mana + its.stored_mana >= cost
    return _MANA_SOURCE - cost if pays_for_itself else _PERMANENT - _FOR_EACH_MANA * cost


def spell(its: Traits, script: Script, board: Board, cost: int) -> float:
    appeal = value(script, board, cost)
    return min(appeal, _STORM) if its.storm else appeal


def value(script: Script, board: Board, cost: int) -> float:
    intent, state = intent_of(script), board.state
    empties_the_library = intent.draws >= len(board.player.library) > 0
    if state.stack or not board.my_turn or empties_the_library:
        return 0
    if intent.use is Use.TRICK:
        return _TRICK * (state.step is Step.DECLARE_BLOCKERS or bool(intent.draws))
    if state.step not in MAIN:
        return 0
    if intent.use in (Use.MANA, Use.CHEATING_IN):
        return _RITUAL - cost
    if intent.draws > _MANY_CARDS:
        return _NEW_HAND
    if intent.hurts_players:
        return _DAMAGE
    if intent.finds:
        return _TUTOR
    return _DRAW - _FOR_EACH_MANA * cost if intent.draws else _OTHER


def discarding_for_mana(board: Board) -> float:
    """The hand is best given up while a spell that brings new cards is about to resolve."""
    state = board.state
    if not state.stack:
        cards = map(state.object, board.player.hand + board.player.graveyard)
        return _FILLING_THE_GRAVEYARD * any(traits(card.now).works_from_graveyard for card in cards)
    script = script_of(board.game, top := state.objects[state.stack[-1]])[1]
    if not script or top.controller != board.seat or top.is_ability:
        return 0
    return float(intent_of(script).finds or intent_of(script).draws > _MANY_CARDS)
