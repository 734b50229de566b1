"""Choosing among options: targets, cards, modes, and yes or no."""

import re

from domain.abilities.casting_abilities import PerExtraMode
from domain.abilities.printed_words import mode_labels
from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.engine.prompts import Choose, Divide, Option, Picks
from domain.events.terms import COLOR_NAMES, Purpose, Zone, is_player
from domain.events.values import Characteristics
from domain.rules.stack.resolution import script_of
from domain.state.objects import GameObject
from server.bots.intent import Intent, Use, intent_of, modes_of
from server.bots.playout import all_in
from server.bots.playout.board import FOR_A_COMBINATION, Board
from server.bots.playout.mulligans import is_keepable
from server.bots.playout.plays import Style
from server.bots.playout.uses import LETHAL, SAFE_LIBRARY, SAFE_LIFE, benefit
from server.bots.valuing.traits import traits
from server.bots.worth import harms_its_host, worth

_WORTH_DRAWING = 2
"""The need for a card on top of the library, above which it is not shuffled away."""
_ITSELF, _KILLING_A_PLAYER, _WELL_TIMED, _POINTLESS = 20, 1000, 10, 0.01
"""Merits. A pick is well timed if it is in combat for a trick, or tapped for an untapping."""
_FOR_ENTERING_TAPPED, _FOR_ANY_NEED, _ABOUT_TO_BE_ADDED = 0.05, 0.1, 3
_IF_IDLE, _IF_OFF_THE_BATTLEFIELD = 0.7, 0.1
"""The share of its worth that counts when the player's own object is picked."""
_LESS_IF_IT_SURVIVES, _LESS_IF_IT_COMES_BACK = 20, 10
"""How many times less it matters to harm such a creature, and to lose such a card."""
_TO_THE_HAND = re.compile(r"put into the hand|graveyard to your hand")
_TO_THE_GRAVEYARD = re.compile(r"to (your|the) graveyard")
_YES, _NO = (0,), (1,)
_LETTERS = {name: letter for letter, name in COLOR_NAMES.items()} | {
    name.lower(): letter for name, letter in BASIC_LAND_TYPES.items()
}
_COLORS = (Purpose.MANA, Purpose.COLOR)
_RANKED = (
    Purpose.TARGETS,
    Purpose.OBJECTS,
    Purpose.STARTING_PLAYER,
    Purpose.ORDER,
    Purpose.OPTION,
    Purpose.MODES,
    *_COLORS,
)


def choose(prompt: Choose, board: Board, style: Style) -> Picks:
    if prompt.purpose is Purpose.MULLIGAN:
        return _YES if is_keepable(board) or not prompt.options[1:] else _NO
    if prompt.purpose is Purpose.YES_OR_NO:
        return _NO if _declines(prompt, board) else _YES
    is_an_extra = prompt.cancellable and prompt.purpose is Purpose.OBJECTS and prompt.harmful is None
    if prompt.purpose not in _RANKED or (is_an_extra and not prompt.least):
        return prompt.default
    merit = merits(prompt, board, style)
    best = sorted(range(len(merit)), key=lambda index: -merit[index])
    helpful = [index for index in best if merit[index] > 0]
    if (intent := _intent(prompt, board)).divided:
        helpful = _within(intent.damage or prompt.most, helpful, prompt, board)
    count = min(prompt.most, max(prompt.least, len(helpful)))
    return prompt.in_neutral_order(tuple(dict.fromkeys(helpful + best))[:count])


def _declines(prompt: Choose, board: Board) -> bool:
    if "shuffle" in prompt.text.lower() and "search" not in prompt.text.lower():
        return any(board.need(board.state.objects[id].now) > _WORTH_DRAWING for id in board.player.library[-1:])
    if "draw" in prompt.text.lower() and len(board.player.library) <= SAFE_LIBRARY:
        return True
    return prompt.text.startswith("Pay") and "life" in prompt.text and board.player.life <= SAFE_LIFE


