"""Exceptions that only a copy effect can make (CR 707.9)."""

from msgspec.structs import replace

from domain.abilities.changes import Change, Layer
from domain.abilities.context import Context
from domain.abilities.node import Amount, Filter
from domain.events.stack import AbilityActivated
from domain.rules.copying import copiable
from domain.state.objects import GameObject


class KeepsName(Change, frozen=True):
    """ "Except its name is ~"."""

    layer = Layer.COPY

    def apply(self, draft: GameObject, ctx: Context) -> None:
        card = ctx.state.cards.get(ctx.state.object(ctx.this.was or ctx.source).card or ctx.this.card)
        face = ctx.this.face if card and card.layout == "transform" else None
        draft.now = replace(draft.now, name=card.faces[face or 0].name if card else ctx.this.own.name)


class KeepsThisAbility(Change, frozen=True):
    """ "Except it has this ability" (CR 707.9a)."""

    layer = Layer.COPY

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, abilities=(*draft.now.abilities, ctx.text))


class NoManaCost(Change, frozen=True):
    """CR 702.128a."""

    layer = Layer.COPY

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, mana_cost="")


class Undefined(Change, frozen=True):
    """A copy that is given a value does not copy the abilities that would define it (CR 707.9d)."""

    layer = Layer.COPY
    defined_in: Layer

    def apply(self, draft: GameObject, ctx: Context) -> None:
        defining = {
            line
            for line, ability in ctx.game.abilities(draft).lines
            for node in ability.walk()
            if isinstance(node, Change) and node.defining and node.layer is self.defined_in
        }
        draft.now = replace(draft.now, abilities=tuple(line for line in draft.now.abilities if line not in defining))


class IfEmbalmed(Change, frozen=True):
    """Exceptions that apply only to a token that an embalm ability creates (CR 702.128b)."""

    layer = Layer.COPY
    changes: tuple[Change, ...]

    def apply(self, draft: GameObject, ctx: Context) -> None:
        resolving = ctx.state.stack[-1:]
        used = (each for each in ctx.state.this_turn(AbilityActivated) if each.object in resolving)
        for change in self.changes if any(each.keyword.startswith("Embalm") for each in used) else ():
            change.apply(draft, ctx)


class KeepsOtherAbilities(Change, frozen=True):
    """ "Except it has ~'s other abilities" (CR 707.9a)."""

    layer = Layer.COPY

    def apply(self, draft: GameObject, ctx: Context) -> None:
        others = (line for line in ctx.this.own.abilities if line != ctx.text)
        draft.now = replace(draft.now, abilities=(*draft.now.abilities, *others))


class KeepsColors(Change, frozen=True):
    """CR 707.9c."""

    layer = Layer.COPY

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, colors=copiable(ctx, ctx.this).colors)


class StartingLoyalty(Change, frozen=True):
    layer = Layer.COPY
    loyalty: Amount

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, loyalty=self.loyalty.value(ctx))


class IfSuch(Change, frozen=True):
    """Exceptions for a copy that passes the test without them (CR 707.9f)."""

    layer = Layer.COPY
    changes: tuple[Change, ...]
    test: Filter

    def apply(self, draft: GameObject, ctx: Context) -> None:
        for change in self.changes if self.test.test(draft, ctx) else ():
            change.apply(draft, ctx)
