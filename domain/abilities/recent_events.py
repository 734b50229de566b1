"""Questions about what has lately happened to a permanent, or been paid or added."""

from itertools import pairwise

from domain.abilities.context import Context
from domain.abilities.needs import Link, Place
from domain.abilities.node import Amount, Effect, Filter, Match, Pattern, Selector
from domain.engine.prompts import Procedure
from domain.events.combat import DamageRemoved
from domain.events.facts import WordChosen, WordKind
from domain.events.mana import total
from domain.events.objects import ObjectCreated, ObjectMoved
from domain.events.players import ManaAdded, ManaSpent
from domain.events.slots import Slot
from domain.events.stack import ResolutionBegan
from domain.events.turn import TurnBegan
from domain.state.objects import GameObject


class Regenerated(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = DamageRemoved, (Slot.IT,)
    what: Selector

    def match(self, event: DamageRemoved, ctx: Context) -> Match | None:
        fits = event.rule.startswith("701.19") and self.what.includes(event.objects[0], ctx)
        return (Slot.IT.of(event.objects[0]),) if fits else None


class EnteredSinceYourLastTurn(Filter, frozen=True):
    """Since it ended. A player who has had none has no such time."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        history = ctx.state.history
        team = ctx.state.team(ctx.controller)
        ends = [after.n for turn, after in pairwise(history.since_start(TurnBegan)) if turn.player in team]
        if not ends:
            return False
        moved = (move.became for move in history.since(ObjectMoved, ends[-1]))
        return obj.id in moved or any(made.object == obj.id for made in history.since(ObjectCreated, ends[-1]))


class ManaPaidThisWay(Amount, frozen=True):
    """By the actor, for the spell or ability that is resolving."""

    def value(self, ctx: Context) -> int:
        payments = ctx.state.history.since(ManaSpent, ctx.state.history.this_game(ResolutionBegan)[-1].n)
        return sum(total(spent.mana) for spent in payments if (spent.on, spent.player) == (ctx.source, ctx.you))


class NoteColorAdded(Effect, frozen=True):
    """The color of the mana that was just added is "the chosen color" from then on."""

    links = (Link(WordKind.COLOR),)

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        added = (mana for event in reversed(ctx.state.this_turn(ManaAdded)) for mana in event.mana)
        ctx.note(
            WordChosen(WordKind.COLOR, next((mana.type for mana in added if mana.source == ctx.source), "").strip("C"))
        )
