"""Whether an activated ability may be activated at all, whatever it costs in mana (CR 602.5)."""

from domain.abilities.activations import ActivatesMore, LentOnceATurn, is_of_kind, lenders
from domain.abilities.attaching_restrictions import EquipsAnyTime
from domain.abilities.casting_restrictions import (
    ActivatesAsThoughHasty,
    CantActivate,
    CantActivateAny,
)
from domain.abilities.copied_abilities import since_acquired
from domain.abilities.kinds import Activated
from domain.abilities.permissions import LoyaltyAnyTime
from domain.abilities.restrictions import BoastsTwice, CantUntap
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
_LASTING = (_TAPPED, SUMMONING_SICK, NOT_AT_SORCERY_SPEED)
_EXCUSES = (ActivatesAsThoughHasty, LoyaltyAnyTime, EquipsAnyTime)


def has_sorcery_timing(state: State, seat: Seat) -> bool:
    """CR 307.1."""
    return state.phase is _MAIN and state.is_active(seat) and not state.stack


def abilities_open_to(game: Game, key: type, seat: Seat) -> list[InForce[Activated]]:
    """Of those that are indexed so, the player's own and any that are not for their controller alone."""
    kept, objects = game.index.kept.about_player[seat], game.state.objects
    found: list[InForce[Activated]] | None = kept.get(key)
    if found is None:
        found = kept[key] = [it for it in game.index[key] if objects[it.source].controller == seat or it.node.open_to]
    return found


def is_out_of_the_question(game: Game, entry: InForce[Activated], seat: Seat) -> bool:
    """For a reason that stands until the turn, its source or the player's sorcery timing changes."""
    if entry.node.open_to or not game.index.keys.isdisjoint(_EXCUSES):
        return False
    return why_not_activate(game, entry, seat) in _LASTING


def why_not_activate(game: Game, entry: InForce[Activated], seat: Seat) -> IllegalReason | None:
    state, ability = game.state, entry.node
    obj, cost = state.objects[entry.source], ability.cost
    if not (ability.open_to.includes(seat, entry.context(game)) if ability.open_to else obj.controller == seat):
        return _NOT_YOURS
    # Whether it is tapped in time to pay {Q} is a question for the payment.
    if cost.taps and obj.tapped:
        return _TAPPED
    if cost.untaps and game.ruled(CantUntap, obj.id):
        return IllegalReason("it can't become untapped", "107.6")
    if (cost.taps or cost.untaps) and is_summoning_sick(obj) and not game.ruled(ActivatesAsThoughHasty, obj.id):
        return SUMMONING_SICK
    if (
        ability.as_sorcery
        and not has_sorcery_timing(state, seat)
        and not (ability.loyalty and game.ruled(LoyaltyAnyTime, obj.id))
        and not (ability.keyword.startswith("Equip") and game.ruled(EquipsAnyTime, seat))
    ):
        return NOT_AT_SORCERY_SPEED
    if CantActivate in game.index.keys:
        for rule, ctx in game.rules(CantActivate, obj.id):
            if not (rule.except_mana_abilities and ability.is_mana_ability) and (cost.taps or not rule.only_tapping):
                return ban([ctx], "602.5")
    if CantActivateAny in game.index.keys:
        for barred, ctx in game.rules(CantActivateAny, seat):
            spared = barred.except_mana_abilities and ability.is_mana_ability
            spared |= barred.except_loyalty if ability.loyalty else barred.only_loyalty
            spared |= not is_of_kind(ability, barred.keyword)
            if not spared and (barred.of is None or barred.of.includes(obj.id, ctx)):
                return ban([ctx], "602.5")
    if ability.once:
        earlier = since_acquired(game, obj.id, ability.text, state.history.this_game(AbilityActivated))
        ever = _instances(obj, entry) * _times_allowed(game, obj, ability)
        if sum(past.source == obj.id and past.text == ability.text for past in earlier) >= ever:
            return IllegalReason("it has been activated before, and can be only once", "602.5b")
    if LentOnceATurn in game.index.keys and _is_lent_and_used(game, obj, entry):
        return IllegalReason("it has been activated as often as it can be this turn", "602.5b")
    if ability.loyalty or ability.per_turn is not None:
        own = [past for past in state.this_turn(AbilityActivated) if past.source == obj.id]
        loyal = sum(getattr(game.reader.resolving(past.text), "loyalty", False) for past in own)
        if ability.loyalty and loyal >= _times_allowed(game, obj, ability):
            return IllegalReason("one of its loyalty abilities has been activated this turn", "606.3")
        boasts_twice = ability.text.startswith("Boast") and state.is_active(seat) and game.ruled(BoastsTwice, obj.id)
        most = 2 if boasts_twice else ability.per_turn
        uses = since_acquired(game, obj.id, ability.text, (past for past in own if past.text == ability.text))
        if most is not None and len(uses) >= most * _instances(obj, entry):
            return IllegalReason("it has been activated as often as it can be this turn", "602.5b")
    if ability.only_if and not ability.only_if.holds(game.context(obj.id, seat, text=entry.line)):
        return IllegalReason("the condition for activating it is not met", "602.5")
    return None


def _instances(obj: GameObject, entry: InForce[Activated]) -> int:
    """Each has a limit of its own (CR 113.2c, 602.5c)."""
    return max(1, obj.now.abilities.count(entry.line))


def _times_allowed(game: Game, obj: GameObject, ability: Activated) -> int:
    """Where the rules allow one activation."""
    rules = [rule for rule, _ in game.rules(ActivatesMore, obj.id) if is_of_kind(ability, rule.keyword)]
    if any(rule.without_limit for rule in rules):
        return len(game.state.log)
    return 1 + sum(rule.adds_up for rule in rules) + any(not rule.adds_up for rule in rules)


def _is_lent_and_used(game: Game, obj: GameObject, entry: InForce[Activated]) -> bool:
    """An instance that it has from elsewhere has no such limit."""
    lent = [count for rule, ctx in game.rules(LentOnceATurn, obj.id) if (count := lenders(ctx, rule.by, entry.node))]
    used = sum((past.source, past.text) == (obj.id, entry.node.text) for past in game.state.this_turn(AbilityActivated))
    return len(lent) >= _instances(obj, entry) and used >= sum(lent)
