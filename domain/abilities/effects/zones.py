"""Instructions that move objects between zones."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import partial
from itertools import takewhile
from typing import Annotated

from domain.abilities.changes import SetTypes
from domain.abilities.combat_patterns import mistaken_defender
from domain.abilities.context import Context
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import HasKeyword, Not
from domain.abilities.groups import TopCards
from domain.abilities.keywords import Keyword
from domain.abilities.links import exiled_apart
from domain.abilities.narrowing import can_be_done, only, preferring
from domain.abilities.needs import Link, Need, Part, Place
from domain.abilities.node import Amount, Condition, Effect, Filter, Node, Passive, Picked, Selector
from domain.abilities.past import has_resolved
from domain.abilities.picks import Chosen
from domain.abilities.restrictions import (
    CantBeMadeToDiscard,
    CantBeMadeToSacrifice,
    CantBeSacrificed,
    CantEnter,
    SparedByOwnTriggers,
)
from domain.abilities.selectors import Source
from domain.abilities.whereabouts import Enough, Newest
from domain.engine.choices import choose_order
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.randomness import at_random
from domain.engine.secrecy import in_safe_order
from domain.events.facts import Flipped, Relation
from domain.events.objects import LibraryArranged, Noted, Revealed, Shuffled, Verb
from domain.events.slots import Slot
from domain.events.stack import ResolutionBegan
from domain.events.terms import ObjectId, ObjectKind, Seat, Zone
from domain.events.values import Characteristics
from domain.rules.replaceable import Milling, what_is_left
from domain.rules.zones import zone_changes
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import BOTTOM, ZoneChange
from domain.state.objects import GameObject


def carry_out(ctx: Context, proposals: Iterable[Proposal], done: Slot | None = None) -> Procedure[list[ObjectId]]:
    """Notes what moved under `done`, for "the sacrificed creature" or "each creature destroyed this way"."""
    if taken := ctx.recall(Slot.TAKEN):
        proposals = [each for each in proposals if not (isinstance(each, ZoneChange) and each.object in taken)]
    moved = yield from zone_changes.move(ctx.game, proposals)
    ctx.follow(moved)
    ctx.result(len(moved))
    if done:
        ctx.bind(done, moved)
    return moved


class Moving(Effect, frozen=True):
    works_in = Place.INSTRUCTIONS | Place.COST
    measures = True
    what: Picked

    def possible(self, ctx: Context) -> bool:
        return can_be_done(self._able(ctx), self.what, ctx)

    def _able(self, ctx: Context) -> Filter | None:
        """The objects that it can be done to, unless that is any."""
        return _Staying() if ctx.game.entering and (self.what.contains(Chosen) or not self.what.specific) else None

    def _pick(self, ctx: Context) -> Procedure[list[ObjectId]]:
        picked = yield from ctx.pick(preferring(able := self._able(ctx), self.what, ctx))
        return [id for id in picked if able.test(ctx.state.objects[id], ctx)] if able else picked


class Destroy(Moving, frozen=True):
    """CR 701.8."""

    notes = (Slot.DESTROYED,)
    harmful = True
    regenerable: bool = True
    others_regenerable: bool = False
    """Those that are not creatures."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        doomed = map(ctx.state.object, (yield from ctx.permanents(preferring(self._able(ctx), self.what, ctx))))
        changes = [
            zone_changes.Destroy(obj.id, self.regenerable or (self.others_regenerable and not obj.is_creature))
            for obj in doomed
        ]
        yield from carry_out(ctx, changes, Slot.DESTROYED)

    def _able(self, ctx: Context) -> Filter | None:
        return Not(HasKeyword(Keyword.INDESTRUCTIBLE))


