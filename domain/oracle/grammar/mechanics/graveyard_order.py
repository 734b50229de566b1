"""Cards by their place in a graveyard (CR 404.2)."""

from domain.abilities.conditions import Both, Compares, IsIn
from domain.abilities.described_objects import Objects
from domain.abilities.node import Condition, Filter
from domain.abilities.selectors import Source
from domain.events.terms import Zone
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import UNPLACED
from domain.oracle.grammar.nouns import THING
from domain.oracle.grammar.numbers import Bound
from domain.oracle.syntax import require
from domain.rules.zones.graveyard_order import CardsAbove, TopOfGraveyard


def _of_cards(what: Objects) -> tuple[Filter, ...]:
    require(what.places == UNPLACED)
    return what.filters


THING.add(
    "the top [<integer>] <bare description> of <player's> graveyard",
    lambda count, what, whose: TopOfGraveyard(count or 1, _of_cards(what), whose),
)


@CONDITION("~ is in your graveyard with <quantity> <bare description> [<:directly>] above it")
def _under(bound: Bound, what: Objects, directly: str | None) -> Condition:
    return Both(IsIn(Source(), Zone.GRAVEYARD), Compares(CardsAbove(_of_cards(what), bool(directly)), *bound))
