"""Numbers: how many and how much."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.filters import OwnedBy
from domain.abilities.mana_cost import mana_value, symbols
from domain.abilities.needs import Need, Needs, Place
from domain.abilities.node import Amount, Condition, Match, Node, Pattern, Reads, Selector
from domain.abilities.payments import times_paid
from domain.abilities.restrictions import MoreDevoted
from domain.abilities.selectors import Actor, Affected, Recalled
from domain.abilities.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES
from domain.events.base import Event
from domain.events.facts import find
from domain.events.objects import ObjectCeased, ObjectMoved, Verb
from domain.events.slots import Figure, Quantity
from domain.events.stack import AbilityActivated, ResolutionBegan
from domain.events.terms import POISON, CardType, Entity, Phase, Zone
from domain.events.turn import PhaseBegan, StepBegan, TurnBegan
from domain.state.objects import GameObject
from domain.state.state import State


class Formula(Amount, frozen=True):
    """An amount that depends on nothing but its parts and the ability's bindings."""

    reads = Reads.ITS_OBJECT


class Number(Formula, frozen=True):
    number: int

    def value(self, ctx: Context) -> int:
        return self.number


ZERO, ONE = Number(0), Number(1)
ANY_NUMBER = Number(1_000_000)


class X(Formula, frozen=True):
    needs = (Need.X,)

    def value(self, ctx: Context) -> int:
        return ctx.bindings.x


class ThatMuch(Formula, frozen=True):
    """The amount of the event that triggered or was replaced, or the `result` of the last instruction that had one."""

    name: Quantity = Quantity.AMOUNT

    def value(self, ctx: Context) -> int:
        return ctx.number(self.name)

    @property
    def needs(self) -> Needs:
        return (self.name,)


class Sum(Formula, frozen=True):
    left: Amount
    right: Amount

    def value(self, ctx: Context) -> int:
        return self.left.value(ctx) + self.right.value(ctx)


class Product(Formula, frozen=True):
    factor: Amount
    of: Amount

    def value(self, ctx: Context) -> int:
        return self.factor.value(ctx) * max(0, self.of.value(ctx))


class Half(Formula, frozen=True):
    of: Amount
    rounded_up: bool | None
    """None until the text says."""
    parts: int = 2
    """Three makes it a third."""

    def value(self, ctx: Context) -> int:
        return (self.of.value(ctx) + bool(self.rounded_up) * (self.parts - 1)) // self.parts

    def flaw(self, ability: Node) -> str | None:
        return "is rounded neither up nor down" if self.rounded_up is None else None


class Difference(Formula, frozen=True):
    left: Amount
    right: Amount

    def value(self, ctx: Context) -> int:
        return abs(self.left.value(ctx) - self.right.value(ctx))


class UpTo(Formula, frozen=True):
    """Of what is divided among targets: the player may divide less."""

    most: Amount

    def value(self, ctx: Context) -> int:
        return self.most.value(ctx)


class StartingLife(Amount, frozen=True):
    def value(self, ctx: Context) -> int:
        """The format's, also in a game that was set up from a position with other totals."""
        return ctx.state.rules.life


class TurnsTaken(Amount, frozen=True):
    """By the controller, counting this one."""

    def value(self, ctx: Context) -> int:
        return sum(turn.player in ctx.state.team(ctx.controller) for turn in ctx.state.history.since_start(TurnBegan))


class TimesPaid(Formula, frozen=True):
    keyword: str

    def value(self, ctx: Context) -> int:
        return times_paid(ctx, self.keyword)


class AsCast(Amount, frozen=True):
    """As it was when the source was cast, which noted it. Of a card, there is only one such amount."""

    amount: Amount

    def value(self, ctx: Context) -> int:
        noted = find(ctx.this.bindings.values, Figure, Quantity.AS_CAST)
        return noted.number if noted else self.amount.value(ctx) * (ctx.this.zone is Zone.STACK)

    def flaw(self, ability: Node) -> str | None:
        return "can note only one amount" if any(isinstance(n, AsCast) and n != self for n in ability.walk()) else None


