"""What to do with priority."""

from enum import Enum, auto
from typing import TypeAlias

from domain.abilities.effects.damage import PayLife
from domain.abilities.effects.permanents import AddCounters, RemoveCounters
from domain.abilities.effects.zones import Discard, Moving
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Activated, Enchant, Spell
from domain.abilities.mana_cost import printed_value
from domain.abilities.picks import Chosen
from domain.abilities.selectors import Source, SourceIn
from domain.engine.prompts import Action, ActionKind, ChooseAction, Picks
from domain.events.stack import AbilityActivated
from domain.events.terms import Step, Zone
from domain.rules.casting.activating import Activation
from domain.rules.casting.spells import Casting
from domain.rules.turn.actions import LandPlay, Playable
from domain.state.objects import GameObject
from domain.state.state import State
from server.bots.intent import Use, intent_of
from server.bots.playout import all_in, uses
from server.bots.playout.board import Board
from server.bots.playout.combat import Fighter, least_damage
from server.bots.playout.uses import LETHAL, MAIN, SAFE_LIFE, has_time
from server.bots.valuing.traits import traits
from server.bots.worth import harms_its_host, worth

Deed: TypeAlias = tuple[ActionKind, str, Zone, str, int | None]
"""An action, in terms that hold from one line to another."""
_LAND_DROP, _FREE_PERMANENT, _SPECIAL_ACTION, _MANA_BY_HAND = 1000, 20, 0.4, 0.3
"""The appeal of each."""
_LEFTOVER = 0.5
"""The most appeal of what should wait for everything else."""
_FOR_MANA_USED, _FOR_BEING_DEARER, _FOR_AN_UNUSUAL_WAY, _FOR_SPENDING_LOYALTY = 2, 0.1, 0.05, 0.5
_PRICE_OF_ANOTHER_CARD, _PRICE_OF_A_LAND, _PRICE_OF_NEED = 3, 2.5, 1.2
"""Of giving it up for a cost. A card from the hand costs so many times the need for it."""
_LEAST_FOR_X, _ENOUGH_MANA, _SAFE_LIFE_FOR_LANDS = 2, 3, 2
_MOST_REPEATS, _MOST_REPEATS_ALL_IN = 4, 25


class Style(Enum):
    USUAL = auto()
    ALL_IN = auto()
    """Everything that could end the game this turn, with no thought for the next."""
    IDLE = auto()
    """Only a land."""
    OPPOSING = auto()
    """For a hand that is only guessed: lands, permanents and abilities."""


def deed(state: State, action: Action) -> Deed:
    obj = state.object(action.object)
    return action.kind, obj.now.name, obj.zone, action.text, action.face


def best(prompt: ChooseAction, board: Board, style: Style, avoided: frozenset[Deed]) -> Picks:
    most, picks = 0.0, Picks()
    for index, value in appeals(prompt, board, style).items():
        if value > most and not (avoided and deed(board.state, prompt.actions[index]) in avoided):
            most, picks = value, (index,)
    return picks


def appeals(prompt: ChooseAction, board: Board, style: Style) -> dict[int, float]:
    """Above 0 for what is better than passing. It leaves out mana that a payment would make by itself, and all but
    one of the same action of alike objects."""
    found, judged = {}, set()
    plays: list[Playable] = board.game.offered or []
    for index, (action, play) in enumerate(zip(prompt.actions, plays, strict=True)):
        if action.kind is ActionKind.MANA and isinstance(play, Activation) and _is_for_payments(play.entry.node):
            continue
        obj = board.state.object(action.object)
        key = obj.now, obj.zone, obj.tapped, obj.summoning_sick, obj.attached_to, action.text, action.face, action.kind
        if key not in judged:
            judged.add(key)
            found[index] = _appeal(play, obj, board, style)
    return found


def _is_for_payments(ability: Activated) -> bool:
    """A payment uses each source once, so one that need not tap can do more by hand."""
    return ability.automatic and (ability.cost.taps or ability.cost.contains(Source))


