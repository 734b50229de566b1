"""The mana that was spent to cast a spell or the spell that a permanent was, or to activate an ability."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.effects.mana import ManaKind
from domain.abilities.keywords import Keyword
from domain.abilities.mana_cost import symbols
from domain.abilities.needs import Link
from domain.abilities.node import Amount, Effect, Filter, Selector
from domain.abilities.selectors import Source
from domain.engine.limits import so_many_times
from domain.engine.prompts import Procedure
from domain.events.facts import WordChosen, WordKind
from domain.events.mana import by_type
from domain.events.objects import Noted
from domain.events.players import ManaSpent
from domain.events.slots import Slot
from domain.events.stack import AbilityActivated, ResolutionBegan, SpellCast
from domain.events.terms import COLORS, Entity, Zone
from domain.state.objects import GameObject
from domain.state.state import State


def _spent(ctx: Context, what: Selector, source: Selector | None = None) -> dict[str, int]:
    """A payment names its source, so those made for the object's abilities are told apart by when they came."""
    objects = ctx.about(what)
    spells = [obj.id if obj.zone is Zone.STACK else obj.was for obj in objects]
    history = ctx.state.history
    cast_at = {cast.spell: cast.n for cast in history.this_game(SpellCast) if cast.spell in spells}
    payments = [spent for spent in history.this_game(ManaSpent) if spent.on and spent.n < cast_at.get(spent.on, 0)]
    payments += [spent for obj in objects if obj.is_ability for spent in _to_activate(ctx.state, obj)]
    ctx.counted += tuple(spent.n for spent in payments)
    entries = (mana for spent in payments for mana in spent.mana)
    return by_type(mana for mana in entries if source is None or source.includes(mana.source, ctx))


def _to_activate(state: State, ability: GameObject) -> list[ManaSpent]:
    """The last payment for its source while it was being activated. A copy never was."""
    done = next(
        (each.n for each in state.history.since(AbilityActivated, ability.timestamp) if each.object == ability.id), 0
    )
    payments = state.history.since(ManaSpent, ability.timestamp)
    return [spent for spent in payments if spent.on == ability.source and spent.n < done][-1:]


class ManaSpentOn(Amount, frozen=True):
    what: Selector
    type: str | None = None
    """None is mana of any type."""
    source: Selector | None = None

    def value(self, ctx: Context) -> int:
        return sum(count for type, count in _spent(ctx, self.what, self.source).items() if self.type in (None, type))


class ManaSpentOnX(Amount, frozen=True):
    """Of the source, on whose X two colors may be spent. Its caster puts there all of this one that they can."""

    type: str

    def value(self, ctx: Context) -> int:
        spent, besides = _spent(ctx, Source()), symbols(ctx.chosen(WordKind.MANA))
        spare = spent.get(self.type, 0) - besides.count(self.type)
        return max(0, min(ctx.this.bindings.x, spare, sum(spent.values()) - len(besides)))


class ColorsSpentOn(Amount, frozen=True):
    what: Selector

    def value(self, ctx: Context) -> int:
        return len(set(_spent(ctx, self.what)) & set(COLORS))


class Delved(Amount, frozen=True):
    """The cards like these that were exiled to pay for the source (CR 607.2q)."""

    needs = (Link(Keyword.DELVE.value),)
    like: tuple[Filter, ...]

    def value(self, ctx: Context) -> int:
        cards = ctx.this.bindings.group(Slot.DELVED)
        return sum(all(test.test(ctx.state.object(id), ctx) for test in self.like) for id in cards)


class Convokers(Selector, frozen=True):
    """The creatures that were tapped to pay for it (CR 702.51c)."""

    of: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [id for obj in ctx.about(self.of) for id in obj.bindings.group(Slot.CONVOKED)]


class SacrificedFor(Selector, frozen=True):
    """As a cost to cast it, or the spell that it was."""

    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        spells = (obj.id if obj.zone is Zone.STACK else obj.was for obj in ctx.about(self.what))
        return [id for spell in filter(None, spells) for id in ctx.state.object(spell).bindings.group(Slot.SACRIFICED)]


class NoteManaSpent(Effect, frozen=True):
    """On the source: what was spent to activate the resolving ability."""

    links = (Link(WordKind.MANA),)

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        ability = ctx.state.object(ctx.state.history.this_game(ResolutionBegan)[-1].object)
        spent = by_type(mana for each in _to_activate(ctx.state, ability) for mana in each.mana)
        if ctx.state.exists(ctx.source):
            word = "".join(each for type, count in spent.items() for each in so_many_times([f"{{{type}}}"], count))
            ctx.game.emit(Noted(ctx.source, WordChosen(WordKind.MANA, word)))


class NotedMana(ManaKind, frozen=True):
    needs = (Link(WordKind.MANA),)
    only_one: bool = False

    def options(self, ctx: Context) -> list[str]:
        noted = symbols(ctx.chosen(WordKind.MANA))
        return list(dict.fromkeys(noted) if self.only_one else filter(None, ["".join(noted)]))
