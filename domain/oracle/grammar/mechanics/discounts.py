"""Costs whose objects take mana off the rest: emerge, harmonize, waterbending."""

import re

from msgspec.structs import replace

from domain.abilities.amounts import ANY_NUMBER, ONE, Number, Statistic, Total
from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost
from domain.abilities.described_objects import Objects
from domain.abilities.effects.mana import PayCost
from domain.abilities.effects.permanents import Tap
from domain.abilities.effects.zones import Moving, Sacrifice, Sacrificeable
from domain.abilities.filters import AnyOf, ControlledBy, Not, OfType, Tapped
from domain.abilities.kinds import Cost, Discount
from domain.abilities.node import Effect, Selector
from domain.abilities.picks import Chosen, Manner
from domain.abilities.selectors import Actor, Affected, Recalled
from domain.events.slots import Slot
from domain.events.terms import CardType, Zone
from domain.mechanics.designations import Performing
from domain.oracle.grammar.costs import PART, paid
from domain.oracle.grammar.descriptions import CREATURE, Noun, narrowed
from domain.oracle.grammar.forms import verb
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.numbers import signed
from domain.oracle.syntax import NotUnderstood, require
from domain.rules.casting.shared_costs import Offering

_USED = Recalled(Slot.DISCOUNTING)
_MINE, _SPARE = ControlledBy(Actor()), Sacrificeable(as_cost=True)


def _with(mana: str, discount: Discount) -> Cost:
    return Cost(mana, discounts=(discount,))


@KEYWORD("emerge [from <noun>] <mana>")
def _emerge(kind: Noun | None, mana: str) -> Meaning:
    """CR 702.119."""
    among, worth = Objects((kind.filter if kind else CREATURE, _MINE, _SPARE)), Total(Statistic.MANA_VALUE, Affected())
    text = "Sacrifice one. Its mana value is taken off the cost."
    discount = Discount(among, worth, paid(Sacrifice(_USED)), text, least=1)
    return (AlternativeCost("emerge", _with(mana, discount), f"Emerge {mana}"),)


@KEYWORD('<"noun> offering')
def _offering(kind: Noun, word: str) -> Meaning:
    """CR 702.48."""
    among = Objects((kind.filter, _MINE, _SPARE))
    return (Offering("offering", None, f"{word.capitalize()} offering", any_time=True, among=among),)


@KEYWORD("harmonize <mana>")
def _harmonize(mana: str) -> Meaning:
    """CR 702.180."""
    among, worth = Objects((CREATURE, _MINE, Not(Tapped()))), Total(Statistic.POWER, Affected())
    discount = Discount(among, worth, Tap(_USED), "You may tap a creature. Its power is taken off the cost.")
    return (AlternativeCost("harmonize", _with(mana, discount), f"Harmonize {mana}", Zone.GRAVEYARD),)


@PART("waterbend <symbol>")
def _waterbend(symbol: str) -> Cost:
    """CR 701.67."""
    require(re.fullmatch(r"\{(\d+|X)\}", symbol))
    among = Objects((AnyOf((CREATURE, OfType(CardType.ARTIFACT))), _MINE, Not(Tapped())))
    return _with(
        symbol,
        Discount(
            among,
            ONE,
            Performing("waterbend", Tap(_USED)),
            "Waterbend: each that you tap pays {1}.",
            signed(symbol[1:-1]),
        ),
    )


verb("waterbend <symbol>", lambda symbol: require(symbol != "{X}") or PayCost(_waterbend(symbol)))


@LINE(
    'as an additional cost to cast ~ , you may <"one action> . ~ costs <symbol> less to cast for each <those moved> .'
)
def _for_each_one(action: Effect, words: str, symbol: str, _: Selector) -> Meaning:
    match action:
        case Moving(Chosen(among, count, Manner.UP_TO)) | Tap(Chosen(among, count, Manner.UP_TO)) if symbol[
            1:-1
        ].isdigit():
            text = f"You may {words}. Each takes {symbol} off the cost."
            if isinstance(action, Sacrifice) and isinstance(among, Objects):
                among = narrowed(among, _SPARE)
            discount = Discount(among, Number(int(symbol[1:-1])), paid(replace(action, what=_USED)), text, count or ONE)
            return (AdditionalCost((_with("", discount),), (text,)),)
    raise NotUnderstood


@PART("<symbol> that creatures may help pay")
def _helped(symbol: str) -> Cost:
    """As convoke does for a spell."""
    among, text = Objects((CREATURE, _MINE, Not(Tapped()))), "Each creature that you tap pays {1}."
    require(symbol[1:-1].isdigit())
    return _with(symbol, Discount(among, ONE, Tap(_USED), text, ANY_NUMBER, pays=True))
