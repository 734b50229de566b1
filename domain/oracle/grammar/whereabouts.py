"""Cards by where they are and how they got there, choices from several places, and unusual destinations."""

from typing import cast

from msgspec.structs import replace

from domain.abilities.amounts import Devotion, Distinct, Number, Statistic, Total
from domain.abilities.card_patterns import ExiledByMaker, RemainsOnTop
from domain.abilities.conditions import Compares, Fits, Negated
from domain.abilities.described_objects import Objects
from domain.abilities.effects.library import Searched
from domain.abilities.effects.rearranging import ExchangeZones, ExileUntilGone, PutBeneath
from domain.abilities.filters import Comparison, Not, OfColor, OfKind, OfType
from domain.abilities.groups import Among
from domain.abilities.node import Amount, Filter, Selector
from domain.abilities.picks import Chosen, Manner, Target
from domain.abilities.relations import ArrivedThisTurn, OneForEach
from domain.abilities.selectors import Linked, Union
from domain.abilities.whereabouts import (
    SO_FAR,
    BroughtByThisAbility,
    CastOutOfExile,
    DoubleFaced,
    Enough,
    Exactly,
    ExiledFor,
    Newest,
    SplicedOnto,
    TimesExiledWithSource,
    WasExiledWithSource,
)
from domain.events.facts import Later
from domain.events.objects import Verb
from domain.events.slots import Slot
from domain.events.terms import COLORS, CardType, ObjectKind, Zone
from domain.events.values import Expiry
from domain.mechanics.faces import Beneath
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import ADJECTIVE, BARE, PLACE, UNPLACED, Place, narrowed, placed
from domain.oracle.grammar.forms import verb
from domain.oracle.grammar.nouns import DONE, PARTICULAR, SOME, TARGETABLE, THING, chosen
from domain.oracle.grammar.numbers import Bound
from domain.oracle.grammar.qualifiers import ATTRIBUTE, QUALIFIER
from domain.oracle.grammar.verbs.lasting import DURATION, Duration
from domain.oracle.grammar.verbs.zones import LIBRARY, OBJECTS, PAIR_PART, TO
from domain.oracle.syntax import Category, require, series
from domain.rules.zones.graveyard_order import BottomOfGraveyard

PLACE.words({"(a library|all libraries)": (Zone.LIBRARY, None), "all hands": (Zone.HAND, None)})
DONE.words({"shuffled into (a|your|their) library": Slot.SHUFFLED, "put into your hand": Slot.RETURNED})
ADJECTIVE.words({"double-faced": DoubleFaced()})
ATTRIBUTE.words({"put onto the battlefield with this ability": BroughtByThisAbility()})
QUALIFIER.words({"searched this way": Searched()})
_HOW = Category[Filter]("how it came")
_HOW.words({"milled": ArrivedThisTurn(verb=Verb.MILL), "discarded": ArrivedThisTurn(verb=Verb.DISCARD)})
_HOW.words({"played": ArrivedThisTurn(verb=Verb.PLAY)})
_HOW.words({"put there from (a|your|their) library": ArrivedThisTurn(Zone.LIBRARY)})
QUALIFIER.add("that (was|were) <how it came> this turn", lambda test: test)
QUALIFIER.add("that (wasn't|weren't) <how it came> this turn", Not)
QUALIFIER.words({"that isn't a copy": OfKind((ObjectKind.CARD,))})
SOME.add("a card spliced onto <particular>", SplicedOnto)
THING.add(
    "one , two , or three target <targetable> !(divided)",
    lambda among: Target(among, Number(3), at_least_one=True),
    fallback=True,
)
QUALIFIER.words({"that was exiled with ~": WasExiledWithSource()})
BARE.add("foretold <:card|cards>", lambda noun: Objects((ExiledFor(Later.FORETELL),), UNPLACED, noun == "cards"))
THING.add("the last <among>", lambda among: require(isinstance(among.group, Linked)) or Newest(among))
THING.add("the bottom card of <player's> graveyard", lambda whose: BottomOfGraveyard(whose))
PARTICULAR.words({"the card exiled as ~ was created": ExiledByMaker()})
CONDITION.add("the card beneath <particular> is <attribute>", lambda what, test: Fits(what, (Beneath(test),)))
CONDITION.add("<bound> cards have been exiled with ~", lambda bound: Compares(TimesExiledWithSource(), *bound))
CONDITION.add("<particular> remains on top of your library", RemainsOnTop)
CONDITION.add("<particular> remains where it was revealed", lambda what: RemainsOnTop(what, or_beneath=True))
DURATION.add("this turn for as long as <condition>", lambda so: Duration(Expiry.END_OF_TURN, so))
DURATION.words({"until ~ is cast from exile": Duration(Expiry.CONDITION, Negated(CastOutOfExile()))})

