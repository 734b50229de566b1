"""Choosing several objects that must suit each other, as "with different names" demands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from domain.abilities.needs import Need
from domain.abilities.node import Filter, Selector
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC, cards_read
from domain.events.terms import Entity, ObjectId, Purpose, Seat
from domain.state.objects import GameObject

if TYPE_CHECKING:
    from domain.abilities.context import Context


class Together(Filter, frozen=True):
    """A demand on a chosen group as a whole. Any part of a group that meets it meets it too."""

    needs = (Need.GROUP,)

    def allows(self, group: Sequence[GameObject], ctx: Context) -> bool:
        raise NotImplementedError

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.allows((obj,), ctx)


def fit_together(ctx: Context, among: Selector, group: Sequence[Entity]) -> bool:
    demands = (node for node in among.children() if isinstance(node, Together))
    return all(demand.allows(list(map(ctx.state.object, group)), ctx) for demand in demands)


def can_be_completed(
    ctx: Context, among: Selector, group: Sequence[Entity], candidates: Sequence[Entity], least: int
) -> bool:
    """Whether so many go together, with these among them."""
    if not group:
        return not least or any(can_be_completed(ctx, among, (each,), candidates, least) for each in candidates)
    grown = list(group)
    for each in candidates:
        if len(grown) < least and each not in grown and fit_together(ctx, among, [*grown, each]):
            grown.append(each)
    return len(grown) >= least


def choose_together(
    ctx: Context,
    chooser: Seat,
    among: Selector,
    candidates: Sequence[Entity],
    least: int,
    most: int,
    source: ObjectId,
    *,
    text: str,
    purpose: Purpose = Purpose.OBJECTS,
    harmful: bool | None = None,
) -> Procedure[list[Entity]]:
    """A player whose picks do not go together is asked again one pick at a time, with only what still fits."""
    ask = partial(choose_entities, ctx.game, chooser, source=source, purpose=purpose, harmful=harmful)
    chosen = yield from ask(candidates, least, most, text, depends_on=cards_read(among, ctx) if most else PUBLIC)
    if fit_together(ctx, among, chosen):
        return chosen
    chosen, text = [], f"Those do not go together. Choose one at a time: {text}"
    while len(chosen) < most:
        fitting = [each for each in candidates if each not in chosen and fit_together(ctx, among, [*chosen, each])]
        fitting = [e for e in fitting if can_be_completed(ctx, among, [*chosen, e], candidates, least)] or fitting
        more = yield from ask(fitting, int(len(chosen) < least), 1, text, depends_on=cards_read(among, ctx))
        if not more:
            break
        chosen += more
    return chosen


def by_an_opponent(ctx: Context, source: ObjectId) -> Procedure[Seat]:
    """The controller says which opponent makes a choice (CR 601.7, 608.2d)."""
    opponents, text = ctx.state.opponents(ctx.controller), "Choose the opponent who makes the choice."
    return ctx.by(*(yield from choose_entities(ctx.game, ctx.controller, opponents, 1, 1, text, source))).you
