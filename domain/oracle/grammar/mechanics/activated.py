"""Keywords that are activated abilities."""

from msgspec.structs import replace

from domain.abilities.amounts import Number, Product, Statistic
from domain.abilities.effects.zones import Discard
from domain.abilities.filters import ControlledBy, Not, Tapped
from domain.abilities.kinds import Activated, Cost, Script
from domain.abilities.mechanics.actions import EnterAsNinja, PayInTotal, Unattach
from domain.abilities.node import Amount, Effect
from domain.abilities.selectors import Objects, Source, SourceIn, Target, You
from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.events.terms import Zone
from domain.oracle.grammar.costs import PART
from domain.oracle.grammar.descriptions import CREATURE
from domain.oracle.grammar.keywords import AS_SORCERY, Meaning, priced, stands_for
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import said
from domain.oracle.grammar.timing import TIMING
from domain.oracle.grammar.verbs.forms import verb
from domain.oracle.pronouns import Other, Pronoun
from domain.oracle.syntax import Category, NotUnderstood, require

priced("equip", f"$1: Attach ~ to target creature you control. {AS_SORCERY}")
stands_for("equip <bare description> <mana>", f"$2: Attach ~ to target $1 you control. {AS_SORCERY}")
priced("cycling", "$1, Discard ~: Draw a card.")
for word in (*BASIC_LAND_TYPES, "Sliver", "Wizard", "basic land", "artifact land"):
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
stands_for("reinforce <integer> — <mana>", "$2, Discard ~: Put $1 +1/+1 counters on target creature.")

priced("level up", f"$1: Put a level counter on ~. {AS_SORCERY}")
priced(
    "transmute",
    "$1, Discard ~: Search your library for a card with mana value equal to ~'s mana value, reveal it,"
    f" put it into your hand, then shuffle. {AS_SORCERY}",
)
priced(
    "reconfigure",
    f"$1: Attach ~ to another target creature you control. {AS_SORCERY}",
    "$1: Unattach ~. Activate only if ~ is attached to a creature and only as a sorcery.",
    "As long as ~ is attached to a creature, ~ isn't a creature.",
)
verb("unattach <objects>", Unattach)

_RAISE = "$1, Exile ~ from your graveyard: Create a token that's a copy of ~, except it has no mana cost and it's a"
priced("embalm", f"{_RAISE} white Zombie in addition to its other types. {AS_SORCERY}")
priced("eternalize", f"{_RAISE} 4/4 black Zombie in addition to its other types. {AS_SORCERY}")

_OTHERS = Objects((CREATURE, ControlledBy(You()), Not(Tapped()), Other()))
PART.add(
    "tap any number of other untapped creatures you control with total power <integer> or more",
    lambda total: Cost(actions=(PayInTotal(_OTHERS, Statistic.POWER, total),)),
)
_CREW = "Tap any number of other untapped creatures you control with total power $1 or more"
stands_for("crew <integer>", f"{_CREW}: ~ becomes an artifact creature until end of turn.")
stands_for("saddle <integer>", f"{_CREW}: ~ becomes saddled until end of turn. {AS_SORCERY}")
stands_for(
    "station",
    "Tap another untapped creature you control: Put a number of charge counters on ~ equal to that creature's power."
    f" {AS_SORCERY}",
)

priced(
    "ninjutsu", "$1, Return an unblocked creature you control to its owner's hand: Put ~ into combat from your hand."
)


@LINE("<cost> : put ~ into combat from your hand .")
def _ninjutsu(cost: Cost) -> Meaning:
    """CR 702.49. Announcing it shows the card."""
    return (Activated(cost, (Zone.HAND,), script=Script(EnterAsNinja())),)


@LINE("<:boast|exhaust|forecast> — <line>")
def _limited(keyword: str, meaning: Meaning) -> Meaning:
    """CR 702.142, 702.177, 702.57."""
    ability = meaning[0]
    if len(meaning) > 1 or not isinstance(ability, Activated) or ability.only_if:
        raise NotUnderstood
    if keyword == "exhaust":
        return (replace(ability, once=True),)
    timing = "if ~ attacked this turn" if keyword == "boast" else "during your upkeep"
    return (replace(ability, per_turn=1, only_if=said(TIMING, timing)),)


DISCOUNT = Category[Amount]("discount")


@DISCOUNT("this ability costs <symbol> less to activate for each <counted> .")
def _discount(symbol: str, each: Amount) -> Amount:
    require(symbol[1:-1].isdigit() and not each.contains((Pronoun, Target)))
    return Product(Number(int(symbol[1:-1])), each)


@LINE("<cost> : <instructions> <discount> [<:activate only as a sorcery> .]")
def _discounted(cost: Cost, effect: Effect, discount: Amount, as_sorcery: str | None) -> Meaning:
    script = Script(effect)
    require(not script.adds_mana and not any(node.contains(SourceIn) for node in (cost, effect)))
    from_hand = Discard(Source(), as_cost=True) in cost.actions
    zones = (Zone.HAND if from_hand else Zone.BATTLEFIELD,)
    return (Activated(cost, zones, bool(as_sorcery), discount=discount, script=script),)
