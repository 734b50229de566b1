"""The two kinds of verb phrase: what a player does, and what an object does."""

import re
from collections.abc import Callable
from typing import TypeVar

from domain.abilities.effects.flow import By
from domain.abilities.node import Effect, Selector
from domain.abilities.selectors import You
from domain.oracle.syntax import Category

M = TypeVar("M", bound=Callable[..., Effect])

ACTION = Category[Effect]("one action")
"""As a command, or after "you" or "may": "draw a card"."""
ACTS = Category[Effect]("one act")
"""After a player's name: "draws a card"."""
DEED = Category[Effect]("deed")
"""After an object, which its meaning calls SUBJECT: "deals 2 damage to any target"."""
CLAUSE = Category[Effect]("plain clause")
"""A whole clause that fits none of those."""


def verb(phrase: str, meaning: Callable[..., Effect], *, fallback: bool = False) -> None:
    """Adds both forms of a phrase that starts with its verb."""
    ACTION.add(phrase, meaning, fallback=fallback)
    ACTS.add(re.sub(r"^\w+", lambda found: _third_person(found[0]), phrase), meaning, fallback=fallback)


def verbs(phrase: str, *, fallback: bool = False) -> Callable[[M], M]:
    """`verb`, as a decorator."""

    def register(meaning: M) -> M:
        verb(phrase, meaning, fallback=fallback)
        return meaning

    return register


def _third_person(word: str) -> str:
    if word.endswith(("ry", "py")):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("ch", "ss")) else "s")


def by(who: Selector, effect: Effect) -> Effect:
    return effect if who == You() else By(who, effect)