class Count(Amount, frozen=True):
    reads_faces = False
    reads = Reads.ITS_SELECTION
    of: Selector

    def value(self, ctx: Context) -> int:
        if self.of.means_players:
            return len(with_departed(self.of, self.of, ctx))
        return len(self.of.select(ctx)) or _last_held(self.of, ctx)


def _last_held(cards: Selector, ctx: Context) -> int:
    """CR 800.4i: how many of one player's cards were in their hand, library or graveyard as they left the game."""
    if not isinstance(cards, Objects) or not (ceased := ctx.state.history.this_game(ObjectCeased)):
        return 0
    owners = [test.who for test in cards.filters if isinstance(test, OwnedBy) and isinstance(test.who, Recalled)]
    if all(ctx.state.exists(seat) for who in owners for seat in who.select(ctx)):
        return 0
    return sum(cards.includes(gone.object, ctx) for gone in ceased if gone.rule == "800.4a")


class Statistic(Enum):
    POWER = auto()
    TOUGHNESS = auto()
    MANA_VALUE = auto()

    def of(self, obj: GameObject) -> int:
        if self is Statistic.MANA_VALUE:
            return mana_value(obj)
        if obj.zone is Zone.BATTLEFIELD and not obj.is_creature:
            return 0  # CR 208.3, 107.2
        return (obj.now.power if self is Statistic.POWER else obj.now.toughness) or 0


class Total(Amount, frozen=True):
    """One object's power, toughness or mana value, or the total of several."""

    reads = Reads.ITS_SELECTION
    statistic: Statistic
    of: Selector
    as_card: bool = False
    """ "That card's" is not about the permanent that the card has become, which may be a copy of something else."""

    def value(self, ctx: Context) -> int:
        objects = map(ctx.state.object, self.of.select(ctx)) if self.as_card else ctx.about(self.of)
        return sum(map(self.statistic.of, objects))

    @property
    def is_own_statistic(self) -> bool:
        return isinstance(self.of, Affected)


class Greatest(Amount, frozen=True):
    reads = Reads.ITS_SELECTION
    statistic: Statistic
    among: Selector

    def value(self, ctx: Context) -> int:
        return max(map(self.statistic.of, ctx.about(self.among)), default=0)


class CountersOn(Amount, frozen=True):
    reads = Reads.ITS_SELECTION
    kind: str | None
    on: Selector

    def value(self, ctx: Context) -> int:
        if self.on.means_players:
            seats = self.on.select(ctx)
            held = [{**ctx.state.players[seat].counters, POISON: 0} for seat in seats]
            teams = (ctx.state.players[team[0]] for team in ctx.state.teams_of(seats))
            held += [{POISON: team.counters.get(POISON, 0)} for team in teams]  # CR 810.10a
        else:
            held = [obj.counters for obj in ctx.about(self.on)]
        return sum(count for counters in held for kind, count in counters.items() if self.kind in (None, kind))


class Variety(Enum):
    CARD_TYPES = auto()
    COLORS = auto()
    BASIC_LAND_TYPES = auto()
    NAMES = auto()
    POWERS = auto()
    MANA_VALUES = auto()
    MANA_COSTS = auto()
    COUNTER_KINDS = auto()
    PERMANENT_TYPES = auto()
    SUPERTYPES = auto()
    COLOR_PAIRS = auto()
    SUBTYPES = auto()
    CREATURE_TYPES = auto()