ELSEWHERE = Category[Selector]("in several zones")


@ELSEWHERE("<description> [, <description> ,] or <description>")
def _in_several_zones(*descriptions: Objects | None) -> Selector:
    """Each must say for itself where it is and whose."""
    parts = tuple(filter(None, descriptions))
    require(all(len(part.places) == 1 for part in parts) and len({part.places for part in parts}) == len(parts))
    return Union(parts)


TARGETABLE.add("either <in several zones>", lambda among: among)
THING.add("<how many> of either <in several zones>", chosen)

PAIR_PART.add("up to one <bare description>", lambda what: Chosen(what, None, Manner.UP_TO))
_PARTS = series("pair parts", "pair part", ", and|,")


@OBJECTS("<pair part> , <pair part> , <pair parts> (from|in) <place>")
def _each_from(first: Selector, second: Selector, rest: tuple[Selector, ...], place: Place) -> Selector:
    parts = cast(tuple[Target | Chosen, ...], (first, second, *rest))
    return Union(tuple(replace(part, among=placed(cast(Objects, part.among), place)) for part in parts))


_KINDS = Category[OneForEach]("kinds of card")
_KINDS.words({"card type": OneForEach(tuple(map(OfType, CardType))), "color": OneForEach(tuple(map(OfColor, COLORS)))})
QUALIFIER.add("that each stand for a different <kinds of card>", lambda kinds: kinds)
THING.add(
    "up to one <bare description> of each <kinds of card> from <place>",
    lambda what, kinds, place: Chosen(narrowed(placed(what, place), kinds), Number(len(kinds.kinds)), Manner.UP_TO),
)


@THING("up to one <bare description> of each <kinds of card> from among <group>")
def _one_of_each_among(what: Objects, kinds: OneForEach, group: Selector) -> Selector:
    require(what.places == UNPLACED)
    return Chosen(Among(group, (*what.filters, kinds)), Number(len(kinds.kinds)), Manner.UP_TO)


_TOTAL = Category[tuple[Amount, Bound]]("total to reach")
_TOTAL.add("with <bound> <variety> among them", lambda bound, variety: (Distinct(variety, SO_FAR), bound))
_TOTAL.add("with total mana value <bound>", lambda bound: (Total(Statistic.MANA_VALUE, SO_FAR), bound))
_TOTAL.add("with total power <bound>", lambda bound: (Total(Statistic.POWER, SO_FAR), bound))
_TOTAL.add(
    "with <bound> <color> mana symbols among their mana costs", lambda bound, color: (Devotion(color, SO_FAR), bound)
)


@THING('<:any number of|one or more> <description> <"total to reach>')
def _enough(how_many: str, among: Objects, total: tuple[Amount, Bound], words: str) -> Selector:
    amount, (comparison, least) = total
    exactly = comparison is Comparison.EXACTLY and amount == Total(Statistic.MANA_VALUE, SO_FAR)
    require((exactly or comparison is Comparison.AT_LEAST) and among.places != UNPLACED)
    return (Exactly if exactly else Enough)(among, amount, least, words, how_many == "one or more")


TO.add(
    f"into {LIBRARY} just beneath the top <number> cards of that library",
    lambda above: lambda what: PutBeneath(what, above=above),
)
verb(
    "exchange (your|their) <:hand|graveyard> and <:graveyard|library>",
    lambda one, other: require(one != other) or ExchangeZones(Zone(one), Zone(other)),
)
verb(
    "exile <objects> until <thing> leaves the battlefield",
    lambda what, holder: require(isinstance(holder, Target)) or ExileUntilGone(what, holder),
)
