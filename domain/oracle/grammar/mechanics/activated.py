"""Keywords that are activated abilities."""

from msgspec.structs import replace

from domain.abilities.activations import AtLeastSoMany, HasActivated
from domain.abilities.aiming import TargetsOf
from domain.abilities.amounts import ANY_NUMBER, Count, Number, OneIf, Product, Statistic
from domain.abilities.conditions import Both, Compares
from domain.abilities.described_objects import Objects
from domain.abilities.effects.zones import Exile, PutOntoBattlefield
from domain.abilities.filters import AllOf, ControlledBy, Is, Not, OfType, Tapped
from domain.abilities.groups import Among, Formerly
from domain.abilities.kinds import Activated, Cost
from domain.abilities.mana_cost import symbols
from domain.abilities.node import Amount, Condition, Effect, Filter, Selector
from domain.abilities.picks import Chosen, Manner, Target
from domain.abilities.relations import OneForEach
from domain.abilities.scripts import Script
from domain.abilities.selectors import Source, Union, You
from domain.abilities.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES
from domain.events.facts import Relation
from domain.events.terms import CardType, Zone
from domain.mechanics.actions import Unattach
from domain.mechanics.crafting import Materials
from domain.mechanics.totals import Helps, StationValue, TapInTotal
from domain.oracle.grammar.costs import PART
from domain.oracle.grammar.descriptions import BATTLEFIELD, CREATURE
from domain.oracle.grammar.forms import verb
from domain.oracle.grammar.happenings import DOES, HOLE
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.lines import LINE, Limit, activated
from domain.oracle.grammar.mechanics.defining import AS_SORCERY, priced, stands_for
from domain.oracle.grammar.nouns import AMONG, PARTICULAR
from domain.oracle.grammar.numbers import TERM
from domain.oracle.grammar.timing import TIMING
from domain.oracle.pronouns import Other, Pronoun
from domain.oracle.syntax import Category, NotUnderstood, require, said

priced("equip", f"$1: Attach ~ to target creature you control. {AS_SORCERY}")
stands_for(
    "equip !(planeswalker) <bare description> <mana>", f"$2: Attach ~ to target $1 you control. {AS_SORCERY}"
)  # Not that of CR 702.6e.
stands_for("equip <mana> . <discount>", f"$1: Attach ~ to target creature you control. $2 {AS_SORCERY}")
stands_for(
    "equip (<mana>|— <cost>) . activate only once each turn",
    "$1: Attach ~ to target creature you control. Activate only as a sorcery and only once each turn.",
)
priced("cycling", "$1, Discard ~: Draw a card.")
for word in (*BASIC_LAND_TYPES, *CREATURE_TYPES, "basic land", "artifact land"):
    fetch = f"Search your library for a {word} card, reveal it, put it into your hand, then shuffle."
    priced(f"{word.lower()}cycling", f"$1, Discard ~: {fetch}")
priced("outlast", f"$1, {{T}}: Put a +1/+1 counter on ~. {AS_SORCERY}")
priced(
    "unearth",
    "$1: Return ~ from your graveyard to the battlefield. It gains haste. Exile it at the beginning of the next"
    " end step."
    f" If it would leave the battlefield, exile it instead of putting it anywhere else. {AS_SORCERY}",
)
priced(
    "scavenge",
    f"$1, Exile ~ from your graveyard: Put a number of +1/+1 counters on target creature"
    f" equal to ~'s power. {AS_SORCERY}",
)
stands_for("reinforce <number> — <mana>", "$2, Discard ~: Put $1 +1/+1 counter$s on target creature.")

priced("level up", f"$1: Put a level counter on ~. {AS_SORCERY}")
priced(
    "transmute",
    "$1, Discard ~: Search your library for a card with mana value equal to ~'s mana value, reveal it,"
    f" put it into your hand, then shuffle. {AS_SORCERY}",
)
priced(
    "transfigure",
    "$1, Sacrifice ~: Search your library for a creature card with mana value equal to ~'s mana value,"
    f" put it onto the battlefield, then shuffle. {AS_SORCERY}",
)
priced(
    "reconfigure",
    f"$1: Attach ~ to another target creature you control. {AS_SORCERY}",
    "$1: Unattach ~. Activate only if ~ is attached to a creature and only as a sorcery.",
    "As long as ~ is attached to a creature, ~ isn't a creature.",
)
verb("unattach <objects>", Unattach)

_RAISE = "$1, Exile ~ from your graveyard: Create a token that's a copy of ~, except it's"
_ZOMBIE = f"it has no mana cost, and it's a Zombie in addition to its other types. {AS_SORCERY}"
priced("embalm", f"{_RAISE} white, {_ZOMBIE}")
priced("eternalize", f"{_RAISE} black, it's 4/4, {_ZOMBIE}")

_OTHERS = Objects((CREATURE, ControlledBy(You()), Not(Tapped()), Other()))
PART.add(
    "tap any number of other untapped creatures you control with total power <integer> or greater",
    lambda total: Cost(actions=(TapInTotal(_OTHERS, Statistic.POWER, total),)),
)
_CREW = "Tap any number of other untapped creatures you control with total power $1 or greater"
stands_for("crew <integer>", f"{_CREW}: ~ becomes an artifact creature until end of turn.")
stands_for(
    "crew <integer> . activate only once each turn",
    f"{_CREW}: ~ becomes an artifact creature until end of turn. Activate only once each turn.",
)
stands_for("saddle <integer>", f"{_CREW}: ~ becomes saddled until end of turn. {AS_SORCERY}")
stands_for(
    "station",
    "Tap another untapped creature you control: Put a number of charge counters on ~ equal to that creature's power"
    f" for stationing. {AS_SORCERY}",
)
TERM.add("<object's> power for stationing", StationValue)


