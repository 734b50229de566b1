"""Choices that several players make one after another, that sort players, or that stay secret for a time."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.effects.damage import PayAnyLife
from domain.abilities.effects.flow import Choose
from domain.abilities.effects.permanents import CreateToken
from domain.abilities.effects.words import ChooseWord
from domain.abilities.needs import Link, Needs, Place
from domain.abilities.node import Amount, Condition, Effect, Filter, Passive, Picked, Reads, Selector
from domain.abilities.selectors import PlayerSelector
from domain.engine.choices import choose_entities, choose_option
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.randomness import randomness
from domain.events.facts import LinkedTo, Relation, SecretChoice, WordChosen, WordKind
from domain.events.objects import Noted
from domain.events.players import ActionPerformed
from domain.events.slots import Quantity, Slot
from domain.events.terms import Entity, Seat
from domain.rules.zones.entering import CreateTokens, Enter
from domain.state.objects import GameObject


class ChooseOpenly(Choose, frozen=True):
    """Each actor's choice is announced: at once, or if `secret` when all have chosen (CR 101.4b)."""

    works_in = Place.INSTRUCTIONS | Place.COST
    supplies = (Slot.PICKED,)
    secret: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        untold: list[ActionPerformed] = []
        for seat in ctx.each_actor():
            chosen = yield from self.what.choose(ctx)
            ctx.bind(Slot.PICKED, dict.fromkeys((*ctx.recall(Slot.PICKED), *chosen)))
            untold += [ActionPerformed(seat, "choose", object=each) for each in chosen]
            while untold and not self.secret:
                ctx.game.emit(untold.pop(0))
        for announcement in untold:
            ctx.game.emit(announcement)


class ChooseForEach(Effect, frozen=True):
    """The actor gives each of these players one of the words, as if they had chosen it."""

    whom: Selector
    words: tuple[str, ...]

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in self.whom.select(ctx):
            text = f"Choose for {ctx.state.name(seat)}."
            word = self.words[(yield from choose_option(ctx.game, ctx.you, self.words, text, ctx.source))]
            ctx.note(WordChosen(WordKind.ANCHOR, word, player=seat))
            ctx.game.emit(ActionPerformed(ctx.you, f"choose {word.lower()} for", object=seat))


class ChooseAtRandom(ChooseWord, frozen=True):
    def word(self, ctx: Context) -> Procedure[WordChosen]:
        yield from ()
        with randomness(ctx.game) as stream:
            return WordChosen(self.name, self.options[stream.below(len(self.options))])


class ChooseInSecret(Effect, frozen=True):
    """One of the players, or of the types. The source keeps it until `RevealSecret`."""

    among: Selector | None = None
    types: tuple[str, ...] = ()

    def secret(self, ctx: Context) -> Procedure[SecretChoice]:
        game, text = ctx.game, ctx.asking("Choose in secret.")
        if self.among:
            chosen = yield from choose_entities(game, ctx.you, self.among.select(ctx), 1, 1, text, ctx.source)
            return SecretChoice(tuple(chosen), ctx.you)
        return SecretChoice(
            (), ctx.you, self.types[(yield from choose_option(game, ctx.you, self.types, text, ctx.source))]
        )

    def resolve(self, ctx: Context) -> Procedure[None]:
        secret = yield from self.secret(ctx)
        if ctx.state.exists(ctx.source):
            ctx.game.emit(Noted(ctx.source, secret))

    @property
    def links(self) -> Needs:
        return (Link(SecretChoice), Link(Relation.CHOSEN_PLAYER if self.among else WordKind.TYPE))


