"""Reads the text of a search into a tree. What each keyword means is in `keywords`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NoReturn, TypeAlias

from msgspec import Struct
from parsy import Parser, alt, eof, regex, seq, string, success

from server.cards.search.query import MOST_CHARACTERS, BadSearch

MOST_TERMS = 40
MOST_DEPTH = 8
EXACT_NAME = "!"


class Term(Struct, frozen=True):
    """Such as `mv<=2`. A plain word has only its value."""

    value: str
    keyword: str = ""
    operator: str = ":"


class Not(Struct, frozen=True):
    part: "Tree"


class All(Struct, frozen=True):
    parts: tuple["Tree", ...]


class Either(Struct, frozen=True):
    parts: tuple["Tree", ...]


Tree: TypeAlias = Term | Not | All | Either

_AS_TYPED = str.maketrans("\u201c\u201d\u2018\u2019\0", "\"\"'' ")
"""Phones curl quotation marks."""
_SPACE = regex(r"\s*")
_OR, _AND = (regex(rf'{word}(?![^\s()"])\s*', re.I) for word in ("or", "and"))


def parse(text: str) -> Tree:
    if len(text) > MOST_CHARACTERS:
        raise BadSearch(f"a search may have at most {MOST_CHARACTERS} characters")
    text = text.translate(_AS_TYPED).encode(errors="replace").decode().strip()
    if text.lower() in ("or", "and"):  # As when typing "orc".
        return Term(text)
    tree: Tree = _search().parse(text) if text else All(())
    if sum(1 for _ in _terms(tree)) > MOST_TERMS:
        raise BadSearch(f"a search may have at most {MOST_TERMS} terms")
    return tree


def required(tree: Tree) -> Iterator[Term]:
    """Terms that every card found must match."""
    if isinstance(tree, Term):
        yield tree
    elif isinstance(tree, All):
        for part in tree.parts:
            yield from required(part)


def _terms(tree: Tree) -> Iterator[Term]:
    if isinstance(tree, Term):
        yield tree
    else:
        for part in (tree.part,) if isinstance(tree, Not) else tree.parts:
            yield from _terms(part)


def _refuse(message: str) -> Parser:
    def refuse(_: Any) -> NoReturn:
        raise BadSearch(message)

    return success(None).map(refuse)


@cache
def _search() -> Parser:
    """Each depth of brackets has a parser of its own, and the last one refuses."""
    inner = _refuse(f"brackets may be nested at most {MOST_DEPTH} deep")
    for _ in range(MOST_DEPTH + 1):
        inner = _alternatives(inner)
    return inner << (eof | _refuse("a closing bracket has no opening one"))


def _alternatives(inner: Parser) -> Parser:
    group = string("(") >> _SPACE >> inner << (string(")") | _refuse("a bracket is not closed"))
    # "-1/-1" is a word.
    negated = regex(r"-(?!\d)") >> (group | _term()).map(Not)
    part = alt(_OR, _AND).should_fail("a term") >> (negated | group | _term()) << _SPACE
    needed = part | _refuse("“or”, “and” and brackets need something to search for on each side")
    every = seq(needed, (_AND >> needed | part).many()).combine(lambda first, rest: (first, *rest))
    either = every.map(lambda parts: All(parts) if len(parts) > 1 else parts[0]).sep_by(_OR, min=1)
    return either.map(lambda parts: Either(tuple(parts)) if len(parts) > 1 else parts[0])


def _term() -> Parser:
    quoted = string('"') >> regex('[^"]*') << (string('"') | _refuse("a quotation mark is not closed"))
    word = regex(r'[^\s()"]+')
    pattern = regex(r"/(?=.+/)") >> _refuse("regular expressions are not understood: put words in quotation marks")
    value = quoted | regex(r"'([^']*)'(?![^\s)])", group=1) | pattern | word | success("")
    keyed = seq(keyword=regex("[A-Za-z]+").map(str.lower), operator=regex("[<>!]=|[:=<>]"), value=value)
    exact = string(EXACT_NAME) >> (quoted | word).map(lambda name: Term(name, EXACT_NAME))
    return keyed.combine_dict(Term) | exact | (quoted | word).map(Term)