def merits(prompt: Choose, board: Board, style: Style) -> list[float]:
    """Of each option. Above 0 if picking it helps."""
    if prompt.purpose in _COLORS or all(
        option.entity is None and option.label in BASIC_LAND_TYPES for option in prompt.options
    ):
        lacking = _lacking_for_a_search(board) if style is Style.ALL_IN else ""
        return [_demand(option.label, board, lacking) for option in prompt.options]
    if prompt.purpose is Purpose.MODES:
        return _modes(prompt, board)
    intent, harmful = _intent(prompt, board), bool(prompt.harmful)
    if prompt.purpose is Purpose.TARGETS and prompt.source and harms_its_host(board.state.object(prompt.source).now):
        harmful = True
    if "put into the library" in prompt.text and _all_in_hand(prompt, board):
        harmful = True
    return [_merit(option, prompt, harmful, intent, board, style) for option in prompt.options]


def _all_in_hand(prompt: Choose, board: Board) -> bool:
    return {option.entity for option in prompt.options} <= set(board.player.hand)


def _lacking_for_a_search(board: Board) -> str:
    """The colors that are missing for the best card that their spell on the stack could find."""
    if not (tutor := all_in.tutor_on_the_stack(board)):
        return ""
    state, player = board.state, board.player
    names = player.sideboard if tutor.wishes else {state.objects[id].card for id in player.library}
    cards = [state.cards[name].faces[0] for name in sorted(names)]
    best = max(cards, key=lambda card: all_in.wanted(card, board, tutor, _ABOUT_TO_BE_ADDED), default=None)
    return all_in.lacking(traits(best), board) if best else ""


def _modes(prompt: Choose, board: Board) -> list[float]:
    """Where each further mode costs more, only the best is worth picking."""
    if prompt.source is None:
        return [0] * len(prompt.options)
    source = board.state.object(prompt.source)
    text, script = script_of(board.game, source)
    if not (script and script.modal):
        return [0] * len(prompt.options)
    intents = dict(zip(mode_labels(script.modal.labels, text), modes_of(script), strict=False))
    found = [benefit(intents[it.label], source.id, board) if it.label in intents else 0 for it in prompt.options]
    escalates = script.modal.prices or board.game.abilities(source).of(PerExtraMode)
    return [
        each if not escalates or place == found.index(max(found)) else each - LETHAL for place, each in enumerate(found)
    ]


def _demand(label: str, board: Board, lacking: str) -> float:
    """For a color: by the cards that could be cast with it, or else by those that could be drawn."""
    state, player = board.state, board.player
    letter = label[1:2] if label.startswith("{") else _LETTERS.get(label.lower(), "")
    if letter and letter in lacking:
        return LETHAL
    buried = [
        card for card in map(state.objects.__getitem__, player.graveyard) if traits(card.now).works_from_graveyard
    ]
    asked = sum(letter in traits(card.now).needs for card in (*board.hand, *buried))
    coming = sum(letter in traits(state.objects[id].now).needs for id in player.library) / (len(player.library) + 1)
    return (asked + coming) / (1 + sum(mana.count for mana in player.pool if mana.type == letter)) if letter else 0


def _within(damage: int, wanted: list[int], prompt: Choose, board: Board) -> list[int]:
    """The targets that divided damage can kill, and a player for what is left."""
    picks = []
    for index in wanted:
        entity = prompt.options[index].entity
        needed = damage if entity is not None and is_player(entity) else board.endurance(entity)
        if 0 < needed <= damage:
            picks.append(index)
            damage -= needed
    return picks


def divide(prompt: Divide, board: Board) -> Picks:
    """Enough to finish off each in turn, the weakest first."""
    needed = [board.endurance(option.entity) for option in prompt.options]
    shares, left = [prompt.least] * len(needed), prompt.total - prompt.least * len(needed)
    for index in sorted(range(len(needed)), key=needed.__getitem__):
        more = min(left, max(0, needed[index] - prompt.least))
        shares[index] += more
        left -= more
    shares[0] += left
    return tuple(shares)


def _intent(prompt: Choose, board: Board) -> Intent:
    """Of the spell or ability on the stack that asks for targets."""
    source = board.state.objects.get(prompt.source or 0) if prompt.purpose is Purpose.TARGETS else None
    script = script_of(board.game, source)[1] if source and source.zone is Zone.STACK else None
    return intent_of(script) if script else Intent(Use.ADVANTAGE)


