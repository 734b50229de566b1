"""Triggers with a "while"."""

from domain.abilities.node import Condition
from domain.abilities.patterns import While
from domain.abilities.selectors import Source
from domain.mechanics.conditional import WhileIn
from domain.oracle.grammar.statics import zones_asked
from domain.oracle.grammar.triggers import TRIGGER, Trigger
from domain.oracle.pronouns import IT
from domain.oracle.syntax import require


@TRIGGER("(when|whenever) <happening> while <condition>")
def _while(trigger: Trigger, condition: Condition) -> Trigger:
    """The condition is part of the event, so it is not checked again on resolution."""
    condition = condition.substituted(IT, Source()) if Source() in trigger.patterns[0].walk() else condition
    if zones := zones_asked(condition):
        require(len(trigger.patterns) == 1)  # Of two happenings, it may be about only the second.
        return trigger._replace(patterns=(WhileIn(trigger.patterns[0], condition, zones),))
    return trigger._replace(patterns=tuple(While(pattern, condition) for pattern in trigger.patterns))
