"""Happenings: what follows "when", "whenever" and "at", and what "this turn" counts."""

from typing import Any, ClassVar

from domain.abilities.context import Context
from domain.abilities.needs import X_IN_COST, X_IN_CYCLING, X_OF_SPELL, Link, Place
from domain.abilities.node import Condition, Match, ObjectPattern, Pattern, PlayerPattern, Selector
from domain.abilities.past import controller_before, fitted, resolving_at
from domain.abilities.relations import HasXInCost
from domain.abilities.selectors import Source
from domain.engine.secrecy import reads_faces
from domain.events import objects, players, stack, turn
from domain.events.base import Event
from domain.events.facts import WordKind, find, updated
from domain.events.mana import letters
from domain.events.objects import Verb
from domain.events.slots import Group, ManaProduced, Quantity, Slot
from domain.events.terms import ObjectKind, Phase, Seat, Step, Zone, is_player
from domain.state.objects import is_undefined
from domain.state.state import State

BATTLEFIELD = Zone.BATTLEFIELD


class StepBegins(Pattern, frozen=True):
    watches, gives = turn.StepBegan, (Slot.PLAYER,)
    steps: tuple[Step, ...]
    whose: Selector
    nth_main_phase: int | None = None
    added: bool = False
    """Only in the phase that this ability added."""

    def match(self, event: turn.StepBegan, ctx: Context) -> Match | None:
        state = ctx.state
        if event.step not in self.steps or not self.whose.includes_any_with(state.active, ctx):
            return None
        if self.added and state.phase_added_by != ctx.number(Quantity.ADDED_PHASES):
            return None
        if self.nth_main_phase:
            so_far = sum(began.phase is Phase.MAIN for began in state.this_turn(turn.PhaseBegan))
            if so_far != self.nth_main_phase:
                return None
        return (Group(tuple(seat for seat in state.active_team if self.whose.includes(seat, ctx)), Slot.PLAYER),)


class SharedStepBegins(StepBegins, frozen=True):
    """ "Each upkeep", which unlike "each player's upkeep" happens once in a team's turn (CR 805.4d)."""


