"""Questions about a combat or an earlier turn, and effects that wait for a later one."""

from collections.abc import Sequence
from itertools import pairwise

from domain.abilities.amounts import Period, Statistic
from domain.abilities.combat_patterns import Blocks
from domain.abilities.combat_quotas import fitting
from domain.abilities.context import Context
from domain.abilities.groups import AttackedBy
from domain.abilities.keywords import is_instance
from domain.abilities.kinds import Resolving
from domain.abilities.needs import Place
from domain.abilities.node import (
    Amount,
    Condition,
    Filter,
    Match,
    ObjectPattern,
    Pattern,
    PlayerPattern,
    Reads,
    Selector,
)
from domain.abilities.past import as_it_was
from domain.abilities.patterns import Narrowed
from domain.abilities.selectors import Players
from domain.events.base import Event
from domain.events.combat import Attacked, Blocked, EnteredAttacking, RemovedFromCombat
from domain.events.facts import Designation, HasDesignation
from domain.events.objects import Noted, ObjectMoved
from domain.events.slots import Quantity, Slot
from domain.events.stack import ResolutionBegan
from domain.events.terms import Entity, ObjectId, Phase, Step
from domain.events.turn import PhaseBegan, StepBegan, TurnBegan
from domain.mechanics.days_and_turns import TheirNextTurn
from domain.state.objects import GameObject


class Alone(Filter, frozen=True):
    """It is attacking alone or else blocking alone, or was as it left the battlefield (CR 506.5)."""

    blocking: bool

    def test(self, obj: GameObject, ctx: Context) -> bool:
        state = ctx.state
        if obj.id in state.objects:
            return (state.blockers if self.blocking else state.attackers) == [obj.id]
        left = {move.object: move.batch or move.n for move in state.this_turn(ObjectMoved)}
        when = left.get(obj.id, 0)
        fighting: set[ObjectId] = set()
        kinds = (Blocked,) if self.blocking else (Attacked, EnteredAttacking)
        events = (event for kind in (*kinds, RemovedFromCombat) for event in state.this_turn(kind) if event.n < when)
        for event in sorted(events, key=lambda event: event.n):
            if isinstance(event, RemovedFromCombat):
                fighting -= set(event.creatures)
            elif isinstance(event, Blocked | Attacked | EnteredAttacking):
                fighting.add(event.blocker if isinstance(event, Blocked) else event.creature)
        return {id for id in fighting if left.get(id, when) >= when} == {obj.id}


