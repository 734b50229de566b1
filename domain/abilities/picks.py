"""Nouns that a player picks: targets, and choices that are made as an instruction is followed."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from typing import Annotated

from domain.abilities.context import Context
from domain.abilities.needs import Need, Part
from domain.abilities.node import Amount, Condition, Node, Selector
from domain.abilities.printed_words import instructions
from domain.engine.choosing_together import Together, by_an_opponent, can_be_completed, choose_together
from domain.engine.prompts import Procedure
from domain.engine.randomness import at_random
from domain.events.terms import Entity, Zone


class TargetChosen(Selector, frozen=True):
    """A later mention of a target."""

    slot: int
    players: bool = False

    def select(self, ctx: Context) -> Sequence[Entity]:
        targets = ctx.bindings.targets
        return targets[self.slot] if self.slot < len(targets) else ()

    @property
    def means_players(self) -> bool:
        return self.players


class Target(Selector, frozen=True):
    """One use of the word "target" (CR 115)."""

    needs = (Need.TARGETS,)
    among: Annotated[Selector, Part(supplies=(Need.GROUP,), announced=True)]
    most: Annotated[Amount | None, Part(announced=True)] = None
    """None is one."""
    optional: bool = False
    """ "Up to"."""
    at_least_one: bool = False
    one_each: bool = False
    """One for each player who has any: `among` sees to it that no two are the same player's."""
    slot: int = 0
    mode: int | None = None
    only_if: Condition | None = None
    """A target of a part of the spell that applies only if some cost was paid (CR 601.2c)."""
    divides: Annotated[Amount | None, Part(announced=True)] = None
    harmful: bool | None = None
    by_opponent: bool = False
    their_own: bool = False
    """That opponent must control it, then and as the ability resolves."""
    chooser: Annotated[Selector | None, Part(announced=True)] = None
    """If it is a particular player, and not the controller."""
    at_random: bool = False

    def select(self, ctx: Context) -> Sequence[Entity]:
        return TargetChosen(self.slot).select(ctx)

    @cached_property
    def depends_on_others(self) -> bool:
        return self.among.contains((Target, TargetChosen))

    @property
    def means_players(self) -> bool:
        return self.among.means_players

    def flaw(self, ability: Node) -> str | None:
        if self.divides is None or self.only_if:
            return None
        dividing = sum(isinstance(n, Target) and n.divides is not None and not n.only_if for n in ability.walk())
        return "shares the ability's one division with another target" if dividing > 1 else None


class Manner(Enum):
    EXACTLY = auto()
    UP_TO = auto()
    AT_RANDOM = auto()
    ONE_OR_MORE = auto()


class Chosen(Selector, frozen=True):
    """ "A creature you control": each actor picks as the instruction is followed (CR 608.2d)."""

    needs, supplies = (Need.CHOICE,), (Need.GROUP,)
    among: Selector
    count: Amount | None = None
    """None is one."""
    manner: Manner = Manner.EXACTLY
    harmful: bool | None = None
    by_opponent: bool = False
    verb: str = ""
    """What is to be done with them, for the prompt."""
    as_cost: bool = False

    def question(self, ctx: Context) -> str:
        if self.as_cost:
            return f"Choose what to {self.verb or 'use'} to pay the cost."
        text = instructions(ctx.text, ctx.bindings.modes)
        return ctx.asking(f"Choose what to {self.verb}: {text}" if self.verb else text)

    def size(self, ctx: Context) -> int:
        return 1 if self.count is None else max(0, self.count.value(ctx))

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        chosen: list[Entity] = []
        for _ in ctx.each_actor():
            candidates, size = ctx.present(self.among.select(ctx)), self.size(ctx)
            if self.manner is Manner.AT_RANDOM:
                chosen += at_random(ctx.game, candidates, size)
                continue
            chooser = (yield from by_an_opponent(ctx, ctx.source)) if self.by_opponent else ctx.you
            least, text = self.least(ctx), self.question(ctx)
            chosen += yield from choose_together(
                ctx, chooser, self.among, candidates, least, size, ctx.source, text=text, harmful=self.harmful
            )
        return chosen

    def available(self, ctx: Context) -> bool:
        least, found = self.least(ctx), (each for each in self.among.scan(ctx) if ctx.present((each,)))
        if least > 1 and any(isinstance(part, Together) for part in self.among.children()):
            return can_be_completed(ctx, self.among, (), list(found), least)
        return len(list(islice(found, least))) == least

    def least(self, ctx: Context) -> int:
        return 0 if self.manner is Manner.UP_TO else 1 if self.manner is Manner.ONE_OR_MORE else self.size(ctx)

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self.among.zones

    @property
    def means_players(self) -> bool:
        return self.among.means_players