class Distinct(Amount, frozen=True):
    reads = Reads.ITS_SELECTION
    variety: Variety
    among: Selector

    def value(self, ctx: Context) -> int:
        objects = ctx.about(self.among)
        faces = [obj.now for obj in objects]
        match self.variety:
            case Variety.NAMES:
                return len({face.name for face in faces} - {""})
            case Variety.MANA_COSTS:
                return len({tuple(sorted(symbols(face.mana_cost))) for face in faces} - {()})
            case Variety.POWERS:
                return len(set(map(Statistic.POWER.of, objects)))
            case Variety.MANA_VALUES:
                return len(set(map(mana_value, objects)))
            case Variety.COUNTER_KINDS:
                return len({kind for obj in objects for kind in obj.counters})
            case Variety.CARD_TYPES:
                return len({type for face in faces for type in face.types})
            case Variety.PERMANENT_TYPES:
                others = {CardType.INSTANT, CardType.SORCERY, CardType.KINDRED}  # CR 110.4
                return len({type for face in faces for type in face.types} - others)
            case Variety.SUPERTYPES:
                return len({word for face in faces for word in face.supertypes})
            case Variety.SUBTYPES | Variety.CREATURE_TYPES:
                words = {word for face in faces for word in face.subtypes + CREATURE_TYPES * face.every_creature_type}
                return len(words if self.variety is Variety.SUBTYPES else words.intersection(CREATURE_TYPES))
            case Variety.COLOR_PAIRS:
                return len({face.colors for face in faces if len(face.colors) == 2})
            case Variety.COLORS:
                return len({color for face in faces for color in face.colors})
            case Variety.BASIC_LAND_TYPES:
                return len({subtype for face in faces for subtype in face.subtypes} & BASIC_LAND_TYPES.keys())


class Devotion(Amount, frozen=True):
    """CR 700.5, or else the symbols of those colors in the mana costs of some objects."""

    reads = Reads.THE_BOARD
    colors: str
    of: Selector | None = None

    def value(self, ctx: Context) -> int:
        mine = (obj for obj in map(ctx.state.object, ctx.state.battlefield) if obj.controller == ctx.controller)
        costs = (obj.now.mana_cost for obj in (ctx.about(self.of) if self.of else mine))
        more = 0 if self.of else sum(rule.count for rule, _ in ctx.game.rules(MoreDevoted, ctx.controller))
        return more + sum(any(color in symbol for color in self.colors) for cost in costs for symbol in symbols(cost))


class Party(Amount, frozen=True):
    """CR 700.8: each creature fills one of the four roles, in the way that fills the most."""

    reads = Reads.THE_BOARD

    def value(self, ctx: Context) -> int:
        filled = {frozenset[str]()}
        for obj in map(ctx.state.objects.__getitem__, ctx.state.battlefield):
            if obj.is_creature and obj.controller == ctx.controller:
                roles = [role for role in _ROLES if obj.now.every_creature_type or role in obj.now.subtypes]
                filled |= {party | {role} for party in filled for role in roles}
        return max(map(len, filled))


_ROLES = ("Cleric", "Rogue", "Warrior", "Wizard")


class TimesResolved(Amount, frozen=True):
    """How often this ability of this object has resolved this turn, counting this time."""

    def value(self, ctx: Context) -> int:
        resolved = (ctx.state.object(began.object) for began in ctx.state.this_turn(ResolutionBegan))
        return sum(obj.source == ctx.source and obj.now.abilities == (ctx.text,) for obj in resolved)


class TimesActivated(Amount, frozen=True):
    """This ability of this object, this turn."""

    def value(self, ctx: Context) -> int:
        return sum((past.source, past.text) == (ctx.source, ctx.text) for past in ctx.state.this_turn(AbilityActivated))


class CombatsSoFar(Amount, frozen=True):
    def value(self, ctx: Context) -> int:
        return sum(began.phase is Phase.COMBAT for began in ctx.state.this_turn(PhaseBegan))


class TurnNumber(Amount, frozen=True):
    def value(self, ctx: Context) -> int:
        return len(ctx.state.history.since_start(TurnBegan))


class AmongPlayers(Amount, frozen=True):
    """ "The highest life total among players": the amount is about the actor."""

    amount: Amount
    among: Selector
    greatest: bool = True

    def value(self, ctx: Context) -> int:
        values = (self.amount.value(ctx.by(seat)) for seat in with_departed(self.among, self.amount, ctx))
        return (max if self.greatest else min)(values, default=0)


