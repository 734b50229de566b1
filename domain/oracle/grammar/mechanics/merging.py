"""Mutate and meld."""

from domain.abilities.amounts import Occurrences, Period
from domain.abilities.conditions import Both, Fits, IsIn
from domain.abilities.described_objects import Objects
from domain.abilities.filters import Called, ControlledBy, OwnedBy
from domain.abilities.node import Condition, Effect
from domain.abilities.picks import Chosen
from domain.abilities.selectors import Source, You
from domain.events.terms import Zone
from domain.mechanics.merging import Meld, Mutate, Mutates
from domain.oracle.grammar.conditions import CONDITION, SOME, counts
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.happenings import DOES, HOLE
from domain.oracle.grammar.keywords import NAME
from domain.oracle.grammar.mechanics.alternative_costs import alternative
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.syntax import Category

alternative("mutate", kind=Mutate)
NAME.words({"mutate": "Mutate"})
DOES.words({"mutates": Mutates(HOLE)})
COUNTED.add("(time|times) <particular> has mutated", lambda what: Occurrences(Mutates(what), Period.THIS_GAME))

_MINE = (OwnedBy(You()), ControlledBy(You()))
_PAIR = '~ and (a|an) <bare description> named <"partner>'
Category[bool]("partner").add("<card name> [and <card name> !(control)]", lambda *_: True)


@CONDITION(f"you both own and control {_PAIR}")
def _has_pair(kind: Objects, _: bool, partner: str) -> Condition:
    here = Both(IsIn(Source(), Zone.BATTLEFIELD), Fits(Source(), _MINE))
    return Both(here, counts(SOME, narrowed(kind, Called(partner), *_MINE)))


@CLAUSE(f"exile {_PAIR} , then meld them into <card name> [<:tapped and attacking>]")
def _meld(kind: Objects, _: bool, partner: str, into: str, attacking: str | None) -> Effect:
    return Meld(Chosen(narrowed(kind, Called(partner), *_MINE)), partner, into, bool(attacking))