class Sacrifice(Moving, frozen=True):
    """CR 701.21: a player can sacrifice only what they control."""

    notes = (Slot.SACRIFICED,)
    harmful = True
    as_cost: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        actors, ctx.actors = ctx.actors, self._bound(ctx)
        chosen = yield from ctx.permanents(self._narrowed(ctx))
        able = (obj for obj in map(ctx.state.object, chosen) if Sacrificeable(self.as_cost).test(obj, ctx))
        theirs = [obj.id for obj in able if obj.controller in ctx.actors]
        ctx.actors = actors
        yield from carry_out(ctx, [ZoneChange(id, Zone.GRAVEYARD, Verb.SACRIFICE) for id in theirs], Slot.SACRIFICED)

    def possible(self, ctx: Context) -> bool:
        if not self._bound(ctx):
            return False
        what = self._narrowed(ctx)
        if not what.available(ctx) or what.contains((Chosen, Enough)) or not what.specific:
            return what.available(ctx)
        named = (ctx.state.objects[id] for id in ctx.present(self.what.select(ctx)))
        return all(
            obj.zone is Zone.BATTLEFIELD and obj.controller in ctx.actors and Sacrificeable(self.as_cost).test(obj, ctx)
            for obj in named
        )

    def _bound(self, ctx: Context) -> tuple[int, ...]:
        """The actors whom this spell or ability can make sacrifice anything."""
        if self.as_cost or CantBeMadeToSacrifice not in ctx.game.index.keys:
            return ctx.actors
        return tuple(s for s in ctx.actors if zone_changes.can_be_made_to_sacrifice(ctx.game, s, ctx.controller))

    def _narrowed(self, ctx: Context) -> Selector:
        barred = CantBeSacrificed in ctx.game.index.keys or SparedByOwnTriggers in ctx.game.index.keys
        return only(Sacrificeable(self.as_cost), self.what) if barred else self.what


class Sacrificeable(Filter, frozen=True):
    as_cost: bool

    def test(self, obj: GameObject, ctx: Context) -> bool:
        bans = ctx.game.rules(CantBeSacrificed, obj.id)
        return not any(self.as_cost or not ban.as_cost for ban, _ in bans) and Unspared().test(obj, ctx)


class Unspared(Filter, frozen=True):
    """`SparedByOwnTriggers` does not keep the actor from sacrificing or exiling it now."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        if not ctx.game.ruled(SparedByOwnTriggers, obj.id) or obj.controller != ctx.controller:
            return True
        own = (it for it in map(ctx.state.object, ctx.state.stack) if it.source == ctx.source)
        triggered = any(it.kind is ObjectKind.TRIGGERED_ABILITY and has_resolved(ctx.state, it.id) for it in own)
        return not triggered or ctx.controller not in ctx.actors


class Discard(Moving, frozen=True):
    """CR 701.9."""

    notes = (Slot.DISCARDED,)
    harmful = True
    as_cost: bool = False
    as_payment: bool = False
    """It is a cost that is paid during a resolution (CR 118.12)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        actors, ctx.actors = ctx.actors, self._bound(ctx)
        cards = [id for id in (yield from self._pick(ctx)) if ctx.state.objects[id].zone is Zone.HAND]
        ctx.actors, by = actors, None if self.as_cost else ctx.controller
        moves = [ZoneChange(id, Zone.GRAVEYARD, Verb.DISCARD, by=by, as_payment=self.as_payment) for id in cards]
        moved = yield from carry_out(ctx, moves, Slot.DISCARDED)
        if len(moved) > 1:
            yield from _order_on_top(ctx, [ctx.latest(id) for id in moved])

    def possible(self, ctx: Context) -> bool:
        return bool(self._bound(ctx)) and super().possible(ctx)

    def _bound(self, ctx: Context) -> tuple[int, ...]:
        """The actors whom this spell or ability can make discard."""
        if self.as_cost or CantBeMadeToDiscard not in ctx.game.index.keys:
            return ctx.actors
        return tuple(seat for seat in ctx.actors if zone_changes.can_be_made_to_discard(ctx.game, seat, ctx.controller))


def _link_exiled(ctx: Context, cards: list[ObjectId]) -> None:
    if not (apart := exiled_apart(ctx, cards)):
        zone_changes.link(ctx.game, ctx.source, Relation.EXILED, cards)
    elif ctx.state.exists(ctx.source):
        ctx.game.emit(Noted(ctx.source, apart))


def _order_on_top(ctx: Context, cards: list[ObjectId]) -> Procedure[None]:
    """Those of some cards that a replacement effect has just put on top of a library (CR 401.4)."""
    for seat in ctx.state.in_turn_order():
        top = list(takewhile(cards.__contains__, ctx.state.from_top(seat)))
        if len(top) > 1 and not any(
            past.player == seat for past in ctx.state.history.since(Shuffled, _arrival(ctx, top))
        ):
            ctx.game.emit(Revealed(tuple(top), (seat,)))
            top = yield from choose_order(ctx.game, seat, top, "Order the cards, from the top down.", ctx.source)
            ctx.game.emit(LibraryArranged(seat, tuple(top)))


