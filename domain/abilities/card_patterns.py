"""Happenings about cards in libraries, hands and graveyards, and questions about what has happened to them."""

from collections.abc import Iterator, Sequence

from domain.abilities.context import Context
from domain.abilities.mana_cost import mana_value
from domain.abilities.needs import Link
from domain.abilities.node import Amount, Condition, Filter, Match, Pattern, PlayerPattern, Quality, Reads, Selector
from domain.abilities.past import as_it_was, resolving_at
from domain.abilities.patterns import Narrowed
from domain.events.base import Event
from domain.events.facts import find
from domain.events.objects import LibraryArranged, ObjectCreated, ObjectMoved, Revealed, Shuffled
from domain.events.players import ActionPerformed
from domain.events.slots import Group, Quantity, Slot
from domain.events.stack import ResolutionBegan
from domain.events.terms import Entity, ObjectKind, Zone
from domain.events.turn import TurnBegan


def _earlier(pattern: Pattern, event: Event, ctx: Context) -> Iterator[tuple[Event, Match]]:
    """This turn."""
    for past in (past for kind in pattern.kinds for past in ctx.state.this_turn(kind) if past.n < event.n):
        if match := pattern.match(past, ctx):
            yield past, match


def _together(one: Event, other: Event) -> bool:
    return (one.batch or one.n) == (other.batch or other.n)


class FirstBatch(Narrowed, frozen=True):
    """ "One or more ... for the first time each turn": it has not happened at an earlier moment."""

    def match(self, event: Event, ctx: Context) -> Match | None:
        match = self.pattern.match(event, ctx)
        return (
            match if match and all(_together(past, event) for past, _ in _earlier(self.pattern, event, ctx)) else None
        )


class OnceForEachPlayer(Narrowed, frozen=True):
    """ "A player mills one or more cards": only the first of those that happen to one player at once."""

    def match(self, event: Event, ctx: Context) -> Match | None:
        if not (match := self.pattern.match(event, ctx)) or (player := find(match, Group, Slot.PLAYER)) is None:
            return None
        again = any(_together(past, event) and player in other for past, other in _earlier(self.pattern, event, ctx))
        return None if again else (player,)

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        return (Slot.PLAYER,)


class ShufflesByOwnEffect(Pattern, frozen=True):
    """A spell or ability causes its controller to shuffle their library."""

    watches, gives = Shuffled, (Slot.PLAYER,)
    who: Selector

    def match(self, event: Shuffled, ctx: Context) -> Match | None:
        by = resolving_at(ctx.state, event)
        fits = by is not None and by.controller == event.player and self.who.includes(event.player, ctx)
        return (Slot.PLAYER.of(event.player),) if fits else None


class ScriesToBottom(PlayerPattern, frozen=True):
    watches, gives = ActionPerformed, (Slot.PLAYER, Quantity.AMOUNT)

    def match(self, event: ActionPerformed, ctx: Context) -> Match | None:
        if event.action != "scry" or not self.who.includes(event.player, ctx):
            return None
        count = len(ctx.state.history.this_game(LibraryArranged)[-1].bottom)
        return (Slot.PLAYER.of(event.player), Quantity.AMOUNT.of(count)) if count else None


class LeftOnTop(Amount, frozen=True):
    """The cards that the scry or surveil just before this put back on top."""

    def value(self, ctx: Context) -> int:
        last = ctx.state.history.this_game(LibraryArranged)[-1:]
        began = max((event.n for event in ctx.state.history.this_game(ResolutionBegan)[-1:]), default=0)
        return sum(len(event.top) for event in last if event.n > began)


class ManifestsDread(PlayerPattern, frozen=True):
    """ "It" is the card that went to the graveyard, if one did (CR 701.62b)."""

    watches, gives = ActionPerformed, (Slot.IT, Slot.PLAYER)

    def match(self, event: ActionPerformed, ctx: Context) -> Match | None:
        fits = event.action == "manifest dread" and self.who.includes(event.player, ctx)
        return (Group(tuple(filter(None, [event.object])), Slot.IT), Slot.PLAYER.of(event.player)) if fits else None


