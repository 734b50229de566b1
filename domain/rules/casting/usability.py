"""Whether an activated ability may be activated at all, whatever it costs in mana (CR 602.5)."""

from domain.abilities.casting_restrictions import (
    ActivatesAsThoughHasty,
    ActivationCostChange,
    CantActivate,
    CantActivateAny,
)
from domain.abilities.context import Context
from domain.abilities.keywords import is_instance
from domain.abilities.kinds import Activated
from domain.abilities.mana_cost import printed_value
from domain.abilities.permissions import LoyaltyAnyTime
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason, ban
from domain.engine.index import InForce
from domain.events.stack import AbilityActivated
from domain.events.terms import Phase, Seat
from domain.rules.permanents import is_summoning_sick
from domain.state.objects import GameObject
from domain.state.state import State

NOT_AT_SORCERY_SPEED = IllegalReason("that takes your own main phase and an empty stack", "307.1")
SUMMONING_SICK = IllegalReason("you have not controlled it since your turn began", "302.6")
_NOT_YOURS = IllegalReason("you do not control it", "602.2")
_TAPPED = IllegalReason("it is tapped", "107.5")
_MAIN = Phase.MAIN


def has_sorcery_timing(state: State, seat: Seat) -> bool:
    """CR 307.1."""
    return state.phase is _MAIN and state.active == seat and not state.stack


def why_not_activate(game: Game, entry: InForce[Activated], seat: Seat) -> IllegalReason | None:
    state, ability = game.state, entry.node
    obj, cost = state.objects[entry.source], ability.cost
    if not (ability.open_to.includes(seat, entry.context(game)) if ability.open_to else obj.controller == seat):
        return _NOT_YOURS
    # Whether it is tapped in time to pay {Q} is a question for the payment.
    if cost.taps and obj.tapped:
        return _TAPPED
    if (cost.taps or cost.untaps) and is_summoning_sick(obj) and not game.ruled(ActivatesAsThoughHasty, obj.id):
        return SUMMONING_SICK
    if (
        ability.as_sorcery
        and not has_sorcery_timing(state, seat)
        and not (ability.loyalty and game.ruled(LoyaltyAnyTime, obj.id))
    ):
        return NOT_AT_SORCERY_SPEED
    if CantActivate in game.index.keys:
        for rule, ctx in game.rules(CantActivate, obj.id):
            if not (rule.except_mana_abilities and ability.is_mana_ability):
                return ban([ctx], "602.5")
    if CantActivateAny in game.index.keys:
        for barred, ctx in game.rules(CantActivateAny, seat):
            spared = barred.except_mana_abilities and ability.is_mana_ability
            spared |= barred.only_loyalty and not ability.loyalty
            if not spared and (barred.of is None or barred.of.includes(obj.id, ctx)):
                return ban([ctx], "602.5")
    if ability.once:
        earlier = state.history.this_game(AbilityActivated)
        if sum(past.source == obj.id and past.text == ability.text for past in earlier) >= _instances(obj, entry):
            return IllegalReason("it has been activated before, and can be only once", "602.5b")
    if ability.loyalty or ability.per_turn is not None:
        texts = [past.text for past in state.this_turn(AbilityActivated) if past.source == obj.id]
        if ability.loyalty and any(getattr(game.reader.resolving(text), "loyalty", False) for text in texts):
            return IllegalReason("one of its loyalty abilities has been activated this turn", "606.3")
        if ability.per_turn is not None and texts.count(ability.text) >= ability.per_turn * _instances(obj, entry):
            return IllegalReason("it has been activated as often as it can be this turn", "602.5b")
    if ability.only_if and not ability.only_if.holds(game.context(obj.id, seat, text=entry.line)):
        return IllegalReason("the condition for activating it is not met", "602.5")
    return None


def _instances(obj: GameObject, entry: InForce[Activated]) -> int:
    """Each has a limit of its own (CR 113.2c, 602.5c)."""
    return max(1, obj.now.abilities.count(entry.line))


def cost_change(ctx: Context, ability: Activated) -> tuple[int, int]:
    """How much more generic mana effects make it cost (CR 602.2b), and how little mana they may leave."""
    if ActivationCostChange not in ctx.game.index.keys:
        return 0, 0
    change = least = 0
    targets = [entity for group in ctx.bindings.targets for entity in group]
    for rule, theirs in ctx.game.rules(ActivationCostChange, ctx.source):
        named = is_instance(ability.keyword, rule.keyword) or (ability.keyword or ability.text).startswith(rule.keyword)
        aimed = rule.targeting is None or any(rule.targeting.includes(entity, theirs) for entity in targets)
        if named and aimed and not (rule.except_mana_abilities and ability.is_mana_ability):
            change += rule.generic.value(theirs)
            least |= rule.leaves_one and printed_value(ability.cost.mana) > 0
    return change, least