def _appeal(play: Playable, obj: GameObject, board: Board, style: Style) -> float:
    if isinstance(play, LandPlay):
        return _land(play, obj, board)
    if style is Style.IDLE:
        return 0
    if isinstance(play, Casting):
        return _spell(play, board, style)
    if isinstance(play, Activation):
        return _ability(play.entry.node, obj, board, style)
    # A special action, such as turning a permanent face up: good for mana that nothing else wants.
    return _SPECIAL_ACTION * (board.my_turn and board.state.step is Step.POSTCOMBAT_MAIN)


def _land(play: LandPlay, obj: GameObject, board: Board) -> float:
    """A land that enters tapped is best played on a turn that has no use for its mana."""
    land = obj.now if play.face is None else board.state.cards[obj.card].shown(play.face)
    if not obj.is_land and (board.lands_in_hand or board.mana > _ENOUGH_MANA):
        return 0
    tapped = traits(land).enters_tapped * (-1 if board.is_one_mana_short else 1)
    return _LAND_DROP + board.fixing(land) + tapped + (obj.zone is not Zone.HAND) - (not traits(land).mana)


def _spell(play: Casting, board: Board, style: Style) -> float:
    face, way = play.printed, play.way
    its, abilities = traits(face), board.game.reader.abilities(face.abilities)
    cost = printed_value(way.cost.mana) if way and way.cost else its.cost
    if board.open_mana - cost < face.mana_cost.count("{X}") * (1 if style is Style.ALL_IN else _LEAST_FOR_X) > 0:
        return 0
    if style is Style.USUAL and (its.burst or its.starts_a_storm) and board.combinations.storms:
        return 0  # They are kept for one great turn.
    if style is Style.USUAL and uses.should_wait(face, board):
        return 0
    if its.permanent and way and way.keyword == "evoke":
        return 0  # Only a search can tell whether what it does on entering is worth the card.
    if its.permanent:
        value = _permanent(play, board)
        if style is Style.ALL_IN and value:
            return all_in.permanent(face, board, cost)
    elif style is Style.OPPOSING or not (spells := abilities.of(Spell)):
        return 0
    elif style is Style.ALL_IN:
        return all_in.spell(its, spells[0].script, board, cost)
    else:
        value = uses.value(spells[0].script, play.card, board) if not its.storm else 0
    if value <= 0:
        return 0
    # Spend as much of the turn's mana as the hand allows, the dearest spell first, and in the usual way if possible.
    others = (traits(card.now) for card in board.hand if card.id != play.card)
    fitting = (other.cost for other in others if other.creature and cost + other.cost <= board.open_mana)
    used = cost + max(fitting, default=0)
    return value + _FOR_MANA_USED * used + _FOR_BEING_DEARER * cost - _FOR_AN_UNUSUAL_WAY * bool(way)


def _permanent(play: Casting, board: Board) -> float:
    face = play.printed
    if board.is_second_legend(face) or not has_time(board):
        return 0
    for enchant in board.game.reader.abilities(face.abilities).of(Enchant):
        harmful, hosts = harms_its_host(face), uses.among(enchant.what, play.card, board, board.permanents)
        if enchant.what.zones and not any((host.controller in board.team) != harmful for host in hosts):
            return 0
    return worth(face) + _FREE_PERMANENT * (not traits(face).cost)