class LifeTotal(Amount, frozen=True):
    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(ctx.state.players[seat].life for seat in self.of.select(ctx))


class Period(Enum):
    THIS_TURN = auto()
    LAST_TURN = auto()
    THIS_GAME = auto()
    THIS_COMBAT = auto()
    THIS_STEP = auto()
    THIS_RESOLUTION = auto()
    """Of the spell or ability that asks."""

    def events(self, state: State, kind: type[Event]) -> Sequence[Event]:
        if self in (Period.THIS_STEP, Period.THIS_RESOLUTION):
            starts: Sequence[Event] = state.history.this_game(
                StepBegan if self is Period.THIS_STEP else ResolutionBegan
            )
            return state.history.since(kind, starts[-1].n) if starts else []
        if self is Period.THIS_COMBAT:
            began = [phase.n for phase in state.this_turn(PhaseBegan) if phase.phase is Phase.COMBAT]
            return state.history.since(kind, began[-1]) if began else []
        if self is Period.LAST_TURN:
            return state.history.during(kind, state.turn - 1) if state.history.since_start(TurnBegan)[1:2] else []
        return state.this_turn(kind) if self is Period.THIS_TURN else state.history.since_start(kind)


class Past(Amount, frozen=True):
    """An amount of what has happened."""

    @property
    def is_about_actor(self) -> bool:
        return True


def with_departed(who: Selector, question: Node, ctx: Context) -> Sequence[Entity]:
    """The players to ask a question about. One who has left the game is among them if the question is about their
    past, and finds anything there (CR 800.4i)."""
    seats = who.select(ctx)
    if not (gone := [player.seat for player in ctx.state.players if player.lost and player.seat not in seats]):
        return seats
    queries = [node for node in question.walk() if isinstance(node, Past) and node.is_about_actor]
    found = (seat for seat in gone if any(query.value(ctx.by(seat)) for query in queries))
    return [*seats, *(seat for seat in found if who.includes(seat, ctx))]


class Occurrences(Past, frozen=True):
    """The one query behind every question about the past: how often something happened, or how much of it."""

    place = Place.QUESTION_ABOUT_THE_PAST
    pattern: Pattern
    period: Period = Period.THIS_TURN
    summed: bool = False

    @property
    def is_about_actor(self) -> bool:
        return self.contains(Actor)

    def value(self, ctx: Context) -> int:
        total = 0
        for event, match in self.matches(ctx):
            total += amount.number if self.summed and (amount := find(match, Figure, Quantity.AMOUNT)) else 1
            ctx.counted += (event.n,)
        return total

    def matches(self, ctx: Context) -> Iterator[tuple[Event, Match]]:
        for kind in self.pattern.kinds:
            for event in self.period.events(ctx.state, kind):
                set_up = isinstance(event, ObjectMoved) and event.verb is Verb.SET_UP
                if not set_up and (match := self.pattern.match(event, ctx)):
                    yield event, match


class OneIf(Formula, frozen=True):
    condition: Condition

    def value(self, ctx: Context) -> int:
        return int(self.condition.holds(ctx))


class Greater(Formula, frozen=True):
    left: Amount
    right: Amount

    def value(self, ctx: Context) -> int:
        return max(self.left.value(ctx), self.right.value(ctx))


class PowerOfTwo(Formula, frozen=True):
    exponent: Amount

    def value(self, ctx: Context) -> int:
        return 1 << min(self.exponent.value(ctx), 30)


class CastsFromCommand(Amount, frozen=True):
    """How often this card has been cast from the command zone."""

    of: Selector

    def value(self, ctx: Context) -> int:
        cards = {(obj.owner, obj.commander_card) for obj in ctx.about(self.of)}
        return sum(ctx.state.casts_from_command(*card) for card in cards)


class Remainder(Amount, frozen=True):
    """1 if it is odd."""

    of: Amount

    def value(self, ctx: Context) -> int:
        return self.of.value(ctx) % 2


def beyond_the_first(count: Amount) -> Amount:
    return Difference(Greater(count, ONE), ONE)
