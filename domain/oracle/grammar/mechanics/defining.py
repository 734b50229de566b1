"""Defining a phrase by other words, as the rules do."""

from typing import TypeVar

from domain.oracle.syntax import Category, NotUnderstood
from domain.oracle.tokens import Tokens

T = TypeVar("T")


def said(category: Category[T], text: str) -> T:
    """What the text means. Its pronouns are linked later, with the ability that it becomes part of."""
    if (meaning := category.read(Tokens(text))) is None:
        raise NotUnderstood
    return meaning
