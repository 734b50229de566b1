"""How instructions combine: in order, by whom, on what condition, at whose option."""

from collections.abc import Iterable
from collections.abc import Sequence as Seq
from functools import cached_property
from itertools import product
from typing import Annotated, TypeAlias

from domain.abilities.amounts import Count, Number, ThatMuch
from domain.abilities.combat_restrictions import CantAttack, CantBlock
from domain.abilities.context import Context
from domain.abilities.copied_abilities import is_used_up
from domain.abilities.effects.permanents import Tap
from domain.abilities.effects.zones import Moving
from domain.abilities.kinds import Activated
from domain.abilities.mana_mix import Mix
from domain.abilities.narrowing import candidates
from domain.abilities.needs import Need, Needs, Part, Place
from domain.abilities.node import Amount, Condition, Effect, Node, Picked, Reads, Selector
from domain.abilities.permissions import MayPlay
from domain.abilities.picks import Chosen, Manner
from domain.abilities.printed_words import as_question
from domain.abilities.scripts import Modes
from domain.abilities.selectors import Actor, Each, Recalled, Remembered
from domain.engine.choices import choose_number, choose_option, confirm, decline, stand_in, whoever_is_left
from domain.engine.limits import MOST_X
from domain.engine.prompts import Procedure
from domain.engine.secrecy import cards_read
from domain.events.facts import DoneOnce
from domain.events.objects import Noted
from domain.events.players import ActionPerformed
from domain.events.slots import Quantity, Slot
from domain.events.terms import Entity, Seat, is_player
from domain.rules.replaceable import FacingChoice, what_is_left
from domain.rules.turn.leaving import end_game


class Sequence(Effect, frozen=True):
    """CR 608.2c."""

    effects: tuple[Effect, ...]

    def resolve(self, ctx: Context) -> Procedure[None]:
        for effect in self.effects:
            yield from effect.resolve(ctx)

    def possible(self, ctx: Context) -> bool:
        """As far as can be told before any of it is done."""
        foreseen = only_paid = True
        for effect in self.effects:
            foreseen &= effect is self.effects[0] or not effect.contains(Recalled)
            stands_alone = all(isinstance(part, Number) for part in effect.children())
            unaffected = only_paid and not effect.contains(ThatMuch)
            if (foreseen or stands_alone or unaffected) and not effect.possible(ctx):
                return False
            foreseen &= not (effect.measures or effect.makes)
            only_paid &= effect.is_payment and stands_alone  # To pay mana or life names and moves nothing.
        return True

    def forecast(self, ctx: Context) -> list[tuple[Mix, ...]]:
        return [sum(ways, ()) for ways in product(*(effect.forecast(ctx) for effect in self.effects))]


class Paragraph(Sequence, frozen=True):
    """Whole sentences. Inside another sentence, they are the definition of one keyword action."""


class Modal(Modes, frozen=True):
    def resolve(self, ctx: Context) -> Procedure[None]:
        for mode in ctx.bindings.modes:
            yield from self.modes[mode].resolve(ctx)


def as_players(ctx: Context, seats: Seq[Seat], effect: Effect) -> Procedure[None]:
    outer, ctx.actors = ctx.actors, tuple(seat for seat in ctx.state.in_turn_order() if seat in seats)
    if ctx.actors:
        yield from effect.resolve(ctx)
    ctx.actors = outer


