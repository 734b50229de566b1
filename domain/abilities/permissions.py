"""Effects on what may be played, from where, and at what price (CR 601.3)."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.activations import being_activated, lenders
from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.casting_restrictions import CostChange
from domain.abilities.context import Context
from domain.abilities.kinds import Cost
from domain.abilities.mana_cost import counted, totalled
from domain.abilities.needs import Link, Place
from domain.abilities.node import Amount, Condition, Effect, Filter, Match, Node, Pattern, Quality, Reads, Selector
from domain.abilities.selectors import Remembered, You
from domain.engine.prompts import Procedure
from domain.events.mana import written
from domain.events.slots import Quantity, Slot
from domain.events.stack import SpellCast
from domain.events.terms import COLORS, MANA_TYPES, Entity, ObjectId, Zone, is_player
from domain.state.objects import GameObject
from domain.state.state import State


class SpendsAsAny(Quality, frozen=True):
    """Of a player: they may spend mana as though it were of any color, or of any type (CR 609.4b)."""

    works_in = Place.STANDING | Place.RESOLUTION
    any_type: bool = False
    on: Selector | None = None
    """Only for these spells, or the abilities of these objects."""
    only: str = ""
    """Only mana of this type, or with `S` mana from snow sources."""
    as_color: str = ""
    """Only as though it were of this color."""
    others_as_colorless: bool = False
    """All other mana may be spent only as though it were colorless."""
    lent_by: Selector | None = None
    """Only for the abilities that are gained from these."""

    def is_for(self, paying: Context, theirs: Context) -> bool:
        if self.on and not self.on.includes(paying.source, theirs):
            return False
        if self.lent_by is None:
            return True
        ability = being_activated(paying)
        return ability is not None and lenders(replace(theirs, affected=paying.source), self.lent_by, ability) > 0

    def loosened(self, mana: str) -> str:
        def loose(symbol: str) -> str:
            if symbol == "C" and self.others_as_colorless:
                return "/".join(type for type in MANA_TYPES if type != self.only)
            if symbol.isdigit() or symbol == "S" or (symbol == "C" and not self.any_type):
                return symbol
            if self.only:
                parts = symbol.removesuffix("/P").split("/")
                kept = [part for part in parts if not (self.others_as_colorless and part in COLORS)]
                more = [self.only] if self.as_color in ("", *parts) else []
                return "/".join(dict.fromkeys(kept + more)) + "/P" * symbol.endswith("/P")
            return "1/P" if symbol.endswith("/P") else "1"

        return totalled(written((loose(symbol), count) for symbol, count in counted(mana)))


class PaysLifeFor(Quality, frozen=True):
    """Of a player: each symbol of this color in a cost may be paid as if it were Phyrexian."""

    color: str

    def loosened(self, mana: str) -> str:
        return written((each + "/P" * (self.color in each and "P" not in each), n) for each, n in counted(mana))


class MayPlay(Quality, frozen=True):
    """The effect's controller may cast the subject, or play it if `lands`, from where it is."""

    lands: bool = False
    spells: bool = True
    face: int | None = None
    """The only one that may be cast."""
    keyword: str = ""
    """The only alternative cost, such as `blitz`, that it may be cast for."""
    instead: Cost | None = None
    """What is paid rather than its mana cost."""
    extra: Cost = Cost()
    words: str = ""
    """Those costs, for the player."""
    once_a_turn: bool = False
    allowance: str = ""
    """Tells apart several of one source that are each for once a turn."""
    uses: Amount | None = None
    """How many cards a lasting effect is good for."""
    spends: SpendsAsAny | None = None
    rider: str = ""
    """The sentence that says what happens to a spell cast this way."""
    gives: str = ""
    """An ability that such a spell has from the moment that it is proposed (CR 601.2a), or such a land as it enters."""
    who: Selector | None = None
    """Who may, if not the effect's controller. The card is `Affected`."""
    only_if: Condition | None = None
    """Asked each time."""
    any_time: bool = False
    """Such a spell may be cast as though it had flash."""
    changes: tuple[CostChange, ...] = ()
    """To the cost of such a spell, which is `Affected`."""
    tapped: bool = False
    """Such a land enters tapped."""

    @property
    def is_plain(self) -> bool:
        """Whether it makes no difference which permission a card is played with."""
        costs = self.spends or self.changes or self.extra != Cost()
        return not (self.once_a_turn or self.uses or costs or self.any_time or self.marks_lands)

    @property
    def marks_lands(self) -> bool:
        """Whether something more comes of playing a card with it."""
        return bool(self.rider or self.gives or self.tapped)

    def for_free(self) -> "MayPlay":
        return replace(self, instead=Cost(), words="Without paying its mana cost")


def granting(keyword: str) -> str:
    """The instruction that names the effect by which a permission gives a card an ability."""
    words = f'"{keyword}"' if keyword.endswith(".") else keyword[0].lower() + keyword[1:]
    return f"~ gains {words} for the rest of the game."