class ExploresCard(Pattern, frozen=True):
    """The card that it revealed is like this."""

    watches, gives = ActionPerformed, (Slot.IT,)
    what: Selector
    like: tuple[Filter, ...]

    def match(self, event: ActionPerformed, ctx: Context) -> Match | None:
        if event.action != "explore" or event.object is None or not self.what.includes(event.object, ctx):
            return None
        fits = event.card is not None and all(test.test(ctx.state.object(event.card), ctx) for test in self.like)
        return (Slot.IT.of(event.object),) if fits else None


class HeldAsTurnBegan(Amount, frozen=True):
    """Cards in hand."""

    who: Selector

    def value(self, ctx: Context) -> int:
        state, seats = ctx.state, self.who.select(ctx)
        began = state.history.this_game(TurnBegan)[-1].n
        hands = [id for seat in seats for id in state.players[seat].hand]
        left = [move.object for move in state.history.since(ObjectMoved, began) if move.origin is Zone.HAND]
        return sum(card.timestamp < began and card.owner in seats for card in map(state.object, (*hands, *left)))


class RemainsOnTop(Condition, frozen=True):
    """Of a card that was revealed there. A shuffle ends that, wherever the card ends up (CR 701.20d)."""

    what: Selector
    or_beneath: bool = False
    """Other cards may have been put above it, so long as it was not itself put elsewhere."""

    def holds(self, ctx: Context) -> bool:
        history = ctx.state.history
        for card in map(ctx.state.object, self.what.select(ctx)):
            shown = [look.n for look in history.this_game(Revealed) if look.to is None and card.id in look.objects]
            library = ctx.state.cards_in(Zone.LIBRARY, card.owner)
            if shown and card.id in (library if self.or_beneath else library[-1:]):
                arranged = history.since(LibraryArranged, shown[-1]) if self.or_beneath else ()
                if any(card.id in (*each.bottom, *(each.top if each.top[1:] else ())) for each in arranged):
                    return False
                return all(shuffle.player != card.owner for shuffle in history.since(Shuffled, shown[-1]))
        return False


class ExiledByMaker(Selector, frozen=True):
    """Of a token: the cards that the ability which created it exiled as it did so."""

    reads = Reads.ANYTHING

    def select(self, ctx: Context) -> Sequence[Entity]:
        state = ctx.state
        made = (event for event in state.history.this_game(ObjectCreated) if event.object == ctx.source)
        makers = list(filter(None, (resolving_at(state, event) for event in made)))
        moves = (move for move in state.history.this_game(ObjectMoved) if move.zone is Zone.EXILE)
        return [move.became for move in moves if state.exists(move.became) and resolving_at(state, move) in makers]


class NotesExiledCards(Quality, frozen=True):
    """The mana value of each card, as it is put into exile."""

    links = (Link(ObjectMoved),)


class GreatestNoted(Amount, frozen=True):
    """This turn, while the source was on the battlefield with its `NotesExiledCards`."""

    needs = (Link(ObjectMoved),)

    def value(self, ctx: Context) -> int:
        state = ctx.state
        since = ctx.this.timestamp if ctx.this.zone is Zone.BATTLEFIELD else len(state.log)
        moves = (move for move in state.this_turn(ObjectMoved) if move.zone is Zone.EXILE and move.n > since)
        cards = [state.object(move.became) for move in moves if move.seen_by is None and self._noted(move, ctx)]
        return max((mana_value(card) for card in cards if card.kind is ObjectKind.CARD), default=0)

    def _noted(self, move: ObjectMoved, ctx: Context) -> bool:
        return NotesExiledCards in ctx.game.abilities(as_it_was(ctx.game.state, ctx.source, move.n)).nodes
