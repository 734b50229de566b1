"""Ruling out what a player is too short of mana for, without working out its total cost.

Most cards in a hand are out of reach most of the time. Each answer here errs only towards "perhaps".
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from domain.abilities.ability_set import Abilities
from domain.abilities.amounts import Number
from domain.abilities.casting_abilities import AdditionalCost
from domain.abilities.casting_restrictions import ActivationCostChange, CostChange, OffersActivationCost
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Activated
from domain.abilities.mana_cost import printed_value, totalled
from domain.abilities.permissions import AppliesAsCast, ExtraCost, MayPayMore, PaysLifeFor, SpendsAsAny
from domain.engine.game import Game
from domain.events.terms import Seat, Zone
from domain.rules.casting.activation_costs import ExileAtItsCost
from domain.rules.casting.shared_costs import Offering
from domain.rules.mana.available import unrestricted_planner
from domain.rules.mana.life_for_mana import PaysLifeForMana

if TYPE_CHECKING:
    from domain.rules.casting.castability import WayToCast

_OTHER_PAYMENTS = (PaysLifeFor, PaysLifeForMana, SpendsAsAny)
_OTHER_SPELL_COSTS = (*_OTHER_PAYMENTS, AppliesAsCast, MayPayMore, ExtraCost)
_OTHER_ABILITY_COSTS = (*_OTHER_PAYMENTS, ActivationCostChange, OffersActivationCost)
_HELP_WITH_GENERIC = frozenset({Keyword.DELVE, Keyword.IMPROVISE, Keyword.ASSIST})
_CONVOKE = Keyword.CONVOKE


def cannot_afford_spell(game: Game, casting: WayToCast) -> bool:
    way, printed = casting.way, casting.printed
    own, mana, less = game.reader.abilities(printed.abilities), printed.mana_cost, 0
    if casting.permission or _CONVOKE in printed.abilities:
        return False
    if not (game.index.keys.isdisjoint(_OTHER_SPELL_COSTS) and own.keys.isdisjoint(_OTHER_SPELL_COSTS)):
        return False
    if way:
        if isinstance(way, Offering) or (way.cost and way.cost.discounts):
            return False
        mana, less = way.cost.mana if way.cost else mana, way.less
    if own.of(AdditionalCost) or not _HELP_WITH_GENERIC.isdisjoint(printed.abilities):
        less = printed_value(mana)
    for change in _cost_changes(game, own) if CostChange in own.keys or CostChange in game.index.keys else ():
        most = max(0, -change.generic.number) if isinstance(change.generic, Number) else printed_value(mana)
        if most and change.colored:
            return False
        less += most
    return _falls_short(game, casting.seat, mana, less)


def _cost_changes(game: Game, own: Abilities) -> Iterable[CostChange]:
    """Whichever spells they are for."""
    nodes = [watch.node for _, watch in own.watches.get(Zone.STACK, ()) if isinstance(watch.node, CostChange)]
    return nodes + [entry.node for entry in game.index[CostChange]]


def cannot_afford_ability(game: Game, seat: Seat, ability: Activated) -> bool:
    cost = ability.cost
    if not cost.mana or cost.discounts or ability.discount or ability.free_if or ability.powers_up:
        return False
    if ability.in_chosen_color or cost.contains(ExileAtItsCost) or not game.index.keys.isdisjoint(_OTHER_ABILITY_COSTS):
        return False
    return _falls_short(game, seat, cost.mana, 0)


def _falls_short(game: Game, seat: Seat, mana: str, less: int) -> bool:
    """With X as 0, and so much generic mana less."""
    if not mana or "/P" in mana or (less and "{2/" in mana):
        return False
    return not unrestricted_planner(game, seat).can_pay(totalled(mana, 0, -less))