def gaining_as_cast(keyword: str) -> str:
    """The same for `GainsAsCast`."""
    return f"~ gains {keyword[0].lower()}{keyword[1:]} as it is cast."


class OffersCost(Quality, frozen=True):
    """Of spells: an alternative cost that they may be cast for (CR 118.9)."""

    way: AlternativeCost
    once_a_turn: bool = False


class GainsAsCast(Quality, frozen=True):
    """Of spells: a keyword with a cost, which stays with the permanent that one becomes (CR 610.5, 611.3d)."""

    keyword: str
    mana: str | None
    """None is the spell's own mana cost."""

    def line(self, spell: GameObject) -> str:
        """Empty if it would have no cost to pay (CR 118.6)."""
        mana = spell.now.mana_cost if self.mana is None else self.mana
        return mana and f"{self.keyword.capitalize()} {mana}"


class MayPayMore(Quality, frozen=True):
    """Of spells: an optional additional cost that another object gives them."""

    cost: Cost
    words: str
    """For the player. The spell records the payment under them."""
    saves: CostChange | None = None
    rider: str = ""
    """The sentence that says what each payment does to the spell."""
    repeatable: bool = False


class MayLook(Quality, frozen=True):
    """Of cards exiled face down: the effect's controller may look at them (CR 406.3)."""


class ShowsTop(Quality, frozen=True):
    """Of a player: they play with the top card of their library revealed, or may look at it (CR 401.5)."""

    revealed: bool
    to_controller: bool = False
    """It is the effect's controller who may look."""


class ShowsHand(Quality, frozen=True):
    """Of a player: they play with their hand revealed."""


class AppliesAsCast(Quality, frozen=True):
    """Goes with a change to spells that must also be made to one that is only proposed (CR 601.2a)."""

    reaches_later = True


class ExtraCost(Quality, frozen=True):
    """Of spells: an additional cost other than mana."""

    cost: Cost


class LoyaltyAnyTime(Quality, frozen=True):
    """Its loyalty abilities may be activated at instant speed."""


class CastWith(Pattern, frozen=True):
    """The spell that some mana is spent on, or that a permission is used for. Nothing watches for it: the mana or the
    permission names the sentence."""

    needs = (Link("mana or a permission that quotes it"),)
    watches, gives = SpellCast, (Slot.IT, Slot.PLAYER)
    what: Selector
    triggers: bool
    """Otherwise the instructions are followed at once."""
    by: Selector | None = None
    """If the text names the player."""

    def used_for(self, id: ObjectId, ctx: Context) -> Match | None:
        """It may also be a land that was played, or an ability."""
        player = (Slot.PLAYER.of(ctx.state.object(id).controller),) if self.by else ()
        return (Slot.IT.of(id), *player) if self.what.includes(id, ctx) else None

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        return self.gives if self.by else self.gives[:1]


class NoteMoment(Effect, frozen=True):
    """For `NextSpell`."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        ctx.bind_number(Quantity.MOMENT, len(ctx.state.log))


class NextSpell(Selector, frozen=True):
    """The first such spell that the controller casts after the noted moment, also while it is entering."""

    reads = Reads.ANYTHING
    what: Selector
    who: Selector = You()

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [id for id in ctx.state.stack if self.includes(id, ctx)]

    def includes(self, entity: Entity, ctx: Context) -> bool:
        if is_player(entity):
            return False
        obj, real = ctx.state.object(entity), ctx.game.state
        later = real.history.since(SpellCast, ctx.number(Quantity.MOMENT))
        theirs = (cast.spell for cast in later if self.who.includes(cast.player, ctx))
        first = next((spell for spell in theirs if self.what.includes(spell, ctx)), None)
        if first is not None:
            return first == (obj.was if entity not in real.objects else entity)
        return (
            self.who.includes(obj.controller, ctx) and self.what.includes(entity, ctx) and is_being_cast(real, entity)
        )

    @property
    def specific(self) -> bool:
        return False

    @property
    def open_ended(self) -> bool:
        return True

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (Zone.STACK,)

    def flaw(self, ability: Node) -> str | None:
        named = any(isinstance(node, Remembered) and node.what == self for node in ability.walk())
        return "is not known yet, so later text cannot refer to it" if named else None


def is_being_cast(state: State, id: ObjectId) -> bool:
    """Of what looks like a spell: it is only proposed, or its casting is not complete."""
    real = state.object(id)
    cast = any(past.spell == id for past in state.this_turn(SpellCast))
    return real.zone is not Zone.STACK or (real.was is not None and not cast)


class NthCast(Filter, frozen=True):
    """Of the spells like these that its controller casts this turn."""

    nth: int
    like: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        casts = ctx.state.this_turn(SpellCast)
        spells = [cast.spell for cast in casts if cast.player == obj.controller and self.like.includes(cast.spell, ctx)]
        spells += [obj.id] * is_being_cast(ctx.game.state, obj.id)
        return spells[self.nth - 1 : self.nth] == [obj.id]
