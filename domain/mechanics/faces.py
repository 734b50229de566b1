"""Objects with another side: transforming, flipping, face down, phased out."""

from typing import ClassVar

from msgspec.structs import replace

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.context import Context
from domain.abilities.effects.library import Reveal
from domain.abilities.effects.zones import carry_out
from domain.abilities.keywords import Keyword
from domain.abilities.narrowing import candidates
from domain.abilities.needs import X_IN_MORPH, Link, Place
from domain.abilities.node import Effect, Filter, Match, Node, Pattern, Picked, Selector
from domain.abilities.past import fitted
from domain.abilities.selectors import Source
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC, in_face_down_order
from domain.events.base import Event
from domain.events.facts import Flipped, HoldsOut, Manifested
from domain.events.objects import (
    LookAllowed,
    Noted,
    PhasedIn,
    PhasedOut,
    Revealed,
    Transformed,
    TurnedFaceDown,
    TurnedFaceUp,
)
from domain.events.players import ActionPerformed
from domain.events.slots import Quantity, Slot
from domain.events.terms import CardType, Zone
from domain.events.values import Characteristics
from domain.mechanics.phasing import phase_out
from domain.rules.permanents import stays
from domain.rules.stack.resolution import as_it_turns
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import ZoneChange
from domain.state.halves import are_doors, halves, is_flipped
from domain.state.merging import components, face_up, hides_a_spell
from domain.state.objects import GameObject


def face_down(*abilities: str) -> Characteristics:
    """CR 708.2a."""
    return Characteristics(types=(CardType.CREATURE,), abilities=abilities, power=2, toughness=2)


class CastFaceDown(AlternativeCost, frozen=True):
    lines: tuple[str, ...] = ()

    def form(self, printed: Characteristics) -> Characteristics:
        return face_down(*self.lines)


class Bestow(AlternativeCost, frozen=True):
    """CR 702.103b."""

    def form(self, printed: Characteristics) -> Characteristics:
        aura = replace(printed, types=(CardType.ENCHANTMENT,), subtypes=("Aura",), power=None, toughness=None)
        return replace(aura, abilities=(*printed.abilities, "Enchant creature"))


class Prototype(AlternativeCost, frozen=True):
    """CR 718.3."""

    mana: str = ""
    power: int = 0
    toughness: int = 0

    def form(self, printed: Characteristics) -> Characteristics:
        colors = "".join(color for color in "WUBRG" if color in self.mana)
        return replace(printed, mana_cost=self.mana, colors=colors, power=self.power, toughness=self.toughness)


class Transform(Effect, frozen=True):
    """CR 701.27."""

    what: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        objects = map(ctx.state.objects.__getitem__, (yield from ctx.permanents(self.what)))
        turning = [obj for obj in objects if self._can_turn(ctx, obj)]
        with ctx.game.as_one_event():  # CR 712.20
            with ctx.game:
                for obj in turning:
                    ctx.game.emit(Transformed(obj.id, 0 if obj.face else 1, _double_faced_components(obj)))
            yield from as_it_turns(ctx.game, [obj.id for obj in turning], face_up=False)

    def possible(self, ctx: Context) -> bool:
        objects = map(ctx.state.objects.__getitem__, candidates(self.what, ctx))
        return any(obj.zone is Zone.BATTLEFIELD and self._can_turn(ctx, obj) for obj in objects)

    def _can_turn(self, ctx: Context, obj: GameObject) -> bool:
        bound = Keyword.DAYBOUND in obj.now.abilities or Keyword.NIGHTBOUND in obj.now.abilities
        if obj.face_down or bound or stays(ctx.game, obj.id, face_down=False):
            return False
        if not _is_double_faced(ctx, obj):
            return bool(_double_faced_components(obj)) and not self._stale(ctx, obj)  # CR 730.2i
        return not self._stale(ctx, obj) and not ctx.state.sides(obj)[0 if obj.face else 1].is_instant_or_sorcery

    @staticmethod
    def _stale(ctx: Context, obj: GameObject) -> bool:
        """CR 701.27f: it has transformed since its own ability was put on the stack, or a delayed one was made."""
        resolving = [top for top in map(ctx.state.objects.__getitem__, ctx.state.stack[-1:]) if top.source == obj.id]
        return any(
            turned.object == obj.id
            for top in resolving
            for turned in ctx.state.history.since(Transformed, ctx.number(Quantity.MOMENT) or top.timestamp)
        )


