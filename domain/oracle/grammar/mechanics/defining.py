"""Defining a keyword as the rules do, by other words.

One that ordinary rules text can spell out `stands_for` that text. Any other is built from nodes, and goes on the stack
under its own name: no phrase is invented for it, which a card could be misread by.
"""

import re

from domain.abilities.effects.flow import Select, Sequence
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.kinds import Cost, Standing, Static, Triggered
from domain.abilities.node import Condition, Effect, Quality, Selector
from domain.abilities.patterns import StepBegins
from domain.abilities.scripts import Script
from domain.abilities.selectors import (
    Players,
    Source,
)
from domain.events.terms import Step, Zone
from domain.events.values import Expiry
from domain.mechanics.replacing import InsteadOfGraveyard
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.statics import static
from domain.oracle.grammar.triggers import TRIGGER
from domain.oracle.pronouns import Topic
from domain.oracle.syntax import Category, said

AS_SORCERY = "Activate only as a sorcery."

# A keyword's cost is mana, or follows a dash and ends with a period.
PRICE = Category[Cost]("price")
PRICE.add("<mana>", Cost)
PRICE.add("— <cost> .", lambda cost: cost)


def filled(template: str, values: tuple[object, ...]) -> str:
    """Of a phrase's values and texts, the texts go in at `$1`, `$2` and so on. `$s` makes a plural after `$1`."""
    texts = [str(text) for text in values[1::2]]
    plain = template.replace("$s", "" if texts[:1] == ["1"] else "s")
    return re.sub(r"\$(\d)", lambda found: texts[int(found[1]) - 1], plain)


def with_texts(phrase: str) -> str:
    return re.sub(r"<(?!:)", '<"', phrase)


def stands_for(phrase: str, *lines: str) -> None:
    KEYWORD.add(with_texts(phrase), lambda *values: tuple(filled(line, values) for line in lines))


def priced(phrase: str, *lines: str) -> None:
    """Like `stands_for`, with `$1` for the cost."""
    stands_for(f"{phrase} <mana>", *lines)
    stands_for(f"{phrase} — <cost> .", *lines)


def of_itself(*qualities: Quality) -> Meaning:
    return (static(Standing(Source(), qualities)),)


def triggered(when: str, effect: Effect, only_if: Condition | None = None) -> Triggered:
    """It must come before any other of its keyword's abilities that use the stack, since the keyword names it there."""
    return Triggered(said(TRIGGER, when).patterns, only_if, script=Script(effect))


def at_next(step: Step, effect: Effect) -> Effect:
    return Delayed(Triggered((StepBegins((step,), Players()),), once=True, script=Script(effect)))


def about(what: Selector, *effects: Effect) -> Effect:
    """Several instructions whose SUBJECT is named once."""
    return Sequence((Select(Topic(what)), *effects))


def given(subject: Selector, expiry: Expiry, *qualities: Quality) -> Effect:
    return Lasting(Standing(subject, qualities), expiry)


def as_it_resolves(instructions: str, only_if: Condition | None = None, *, of_copies: bool = False) -> Static:
    """The instructions replace putting the spell into the graveyard."""
    return Static((Standing(Source(), (InsteadOfGraveyard(instructions, of_copies),), only_if),), (Zone.STACK,))
