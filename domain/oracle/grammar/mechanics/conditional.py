"""Triggers with a "while"."""

from domain.abilities.amounts import ThatMuch
from domain.abilities.node import Condition
from domain.abilities.occasions import Provided
from domain.abilities.patterns import While
from domain.abilities.selectors import Source
from domain.mechanics.conditional import WhileIn
from domain.oracle.grammar.statics import zones_asked
from domain.oracle.grammar.triggers import TRIGGER, Trigger, either_trigger, first_time
from domain.oracle.pronouns import IT, Pronoun
from domain.oracle.syntax import require


@TRIGGER("(when|whenever) <happening> while <condition>")
def _while(trigger: Trigger, condition: Condition) -> Trigger:
    """The condition is part of the event, so it is not checked again on resolution."""
    own = condition.substituted(IT, Source()) if Source() in trigger.patterns[0].walk() else condition
    if zones := zones_asked(own):
        require(len(trigger.patterns) == 1)  # Of two happenings, it may be about only the second.
        return trigger._replace(patterns=(WhileIn(trigger.patterns[0], own, zones),))
    if condition.contains((Pronoun, ThatMuch)) or any(pattern.looks_back for pattern in trigger.patterns):
        return trigger._replace(patterns=tuple(Provided(pattern, condition) for pattern in trigger.patterns))
    return trigger._replace(patterns=tuple(While(pattern, condition) for pattern in trigger.patterns))


TRIGGER.add(
    "(when|whenever) <happening> while <condition> and <trigger>",
    lambda first, condition, more: either_trigger(_while(first, condition), more),
)

TRIGGER.add(
    "(when|whenever) <happening> for the first time each turn while <condition>",
    lambda trigger, condition: _while(first_time(trigger), condition),
)