class Flip(Effect, frozen=True):
    """CR 710.4: it happens only once."""

    what: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        state = ctx.state
        for obj in map(state.objects.__getitem__, (yield from ctx.permanents(self.what))):
            if (both := halves(state, obj)) and not are_doors(both) and not is_flipped(state, obj):
                ctx.game.emit(Transformed(obj.id, 1) if state.can_flip(obj) else Noted(obj.id, Flipped()))
            elif upright := tuple(n for n, part in enumerate(obj.components) if part.flips and not part.face):
                ctx.game.emit(Transformed(obj.id, 1, upright, rule="730.2h"))


def _double_faced_components(obj: GameObject) -> tuple[int, ...]:
    return tuple(n for n, part in enumerate(obj.components) if len(part.sides) == 2 and not (part.flips or part.down))


def _stays_face_up(ctx: Context, obj: GameObject) -> bool:
    """CR 712.16, 730.2j."""
    cards = (ctx.state.cards[part.card] for part in components(ctx.state, obj) if part.card)
    melds = any(card.layout == "meld" for card in cards)
    return melds or _is_double_faced(ctx, obj) or bool(_double_faced_components(obj))


def _is_double_faced(ctx: Context, obj: GameObject) -> bool:
    sides = ctx.state.sides(obj)
    return bool(sides) and "Room" not in sides[0].subtypes and not ctx.state.can_flip(obj)