class EntersWithSecret(Replacement, frozen=True):
    watches, commutes = Enter, True
    choice: ChooseInSecret

    def replace(self, proposal: Enter, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        proposal.facts += ((yield from self.choice.secret(ctx)),)
        return proposal


class RevealSecret(Effect, frozen=True):
    """Only the player who made the choice can. From then on it is "the chosen" player or type."""

    works_in, needs = Place.COST, (Link(SecretChoice),)

    def possible(self, ctx: Context) -> bool:
        secret = ctx.this.fact(SecretChoice)
        return secret is not None and secret.by == ctx.you and ctx.state.exists(ctx.source)

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        if secret := ctx.this.fact(SecretChoice):
            player = LinkedTo(secret.entities, Relation.CHOSEN_PLAYER)
            ctx.game.emit(Noted(ctx.source, WordChosen(WordKind.TYPE, secret.word) if secret.word else player))


class EntersChoosingTwoPlayers(Replacement, frozen=True):
    watches, commutes = Enter, True
    links = (Link(Relation.CHOSEN_PLAYER),)

    def replace(self, proposal: Enter, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        seats, text = ctx.state.in_turn_order(), ctx.asking("Choose two players.")
        chosen = yield from choose_entities(ctx.game, ctx.you, seats, 2, 2, text)
        proposal.facts += (LinkedTo(tuple(chosen), Relation.CHOSEN_PLAYER),)
        return proposal


class ChosenPlayers(PlayerSelector, frozen=True):
    """All of them, or only the `nth`."""

    needs, reads = (Link(Relation.CHOSEN_PLAYER),), Reads.THE_BOARD
    nth: int = 0

    def select(self, ctx: Context) -> Sequence[Entity]:
        seats = ctx.linked(Relation.CHOSEN_PLAYER)
        return ctx.present(seats[self.nth - 1 : self.nth] if self.nth else seats)


class ChosenColorsOf(Amount, frozen=True):
    """How many of the chosen colors it is."""

    needs = (Link(WordKind.COLOR),)
    what: Selector

    def value(self, ctx: Context) -> int:
        return sum(color in obj.now.colors for obj in ctx.about(self.what) for color in ctx.chosen(WordKind.COLOR))


class ChosenWordIs(Condition, frozen=True):
    reads = Reads.THE_BOARD
    kind: WordKind
    word: str = ""
    """Empty is any, as long as one was chosen."""

    def holds(self, ctx: Context) -> bool:
        return bool(chosen := ctx.chosen(self.kind)) and self.word in ("", chosen)

    @property
    def needs(self) -> Needs:
        return (Link(self.kind),)


class KeepChoice(Effect, frozen=True):
    """The source remembers it as the chosen player or object, in place of any earlier one (CR 607.2d)."""

    what: Picked

    @property
    def _relation(self) -> Relation:
        return Relation.CHOSEN_PLAYER if self.what.means_players else Relation.CHOSEN_PERMANENT

    def resolve(self, ctx: Context) -> Procedure[None]:
        if (chosen := (yield from ctx.pick(self.what))) and ctx.state.exists(ctx.source):
            ctx.game.emit(Noted(ctx.source, LinkedTo(tuple(chosen), self._relation)))

    @property
    def links(self) -> Needs:
        return (Link(self._relation),)


class InSeat(PlayerSelector, frozen=True):
    seat: Seat

    def select(self, ctx: Context) -> Sequence[Entity]:
        return (self.seat,)


class HasAnyChosenName(Filter, frozen=True):
    """One that any player has ever chosen for the source."""

    needs = (Link(WordKind.NAME),)

    def test(self, obj: GameObject, ctx: Context) -> bool:
        noted = (event.fact for event in ctx.state.history.this_game(Noted) if event.object == ctx.source)
        words = (fact for fact in (*ctx.this.facts, *ctx.bindings.values, *noted) if isinstance(fact, WordChosen))
        return any(each.kind is WordKind.NAME and each.word in obj.now.names and not each.barred for each in words)


class CreateAsChosen(CreateToken, frozen=True):
    """Of the chosen color and type."""

    needs = (Link(WordKind.COLOR), Link(WordKind.TYPE))

    def orders(self, ctx: Context) -> list[CreateTokens]:
        types = tuple(filter(None, [ctx.chosen(WordKind.TYPE)]))
        token = replace(self.token, name=" ".join((*types, "Token")), colors=ctx.chosen(WordKind.COLOR), subtypes=types)
        return CreateToken.orders(replace(self, token=token), ctx)


class Shape(Passive, frozen=True):
    power: int
    toughness: int
    subtypes: tuple[str, ...]
    abilities: tuple[str, ...]
    words: str


class EntersInShape(Replacement, frozen=True):
    """One of its controller's choice, which a copy of it gets too (CR 707.2)."""

    watches, commutes = Enter, True
    shapes: tuple[Shape, ...]
    first_if: Condition | None = None
    """Nobody chooses: it is the first if this holds, and otherwise the second."""

    def replace(self, proposal: Enter, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        labels, face = [shape.words for shape in self.shapes], proposal.printed(ctx.game)
        if self.first_if:
            shape = self.shapes[not self.first_if.holds(ctx)]
        else:
            shape = self.shapes[(yield from choose_option(ctx.game, ctx.you, labels, ctx.asking("Choose its form.")))]
        proposal.own = replace(
            face,
            power=shape.power,
            toughness=shape.toughness,
            subtypes=tuple(dict.fromkeys(face.subtypes + shape.subtypes)),
            abilities=tuple(dict.fromkeys(face.abilities + shape.abilities)),
        )
        return proposal


class PayLifeInRounds(Effect, frozen=True):
    """Starting with the controller, until a round in which nobody pays. Each one's total is the number they chose."""

    links = (Link(WordKind.NUMBER),)

    def resolve(self, ctx: Context) -> Procedure[None]:
        paid, before = Counter[Seat](), -1
        while before < paid.total():
            before = paid.total()
            for seat in ctx.state.in_turn_order(ctx.controller):
                payer = ctx.by(seat)
                yield from PayAnyLife().resolve(payer)
                paid[seat] += payer.number(Quantity.RESULT)
        ctx.note(*(WordChosen(WordKind.NUMBER, str(total), player=seat) for seat, total in paid.items()))