def _ability(ability: Activated, obj: GameObject, board: Board, style: Style) -> float:
    intent, is_all_in = intent_of(ability.script), style is Style.ALL_IN
    repeats = sum(it.text == ability.text and it.player == board.seat for it in board.state.this_turn(AbilityActivated))
    if repeats >= (_MOST_REPEATS_ALL_IN if is_all_in or ability.cost.taps else _MOST_REPEATS):
        return 0
    if traits(obj.now).tolls and board.player.life <= SAFE_LIFE and ability.contains(AddCounters):
        return 0
    if ability.is_mana_ability:
        return _mana_by_hand(ability, board, style)
    if intent.use is Use.ANIMATION:
        return float(not (obj.is_creature or obj.tapped or board.state.stack) and _is_time_to_animate(obj, board))
    if intent.use is Use.ATTACHMENT:
        return float(obj.attached_to is None and has_time(board))
    cost = printed_value(ability.cost.mana)
    value = all_in.value(ability.script, board, cost) if is_all_in else uses.value(ability.script, obj.id, board)
    if ability.loyalty:
        spends = any(isinstance(part, RemoveCounters) for part in ability.cost.actions)
        return value - _FOR_SPENDING_LOYALTY if spends else max(value, 1) * has_time(board)
    fetches = obj.is_land and intent.finds and not cost
    for part in ability.cost.actions:
        if isinstance(part, PayLife) and board.player.life <= (_SAFE_LIFE_FOR_LANDS if obj.is_land else SAFE_LIFE):
            return 0
        if isinstance(part, Moving) and not fetches and not (is_all_in and intent.hurts_players):
            value -= (
                _price(obj, board) if isinstance(part.what, Source | SourceIn) else _price_of_another(part, board, cost)
            )
    if fetches:
        return LETHAL * (value > 0)
    if is_all_in:
        better_attacking = ability.cost.taps and obj.is_creature and not (intent.hurts_players or intent.makes_tokens)
        return 0 if better_attacking else min(value, all_in.ABILITY)
    if intent.use is Use.ADVANTAGE and (cost or obj.is_creature):
        # Such things use what is left once the turn's spells and attacks are done.
        is_late = board.state.step is (Step.POSTCOMBAT_MAIN if board.my_turn else Step.END)
        return min(value, _LEFTOVER) if is_late else 0
    return value


def _is_time_to_animate(obj: GameObject, board: Board) -> bool:
    """To attack, or to block an attack that would end the game."""
    state = board.state
    if board.my_turn:
        return state.step is Step.BEGIN_COMBAT and (not obj.summoning_sick or Keyword.HASTE in obj.now.abilities)
    attackers = (it for it in map(state.objects.__getitem__, state.attackers) if it.defending_player == board.seat)
    blockers = (Fighter.of(it) for it in board.creatures(mine=True) if not it.tapped)
    return (
        state.step is Step.DECLARE_ATTACKERS and least_damage(map(Fighter.of, attackers), blockers) >= board.player.life
    )


def _mana_by_hand(ability: Activated, board: Board, style: Style) -> float:
    state = board.state
    if not board.my_turn or state.step not in MAIN:
        return 0
    if not any(isinstance(part, Discard) for part in ability.cost.actions):
        is_needed = board.is_one_mana_short and not state.stack
        return _MANA_BY_HAND * (is_needed and (style is Style.ALL_IN or not ability.automatic))
    return all_in.discarding_for_mana(board) if style is Style.ALL_IN else 0


def _price_of_another(cost: Moving, board: Board, mana: int) -> float:
    if not isinstance(cost, Discard) or not cost.what.contains(Chosen):
        return _PRICE_OF_ANOTHER_CARD
    is_cast_anyway = board.open_mana > mana and any(traits(card.now).madness for card in board.hand)
    is_spare = is_cast_anyway or any(board.need(card.now, held=True) < 1 for card in board.hand)
    return 0 if is_spare else _PRICE_OF_ANOTHER_CARD


def _price(obj: GameObject, board: Board) -> float:
    """Of giving the object up to pay for its own ability."""
    if obj.zone is Zone.HAND:
        return _PRICE_OF_NEED * board.need(obj.now, held=True)
    if obj.zone is not Zone.BATTLEFIELD:
        return 0
    return worth(obj.now) if obj.is_creature else _PRICE_OF_A_LAND * obj.is_land
