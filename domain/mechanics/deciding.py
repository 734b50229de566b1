"""Decisions that several players share: votes and piles."""

from collections import Counter
from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.needs import Link, Need, Needs
from domain.abilities.node import Amount, Condition, Effect, Picked, Selector
from domain.engine.choices import choose_entities, choose_option, options_for
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC, as_seen_by, cards_read
from domain.events.facts import find
from domain.events.objects import Revealed
from domain.events.players import ActionPerformed
from domain.events.slots import Slot, VotedFor
from domain.events.terms import Entity, Seat


class Vote(Effect, frozen=True):
    """CR 701.38: for one of some words, or else for an object or player. Each choice's voters are noted."""

    words: tuple[str, ...] = ()
    among: Selector | None = None
    secret: bool = False
    optional: bool = False
    """ "Up to one"."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, cast = ctx.game, list[tuple[Seat, str | Entity]]()
        for seat in ctx.state.in_turn_order(ctx.you):
            mine = yield from self._ask(ctx, seat)
            cast += [(seat, choice) for choice in mine]
            for choice in () if self.secret else mine:
                _announce(game, seat, choice)
        for vote in cast if self.secret else ():
            _announce(game, *vote)
        for word in self.words:
            ctx.note(VotedFor(tuple(seat for seat, choice in cast if choice == word), word))
        ctx.bind(Slot.VOTED_FOR, (choice for _, choice in cast if isinstance(choice, int)))
        tally = Counter(choice for _, choice in cast)
        leaders = [choice for choice, count in tally.items() if count == max(tally.values())]
        ctx.bind(Slot.MOST_VOTES, (choice for choice in leaders if isinstance(choice, int)))

    def _ask(self, ctx: Context, seat: Seat) -> Procedure[Sequence[str | Entity]]:
        if self.among is None:
            return [self.words[(yield from choose_option(ctx.game, seat, self.words, "Vote.", ctx.source))]]
        able, read, least = self.among.select(ctx.by(seat)), cards_read(self.among, ctx), int(not self.optional)
        return (yield from choose_entities(ctx.game, seat, able, least, 1, "Vote.", ctx.source, depends_on=read))

    @property
    def provides(self) -> Needs:
        return (Slot.MOST_VOTES, Slot.VOTED_FOR, *(VotedFor((), word) for word in self.words))


def _announce(game: Game, seat: Seat, choice: str | Entity) -> None:
    word = isinstance(choice, str)
    game.emit(ActionPerformed(seat, f"vote for {choice}" if word else "vote for", object=None if word else int(choice)))


class Votes(Amount, frozen=True):
    word: str

    def value(self, ctx: Context) -> int:
        return len(voted.entities) if (voted := find(ctx.bindings.values, VotedFor, self.word)) else 0

    @property
    def needs(self) -> Needs:
        return (VotedFor((), self.word),)


class VotesFor(Amount, frozen=True):
    """Those that these objects or players received."""

    needs = (Slot.VOTED_FOR,)
    whom: Selector

    def value(self, ctx: Context) -> int:
        return sum(self.whom.includes(choice, ctx) for choice in ctx.recall(Slot.VOTED_FOR))


class WinsVote(Condition, frozen=True):
    word: str
    or_tied: bool

    def holds(self, ctx: Context) -> bool:
        counts = [len(each.entities) for each in ctx.bindings.values if isinstance(each, VotedFor)]
        own = Votes(self.word).value(ctx)
        return own == max(counts) and (self.or_tied or counts.count(own) == 1)

    @property
    def needs(self) -> Needs:
        return (VotedFor((), self.word),)


class Separate(Effect, frozen=True):
    """CR 700.3. The piles are noted as `pile` and `other pile`."""

    notes = (Slot.PILE, Slot.OTHER_PILE)
    what: Picked
    one_face_up: bool = False
    """Of hidden cards: everybody sees the second pile."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        objects = yield from ctx.pick(self.what)
        text = "Choose the first of two piles. The rest make the second."
        if self.one_face_up:
            text = "Choose the face-down pile. The rest make the face-up pile."
        first = yield from choose_entities(
            ctx.game, ctx.you, objects, 0, len(objects), text, ctx.source, depends_on=PUBLIC
        )
        ctx.bind(Slot.PILE, first)
        ctx.bind(Slot.OTHER_PILE, second := tuple(each for each in objects if each not in first))
        if self.one_face_up and second:
            ctx.game.emit(Revealed(second))

    @property
    def links(self) -> Needs:
        return tuple(map(Link, self.notes))


class PickPile(Selector, frozen=True):
    """The one that the actor picks is `pile` from then on."""

    needs = (Need.CHOICE, Slot.PILE)

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        piles = [ctx.present(ctx.recall(name)) for name in (Slot.PILE, Slot.OTHER_PILE)]
        shown = (as_seen_by(ctx.state, ctx.you, options_for(ctx.game, pile)) for pile in piles)
        labels = [", ".join(sorted(card.label or "a face-down card" for card in pile)) or "Nothing" for pile in shown]
        pick = yield from choose_option(ctx.game, ctx.you, labels, "Choose a pile.", ctx.source)
        ctx.bind(Slot.PILE, piles[pick])
        ctx.bind(Slot.OTHER_PILE, piles[1 - pick])
        return piles[pick]

    def available(self, ctx: Context) -> bool:
        return True
