"""The order of a graveyard (CR 404.2-3)."""

from collections.abc import Iterable, Sequence

from domain.abilities.context import Context
from domain.abilities.node import Amount, Filter, Reads, Selector
from domain.engine.choices import choose_order
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.objects import Revealed
from domain.events.terms import Entity, ObjectId, ObjectKind, Seat, Zone
from domain.state.objects import GameObject
from domain.state.state import State


class TopOfGraveyard(Selector, frozen=True):
    """The topmost cards that fit, from the top down."""

    reads = Reads.THE_BOARD
    count: int
    filters: tuple[Filter, ...]
    whose: Selector

    @property
    def open_ended(self) -> bool:
        return not self.filters

    def select(self, ctx: Context) -> Sequence[Entity]:
        found: list[Entity] = []
        for seat in self.whose.select(ctx):
            cards = _cards(ctx.state, ctx.state.players[seat].graveyard[::-1])
            found += [card.id for card in cards if all(test.test(card, ctx) for test in self.filters)][: self.count]
        return found

    def available(self, ctx: Context) -> bool:
        return len(self.select(ctx)) >= self.count

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (Zone.GRAVEYARD,)


class BottomOfGraveyard(Selector, frozen=True):
    reads = Reads.THE_BOARD
    whose: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        piles = (_cards(ctx.state, ctx.state.players[seat].graveyard) for seat in self.whose.select(ctx))
        return [card.id for pile in piles for card in pile[:1]]


class CardsAbove(Amount, frozen=True):
    """Of the source in its graveyard: those that fit, of all or only of the one `directly` above it."""

    filters: tuple[Filter, ...]
    directly: bool = False

    def value(self, ctx: Context) -> int:
        graveyard = ctx.state.players[ctx.this.owner].graveyard
        above = _cards(ctx.state, graveyard[graveyard.index(ctx.source) + 1 :] if ctx.source in graveyard else [])
        return sum(all(test.test(card, ctx) for test in self.filters) for card in above[: 1 if self.directly else None])


def _cards(state: State, ids: Iterable[ObjectId]) -> list[GameObject]:
    return [obj for obj in map(state.object, ids) if obj.kind is ObjectKind.CARD]


_BY_AN_END = (TopOfGraveyard, BottomOfGraveyard)
_BY_ORDER = (*_BY_AN_END, CardsAbove)


def minding_the_order(game: Game, arriving: Iterable[ObjectId]) -> set[Seat]:
    """The players who are asked: those whose stops say so, and those with a card that goes by it which everybody can
    see or is about to. A permanent that reads an end of a graveyard may read anybody's."""
    state = game.state
    seats = {player.seat for player in state.players if player.stops.order_graveyard}
    if any(map(game.playing_with, _BY_ORDER)):
        public = (obj for obj in state.objects.values() if obj.seen_by is None)
        for obj in (*public, *map(state.object, arriving)):
            nodes = game.abilities(obj).nodes
            if obj.zone is Zone.BATTLEFIELD and any(kind in nodes for kind in _BY_AN_END):
                return set(state.in_turn_order())
            if any(kind in nodes for kind in _BY_ORDER):
                seats.add(obj.owner)
    return seats


def arrange(game: Game, owner: Seat, ids: Iterable[ObjectId]) -> Procedure[list[ObjectId]]:
    """The order in which cards that go there at once are to arrive."""
    cards = _cards(game.state, ids)
    if len({card.card for card in cards}) < 2:
        return [card.id for card in cards]
    if unseen := tuple(card.id for card in cards if card.zone is Zone.LIBRARY):
        game.emit(Revealed(unseen, (owner,)))
    text = "Order the cards that go to your graveyard, from the top down."
    return (yield from choose_order(game, owner, [card.id for card in reversed(cards)], text))[::-1]
