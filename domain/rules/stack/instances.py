"""Telling apart several instances of one ability on one object (CR 113.2c)."""

from __future__ import annotations

from collections import Counter
from typing import Any

from domain.abilities.ability_set import Abilities
from domain.abilities.casting_abilities import AdditionalCost
from domain.abilities.conditions import IsFirstInstance
from domain.abilities.context import Context
from domain.abilities.kinds import Triggered
from domain.engine.index import InForce
from domain.events.slots import Instance

_MARK = " #"


def additional_costs(abilities: Abilities) -> list[tuple[AdditionalCost, str]]:
    """Each with the name that its payments are also recorded under, if it is one of several instances of a keyword
    that each trigger on their own payments (CR 702.56b, 702.78b, 702.153b, 702.157b, 702.175b)."""
    if not abilities.of(AdditionalCost):
        return []
    costs = [(line, ability) for line, ability in abilities.lines if isinstance(ability, AdditionalCost)]
    triggering = {line for line, ability in abilities.lines if isinstance(ability, Triggered)}
    keywords, seen, named = Counter(cost.keyword for _, cost in costs), Counter[str](), []
    for line, cost in costs:
        seen[line] += 1
        named.append((cost, f"{line}{_MARK}{seen[line]}" if keywords[cost.keyword] > 1 and line in triggering else ""))
    return named


def note_instance(ctx: Context, entry: InForce[Any], key: type) -> None:
    """As an ability triggers, if it matters which instance it is: for its payments, or for how often it triggers."""
    if entry.effect:
        return
    paid_apart = any(_MARK in name for name in ctx.this.bindings.paid)
    if paid_apart or entry.holder.per_turn or isinstance(entry.holder.only_if, IsFirstInstance):
        own = ctx.game.index.of(entry.source, key)
        alike = [each for each in own if each.line == entry.line and each.node is entry.node]
        nth = alike.index(entry) + 1 if entry in alike else 1
        if nth > 1 or (paid_apart and ctx.game.reader.abilities((entry.line,)).of(AdditionalCost)):
            ctx.note(Instance(f"{entry.line}{_MARK}{nth}"))
