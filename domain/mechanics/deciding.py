"""Decisions that several players share: votes and piles."""

from collections import Counter
from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.needs import Link, Need, Needs
from domain.abilities.node import Amount, Condition, Effect, Match, Pattern, Picked, Quality, Selector
from domain.abilities.selectors import PlayerSelector
from domain.engine.choices import choose_entities, choose_option, confirm, options_for, whoever_is_left
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC, as_seen_by, cards_read
from domain.events.facts import find
from domain.events.objects import Revealed
from domain.events.players import ActionPerformed, VotingEnded
from domain.events.slots import Group, Slot, VotedFor
from domain.events.terms import Entity, Seat


class VotesAgain(Quality, frozen=True):
    """Of a player: once more, whenever they vote."""

    optional: bool


class VotesAsYouChoose(Quality, frozen=True):
    """Of a player: the effect's controller says how they vote."""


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
            mine = yield from self._votes(ctx, seat)
            cast += [(seat, choice) for choice in mine]
            for choice in () if self.secret else mine:
                _announce(game, seat, choice)
        for vote in cast if self.secret else ():
            _announce(game, *vote)
        game.emit(VotingEnded(tuple(cast)))
        for word in self.words:
            ctx.note(VotedFor(tuple(seat for seat, choice in cast if choice == word), word))
        ctx.bind(Slot.VOTED_FOR, (choice for _, choice in cast if isinstance(choice, int)))
        tally = Counter(choice for _, choice in cast)
        leaders = [choice for choice, count in tally.items() if count == max(tally.values())]
        ctx.bind(Slot.MOST_VOTES, (choice for choice in leaders if isinstance(choice, int)))

    def _votes(self, ctx: Context, seat: Seat) -> Procedure[list[str | Entity]]:
        """All of a player's come at once (CR 701.38d)."""
        game, votes = ctx.game, list[str | Entity]()
        chooser = [seat, *(theirs.controller for _, theirs in game.rules(VotesAsYouChoose, seat))][-1]
        text = "Vote." if chooser == seat else f"Choose how {ctx.state.name(seat)} votes."
        for optional in (False, *sorted(rule.optional for rule, _ in game.rules(VotesAgain, seat))):
            if not optional or (yield from confirm(game, seat, "Vote an additional time?", ctx.source)):
                votes += yield from self._ask(ctx, seat, chooser, text)
        return votes

    def _ask(self, ctx: Context, seat: Seat, chooser: Seat, text: str) -> Procedure[Sequence[str | Entity]]:
        if self.among is None:

            def word(ctx: Context) -> Procedure[int]:
                return choose_option(ctx.game, ctx.you, self.words, text, ctx.source)

            return [self.words[(yield from whoever_is_left(ctx.by(chooser), word))]]
        able, read, least = self.among.select(ctx.by(seat)), cards_read(self.among, ctx), int(not self.optional)
        return (yield from choose_entities(ctx.game, chooser, able, least, 1, text, ctx.source, depends_on=read))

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


class Voters(PlayerSelector, frozen=True):
    """Each once for every vote that they gave to the word."""

    word: str

    def select(self, ctx: Context) -> Sequence[Entity]:
        return voted.entities if (voted := find(ctx.bindings.values, VotedFor, self.word)) else ()

    @property
    def needs(self) -> Needs:
        return (VotedFor((), self.word),)


class FinishVoting(Pattern, frozen=True):
    watches, gives = VotingEnded, (Slot.VOTED_ALIKE, Slot.VOTED_OTHERWISE)

    def match(self, event: VotingEnded, ctx: Context) -> Match | None:
        yours = {choice for seat, choice in event.votes if seat == ctx.controller}
        return tuple(
            Group(tuple(dict.fromkeys(seat for seat, choice in event.votes if (choice in yours) is alike)), slot)
            for slot, alike in ((Slot.VOTED_ALIKE, True), (Slot.VOTED_OTHERWISE, False))
        )


class ActorAmong(Condition, frozen=True):
    players: Selector

    def holds(self, ctx: Context) -> bool:
        return self.players.includes(ctx.you, ctx)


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

    notes, is_choice = (Slot.PILE, Slot.OTHER_PILE), True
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
        pile, other = yield from whoever_is_left(ctx, self._pick)
        ctx.bind(Slot.PILE, pile)
        ctx.bind(Slot.OTHER_PILE, other)
        return pile

    def _pick(self, ctx: Context) -> Procedure[tuple[list[Entity], list[Entity]]]:
        piles = [ctx.present(ctx.recall(name)) for name in (Slot.PILE, Slot.OTHER_PILE)]
        shown = (as_seen_by(ctx.state, ctx.you, options_for(ctx.game, pile)) for pile in piles)
        labels = [", ".join(sorted(card.label or "a face-down card" for card in pile)) or "Nothing" for pile in shown]
        pick = yield from choose_option(ctx.game, ctx.you, labels, "Choose a pile.", ctx.source)
        return piles[pick], piles[1 - pick]

    def available(self, ctx: Context) -> bool:
        return True
