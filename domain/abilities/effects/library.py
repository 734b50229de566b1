"""Instructions about libraries and hands: drawing, searching, looking."""

from functools import partial
from itertools import pairwise
from typing import cast

from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import May, Sequence
from domain.abilities.effects.zones import carry_out
from domain.abilities.filters import AllOf, AnyOf, Is, Not
from domain.abilities.groups import TopCards
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Effect, Filter, Node, Picked, Selector
from domain.abilities.relations import WasIn
from domain.abilities.restrictions import CantSearch, SearchesOnlyTop, SurveilsMore
from domain.abilities.selectors import Actor, Players, Recalled
from domain.engine.choices import choose_entities, choose_number, choose_order, confirm
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.objects import LibraryArranged, ObjectMoved, Revealed, Shuffled, Verb
from domain.events.players import ActionPerformed
from domain.events.slots import Slot
from domain.events.stack import ResolutionBegan
from domain.events.terms import Audience, ObjectId, Seat, Zone
from domain.mechanics.casting_while_searching import offer_while_searching
from domain.mechanics.controlling import keep_up_control
from domain.mechanics.found_cards import exile_found
from domain.rules.replaceable import Scrying, what_is_left
from domain.rules.zones import zone_changes
from domain.rules.zones.zone_changes import ZoneChange
from domain.state.objects import GameObject


class Draw(Effect, frozen=True):
    """CR 121."""

    notes = (Slot.DRAWN, Slot.DRAWN_AT_ALL)
    measures, harmful = True, False
    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        start, as_told = len(ctx.state.log), list[ObjectId]()
        for seat in ctx.each_actor():
            as_told += yield from zone_changes.draw(ctx.game, seat, ctx.count(self.amount))
        drawn = tuple(move.became for move in ctx.state.history.since(ObjectMoved, start + 1) if move.verb is Verb.DRAW)
        ctx.result(len(drawn))
        ctx.bind(Slot.DRAWN, as_told)
        ctx.bind(Slot.DRAWN_AT_ALL, drawn)

    def possible(self, ctx: Context) -> bool:
        """CR 121.2b, 121.3: an empty library is no obstacle, but a limit is."""
        left = zone_changes.draws_left(ctx.game, ctx.you)
        return left is None or self.amount.value(ctx) <= left


class Shuffle(Effect, frozen=True):
    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        for seat in ctx.each_actor():
            zone_changes.shuffle(ctx.game, seat)

    def flaw(self, ability: Node) -> str | None:
        steps = (pair for node in ability.walk() if isinstance(node, Sequence) for pair in pairwise(node.effects))
        optional = any(then == self and isinstance(first, May) and first.contains(Search) for first, then in steps)
        return "would shuffle a library that was not searched" if optional else None


def _is_still_searching(ctx: Context, seat: Seat) -> bool:
    """CR 701.23h: until the library is shuffled, one effect's searches of it are a single search."""
    history = ctx.state.history
    began = [event.n for event in history.this_game(ResolutionBegan)[-1:]]
    start = max(*began, *(each.n for each in ctx.state.this_turn(Shuffled) if each.player == seat), 0, 1)
    return any(done.player == seat and done.action == "search" for done in history.since(ActionPerformed, start))


class Search(Effect, frozen=True):
    """CR 701.23."""

    notes = (Slot.SEARCHED,)
    makes = True
    whose: Picked
    what: Picked
    library_optional: bool = False
    """ "Your library and/or graveyard"."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        searchers, in_own_library = [], []
        for seat in ctx.each_actor():
            if self._is_barred(ctx, seat):
                continue
            if not self.library_optional or (yield from confirm(ctx.game, seat, "Search the library?", ctx.source)):
                searchers.append(seat)
                for owner in (yield from ctx.pick(self.whose)):
                    hidden = {Zone.LIBRARY, Zone.HAND}.intersection(self.what.zones)
                    if owner == seat:
                        in_own_library.append(seat)
                        keep_up_control(ctx.game, in_own_library)
                        if hidden == {Zone.LIBRARY} and _is_still_searching(ctx, seat):
                            continue
                        ctx.game.emit(ActionPerformed(seat, "search"))
                    cards = (id for zone in hidden for id in ctx.state.cards_in(zone, owner))
                    if within := _searchable(ctx, seat):
                        cards = (id for id in cards if within.test(ctx.state.objects[id], ctx))
                    ctx.game.emit(Revealed(searched := tuple(sorted(cards)), (seat,)))
                    if owner == seat:
                        yield from offer_while_searching(ctx.game, seat, searched, ctx.source)
        ctx.bind(Slot.SEARCHED, dict.fromkeys((*ctx.recall(Slot.SEARCHED), *searchers)))
        found: list[ObjectId] = []
        for seat in ctx.each_actor():
            what = self.what if seat in searchers else self.what.mapped(_but_library)
            if within := _searchable(ctx, seat):
                what = cast(Selector, _only(within, what))
            if ctx.recall(Slot.MADE_SO_FAR):
                what = cast(Selector, _only(Not(Is(Recalled(Slot.MADE_SO_FAR))), what))
            found += (theirs := (yield from what.choose(ctx)))
            if seat in in_own_library:
                yield from exile_found(ctx, seat, theirs)
        keep_up_control(ctx.game)
        ctx.bind(Slot.MADE, found)

    def possible(self, ctx: Context) -> bool:
        return not self._is_barred(ctx, ctx.you) or any(zone is not Zone.LIBRARY for zone in self.what.zones)

    def _is_barred(self, ctx: Context, seat: Seat) -> bool:
        own = seat == ctx.controller and self.whose == Actor()
        return any(own or not ban.only_own for ban, _ in ctx.game.rules(CantSearch, seat))


def _searchable(ctx: Context, seat: Seat) -> Filter | None:
    """The cards that the player may search, unless it is all of them."""
    limits = [Number(rule.count) for rule, _ in ctx.game.rules(SearchesOnlyTop, seat)]
    top = AllOf(tuple(Is(TopCards(count, Players())) for count in limits))
    return AnyOf((Not(WasIn(Zone.LIBRARY)), top)) if limits else None


class Searched(Filter, frozen=True):
    """The actor's search looked through it, found or not (CR 701.23f)."""

    reads_faces = False
    needs = (Slot.SEARCHED,)

    def test(self, obj: GameObject, ctx: Context) -> bool:
        within = _searchable(ctx, ctx.you)
        searched = obj.zone is not Zone.LIBRARY or ctx.you in ctx.recall(Slot.SEARCHED)
        return searched and (within is None or within.test(obj, ctx))