class Enters(ObjectPattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = objects.ObjectMoved, (Slot.IT, Slot.PLAYER)
    under: Selector | None = None
    origin: Zone | None = None
    owner: Selector | None = None

    def match(self, event: objects.ObjectMoved | objects.ObjectCreated, ctx: Context) -> Match | None:
        if event.zone is not BATTLEFIELD:
            return None
        entered, by = (
            (event.became, event.controller) if isinstance(event, objects.ObjectMoved) else (event.object, event.owner)
        )
        if self.origin and not (isinstance(event, objects.ObjectMoved) and event.origin is self.origin):
            return None
        if self.owner and not self.owner.includes(ctx.state.object(entered).owner, ctx):
            return None
        if self.under and not self.under.includes(by, ctx):
            return None
        fits = fitted(self.what, entered, event.n, ctx)
        return (Slot.IT.of(entered), Slot.PLAYER.of(by)) if fits else None

    @property
    def kinds(self) -> tuple[type[Event], ...]:
        return (objects.ObjectMoved, objects.ObjectCreated)

    @property
    def x_from(self) -> Link | None:
        return X_IN_COST if self.what == Source() else None


class Leaves(ObjectPattern, frozen=True):
    """Judged by what the object was in the zone that it left (CR 603.10a)."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = objects.ObjectMoved, (Slot.IT, Slot.PLAYER)
    origin: Zone = BATTLEFIELD
    to: Zone | None = None
    verb: Verb | None = None
    by: Selector | None = None
    owner: Selector | None = None

    @property
    def kinds(self) -> tuple[type[Event], ...]:
        """A permanent also leaves the battlefield by leaving the game (CR 603.6c)."""
        anywhere = self.origin is BATTLEFIELD and self.to is None and self.verb is None
        return (objects.ObjectMoved, objects.ObjectCeased) if anywhere else (objects.ObjectMoved,)

    def match(self, event: objects.ObjectMoved | objects.ObjectCeased, ctx: Context) -> Match | None:
        if (gone := ctx.state.object(event.object)).zone is not self.origin:
            return None
        if isinstance(event, objects.ObjectMoved) and event.became in gone.also_became:
            return None  # Only one permanent leaves (CR 730.3).
        if isinstance(event, objects.ObjectMoved) and not (
            self.to in (None, event.zone) and self.verb in (None, event.verb)
        ):
            return None
        controller = ctx.state.object(event.object).controller
        if self.owner and not self.owner.includes(ctx.state.object(event.object).owner, ctx):
            return None
        if not self.what.includes(event.object, ctx) or (self.by and not self.by.includes(controller, ctx)):
            return None
        return (
            Slot.IT.of(event.object),
            Slot.PLAYER.of(ctx.state.object(event.object).owner if self.owner else controller),
        )

    @property
    def looks_back(self) -> bool:
        return self.origin is not Zone.HAND

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (self.origin,) if self.what == Source() else (BATTLEFIELD,)


class Arrives(ObjectPattern, frozen=True):
    """Judged by what the object is in its new zone, even if it came from the battlefield (CR 603.6c)."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = objects.ObjectMoved, (Slot.IT, Slot.PLAYER)
    to: tuple[Zone, ...]
    origin: Zone | None = None
    verb: Verb | None = None
    whose: Selector | None = None

    def match(self, event: objects.ObjectMoved, ctx: Context) -> Match | None:
        if event.zone not in self.to or self.origin not in (None, event.origin) or self.verb not in (None, event.verb):
            return None
        unknown = event.zone is Zone.LIBRARY and is_undefined(ctx.state.object(event.object))
        if unknown and any(reads_faces(node) or node == Source() for node in self.what.walk()):
            return None
        if not self.what.includes(event.became, ctx) or (self.whose and not self.whose.includes(event.controller, ctx)):
            return None
        return (Slot.IT.of(event.became), Slot.PLAYER.of(event.controller))

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self.to if self.what == Source() else (BATTLEFIELD,)


class Casts(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = stack.SpellCast, (Slot.IT, Slot.PLAYER)
    who: Selector
    what: Selector

    def match(self, event: stack.SpellCast, ctx: Context) -> Match | None:
        fits = self.who.includes(event.player, ctx) and self.what.includes(event.spell, ctx)
        return (Slot.IT.of(event.spell), Slot.PLAYER.of(event.player)) if fits else None

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (Zone.STACK,) if self.what == Source() else (BATTLEFIELD,)

    @property
    def x_from(self) -> Link | None:
        return X_IN_COST if self.what == Source() else X_OF_SPELL if self.contains(HasXInCost) else None


class Copies(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = objects.ObjectCreated, (Slot.IT, Slot.PLAYER)
    who: Selector
    what: Selector

    def match(self, event: objects.ObjectCreated, ctx: Context) -> Match | None:
        fits = event.zone is Zone.STACK and self.who.includes(event.owner, ctx)
        return (
            (Slot.IT.of(event.object), Slot.PLAYER.of(event.owner))
            if fits and self.what.includes(event.object, ctx)
            else None
        )


class Activates(Pattern, frozen=True):
    """An ability that is not a mana ability, or with `any_kind` any."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = stack.AbilityActivated, (Slot.PLAYER,)
    who: Selector
    of: Selector | None = None
    any_kind: bool = False
    what: Selector | None = None
    """If the ability on the stack is to be "it"."""

    def match(self, event: stack.AbilityActivated, ctx: Context) -> Match | None:
        if (event.object is None and not self.any_kind) or (self.of and not self.of.includes(event.source, ctx)):
            return None
        if self.what and event.object and not self.what.includes(event.object, ctx):
            return None
        it = (Slot.IT.of(event.object),) if self.what and event.object else ()
        return (*it, Slot.PLAYER.of(event.player)) if self.who.includes(event.player, ctx) else None

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        return (Slot.IT, Slot.PLAYER) if self.what else self.gives

    def described(self, slot: Slot) -> Selector | None:
        return self.what if slot is Slot.IT else super().described(slot)


class CommitsCrime(Pattern, frozen=True):
    """CR 700.13: once for a spell or ability, however many of its targets are an opponent's."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = stack.Targeted, (Slot.PLAYER,)
    who: Selector

    def match(self, event: stack.Targeted, ctx: Context) -> Match | None:
        state = ctx.state
        by = state.object(event.by)
        if by.kind is ObjectKind.COPY or not self.who.includes(by.controller, ctx):
            return None
        for past in state.this_turn(stack.Targeted):
            if past.by == by.id:
                exiled = not is_player(past.target) and state.object(past.target).zone is Zone.EXILE
                if not exiled and _victim(state, past) not in state.team(by.controller):
                    return (Slot.PLAYER.of(by.controller),) if past is event else None
        return None


def _victim(state: State, event: stack.Targeted) -> Seat:
    """Whose the target was at the time: the crime may have been to steal it."""
    return event.target if is_player(event.target) else controller_before(state, state.object(event.target), event.n)


class Cycles(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = stack.AbilityActivated, (Slot.IT, Slot.PLAYER)
    who: Selector
    what: Selector

    def match(self, event: stack.AbilityActivated, ctx: Context) -> Match | None:
        if "cycling" not in event.keyword.lower() or not self.who.includes(event.player, ctx):
            return None
        card = ctx.state.object(event.source).became or event.source
        return (Slot.IT.of(card), Slot.PLAYER.of(event.player)) if self.what.includes(card, ctx) else None

    @property
    def zones(self) -> tuple[Zone, ...]:
        """CR 702.29c: it triggers from wherever the card winds up."""
        return (Zone.GRAVEYARD, Zone.EXILE) if self.what == Source() else (BATTLEFIELD,)

    @property
    def x_from(self) -> Link | None:
        return X_IN_CYCLING if self.what == Source() else None


class Narrowed(Pattern, frozen=True):
    pattern: Pattern

    @property
    def kinds(self) -> tuple[type[Event], ...]:
        return self.pattern.kinds

    @property
    def plain(self) -> Pattern:
        return self.pattern.plain

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        return self.pattern.slots

    @property
    def totals(self) -> bool:
        return self.pattern.totals

    @property
    def looks_back(self) -> bool:
        return self.pattern.looks_back

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self.pattern.zones

    @property
    def x_from(self) -> Link | None:
        return self.pattern.x_from


class While(Narrowed, frozen=True):
    condition: Condition

    def match(self, event: Event, ctx: Context) -> Match | None:
        return self.pattern.match(event, ctx) if self.condition.holds(ctx) else None


class WhilePlayer(While, frozen=True):
    """The condition is about the event's player, as the actor."""

    def match(self, event: Any, ctx: Context) -> Match | None:
        return self.pattern.match(event, ctx) if self.condition.holds(ctx.by(event.player)) else None


class Nth(Narrowed, frozen=True):
    """ "Your second spell each turn": the same player, or else the same object, has done it just so many times."""

    nth: int

    def match(self, event: Event, ctx: Context) -> Match | None:
        if (match := self.pattern.match(event, ctx)) is None:
            return None
        earlier = (past for kind in self.kinds for past in ctx.state.this_turn(kind) if past.n <= event.n)
        matches = filter(None, (self.pattern.match(past, ctx) for past in earlier))
        who = find(match, Group, Slot.PLAYER if self.plain.described(Slot.PLAYER) else Slot.IT)
        return match if sum(who in other for other in matches) == self.nth else None


class ExtraDraw(Narrowed, frozen=True):
    """ "Except the first one they draw in each of their draw steps"."""

    def match(self, event: objects.ObjectMoved, ctx: Context) -> Match | None:
        state = ctx.state
        if state.step is Step.DRAW and state.is_active(event.controller):
            moves = state.history.since(objects.ObjectMoved, state.this_turn(turn.StepBegan)[-1].n)
            if next((m for m in moves if m.verb is Verb.DRAW and m.controller == event.controller), None) is event:
                return None
        return self.pattern.match(event, ctx)


class GainsLife(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches: ClassVar[type[Event]] = players.LifeGained
    gives = (Slot.PLAYER, Quantity.AMOUNT)
    who: Selector

    def match(self, event: players.LifeGained | players.LifeLost, ctx: Context) -> Match | None:
        return (
            (Slot.PLAYER.of(event.player), Quantity.AMOUNT.of(event.amount))
            if self.who.includes(event.player, ctx)
            else None
        )


class LosesLife(GainsLife, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches = players.LifeLost

    @property
    def totals(self) -> bool:
        return True


class BecomesTapped(ObjectPattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches: ClassVar[type[Event]] = objects.Tapped
    gives = (Slot.IT,)

    def match(self, event: objects.Tapped | objects.Untapped, ctx: Context) -> Match | None:
        return (Slot.IT.of(event.object),) if fitted(self.what, event.object, event.n, ctx) else None


class BecomesUntapped(BecomesTapped, frozen=True):
    watches = objects.Untapped


class TappedForMana(Pattern, frozen=True):
    """CR 106.12a."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = players.ManaAdded, (Slot.IT, Slot.PLAYER)
    who: Selector
    what: Selector
    type: str | None = ""
    """None is the chosen color."""

    def match(self, event: players.ManaAdded, ctx: Context) -> Match | None:
        wanted = ctx.chosen(WordKind.COLOR) or "nothing" if self.type is None else self.type
        produced = letters((mana.type, mana.count) for mana in event.mana)
        if event.tapped is None or wanted not in produced or not self.who.includes(event.player, ctx):
            return None
        if not fitted(self.what, event.tapped, event.n, ctx):
            return None
        return (Slot.IT.of(event.tapped), Slot.PLAYER.of(event.player), ManaProduced(produced))


class BecomesTarget(ObjectPattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = stack.Targeted, (Slot.OTHER, Slot.PLAYER, Slot.IT)
    of: Selector

    def match(self, event: stack.Targeted, ctx: Context) -> Match | None:
        if not fitted(self.what, event.target, event.n, ctx) or not self.of.includes(event.by, ctx):
            return None
        return (
            Slot.IT.of(event.target),
            Slot.OTHER.of(event.by),
            Slot.PLAYER.of(ctx.state.object(event.by).controller),
        )

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        return self.gives[:2] if self.what.means_players else self.gives

    def described(self, slot: Slot) -> Selector | None:
        return self.of if slot is Slot.OTHER else super().described(slot)


class Performs(PlayerPattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches = players.ActionPerformed
    action: str

    def match(self, event: players.ActionPerformed, ctx: Context) -> Match | None:
        return super().match(event, ctx) if event.action == self.action else None


class PerformsSoMuch(Performs, frozen=True):
    """With the cards that were looked at, or the number that was discovered for."""

    gives = (Slot.PLAYER, Quantity.AMOUNT)

    def match(self, event: players.ActionPerformed, ctx: Context) -> Match | None:
        match = super().match(event, ctx)
        return match and (*match, Quantity.AMOUNT.of(event.amount))


class BecomesAttached(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = objects.Attached, (Slot.OTHER, Slot.IT)
    what: Selector
    to: Selector

    def match(self, event: objects.Attached, ctx: Context) -> Match | None:
        if event.to is None or not self.what.includes(event.object, ctx) or not self.to.includes(event.to, ctx):
            return None
        return Slot.IT.of(event.object), Slot.OTHER.of(event.to)


class ByEffectOf(Narrowed, frozen=True):
    """A spell or ability of one of these players does it, and that player is then "that player"."""

    who: Selector

    def match(self, event: Event, ctx: Context) -> Match | None:
        by = resolving_at(ctx.state, event)
        match = self.pattern.match(event, ctx) if by and self.who.includes(by.controller, ctx) else None
        if by is None or match is None:
            return None
        return updated(match, Slot.PLAYER.of(by.controller))


class AddsChosenColor(Pattern, frozen=True):
    """By an ability of one of these."""

    watches, gives = players.ManaAdded, (Slot.PLAYER,)
    by: Selector

    def match(self, event: players.ManaAdded, ctx: Context) -> Match | None:
        units = (
            mana for mana in event.mana if event.player == ctx.controller and mana.type == ctx.chosen(WordKind.COLOR)
        )
        return (Slot.PLAYER.of(event.player),) if any(self.by.includes(mana.source, ctx) for mana in units) else None


class Shuffles(PlayerPattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches = objects.Shuffled