def _arrival(ctx: Context, cards: list[ObjectId]) -> int:
    return min(ctx.state.objects[id].timestamp for id in cards)


class Mill(Moving, frozen=True):
    """CR 701.17."""

    notes = (Slot.MILLED,)
    harmful = True

    def resolve(self, ctx: Context) -> Procedure[None]:
        what = (yield from self._resized(ctx)) if Milling in ctx.game.index.keys else self.what
        cards = yield from ctx.pick(what)
        yield from carry_out(ctx, [ZoneChange(id, Zone.GRAVEYARD, Verb.MILL) for id in cards], Slot.MILLED)

    def _resized(self, ctx: Context) -> Procedure[Selector]:
        """CR 701.17d."""
        top, counts = next(node for node in self.what.walk() if isinstance(node, TopCards)), []
        for seat in ctx.each_actor():
            counts.append((seat, (yield from what_is_left(ctx.game, Milling(seat, top.count.value(ctx))))))
        return self.substituted(top, TopCards(_EachTheirOwn(tuple(counts)), top.whose)).what


class _EachTheirOwn(Amount, frozen=True):
    numbers: tuple[tuple[Seat, int], ...]

    def value(self, ctx: Context) -> int:
        return dict(self.numbers).get(ctx.you, 0)


class Put(Moving, frozen=True):
    """Into a hand, a graveyard or the command zone."""

    notes = (Slot.RETURNED, Slot.BURIED)
    zone: Zone

    def resolve(self, ctx: Context) -> Procedure[None]:
        objects = yield from self._pick(ctx)
        moves = [ZoneChange(id, self.zone) for id in objects if ctx.state.objects[id].zone is not self.zone]
        yield from carry_out(ctx, moves, Slot.BURIED if self.zone is Zone.GRAVEYARD else Slot.RETURNED)


class Exile(Moving, frozen=True):
    """CR 701.13."""

    links = (Link(Relation.EXILED),)
    notes = (Slot.EXILED,)
    harmful = True
    until_source_leaves: bool = False
    face_down: bool = False
    counter: str = ""
    counters: Amount | None = None
    shuffled: bool = False
    """In a face-down pile that is shuffled, at which nobody may go on looking (CR 406.3)."""

    def _audience(self, ctx: Context, card: ObjectId) -> tuple[int, ...] | None:
        return () if self.shuffled else _lookers(ctx, card) if self.face_down else None

    def resolve(self, ctx: Context) -> Procedure[None]:
        if self.until_source_leaves and not ctx.state.exists(ctx.source):
            return  # CR 610.3a-b
        picked = yield from self._pick(ctx)
        if ctx.source in picked and ctx.this.zone is Zone.BATTLEFIELD and self.what != Source():
            _link_exiled(ctx, picked)  # Once it has gone, it can note nothing.
        counters = ((self.counter, ctx.count(self.counters)),) if self.counters else ()
        by = ctx.you if Newest in ctx.game.abilities(ctx.this).nodes else None
        moves = [
            ZoneChange(id, Zone.EXILE, seen_by=self._audience(ctx, id), counters=counters, timestamped_by=by)
            for id in (at_random(ctx.game, picked, len(picked)) if self.shuffled else picked)
        ]
        moved = yield from carry_out(ctx, moves, Slot.EXILED)
        exiled = [id for id in ctx.present(moved) if ctx.state.objects[id].zone is Zone.EXILE]
        if exiled and ctx.state.object(ctx.source).zone is Zone.BATTLEFIELD:
            _link_exiled(ctx, exiled)
            if self.until_source_leaves:
                zone_changes.link(ctx.game, ctx.source, Relation.EXILED_UNTIL_IT_LEAVES, exiled)

    def _able(self, ctx: Context) -> Filter | None:
        return super()._able(ctx) or (Unspared() if SparedByOwnTriggers in ctx.game.index.keys else None)


