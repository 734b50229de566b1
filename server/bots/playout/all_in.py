"""The order of play in a turn that is meant to end the game: mana first, then cards, then damage."""

from collections import Counter

from domain.abilities.scripts import Script
from domain.events.stack import SpellCast
from domain.events.terms import Step
from domain.events.values import Characteristics
from domain.rules.stack.resolution import script_of
from server.bots.intent import Intent, Use, intent_of
from server.bots.playout.board import Board
from server.bots.playout.uses import MAIN
from server.bots.valuing.traits import Traits, traits

# Appeals, from first to last.
_WINNING, _FOUND, _MANA_SOURCE, _RITUAL, _TUTOR, _DRAW, _PERMANENT, _DAMAGE, _TRICK = 90, 50, 40, 30, 8, 7, 6, 5, 4
ABILITY, _OTHER, _REPLAY, _ARMY, _NEW_HAND, _STORM, _FILLING_THE_GRAVEYARD = 3, 1, 0.7, 0.6, 0.5, 0.2, 0.1
_FOR_EACH_MANA = 0.1
# Merits of a card to search for.
_TO_WIN, _TO_REPLAY, _FOR_A_NEW_HAND, _TO_PAY_FOR_THE_HAND, _TO_SEARCH_AGAIN, _FOR_EACH_COPY = 100, 24, 20, 18, 14, 5
_WORTH_REPLAYING, _ENOUGH_COPIES = 3, 4
"""Mana in the graveyard, and copies of a spell that makes tokens."""


def permanent(card: Characteristics, board: Board, cost: int) -> float:
    its = traits(card)
    if not cost or its.mana + its.stored_mana >= cost:
        return _MANA_SOURCE - cost
    return _FOUND if card.name in board.found else (_PERMANENT - _FOR_EACH_MANA * cost) * _is_spare(cost, board)


def spell(its: Traits, script: Script, board: Board, cost: int) -> float:
    appeal, intent = value(script, board, cost), intent_of(script)
    if its.storm and appeal:
        is_an_army = intent.makes_tokens and _copies(board) >= _ENOUGH_COPIES
        return _WINNING if _is_lethal(intent, board) else _ARMY if is_an_army else _STORM
    leads_on = intent.use in (Use.MANA, Use.CHEATING_IN) or intent.finds or intent.replays or intent.refills
    return appeal * (leads_on or _is_spare(cost, board))


def value(script: Script, board: Board, cost: int) -> float:
    intent, state = intent_of(script), board.state
    empties_the_library = intent.draws >= len(board.player.library) > 0
    if state.stack or not board.my_turn or empties_the_library:
        return 0
    if intent.use is Use.TRICK and not intent.replays:
        return _TRICK * (state.step is Step.DECLARE_BLOCKERS or bool(intent.draws))
    if state.step not in MAIN:
        return 0
    if intent.use in (Use.MANA, Use.CHEATING_IN):
        return _RITUAL - cost
    if intent.replays:
        return _REPLAY * _is_worth_replaying(board)
    if intent.refills:
        return _NEW_HAND
    if intent.hurts_players:
        return _DAMAGE
    if intent.finds:
        return _TUTOR
    return _DRAW - _FOR_EACH_MANA * cost if intent.draws else _OTHER


def _is_spare(cost: int, board: Board) -> bool:
    """Whether so much mana leaves enough for what the turn is to end with."""
    if not cost:
        return True
    held = (traits(card.now) for card in board.hand)
    last = [its.cost for its in held if its.finisher or (its.intent and its.intent.refills)]
    last += (traits(obj.now).aiming_cost for obj in board.own if not obj.tapped)
    return cost + max((each for each in last if each <= board.open_mana), default=0) <= board.open_mana


def _copies(board: Board) -> int:
    """Of a spell with storm that is cast next, with the spell itself."""
    return 1 + len(board.state.this_turn(SpellCast))


def _is_lethal(intent: Intent, board: Board) -> bool:
    return intent.drains * _copies(board) >= board.opponents[0].life


def _is_worth_replaying(board: Board) -> bool:
    state = board.state
    cards = [traits(state.objects[id].now) for id in (*board.player.graveyard, *state.stack)]
    return sum(card.burst or card.mana * (not card.cost) for card in cards) >= _WORTH_REPLAYING


def wanted(card: Characteristics, board: Board, tutor: Intent, coming: int = 0) -> float:
    """Above 0 for a card to search for that carries the turn on. `coming` is mana of a color yet to be chosen."""
    its, mana = traits(card), board.open_mana + coming
    is_discarded = tutor.discards and not board.hand
    if is_discarded:
        is_castable = its.graveyard_cost is not None and its.graveyard_cost <= mana
    elif tutor.casts_free_up_to is not None and its.cost <= tutor.casts_free_up_to:
        is_castable = True
    else:
        is_castable = bool(card.mana_cost) and its.cost <= mana and len(set(lacking(its, board))) <= bool(coming)
    if not is_castable or its.land:
        return 0
    if its.burst:
        held = (traits(each.now) for each in board.hand)
        return its.burst + _TO_PAY_FOR_THE_HAND * any(each.starts_a_storm or each.finisher for each in held)
    if not (intent := its.intent):
        return 1
    if its.storm:
        return _TO_WIN if _is_lethal(intent, board) else _FOR_EACH_COPY * _copies(board) * intent.makes_tokens + 1
    if intent.replays:
        return _TO_REPLAY * _is_worth_replaying(board)
    if intent.refills:
        return _FOR_A_NEW_HAND
    return _TO_SEARCH_AGAIN if intent.casts_free_up_to is not None else 1


def lacking(card: Traits, board: Board) -> str:
    """The colored mana of its cost that they could not make now."""
    return "".join((Counter(card.needs) - Counter(board.open_colors)).elements())


def tutor_on_the_stack(board: Board) -> Intent | None:
    intent = _about_to_resolve(board)
    return intent if intent and intent.finds else None


def _about_to_resolve(board: Board) -> Intent | None:
    """A spell of their own."""
    for top in map(board.state.objects.__getitem__, board.state.stack[-1:]):
        if top.controller == board.seat and not top.is_ability and (script := script_of(board.game, top)[1]):
            return intent_of(script)
    return None


def discarding_for_mana(board: Board) -> float:
    """The hand is best given up while a spell that brings new cards is about to resolve."""
    if not board.state.stack:
        cards = map(board.state.object, board.player.hand + board.player.graveyard)
        return _FILLING_THE_GRAVEYARD * any(traits(card.now).works_from_graveyard for card in cards)
    intent = _about_to_resolve(board)
    return float(bool(intent and (intent.finds or intent.refills or intent.replays)))
