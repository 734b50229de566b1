"""Happenings that are about what a player spends, puts, counters or loses."""

from domain.abilities.context import Context
from domain.abilities.kinds import Activated
from domain.abilities.needs import Place
from domain.abilities.node import Match, Pattern, PlayerPattern, Selector
from domain.abilities.past import controller_before, fitted
from domain.events.game import PlayerLost
from domain.events.mana import total
from domain.events.objects import CountersAdded, ObjectCreated, Tapped
from domain.events.players import ManaSpent
from domain.events.slots import Quantity, Slot
from domain.events.stack import AbilityActivated, Countered, ResolutionBegan, SpellCast
from domain.events.terms import ObjectKind, Zone, is_player


class Expends(Pattern, frozen=True):
    """CR 700.14."""

    watches, gives = ManaSpent, (Slot.PLAYER,)
    who: Selector
    total: int

    def match(self, event: ManaSpent, ctx: Context) -> Match | None:
        state = ctx.state
        cast_at = {cast.spell: cast.n for cast in state.this_turn(SpellCast)}

        def is_for_casting(spent: ManaSpent) -> bool:
            return state.object(spent.on).zone is Zone.STACK and spent.n < cast_at.get(spent.on, spent.n + 1)

        theirs = (spent for spent in state.this_turn(ManaSpent) if spent.player == event.player and spent.n < event.n)
        before = sum(total(spent.mana) for spent in theirs if spent.on in cast_at and is_for_casting(spent))
        reached = before < self.total <= before + total(event.mana)
        fits = reached and event.on in state.objects and is_for_casting(event) and self.who.includes(event.player, ctx)
        return (Slot.PLAYER.of(event.player),) if fits else None


class PutsCounters(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = CountersAdded, (Slot.IT, Quantity.AMOUNT, Quantity.MOMENT, Slot.PLAYER)
    who: Selector
    kind: str | None
    on: Selector

    def match(self, event: CountersAdded, ctx: Context) -> Match | None:
        state = ctx.state
        holder = event.to if is_player(event.to) else controller_before(state, state.object(event.to), event.n)
        by = holder if event.by is None else event.by
        fits = self.kind in (None, event.kind) and self.who.includes(by, ctx)
        return (
            (Slot.IT.of(event.to), Quantity.AMOUNT.of(event.amount), Quantity.MOMENT.of(event.n), Slot.PLAYER.of(by))
            if fits and fitted(self.on, event.to, event.n, ctx)
            else None
        )

    @property
    def totals(self) -> bool:
        return True


class Taps(Pattern, frozen=True):
    watches, gives = Tapped, (Slot.IT,)
    who: Selector
    what: Selector

    def match(self, event: Tapped, ctx: Context) -> Match | None:
        by = ctx.state.object(event.object).controller if event.by is None else event.by
        return (
            (Slot.IT.of(event.object),)
            if self.who.includes(by, ctx) and self.what.includes(event.object, ctx)
            else None
        )


class LosesTheGame(PlayerPattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches = PlayerLost

    @property
    def looks_back(self) -> bool:
        """CR 603.10f."""
        return True


class CountersSpell(Pattern, frozen=True):
    """A spell or ability of this player's does."""

    watches = Countered
    who: Selector

    def match(self, event: Countered, ctx: Context) -> Match | None:
        resolving = ctx.state.object(ctx.state.history.this_game(ResolutionBegan)[-1].object)
        return (
            ()
            if self.who.includes(resolving.controller, ctx) and not ctx.state.object(event.object).is_ability
            else None
        )


class CreatesToken(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = ObjectCreated, (Slot.IT, Slot.PLAYER)
    who: Selector
    what: Selector

    def match(self, event: ObjectCreated, ctx: Context) -> Match | None:
        fits = event.kind is ObjectKind.TOKEN and self.who.includes(event.owner, ctx)
        return (
            (Slot.IT.of(event.object), Slot.PLAYER.of(event.owner))
            if fits and self.what.includes(event.object, ctx)
            else None
        )


class ActivatesKind(Pattern, frozen=True):
    """A `loyalty` ability, or one of a keyword such as `exhaust`. "It" is the ability."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = AbilityActivated, (Slot.IT, Slot.PLAYER)
    who: Selector
    what: Selector
    kind: str
    of: Selector | None = None

    def match(self, event: AbilityActivated, ctx: Context) -> Match | None:
        if event.object is None or not self.who.includes(event.player, ctx):
            return None
        ability = ctx.game.reader.resolving(event.text)
        loyalty = isinstance(ability, Activated) and ability.loyalty
        fits = loyalty if self.kind == "loyalty" else (event.keyword or event.text).lower().startswith(self.kind)
        fits = fits and (self.of is None or fitted(self.of, event.source, event.n, ctx))
        return (Slot.IT.of(event.object), Slot.PLAYER.of(event.player)) if fits else None