class By(Effect, frozen=True):
    """An instruction with a subject: "each opponent discards a card"."""

    works_in = Place.INSTRUCTIONS | Place.COST
    who: Picked
    effect: Effect
    as_cost: bool = False
    """Each of them must be able to (CR 614.17b)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        seats = yield from self.who.choose(ctx)
        left = len(seats) == 1 and is_player(seats[0]) and not ctx.state.exists(seats[0])
        if left and _is_for_anyone_to_choose(self.effect):
            seats = [(yield from stand_in(ctx.game, ctx.controller, ctx.source))]
        yield from as_players(ctx, seats, self.effect)

    def possible(self, ctx: Context) -> bool:
        seats = candidates(self.who, ctx)
        return (all if self.as_cost else any)(self.effect.possible(ctx.by(seat)) for seat in seats)

    def forecast(self, ctx: Context) -> list[tuple[Mix, ...]]:
        """Whoever needs the mana and may choose who gets it chooses themselves."""
        seats = candidates(self.who, ctx)
        return self.effect.forecast(ctx.by(*([ctx.you] if ctx.you in seats else seats)))


def _is_for_anyone_to_choose(effect: Effect) -> bool:
    instructions = (node for node in effect.walk() if isinstance(node, Effect) and not node.is_compound)
    chooses = all(node.is_choice for node in instructions) and not effect.contains(Offer)
    return chooses and not effect.contains(Actor)


IN_TURN, FACING = Each(Slot.EACH_IN_TURN), Each(Slot.FACING_A_CHOICE, players=True)


def _again_and_again(ctx: Context, effect: Effect, times: Iterable[object]) -> Procedure[None]:
    """Afterwards, what it made is what it made every time."""
    made: list[Entity] = []
    for _ in times:
        before = ctx.recall(Slot.MADE)
        yield from effect.resolve(ctx)
        if (after := ctx.recall(Slot.MADE)) != before:
            made += after
            ctx.bind(Slot.MADE_SO_FAR, made)
    if made:
        ctx.bind(Slot.MADE_SO_FAR, ())
        ctx.bind(Slot.MADE, made)


Repeated: TypeAlias = Annotated[Effect, Part(withholds=(Need.TARGETS,))]


class Loop(Effect, frozen=True):
    @property
    def loses(self) -> Needs:
        """Each time replaces what the last one noted, but for the notes that grow."""
        inner = (node for part in self.children() if isinstance(part, Effect) for node in part.walk())
        return tuple({note for node in inner for note in node.provides} - {Slot.MADE, Slot.SEARCHED, Slot.PICKED})


class ForEach(Loop, frozen=True):
    """ "For each creature destroyed this way, its controller draws a card"."""

    supplies = (IN_TURN.name,)
    what: Selector
    effect: Repeated

    def resolve(self, ctx: Context) -> Procedure[None]:
        return _again_and_again(ctx, self.effect, IN_TURN.over(self.what.select(ctx), ctx))


class Repeat(Loop, frozen=True):
    """ "Twice", "X times"."""

    effect: Repeated
    amount: Annotated[Amount, Part(first=True)]

    def resolve(self, ctx: Context) -> Procedure[None]:
        return _again_and_again(ctx, self.effect, range(ctx.count(self.amount)))

    def possible(self, ctx: Context) -> bool:
        return self.amount.value(ctx) <= 0 or self.effect.possible(ctx)


class NotYetThisTurn(Condition, frozen=True):
    def holds(self, ctx: Context) -> bool:
        return not is_used_up(ctx.game, ctx.source, ctx.text, DoneOnce(ctx.state.turn))


class OncePerTurn(Effect, frozen=True):
    """What "do this only once each turn" is about. It is noted on the source first, for `NotYetThisTurn`."""

    effect: Effect

    def resolve(self, ctx: Context) -> Procedure[None]:
        if ctx.state.exists(ctx.source):
            ctx.game.emit(Noted(ctx.source, DoneOnce(ctx.state.turn)))
        return self.effect.resolve(ctx)

    def possible(self, ctx: Context) -> bool:
        return self.effect.possible(ctx)


class Can(Condition, frozen=True):
    """The actor could follow this instruction."""

    reads = Reads.ANYTHING
    effect: Effect

    def holds(self, ctx: Context) -> bool:
        return self.effect.possible(ctx)


class Offer(Effect, frozen=True):
    """Something that each actor may do. Those who choose to are noted as `did`."""

    notes = (Slot.DID,)

    def takers(self, ctx: Context, effect: Effect, question: str, *, formality: bool = False) -> Procedure[list[Seat]]:
        willing, question, waiting = list[Seat](), ctx.asking(question), ctx.actors[:-1]
        for seat in ctx.each_actor():
            if effect.possible(ctx) and _team_can_pay(ctx, effect, willing):
                if (yield from confirm(ctx.game, seat, question, ctx.source, formality=formality)):
                    willing.append(seat)
            else:
                yield from decline(ctx.game, seat, question, ctx.source, cards_read(effect, ctx))
            if seat in waiting:  # Later players know what earlier ones have decided.
                ctx.game.emit(ActionPerformed(seat, "accept" if seat in willing else "decline", rule="101.4b"))
        ctx.bind(Slot.DID, willing)
        return willing


def _team_can_pay(ctx: Context, effect: Effect, willing: list[Seat]) -> bool:
    """The life that the actor would pay, on top of what their teammates have agreed to (CR 810.9b)."""
    player = ctx.state.players[ctx.you]
    if not (others := [seat for seat in willing if seat in player.team]):
        return True
    parts = [node for node in effect.walk() if isinstance(node, Effect)]
    return sum(part.life_paid(ctx.by(seat)) for seat in (*others, ctx.you) for part in parts) <= max(0, player.life)


def _is_declined_by_picking_none(effect: Effect) -> bool:
    """ "Discard up to two cards". A search is not, because the library is shuffled whatever is found."""
    picked = effect.what if isinstance(effect, Moving | Tap) else None
    return isinstance(picked, Chosen) and picked.manner is Manner.UP_TO and not picked.by_opponent


class May(Offer, frozen=True):
    effect: Effect
    words: str = ""

    def resolve(self, ctx: Context) -> Procedure[None]:
        formality = len(ctx.actors) == 1 and _is_declined_by_picking_none(self.effect)
        willing = yield from self.takers(ctx, self.effect, as_question(self.words, ctx.text), formality=formality)
        if not willing and self.effect.measures:
            ctx.result(0)
        yield from as_players(ctx, willing, self.effect)

    def forecast(self, ctx: Context) -> list[tuple[Mix, ...]]:
        return self.effect.forecast(ctx)


class Unless(Offer, frozen=True):
    """CR 118.12a. With no `who`, each actor may pay to spare themselves."""

    effect: Effect
    who: Annotated[Selector | None, Part(first=True)]
    cost: Annotated[Effect, Part(Place.COST, first=True)]
    words: str = ""

    def resolve(self, ctx: Context) -> Procedure[None]:
        actors = ctx.actors
        ctx.actors = actors if self.who is None else tuple(self.who.select(ctx))
        willing = yield from self.takers(ctx, self.cost, as_question(self.words, ctx.text))
        ctx.actors = actors
        yield from as_players(ctx, willing, self.cost)
        paid = ctx.recall(Slot.DID)
        if self.who is None or not paid:
            yield from as_players(ctx, [seat for seat in actors if seat not in paid], self.effect)

    def flaw(self, ability: Node) -> str | None:
        return "would ask now for a cost to attack or block" if self.effect.contains((CantAttack, CantBlock)) else None


class Tried(Effect, frozen=True):
    """A mandatory instruction that a later "if you do" asks about (CR 118.12)."""

    notes = (Slot.DID,)
    effect: Effect

    def resolve(self, ctx: Context) -> Procedure[None]:
        able = tuple(seat for seat in ctx.actors if self.effect.possible(ctx.by(seat)))
        ctx.bind(Slot.DID, able)
        yield from as_players(ctx, able if self.effect.is_payment else ctx.actors, self.effect)


class Did(Condition, frozen=True):
    needs = (Slot.DID,)
    who: Selector | None = None
    """None is anyone who was asked."""

    def holds(self, ctx: Context) -> bool:
        return any(self.who is None or self.who.includes(seat, ctx) for seat in ctx.recall(Slot.DID))


def _one_sided(whole: Effect, ways: tuple[Effect, Effect], ability: Node) -> str | None:
    """The flaw of two branches after which "those cards" would be those of only one."""
    inside = set(map(id, whole.walk()))
    needed = {need for node in ability.walk() if id(node) not in inside for need in node.needs}
    one, other = (any(isinstance(n, Remembered) and n.name in needed for n in way.walk()) for way in ways)
    return "names in only one branch what later text speaks of" if one != other else None


class If(Effect, frozen=True):
    condition: Condition
    then: Effect
    otherwise: Effect = Sequence(())

    def _branch(self, ctx: Context) -> Effect:
        return self.then if self.condition.holds(ctx) else self.otherwise

    def resolve(self, ctx: Context) -> Procedure[None]:
        branch = self._branch(ctx)
        first = self.then
        while isinstance(first, Sequence) and first.effects:
            first = first.effects[0]
        if branch is not self.then and isinstance(first, May):
            for seat in ctx.each_actor():
                question = as_question(first.words, ctx.text)
                yield from decline(ctx.game, seat, question, ctx.source, cards_read(self.condition, ctx))
        if branch == Sequence(()) and self.then.contains((Offer, Tried)) and not self.condition.contains(Did):
            ctx.bind(Slot.DID, ())  # A later "if you do" is about what was skipped, and not about an earlier offer.
        yield from branch.resolve(ctx)

    def forecast(self, ctx: Context) -> list[tuple[Mix, ...]]:
        return self._branch(ctx).forecast(ctx)

    def flaw(self, ability: Node) -> str | None:
        return None if self.otherwise == Sequence(()) else _one_sided(self, (self.then, self.otherwise), ability)


class OnlyIf(Effect, frozen=True):
    """The condition comes after the instruction, and may refer to it. So does an "instead" (CR 614.15)."""

    usual: Effect
    condition: Annotated[Condition, Part(first=True)]
    instead: Effect | None = None

    @cached_property
    def _plain(self) -> If:
        return If(self.condition, self.instead, self.usual) if self.instead else If(self.condition, self.usual)

    def resolve(self, ctx: Context) -> Procedure[None]:
        return self._plain.resolve(ctx)

    def forecast(self, ctx: Context) -> list[tuple[Mix, ...]]:
        return self._plain.forecast(ctx)

    def flaw(self, ability: Node) -> str | None:
        if self.usual.contains((MayPlay, CantAttack, CantBlock)) and self.condition.contains(Count):
            return "asks once what must be asked each time"
        return _one_sided(self, (self.usual, self.instead), ability) if self.instead else None


class OneOf(Effect, frozen=True):
    """ "Do this or that": each actor picks one that they can do (CR 608.2d)."""

    works_in = Place.INSTRUCTIONS | Place.COST
    options: tuple[Effect, ...]
    labels: tuple[str, ...]

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            if able := [i for i, option in enumerate(self.options) if option.possible(ctx)]:
                pick = yield from choose_option(
                    ctx.game,
                    seat,
                    [self.labels[i] for i in able],
                    ctx.asking(ctx.text),
                    ctx.source,
                    depends_on=cards_read(self, ctx),
                )
                yield from self.options[able[pick]].resolve(ctx)

    def possible(self, ctx: Context) -> bool:
        return any(option.possible(ctx) for option in self.options)


class Where(Effect, frozen=True):
    """ "..., where X is ...": X is worked out once, before the instruction (CR 107.3c, 608.2h)."""

    supplies = notes = (Need.X,)
    effect: Effect
    x: Annotated[Amount, Part(first=True)]

    def resolve(self, ctx: Context) -> Procedure[None]:
        ctx.bindings = ctx.with_x(ctx.count(self.x)).bindings
        yield from self.effect.resolve(ctx)

    def possible(self, ctx: Context) -> bool:
        return self.effect.possible(ctx.with_x(max(0, self.x.value(ctx))))

    def forecast(self, ctx: Context) -> list[tuple[Mix, ...]]:
        return self.effect.forecast(ctx.with_x(max(0, self.x.value(ctx))))

    def flaw(self, ability: Node) -> str | None:
        twice = isinstance(ability, Activated) and "{X}" in ability.cost.mana
        return "defines another X than the cost's" if twice else None


class Select(Effect, frozen=True):
    """ "Choose target creature": it only names something for later instructions."""

    what: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from self.what.choose(ctx)

    def possible(self, ctx: Context) -> bool:
        return self.what.available(ctx)


class Choose(Select, frozen=True):
    """Where the text says "choose". What is chosen joins `Slot.PICKED`."""

    notes, is_choice = (Slot.PICKED,), True

    def resolve(self, ctx: Context) -> Procedure[None]:
        chosen = yield from self.what.choose(ctx)
        ctx.bind(Slot.PICKED, (*ctx.recall(Slot.PICKED), *chosen))


class Dilemma(Effect, frozen=True):
    """A villainous choice, in which even what cannot be done may be chosen (CR 701.55)."""

    supplies = (FACING.name,)
    who: Selector
    options: tuple[Effect, ...]
    labels: tuple[str, ...]

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in FACING.over(self.who.select(ctx), ctx):
            for _ in range((yield from what_is_left(ctx.game, FacingChoice(seat)))):
                yield from self.options[(yield from whoever_is_left(ctx.by(seat), self._pick))].resolve(ctx)

    def _pick(self, ctx: Context) -> Procedure[int]:
        return choose_option(ctx.game, ctx.you, self.labels, "Face a villainous choice.", ctx.source)


class Again(Effect, frozen=True):
    """ "Repeat this process"."""

    needs = (Need.PROCESS,)

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        ctx.bind_number(Quantity.AGAIN, 1)


class Process(Effect, frozen=True):
    """Followed for as long as it reaches an `Again`. One that never stops is a draw (CR 104.4b)."""

    supplies = (Need.PROCESS,)
    effect: Effect

    def resolve(self, ctx: Context) -> Procedure[None]:
        for _ in range(MOST_X):
            ctx.bind_number(Quantity.AGAIN, 0)
            yield from self.effect.resolve(ctx)
            if not ctx.number(Quantity.AGAIN):
                return
        end_game(ctx.game, (), "104.4b")


class ChooseX(Effect, frozen=True):
    """ "You may tap X creatures", where nothing defines X: the player chooses it (CR 107.3f)."""

    supplies = notes = (Need.X,)
    effect: Effect

    def resolve(self, ctx: Context) -> Procedure[None]:
        most = next(x for x in range(MOST_X + 1) if x == MOST_X or not self.effect.possible(ctx.with_x(x + 1)))
        read = cards_read(self.effect, ctx)
        x = yield from choose_number(ctx.game, ctx.you, 0, most, "Choose X.", ctx.source, depends_on=read)
        ctx.bindings = ctx.with_x(x).bindings
        yield from self.effect.resolve(ctx)


class AsOneEvent(Effect, frozen=True):
    """Instructions that are followed simultaneously."""

    effect: Effect

    def resolve(self, ctx: Context) -> Procedure[None]:
        with ctx.game.as_one_event():
            yield from self.effect.resolve(ctx)