def _merit(option: Option, prompt: Choose, harmful: bool, intent: Intent, board: Board, style: Style) -> float:
    side, entity = -1 if harmful else 1, option.entity
    if entity is None:
        is_wished_for = option.label in board.player.sideboard
        return _wish(board.state.cards[option.label].faces[0], board, style) if is_wished_for else 0
    if is_player(entity):
        life = board.state.players[entity].life
        if entity in board.team:
            return side * _ITSELF - (entity != board.seat)
        lethal = intent.hurts_players and (style is Style.ALL_IN or life <= (intent.damage or 0))
        return -side * (_KILLING_A_PLAYER * lethal + 1 + 1 / max(life, 1))
    obj = board.state.object(entity)
    if obj.seen_by is not None and not option.readable:
        return -side * (1 if obj.owner not in board.team else -1)
    if obj.zone in (Zone.HAND, Zone.LIBRARY) and obj.owner == board.seat:
        return _own_card(obj, prompt, harmful, board, style)
    if obj.zone is Zone.GRAVEYARD and obj.owner == board.seat and _TO_THE_HAND.search(prompt.text) and not harmful:
        stays = FOR_A_COMBINATION * board.combinations.gain(obj.now, Zone.GRAVEYARD, None)
        return board.need(obj.now) + min(stays, 0) * 2
    value = worth(obj.now)
    if harmful and intent.damage is not None and board.endurance(entity) > intent.damage:
        value /= _LESS_IF_IT_SURVIVES
    if obj.zone is not Zone.BATTLEFIELD:
        return value * (1 if not harmful or obj.controller not in board.team else -_IF_OFF_THE_BATTLEFIELD)
    if intent.copies_a_target:
        return _POINTLESS if board.is_second_legend(obj.now) else value
    if intent.use is Use.TRICK and (obj.attacking is not None or obj.blocking):
        value += _WELL_TIMED + _WELL_TIMED * bool(obj.blocked or obj.blocking)
    if intent.untaps and not harmful:
        value = value + _WELL_TIMED if obj.tapped else _POINTLESS
    elif obj.controller in board.team:
        # What can do nothing more this turn is the least to lose, and the least to gain by help.
        idle = obj.tapped or (obj.summoning_sick and obj.is_creature)
        value *= (_IF_IDLE if idle else 1) * (1 + traits(obj.now).mana * obj.is_land + traits(obj.now).stored_mana)
    return value * side * (1 if obj.controller in board.team else -1)


def _wish(card: Characteristics, board: Board, style: Style) -> float:
    """For a card that they may take. Going all in, they want what they can use at once."""
    need = board.need(card)
    if style is Style.ALL_IN and (tutor := all_in.tutor_on_the_stack(board)):
        return all_in.wanted(card, board, tutor) + need * (_FOR_ANY_NEED if board.combinations.storms else 1)
    return need


def _buried(card: GameObject, board: Board) -> float:
    """What a combination gains if the card goes to the graveyard."""
    return FOR_A_COMBINATION * board.combinations.gain(card.now, card.zone, Zone.GRAVEYARD)


def _own_card(card: GameObject, prompt: Choose, harmful: bool, board: Board, style: Style) -> float:
    held = card.zone is Zone.HAND
    if not harmful and "onto the battlefield" in prompt.text and not card.is_land:
        return _POINTLESS if board.is_second_legend(card.now) else worth(card.now)
    its, discards = traits(card.now), "discard" in prompt.text.lower()
    if not (held or harmful) and _TO_THE_GRAVEYARD.search(prompt.text) and "hand" not in prompt.text:
        return _POINTLESS + its.works_from_graveyard + _buried(card, board)
    need = board.need(card.now, held=held) if held or harmful else _wish(card.now, board, style)
    if harmful and (discards or "graveyard" in prompt.text):
        need /= _LESS_IF_IT_COMES_BACK if its.works_from_graveyard else 1
        need = -gain if (gain := _buried(card, board)) > 0 else need
    if harmful and its.madness and discards and board.open_mana:
        need = 0
    if card.is_land and not held and traits(card.now).enters_tapped:
        need -= _FOR_ENTERING_TAPPED
    return 1 - need if harmful else need