class BeingAttackedBy(Selector, frozen=True):
    """The players whom these creatures are attacking."""

    reads = Reads.ANYTHING
    what: Selector
    among: Selector = Players()
    """If not just players."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        attacked = AttackedBy(self.what).select(ctx)
        return [entity for entity in self.among.select(ctx) if entity in attacked]

    @property
    def means_players(self) -> bool:
        return self.among.means_players


class NthBlock(ObjectPattern, frozen=True):
    """ "Blocks two or more creatures", or is blocked by them: the block that makes it so many (CR 509.3e)."""

    watches, gives = Blocked, (Slot.IT,)
    nth: int
    passive: bool = False

    def match(self, event: Blocked, ctx: Context) -> Match | None:
        it, state = event.attacker if self.passive else event.blocker, ctx.state
        if not self.what.includes(it, ctx):
            return None
        blocks = (each for each in Period.THIS_COMBAT.events(state, Blocked) if isinstance(each, Blocked))
        lasting = (each for each in blocks if each.blocker in state.blockers and each.attacker in state.attackers)
        so_far = sum(it == (each.attacker if self.passive else each.blocker) for each in lasting if each.n <= event.n)
        return (Slot.IT.of(it),) if so_far == self.nth else None


class BlocksWeaker(Blocks, frozen=True):
    """The other creature has lesser power."""

    def match(self, event: Blocked, ctx: Context) -> Match | None:
        blocker, attacker = (Statistic.POWER.of(ctx.state.object(id)) for id in (event.blocker, event.attacker))
        return super().match(event, ctx) if (blocker < attacker if self.passive else attacker < blocker) else None


class AttacksWithPower(PlayerPattern, frozen=True):
    """The creatures of one declaration have at least this total power. Only its first attack matches."""

    watches = Attacked
    least: int

    def match(self, event: Attacked, ctx: Context) -> Match | None:
        batch = event.batch or event.n
        declared = (each for each in ctx.state.history.since(Attacked, batch) if (each.batch or each.n) == batch)
        attacks = [each for each in declared if each.player == event.player]
        power = sum(Statistic.POWER.of(as_it_was(ctx.state, each.creature, each.n)) for each in attacks)
        return super().match(event, ctx) if event is attacks[0] and power >= self.least else None


class TurnsBegun(Amount, frozen=True):
    """Since the noted moment."""

    def value(self, ctx: Context) -> int:
        return ctx.state.history.count_since(TurnBegan, ctx.number(Quantity.MOMENT))


class EntersAttacking(ObjectPattern, frozen=True):
    watches, gives = EnteredAttacking, (Slot.IT, Slot.PLAYER)

    def match(self, event: EnteredAttacking, ctx: Context) -> Match | None:
        entered = ctx.state.object(event.creature).timestamp >= (event.batch or event.n)
        fits = entered and self.what.includes(event.creature, ctx)
        return (Slot.IT.of(event.creature), Slot.PLAYER.of(event.defending_player)) if fits else None


class KeywordResolves(Pattern, frozen=True):
    """A crew or mentor ability of one of these does (CR 702.122d, 702.134c). Its target is the other creature."""

    watches = ResolutionBegan
    what: Selector
    keyword: str
    other: Selector | None = None

    def match(self, event: ResolutionBegan, ctx: Context) -> Match | None:
        ability = ctx.state.object(event.object)
        if ability.source is None or not self.what.includes(ability.source, ctx):
            return None
        text, lines = ability.now.abilities[0], ctx.game.abilities(ctx.state.object(ability.source)).lines
        if not any(
            is_instance(line, self.keyword) and isinstance(it, Resolving) and it.text == text for line, it in lines
        ):
            return None
        if self.other is None:
            return (Slot.IT.of(ability.source),)
        targets = fitting(self.other, (id for group in ability.bindings.targets for id in group), ctx)
        return (Slot.IT.of(ability.source), Slot.OTHER.of(targets[0])) if targets else None

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        return (Slot.OTHER, Slot.IT) if self.other else (Slot.IT,)


class BecomesSaddled(ObjectPattern, frozen=True):
    watches, gives = Noted, (Slot.IT,)

    def match(self, event: Noted, ctx: Context) -> Match | None:
        saddled = isinstance(event.fact, HasDesignation) and event.fact.kind is Designation.SADDLED
        return (Slot.IT.of(event.object),) if saddled and self.what.includes(event.object, ctx) else None


class InLastTurnOf(Narrowed, frozen=True):
    """It happened in that player's latest turn before this one."""

    works_in = Place.QUESTION_ABOUT_THE_PAST
    whose: Selector

    def match(self, event: Event, ctx: Context) -> Match | None:
        turns = list(pairwise(ctx.state.history.since_start(TurnBegan)))
        last = next(
            ((turn.n, after.n) for turn, after in reversed(turns) if self.whose.includes_any_with(turn.player, ctx)),
            (0, 0),
        )
        return self.pattern.match(event, ctx) if last[0] < event.n < last[1] else None


class SinceLastTurn(Narrowed, frozen=True):
    """Since the controller's latest turn before this one ended."""

    works_in = Place.QUESTION_ABOUT_THE_PAST

    def match(self, event: Event, ctx: Context) -> Match | None:
        turns = reversed(list(pairwise(ctx.state.history.since_start(TurnBegan))))
        team = ctx.state.team(ctx.controller)
        ended = next((after.n for turn, after in turns if turn.player in team), ctx.state.history.restarted)
        return self.pattern.match(event, ctx) if event.n > ended else None


class SinceLastUpkeep(Narrowed, frozen=True):
    """The controller's, before this turn."""

    works_in = Place.QUESTION_ABOUT_THE_PAST

    def match(self, event: Event, ctx: Context) -> Match | None:
        history, team = ctx.state.history, ctx.state.team(ctx.controller)
        turns = (turn.turn for turn in reversed(history.since_start(TurnBegan)[:-1]) if turn.player in team)
        upkeeps = (
            step.n for turn in turns for step in history.during(StepBegan, turn)[::-1] if step.step is Step.UPKEEP
        )
        return self.pattern.match(event, ctx) if event.n > next(upkeeps, history.restarted) else None


class TheirNextCombat(TheirNextTurn, frozen=True):
    """The same, of the first combat phase that is the player's."""

    def holds(self, ctx: Context) -> bool:
        history = ctx.state.history
        turns, phases = history.this_game(TurnBegan), history.since(PhaseBegan, ctx.number(Quantity.MOMENT))
        for began in phases:
            turn = next(turn for turn in reversed(turns) if turn.n < began.n)
            if began.phase is Phase.COMBAT and self.whose.includes_any_with(turn.player, ctx):
                return began is phases[-1]
        return self.to_come


class InAddedPhase(Condition, frozen=True):
    """It is the phase that this ability added."""

    def holds(self, ctx: Context) -> bool:
        return 0 < ctx.state.phase_added_by == ctx.number(Quantity.ADDED_PHASES)


class InExtraTurn(Condition, frozen=True):
    def holds(self, ctx: Context) -> bool:
        return any(turn.extra for turn in ctx.state.history.this_game(TurnBegan)[-1:])
