"""Permanents that change as turns go by: chapters, counters running out, echo."""

from itertools import islice

from domain.abilities.ability_set import Abilities
from domain.abilities.context import Context
from domain.abilities.kinds import Triggered
from domain.abilities.node import Condition, Match, Pattern, Selector
from domain.abilities.past import has_resolved
from domain.events.objects import (
    ControlChanged,
    CountersAdded,
    CountersRemoved,
    ObjectCeased,
    ObjectCreated,
    ObjectMoved,
)
from domain.events.slots import Quantity, Slot
from domain.events.terms import ObjectKind, Step, Zone
from domain.events.turn import StepBegan, TurnBegan

READ_AHEAD = "Read ahead"


class Chapter(Pattern, frozen=True):
    """CR 714.2b."""

    watches = CountersAdded
    number: int

    def match(self, event: CountersAdded, ctx: Context) -> Match | None:
        if event.to != ctx.source or event.kind != "lore":
            return None
        lore = ctx.this.counters.get("lore", 0)
        if READ_AHEAD in ctx.this.now.abilities and lore != self.number and _entered_since(ctx, _turn_began(ctx)):
            return None  # CR 702.155a
        return (Quantity.AMOUNT.of(self.number),) if lore - event.amount < self.number <= lore else None


def final_chapter(abilities: Abilities) -> int:
    """CR 714.2d."""
    patterns = (pattern for ability in abilities.of(Triggered) for pattern in ability.patterns)
    return max((pattern.number for pattern in patterns if isinstance(pattern, Chapter)), default=0)


class FinalChapterResolves(Pattern, frozen=True):
    """CR 714.2e. "It" is the Saga."""

    watches, gives = ObjectCeased, (Slot.IT,)
    saga: Selector

    def match(self, event: ObjectCeased, ctx: Context) -> Match | None:
        ability = ctx.state.object(event.object)
        if ability.kind is not ObjectKind.TRIGGERED_ABILITY or ability.source is None or ability.clause is not None:
            return None
        saga, number = ctx.state.object(ability.source), ability.bindings.number(Quantity.AMOUNT)
        is_chapter = Chapter(number) in ctx.game.triggered(ability.now.abilities[0], None).patterns
        fits = is_chapter and number >= final_chapter(ctx.game.abilities(saga)) and self.saga.includes(saga.id, ctx)
        return (Slot.IT.of(saga.id),) if fits and has_resolved(ctx.state, ability.id) else None


def _turn_began(ctx: Context) -> int:
    return max((began.n for began in ctx.state.this_turn(TurnBegan)), default=0)


def _entered_since(ctx: Context, event: int) -> bool:
    history = ctx.state.history
    return any(moved.became == ctx.source for moved in history.since(ObjectMoved, event)) or any(
        created.object == ctx.source for created in history.since(ObjectCreated, event)
    )


class LastCounterRemoved(Pattern, frozen=True):
    watches, gives = CountersRemoved, (Slot.IT,)
    kind: str
    what: Selector
    zone: Zone = Zone.BATTLEFIELD

    def match(self, event: CountersRemoved, ctx: Context) -> Match | None:
        fits = event.kind == self.kind and self.what.includes(event.of, ctx)
        return (Slot.IT.of(event.of),) if fits and self.kind not in ctx.state.counters(event.of) else None

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (self.zone,)


class ArrivedSinceLastUpkeep(Condition, frozen=True):
    """CR 702.30a. It is asked during an upkeep, so the last one is the one before that."""

    def holds(self, ctx: Context) -> bool:
        history = ctx.state.history
        upkeeps = (
            began.n
            for turn in reversed(history.this_game(TurnBegan))
            if turn.player in ctx.state.team(ctx.controller)
            for began in reversed(history.during(StepBegan, turn.turn))
            if began.step is Step.UPKEEP
        )
        since = next(islice(upkeeps, 1, None), 0)
        taken = any(change.object == ctx.source for change in history.since(ControlChanged, since))
        return taken or _entered_since(ctx, since)