def _only(test: Filter, node: Node) -> Node:
    if isinstance(node, Objects):
        return replace(node, filters=(*node.filters, test)) if Zone.LIBRARY in node.places else node
    return node.mapped(partial(_only, test))


def _but_library(node: Node) -> Node:
    if isinstance(node, Objects):
        return replace(node, places=tuple(zone for zone in node.places if zone is not Zone.LIBRARY))
    return node.mapped(_but_library)


class Reveal(Effect, frozen=True):
    """CR 701.20."""

    notes = (Slot.REVEALED,)
    works_in = Place.INSTRUCTIONS | Place.COST
    what: Picked
    privately: bool = False
    """ "Look at"."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        cards = tuple((yield from ctx.pick(self.what)))
        if not self.privately:
            ctx.bind(Slot.REVEALED, cards)
        for seats, seen in self._audiences(ctx, cards):
            if seen:
                ctx.game.emit(Revealed(seen, seats))

    def _audiences(self, ctx: Context, cards: tuple[ObjectId, ...]) -> list[tuple[Audience, tuple[ObjectId, ...]]]:
        """Several players who look at once each look at their own."""
        if not self.privately or len(ctx.actors) == 1:
            return [(ctx.actors if self.privately else None, cards)]
        return [((seat,), tuple(id for id in cards if ctx.state.objects[id].owner == seat)) for seat in ctx.actors]

    def possible(self, ctx: Context) -> bool:
        return self.what.available(ctx)


class Scry(Effect, frozen=True):
    """CR 701.22, and surveil (CR 701.25), which differs only in where the cards go."""

    amount: Amount
    surveil: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        game = ctx.game
        for seat in ctx.each_actor():
            count = ctx.count(self.amount)
            if not (count := count if self.surveil else (yield from what_is_left(game, Scrying(seat, count)))):
                continue
            for rule, theirs in list(game.rules(SurveilsMore, seat)) if self.surveil else ():
                count += rule.count * (yield from confirm(game, seat, f"Look at {rule.count} more?", theirs.source))
            cards = ctx.state.top(seat, count)
            game.emit(Revealed(tuple(cards), (seat,)))
            where = "into your graveyard" if self.surveil else "on the bottom"
            away = yield from choose_entities(
                game,
                seat,
                cards,
                0,
                count,
                f"Choose any number to put {where}.",
                ctx.source,
                harmful=True,
                depends_on=PUBLIC,
            )
            kept = yield from _order(ctx, seat, [card for card in cards if card not in away], "top")
            if self.surveil:
                yield from carry_out(ctx, [ZoneChange(card, Zone.GRAVEYARD) for card in away])
            bottom = [] if self.surveil else (yield from _order(ctx, seat, away, "bottom"))
            if ctx.state.exists(seat):
                game.emit(LibraryArranged(seat, tuple(kept), tuple(bottom)))
                game.emit(ActionPerformed(seat, "surveil" if self.surveil else "scry", len(cards)))


def _order(ctx: Context, seat: Seat, cards: list[ObjectId], end: str) -> Procedure[list[ObjectId]]:
    text = f"Order the cards for the {end} of your library, from the top down."
    return choose_order(ctx.game, seat, cards, text, ctx.source)


class DrawUpTo(Effect, frozen=True):
    harmful = False
    most: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            most, left = ctx.count(self.most), zone_changes.draws_left(ctx.game, seat)
            most = most if left is None else min(most, left)  # CR 121.2b
            count = yield from choose_number(
                ctx.game, seat, 0, most, "Draw how many cards?", ctx.source, depends_on=PUBLIC
            )
            yield from zone_changes.draw(ctx.game, seat, count)