class _Staying(Filter, frozen=True):
    """CR 614.13a."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.id not in ctx.game.entering


def _lookers(ctx: Context, card: ObjectId) -> tuple[int, ...]:
    """CR 406.3: whoever was told to look at it before it is exiled face down may go on looking."""
    history = ctx.state.history
    looks = history.since(Revealed, max((began.n for began in history.this_game(ResolutionBegan)[-1:]), default=0))
    return tuple(sorted({seat for look in looks if card in look.objects for seat in look.to or ()}))


class EntersIf(Passive, frozen=True):
    """How a card enters, if it is like this as it would be on the battlefield (CR 614.12)."""

    test: Filter | None
    how: Annotated[tuple[Replacement, ...], Part(Place.REPLACEMENT)]

    def apply(self, ctx: Context, proposal: Enter) -> Procedure[None]:
        if self.test is None or self.test.test(proposal.as_it_would_be(ctx.game), ctx):
            for each in self.how:
                yield from each.replace(proposal, ctx, InForce(each, None, ctx.source, ctx.text))


class PutOntoBattlefield(Moving, frozen=True):
    """Under the control of the player who puts it there, unless the text says otherwise (CR 110.2a)."""

    notes = (Slot.ENTERED,)
    under_owner: bool = False
    tapped: bool = False
    attacking: bool = False
    counter: str = ""
    counters: Amount | None = None
    face: int | None = None
    attached_to: Annotated[Selector | None, Part(supplies=(Need.CHOICE,))] = None
    being: Lasting | None = None
    """What the text goes on to say that it is."""
    counters_if: Condition | None = None
    against: Annotated[Selector | None, Part(supplies=(Need.CHOICE,))] = None
    """Whom it is attacking, if the text says."""
    face_down: Characteristics | None = None
    """What it is, if it is to be face down."""
    ways: tuple[EntersIf, ...] = ()
    blocking: Selector | None = None
    hosts: Selector | None = None
    """All that an Aura may come to enchant, if the text limits that."""
    flipped: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        moves: dict[ObjectId, ZoneChange] = {}
        cards = yield from ctx.pick(preferring(self._able(ctx), self.what, ctx))
        due = self.counters_if is None or self.counters_if.holds(ctx)
        counters = ((self.counter, ctx.count(self.counters)),) if self.counters and due else ()
        hosts = (yield from ctx.pick(self.attached_to)) if self.attached_to and cards else []
        for obj in map(ctx.state.objects.__getitem__, ctx.present(cards)):
            # Several players who do this at once each put in their own cards.
            who = obj.owner if self.under_owner or len(ctx.actors) > 1 else ctx.you
            enter = Enter(who, tapped=self.tapped, attacking=self.attacking, counters=counters, face=self.face)
            if self.flipped:  # CR 110.5b
                enter.face, enter.facts = 1 if ctx.state.can_flip(obj) else None, (Flipped(),)
            enter.attached_to = hosts[0] if hosts else None
            enter.ways = tuple(partial(way.apply, ctx) for way in self.ways)
            enter.hosts = tuple(self.hosts.select(ctx)) if self.hosts else None
            enter.being = self.being.effect if self.being else None
            enter.own, enter.face_down = self.face_down, self.face_down is not None
            if self.against:  # CR 508.4a: it attacks that or nothing.
                enter.attacking, enter.defender = False, next(iter((yield from ctx.pick(self.against))), None)
            enter.blocking = next(iter(ctx.present(self.blocking.select(ctx))), None) if self.blocking else None
            homeless = self.attached_to and not hosts and "Aura" in obj.now.subtypes  # CR 303.4i
            if obj.zone is not Zone.BATTLEFIELD and not homeless:
                moves[obj.id] = ZoneChange(obj.id, Zone.BATTLEFIELD, enter=enter)
        along = [_BeginOnEntering(self.being, ctx, tuple(moves))] if self.being else []
        yield from carry_out(ctx, [*moves.values(), *along], Slot.ENTERED)

    def _able(self, ctx: Context) -> Filter | None:
        return CanEnter(self.face_down) if CantEnter in ctx.game.index.keys else None

    def flaw(self, ability: Node) -> str | None:
        if self.what.zones == (Zone.BATTLEFIELD,):
            return "looks for what is already on the battlefield"
        beings = [node.being for node in ability.walk() if isinstance(node, PutOntoBattlefield)]
        stated = (node for node in ability.walk() if isinstance(node, Lasting) and node.stated and node not in beings)
        if any(node.contains(SetTypes) for node in stated):
            return "would give the types only after it has entered (CR 611.2e)"
        return mistaken_defender(ability) if self.against else None


class CanEnter(Filter, frozen=True):
    face_down: Characteristics | None

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return zone_changes.can_enter(ctx.game, obj, self.face_down)


class _BeginOnEntering(Proposal):
    """CR 611.2e: in the batch in which the cards enter, so that triggers see them as the effect makes them."""

    effect: Lasting
    ctx: Context
    cards: tuple[ObjectId, ...]

    def chooser(self, game: Game) -> Seat:
        return self.ctx.controller

    def stands(self, game: Game) -> bool:
        return True

    def emit(self, game: Game) -> None:
        moved = (game.state.object(game.state.object(card).became or card) for card in self.cards)
        if entered := [obj.id for obj in moved if obj.zone is Zone.BATTLEFIELD]:
            self.effect.begin(self.ctx, entered, self.ctx.controller)


class Order(Enum):
    OWNERS_CHOICE = auto()
    RANDOM = auto()
    SHUFFLED = auto()


class PutIntoLibrary(Moving, frozen=True):
    notes = (Slot.SHUFFLED,)
    depth: int = 0
    order: Order = Order.OWNERS_CHOICE

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, state = ctx.game, ctx.state
        objects = yield from self._pick(ctx)
        owners = {state.object(id).owner for id in objects}
        piles = []
        for owner in (seat for seat in state.in_turn_order() if seat in owners):
            theirs = [id for id in objects if state.object(id).owner == owner]
            piles.append((yield from self._ordered(ctx, owner, theirs)))
        moved = yield from into_libraries(ctx, piles, self.depth, in_order=self.order is not Order.SHUFFLED)
        if self.order is Order.SHUFFLED:
            ctx.bind(Slot.SHUFFLED, [id for id in moved if state.object(ctx.latest(id)).zone is Zone.LIBRARY])
            for owner in state.in_turn_order():  # CR 701.24d: each of several players does, even with no cards.
                if owner in owners or (owner in ctx.actors and (not owners or len(ctx.actors) > 1)):
                    zone_changes.shuffle(game, owner)

    def _ordered(self, ctx: Context, owner: int, cards: list[ObjectId]) -> Procedure[list[ObjectId]]:
        """CR 401.4."""
        if self.order is Order.SHUFFLED or len(cards) < 2:
            return cards
        if self.order is Order.RANDOM:
            return at_random(ctx.game, cards, len(cards))
        seat = ctx.you if ctx.state.objects[cards[0]].zone is Zone.LIBRARY and len(ctx.actors) == 1 else owner
        return (yield from choose_order(ctx.game, seat, cards, "Order the cards, from the top down.", ctx.source))


def into_libraries(
    ctx: Context, piles: list[list[ObjectId]], depth: int, *, in_order: bool = True
) -> Procedure[list[ObjectId]]:
    """Each pile is one owner's, from the top down, and all move at once (CR 608.2f). Everybody sees the order in which
    known cards move, so those are put in order only once they are hidden (CR 401.4)."""
    state, at_an_end = ctx.state, depth in (0, BOTTOM)
    moving, arranged = list[ObjectId](), []
    for pile in filter(None, map(ctx.present, piles)):
        outside = [id for id in pile if state.objects[id].zone is not Zone.LIBRARY]
        known = in_order and len(pile) > 1 and any(state.objects[id].seen_by is None for id in pile)
        if at_an_end and (known or outside != pile):
            named = in_safe_order(state, sorted(outside))
            moving += sorted(named, key=lambda id: state.objects[id].seen_by is not None)
            arranged.append(pile)
        else:
            moving += pile if depth == BOTTOM else pile[::-1]
    moved = yield from carry_out(ctx, [ZoneChange(id, Zone.LIBRARY, depth=depth) for id in moving])
    for pile in arranged if in_order else ():
        if there := tuple(id for id in ctx.present(pile) if state.objects[id].zone is Zone.LIBRARY):
            top, bottom = ((), there) if depth else (there, ())
            ctx.game.emit(LibraryArranged(state.objects[there[0]].owner, top, bottom))
    return moved
