"""Where an ability on the stack came from, and which spell, ability or player made something happen."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.keywords import is_instance
from domain.abilities.kinds import Resolving
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Filter, Match, PlayerPattern, Reads, Selector
from domain.abilities.past import controller_before, fitted, has_resolved
from domain.abilities.patterns import Narrowed
from domain.abilities.selectors import PlayerSelector
from domain.events.base import Event
from domain.events.objects import (
    ControlChanged,
    ObjectCeased,
    ObjectCreated,
    ObjectMoved,
    Tapped,
    TurnedFaceUp,
    Untapped,
    Verb,
)
from domain.events.slots import Slot
from domain.events.stack import AbilityAnnounced, AbilityTriggered, ResolutionBegan, TriggerStacked
from domain.events.terms import Entity, Zone, is_player
from domain.events.turn import TurnBegan
from domain.state.objects import GameObject
from domain.state.state import State


class FromSource(Filter, frozen=True):
    """Of an ability: "from an artifact source"."""

    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.source is not None and self.what.includes(obj.source, ctx)


class SourceStayed(Filter, frozen=True):
    """Of an ability that has resolved this turn: its source was still there as it began to."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        began = next((each.n for each in ctx.state.this_turn(ResolutionBegan) if each.object == obj.id), 0)
        return not any(move.object == obj.source and move.n < began for move in ctx.state.this_turn(ObjectMoved))


def _lines_for(ability: GameObject, lines: tuple[str, ...], ctx: Context) -> list[str]:
    """Those of some lines that an ability on the stack is, or is spelled out from."""
    found = ctx.game.reader.abilities(lines).lines
    return [line for line, each in found if isinstance(each, Resolving) and (each.text,) == ability.now.abilities]


class OfKeyword(Filter, frozen=True):
    """Of an ability: a keyword stands for it."""

    keyword: str

    def test(self, obj: GameObject, ctx: Context) -> bool:
        if obj.source is None:
            return False
        lines = (*obj.now.abilities, *_lines_for(obj, ctx.state.object(obj.source).now.abilities, ctx))
        return any(is_instance(line, self.keyword) or line.startswith(f"{self.keyword} ") for line in lines)


class OwnAbility(Filter, frozen=True):
    """Of an ability: it is in the source's own text, and so may be linked to this one (CR 607.1)."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        this = ctx.this
        return obj.is_ability and obj.source in (this.id, this.was) and bool(_lines_for(obj, this.own.abilities, ctx))


class TargetedByOwnAbility(PlayerSelector, frozen=True):
    """By a triggered ability in the source's own text, even one that is still on the stack."""

    reads = Reads.ANYTHING

    def select(self, ctx: Context) -> Sequence[Entity]:
        stacked = (ctx.state.object(event.object) for event in ctx.state.history.this_game(TriggerStacked))
        groups = (group for obj in stacked if OwnAbility().test(obj, ctx) for group in obj.bindings.targets)
        return list(dict.fromkeys(target for group in groups for target in group if is_player(target)))


def _origin(state: State, event: Event) -> tuple[GameObject | None, bool]:
    """The spell or ability that an event is a part of, and whether it is a part of paying for that."""
    while event.cause:
        match event := state.log[event.cause - 1]:
            case ResolutionBegan():
                return state.object(event.object), False
            case AbilityAnnounced():
                return state.object(event.object), True
            case ObjectMoved(verb=Verb.CAST):
                return state.object(event.became), True
            case AbilityTriggered():
                break
    return None, False


class BroughtAbout(Narrowed, frozen=True):
    """As one of these spells or abilities resolves, or else as its cost is paid."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    by: Selector
    as_cost: bool = False

    def match(self, event: Event, ctx: Context) -> Match | None:
        if (match := self.pattern.match(event, ctx)) is None:
            return None
        origin, paying = _origin(ctx.state, event)
        return match if origin and paying is self.as_cost and self.by.includes(origin.id, ctx) else None


class DoneBy(Narrowed, frozen=True):
    """By the controller of the spell or ability that it is a part of, or by the player who takes a special action."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    who: Selector

    def match(self, event: Event, ctx: Context) -> Match | None:
        if (match := self.pattern.match(event, ctx)) is None:
            return None
        origin, _ = _origin(ctx.state, event)
        if origin is None and isinstance(event, TurnedFaceUp):
            origin = ctx.state.object(event.object)
        return match if origin and self.who.includes(origin.controller, ctx) else None

    def times(self, event: Event) -> int:
        return self.pattern.times(event)


class FinishesResolving(PlayerPattern, frozen=True):
    """A spell or ability of that player's leaves the stack as it resolves (CR 608.2p)."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = ObjectCeased, (Slot.IT, Slot.PLAYER)
    what: Selector

    @property
    def kinds(self) -> tuple[type[Event], ...]:
        return ObjectCeased, ObjectMoved

    def match(self, event: ObjectCeased | ObjectMoved, ctx: Context) -> Match | None:
        obj = ctx.state.object(event.object)
        if obj.zone is not Zone.STACK or not self.who.includes(obj.controller, ctx):
            return None
        fits = self.what.includes(obj.id, ctx) and has_resolved(ctx.state, obj.id)
        return (Slot.IT.of(obj.id), Slot.PLAYER.of(obj.controller)) if fits else None


class NewlyControlled(Filter, frozen=True):
    """It entered or changed controllers this turn."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        state = ctx.state
        arrived = (move.became for move in state.this_turn(ObjectMoved) if move.verb is not Verb.SET_UP)
        others: list[ObjectCreated | ControlChanged] = [
            *state.this_turn(ObjectCreated),
            *state.this_turn(ControlChanged),
        ]
        return obj.id in arrived or any(event.object == obj.id for event in others)


class UntappedAsTurnBegan(Amount, frozen=True):
    """How many of these the players then controlled, before the untap step."""

    what: Objects
    whose: Selector

    def value(self, ctx: Context) -> int:
        state = ctx.state
        began = state.history.this_game(TurnBegan)[-1].n
        moves = [move for move in state.this_turn(ObjectMoved) if move.verb is not Verb.SET_UP]
        new = {*(move.became for move in moves), *(made.object for made in state.this_turn(ObjectCreated))}
        there = (*state.battlefield, *(move.object for move in moves if move.origin is Zone.BATTLEFIELD))
        turned: list[Tapped | Untapped] = [*state.this_turn(Tapped), *state.this_turn(Untapped)]
        first = {event.object: event for event in sorted(turned, key=lambda event: -event.n)}
        return sum(
            (isinstance(first[obj.id], Tapped) if obj.id in first else not obj.tapped)
            and self.whose.includes(controller_before(state, obj, began), ctx)
            and fitted(self.what, obj.id, began, ctx)
            for obj in map(state.object, there)
            if obj.id not in new
        )


class LookersAt(PlayerSelector, frozen=True):
    """Those who may look at a card that is exiled face down (CR 406.3)."""

    reads = Reads.ANYTHING
    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return list(dict.fromkeys(seat for card in ctx.about(self.what) for seat in card.seen_by or ()))
