"""Costs (CR 118). Whatever a player can be told to do, they can be asked to do as a cost."""

import re
from collections.abc import Iterable
from functools import reduce
from operator import add

from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.described_objects import Objects
from domain.abilities.effects.damage import GainLife, PayLife
from domain.abilities.effects.flow import By, Can, OneOf
from domain.abilities.effects.library import Reveal
from domain.abilities.effects.mana import PayMana, PayX
from domain.abilities.effects.permanents import (
    AddCounters,
    RemoveCounters,
    RemoveCountersAmong,
    RemoveSomeCounters,
    Tap,
    Untap,
)
from domain.abilities.effects.zones import Discard, Moving, Sacrifice
from domain.abilities.filters import Is, Not
from domain.abilities.kinds import Cost
from domain.abilities.node import Effect
from domain.abilities.picks import Chosen, Target
from domain.abilities.selectors import Players, Source
from domain.mechanics.actions import Unattach
from domain.oracle.grammar.numbers import signed
from domain.oracle.syntax import Category, require, series

PART = Category[Cost]("cost part")
PART.add("<mana>", Cost)
PART.words({"{T}": Cost(taps=True), "{Q}": Cost(untaps=True)})


@PART("<one action>", fallback=True)
def as_cost(action: Effect) -> Cost:
    """Only instructions that know whether they can be followed in full."""
    if isinstance(action, PayX):
        return Cost(action.mana)
    if isinstance(action, PayMana):
        require(action.amount == Number(1))
        return Cost(action.mana)
    counters = AddCounters | RemoveCounters | RemoveSomeCounters | RemoveCountersAmong
    require(isinstance(action, counters | Moving | PayLife | Tap | Untap | Unattach | Reveal))
    require(not action.contains(Target))
    return Cost(actions=(paid(action),))


def paid(action: Effect) -> Effect:
    """Some effects tell a cost from the same thing done as a spell or ability resolves."""
    if isinstance(action, OneOf):
        return replace(action, options=tuple(map(paid, action.options)))
    if isinstance(action, Discard | AddCounters | Sacrifice | PayLife | Untap):
        return replace(action, as_cost=True)
    return action


@PART("have <:an opponent|each other player> gain <integer> life")
def _giving_life(who: str, amount: int) -> Cost:
    gain = GainLife(Number(amount))
    one = By(Chosen(Players(opponents=True, who=Can(gain))), gain)
    return Cost(actions=(one if who == "an opponent" else By(Players(others=True), gain, as_cost=True),))


series("cost parts", "cost part", ", and|and|,")
COST = Category[Cost]("cost")


@COST("<cost parts>")
def _cost(parts: Iterable[Cost]) -> Cost:
    """What {T} taps is not there to be tapped for another part of the cost."""
    cost = reduce(add, parts)
    return replace(cost, actions=tuple(map(_sparing_source, cost.actions))) if cost.taps else cost


def _sparing_source(action: Effect) -> Effect:
    match action:
        case Tap(Chosen(Objects() as among) as chosen):
            return Tap(replace(chosen, among=replace(among, filters=(*among.filters, Not(Is(Source()))))))
    return action


def _loyalty(token: str) -> Cost | None:
    """CR 606.4."""
    if not re.fullmatch(r"[+-](\d{1,2}|X)|0", token):
        return None
    if token.startswith("-"):
        return Cost(actions=(RemoveCounters("loyalty", Source(), signed(token[1:])),))
    return Cost(actions=(AddCounters("loyalty", Source(), signed(token), as_cost=True),))


Category[Cost]("loyalty cost").token(_loyalty)
