"""Manual steps about players: their draws, life, counters and mana."""

import re

from domain.abilities.kinds import Cost
from domain.abilities.mana_cost import counted, printed_value
from domain.abilities.mana_mix import mix_of
from domain.abilities.scripts import ManaEffect
from domain.engine.by_hand.steps import ManualAction, Takes, at_once, performs, require
from domain.engine.limits import MOST_BY_HAND
from domain.engine.prompts import Procedure
from domain.engine.proposals import perform
from domain.events import by_hand as steps
from domain.events.terms import is_player
from domain.oracle.grammar.numbers import is_mana_cost
from domain.rules.counters import AddCounters, RemoveCounters
from domain.rules.damage import Damage, deal_damage
from domain.rules.life import GainLife, LoseLife
from domain.rules.mana.payment import Bill
from domain.rules.mana.producing import produce
from domain.rules.zones.zone_changes import draw, shuffle

_COUNTER = re.compile(r"[a-z][a-z' -]{0,29}|[+-]\d{1,2}/[+-]\d{1,2}", re.ASCII)


@performs(Takes.PLAYERS, 1)
def shuffle_library(manual: ManualAction, step: steps.Shuffle) -> Procedure[None]:
    return at_once(lambda: shuffle(manual.game, manual.entities[0]))


@performs(Takes.PLAYERS, 1)
def draw_cards(manual: ManualAction, step: steps.Draw) -> Procedure[None]:
    require(step.count > 0, "draw at least one card")
    return _drawing(manual, step.count)


def _drawing(manual: ManualAction, count: int) -> Procedure[None]:
    yield from draw(manual.game, manual.entities[0], count)


@performs(Takes.PLAYERS)
def change_life(manual: ManualAction, step: steps.Life) -> Procedure[object]:
    require(step.change, "life changes by at least 1")
    change = GainLife if step.change > 0 else LoseLife
    return perform(manual.game, [change(seat, abs(step.change)) for seat in manual.entities])


@performs(Takes.ANYTHING)
def damage(manual: ManualAction, step: steps.Damage) -> Procedure[object]:
    source, *recipients = manual.entities
    require(recipients and not is_player(source) and step.amount > 0, "name a source, then what it deals damage to")
    source = manual.objects[0].source or source  # CR 120.7: an ability's damage is its source's.
    return deal_damage(manual.game, [Damage(source, to, step.amount) for to in recipients])


@performs(Takes.ANYTHING)
def change_counters(manual: ManualAction, step: steps.Counters) -> Procedure[object]:
    fits = _COUNTER.fullmatch(step.kind) or steps.REFERENCE.fullmatch(step.kind)
    require(fits, "a kind of counter is like +1/+1, or up to 30 lower-case letters")
    change = AddCounters if step.change > 0 else RemoveCounters
    return perform(manual.game, [change(holder, step.kind, abs(step.change)) for holder in manual.entities])


@performs(Takes.OBJECTS, 1)
def add_mana(manual: ManualAction, step: steps.AddMana) -> Procedure[None]:
    require(re.fullmatch(r"(\{[WUBRGC]\})+", step.mana), "write the mana to add like {R}{R}{C}")
    return produce(manual.context(), manual.seat, [mix_of(counted(step.mana))], ManaEffect())


@performs(Takes.OBJECTS, 1, reversible=True)
def pay(manual: ManualAction, step: steps.Pay) -> Procedure[None]:
    bill = Bill(manual.context(), Cost(checked_cost(step.mana)), resolving=True)
    require(step.mana and "{X}" not in step.mana and bill.payable(), "that cannot be paid")
    return bill.pay()


def checked_cost(mana: str) -> str:
    # Each hybrid symbol doubles the ways to read a cost.
    sound = is_mana_cost(mana) and printed_value(mana) <= MOST_BY_HAND and mana.count("/") <= 8
    require(sound, "write the cost like {2}{R}")
    return mana
