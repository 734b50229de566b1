"""Whether an activated ability may be activated at all, whatever it costs in mana (CR 602.5)."""

from domain.abilities.kinds import Activated, Cost
from domain.abilities.restrictions import ActivatesAsThoughHasty, CantActivate
from domain.events.stack import AbilityActivated
from domain.events.terms import Phase, Seat
from domain.rules.game import Game
from domain.rules.index import InForce
from domain.rules.permanents import is_summoning_sick
from domain.state.objects import GameObject
from domain.state.state import State

_MAIN = Phase.MAIN


def has_sorcery_timing(state: State, seat: Seat) -> bool:
    """CR 307.1."""
    return state.phase is _MAIN and state.active == seat and not state.stack


def may_use_symbols(game: Game, obj: GameObject, cost: Cost) -> bool:
    """CR 107.5, 107.6. Whether it is tapped in time to pay {Q} is a question for the payment."""
    if cost.taps and obj.tapped:
        return False
    return not (cost.taps or cost.untaps) or not is_summoning_sick(obj) or game.ruled(ActivatesAsThoughHasty, obj.id)


def may_activate(game: Game, entry: InForce[Activated], seat: Seat) -> bool:
    state, ability = game.state, entry.node
    obj = state.objects[entry.source]
    if obj.controller != seat or not may_use_symbols(game, obj, ability.cost):
        return False
    if ability.as_sorcery and not has_sorcery_timing(state, seat):
        return False
    if CantActivate in game.index.keys:
        bans = game.rules(CantActivate, obj.id)
        if any(not (ban.except_mana_abilities and ability.is_mana_ability) for ban, _ in bans):
            return False
    if ability.once:
        earlier = state.history.this_game(AbilityActivated)
        if any(past.source == obj.id and past.text == ability.text for past in earlier):
            return False
    if ability.loyalty or ability.per_turn is not None:
        texts = [past.text for past in state.this_turn(AbilityActivated) if past.source == obj.id]
        if ability.loyalty and any(getattr(game.reader.resolving(text), "loyalty", False) for text in texts):
            return False  # CR 606.3
        if ability.per_turn is not None and texts.count(ability.text) >= ability.per_turn:
            return False
    return ability.only_if is None or ability.only_if.holds(entry.context(game))
