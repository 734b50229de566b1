"""Questions about the mana that a spell was cast with."""

from domain.abilities.amounts import Number
from domain.abilities.conditions import Compares
from domain.abilities.filters import Comparison
from domain.abilities.mechanics.mana_spent import ColorsSpentOn, ManaSpentOn
from domain.abilities.node import Condition, Selector
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.numbers import COUNTED, TERM

_SPENT = "spent to cast <particular>"


def _at_least(count: int | None, type: str, what: Selector) -> Condition:
    return Compares(ManaSpentOn(what, type), Comparison.AT_LEAST, Number(count or 1))


COUNTED.add(f"(color|colors) of mana {_SPENT}", ColorsSpentOn)
TERM.add(f"the amount of mana {_SPENT}", ManaSpentOn)
CONDITION.add(f"[at least <integer>] <one mana> was {_SPENT}", _at_least)
CONDITION.add(f"at least <integer> <color> mana was {_SPENT}", _at_least)