@LINE("<:boast|exhaust|forecast|power-up> — <line>")
def _limited(keyword: str, meaning: Meaning) -> Meaning:
    """CR 702.142, 702.177, 702.57."""
    ability = meaning[0]
    if len(meaning) > 1 or not isinstance(ability, Activated):
        raise NotUnderstood
    if keyword in ("exhaust", "power-up"):
        return (replace(ability, once=True, powers_up=keyword == "power-up"),)
    require(keyword == "boast" or ability.zones == (Zone.HAND,))
    timing = said(TIMING, "if ~ attacked this turn" if keyword == "boast" else "during your upkeep")
    return (replace(ability, per_turn=1, only_if=Both(timing, ability.only_if) if ability.only_if else timing),)


@LINE("<cost> : <instructions> <discount> [activate only <activation limit> .]")
def _discounted(cost: Cost, effect: Effect, discount: Amount, limit: Limit | None) -> Meaning:
    require(not Script(effect).adds_mana)
    ability = replace(activated(cost, effect), discount=discount)
    return (limit(ability) if limit else ability,)


@LINE(
    "<cost> : <instructions> this ability costs !(<symbol> less) <mana> less to activate <timing> ."
    " [activate only <activation limit> .]"
)
def _free_if(cost: Cost, effect: Effect, mana: str, condition: Condition, limit: Limit | None) -> Meaning:
    require(mana == cost.mana and not Script(effect).adds_mana)
    ability = replace(activated(cost, effect), free_if=condition)
    return (limit(ability) if limit else ability,)


@LINE("<cost> : <instructions> spend only <color> mana on X .")
def _x_of_one_color(cost: Cost, effect: Effect, color: str) -> Meaning:
    return (replace(activated(cost, effect), x_colors=color),)


@LINE("<cost> : <instructions> spend only mana of the chosen color to activate this ability .")
def _in_the_chosen_color(cost: Cost, effect: Effect) -> Meaning:
    require(all(map(str.isdigit, symbols(cost.mana))))
    return (replace(activated(cost, effect), in_chosen_color=True),)


DISCOUNT = Category[Amount]("discount")
PARTICULAR.words({"the creature it targets": TargetsOf()})


@DISCOUNT("this ability costs <symbol> less to activate <timing> .")
def _discount_if(symbol: str, condition: Condition) -> Amount:
    return _discount(symbol, "less", OneIf(condition))


@DISCOUNT("this ability costs <symbol> <:less|more> to activate for each <counted> .")
def _discount(symbol: str, way: str, each: Amount) -> Amount:
    """It is not linked with the rest of the ability, so it may speak of nothing but the source."""
    require(symbol[1:-1].isdigit() and not each.contains((Pronoun, Target)))
    return Product(
        Number(int(symbol[1:-1]) * (1 if way == "less" else -1)), each.substituted(Other(), Not(Is(Source())))
    )


DISCOUNT.add(
    "this ability costs <symbol> less to activate if it targets <quantity> <description> .",
    lambda symbol, bound, what: _discount_if(symbol, Compares(Count(Formerly(TargetsOf(), (Is(what),))), *bound)),
)
DISCOUNT.add("this ability costs {X} less to activate , where X is <amount> .", lambda x: _discount("{1}", "less", x))

priced("fortify", f"$1: Attach ~ to target land you control. {AS_SORCERY}")


DOES.add("<:crews|saddles> <some>", lambda how, what: Helps(HOLE, what, (Relation(how[:-1]),)))


@KEYWORD('craft with <"materials> <mana>')
def _craft(materials: Selector, words: str, mana: str) -> Meaning:
    """CR 702.167."""
    cost = Cost(mana, (Exile(Union((materials, Source()))),))
    back = Script(PutOntoBattlefield(Source(), under_owner=True, face=1))
    return (Activated(cost, as_sorcery=True, keyword=f"Craft with {words} {mana}", script=back),)


MATERIALS = Category[Selector]("materials")


def _usable(*tests: Filter) -> Objects:
    """CR 702.167b."""
    return Objects((ControlledBy(You()), Not(Is(Source())), *tests), (Zone.BATTLEFIELD, Zone.GRAVEYARD))


@MATERIALS("[<integer>] <bare description>")
def _materials(count: int | None, what: Objects) -> Selector:
    require(what.places == BATTLEFIELD and what.plural is bool(count))
    return Chosen(_usable(*what.filters), Number(count) if count else None)


MATERIALS.add(
    "one or more [<bare description>]",
    lambda what: Chosen(_usable(*(what.filters if what else ())), ANY_NUMBER, Manner.ONE_OR_MORE),
)


MATERIALS.add(
    "<integer> or more nonlands with activated abilities",
    lambda least: AtLeastSoMany(_usable(Not(OfType(CardType.LAND)), HasActivated()), ANY_NUMBER, fewest=least),
)


@MATERIALS("<kinds kept>")
def _one_of_each(kinds: tuple[Objects, ...]) -> Selector:
    return Chosen(_usable(OneForEach(tuple(AllOf(kind.filters) for kind in kinds))), Number(len(kinds)))


_USED = "used to craft (it|~)"
AMONG.add(f"exiled <bare description> {_USED}", lambda what: Among(Materials(), what.filters))