class TurnOver(Effect, frozen=True):
    what: Picked
    up: bool
    form: Characteristics = face_down()
    """What it is while face down (CR 708.2)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        named = [ctx.state.objects[id] for id in (yield from ctx.pick(self.what))]
        exiled = [card.id for card in named if self.up and card.zone is Zone.EXILE and card.seen_by is not None]
        for card in exiled:  # CR 406.3
            ctx.game.emit(LookAllowed(card, None))
        objects = [obj for obj in named if obj.zone is Zone.BATTLEFIELD]
        hidden = [obj.id for obj in objects if obj.face_down]
        with ctx.game.as_one_event():  # CR 708.11
            with ctx.game:
                for obj in objects:
                    self._turn(ctx, obj)
            turned = [id for id in hidden if not ctx.state.object(id).face_down]
            yield from as_it_turns(ctx.game, turned, face_up=True)

    def _turn(self, ctx: Context, obj: GameObject) -> None:
        if self.up and obj.face_down and not stays(ctx.game, obj.id, face_down=True):
            spell = hides_a_spell(ctx.state, obj)
            ctx.game.emit(Revealed((obj.id,), rule="701.40g") if spell else TurnedFaceUp(obj.id))
        elif not self.up and not obj.face_down and not _stays_face_up(ctx, obj):
            ctx.game.emit(TurnedFaceDown(obj.id, self.form))


class Manifest(Effect, frozen=True):
    """CR 701.40, and cloak (CR 701.58). With `dread`, one of the cards is manifested and the rest are milled."""

    makes = True
    what: Picked
    lines: tuple[str, ...] = ()
    dread: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        made = []
        for seat in ctx.each_actor():
            cards = chosen = yield from ctx.pick(self.what)
            if self.dread:
                ctx.game.emit(Revealed(tuple(cards), (seat,)))
                chosen = yield from choose_entities(
                    ctx.game, seat, cards, 1, 1, "Choose a card to manifest.", ctx.source, depends_on=PUBLIC
                )
            enter = Enter(seat, own=face_down(*self.lines), face_down=True, facts=(Manifested(),))
            for card in in_face_down_order(ctx.game, chosen):  # CR 701.40e: one at a time.
                made += yield from carry_out(ctx, [ZoneChange(card, Zone.BATTLEFIELD, enter=enter)])
            if self.dread:  # CR 701.62a
                rest = yield from carry_out(
                    ctx, [ZoneChange(card, Zone.GRAVEYARD) for card in cards if card not in made]
                )
                buried = (id for id in ctx.present(rest) if ctx.state.objects[id].zone is Zone.GRAVEYARD)
                ctx.game.emit(ActionPerformed(seat, "manifest dread", object=next(buried, None)))
        ctx.bind(Slot.MADE, ctx.present(made))


class FaceDown(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.face_down or (obj.zone is Zone.EXILE and obj.seen_by is not None)  # CR 406.3

    def flaw(self, ability: Node) -> str | None:
        shown = any(isinstance(n, Reveal) and not n.privately and n.contains(FaceDown) for n in ability.walk())
        return "is revealed, and later text would not see the card beneath (CR 708.12)" if shown else None


class Beneath(Filter, frozen=True):
    """Of a permanent that may be face down: the card itself is like this (CR 708.12)."""

    like: Filter

    def test(self, obj: GameObject, ctx: Context) -> bool:
        face = face_up(ctx.state, obj) if obj.face_down else obj.own
        card = replace(obj, own=face, now=face, face_down=False)
        return self.like.test(card, replace(ctx, state=ctx.game.supposing(card)))


class PhaseOut(Effect, frozen=True):
    notes = (Slot.PHASED_OUT,)
    what: Picked

    until_source_leaves: bool = False
    tapping: bool = False
    """As they phase in."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        ids = yield from ctx.permanents(self.what)
        if not self.until_source_leaves:
            phase_out(ctx.game, ids)
        elif ctx.state.exists(ctx.source):
            earlier = held.entities if (held := ctx.this.fact(HoldsOut)) else ()
            ctx.game.emit(Noted(ctx.source, HoldsOut((*earlier, *ids), self.tapping)))
            phase_out(ctx.game, ids, ctx.source)
        ctx.bind(Slot.PHASED_OUT, (id for id in ids if id in ctx.state.phased_out))


class TurnsFaceUp(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches: ClassVar[type[Event]] = TurnedFaceUp
    gives = (Slot.IT,)
    what: Selector

    def match(self, event: TurnedFaceUp | Transformed | PhasedIn | PhasedOut, ctx: Context) -> Match | None:
        return (Slot.IT.of(event.object),) if fitted(self.what, event.object, event.n, ctx) else None

    @property
    def x_from(self) -> Link | None:
        return X_IN_MORPH if self == TurnsFaceUp(Source()) else None


class Transforms(TurnsFaceUp, frozen=True):
    """Into the face that has this ability."""

    works_in = Place.TRIGGER

    watches = Transformed


class TransformsInto(Transforms, frozen=True):
    """Of any double-faced permanent. Doors that unlock and cards that flip do not transform."""

    into: tuple[Filter, ...] = ()

    def match(self, event: TurnedFaceUp | Transformed | PhasedIn | PhasedOut, ctx: Context) -> Match | None:
        obj = ctx.state.object(event.object)
        fits = _is_double_faced(ctx, obj) and all(test.test(obj, ctx) for test in self.into)
        return super().match(event, ctx) if fits else None


class BackFaceUp(Filter, frozen=True):
    """CR 701.27g."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.face == 1 and _is_double_faced(ctx, obj)


class PhasesIn(TurnsFaceUp, frozen=True):
    watches = PhasedIn


class PhasesOut(TurnsFaceUp, frozen=True):
    watches = PhasedOut

    @property
    def looks_back(self) -> bool:
        return True
