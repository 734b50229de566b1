"""How a phrase of the grammar is written.

A phrase is made of words, `<category>` slots, `[optional parts]` and `(one|or another)`. `<:this|that>` passes on the
words that matched, `<"category>` passes on a slot's value and then its text, and `!(words)` must not come next.

It is read a step at a time, and only as far as some card's words have matched it: most phrases fail at their first.
"""

import re
from functools import cache

from msgspec import Struct

from domain.oracle.tokens import TOKEN

_PLAIN_WORD = re.compile(r"([A-Za-z]+)(?:$|[ )]+)")
_WORDS = re.compile(r"[^<\[\]()|!]+")
_MARKS = re.compile(r"<[^>]+>|[][()|]")
_GAP = " )"
"""A bracket parts an option from what follows its group, so that no token takes in some of each."""

Option = tuple[tuple[str | None, ...], str]
"""What it passes on besides its slots, and all that is left of the phrase if it is taken."""


class Step(Struct, frozen=True, gc=False):
    """The first piece of what is left of a phrase: a word, a slot, words that must not come next, or options."""

    rest: str = ""
    word: str = ""
    slot: str = ""
    with_text: bool = False
    unless: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()


class Beginnings(Struct, frozen=True, gc=False):
    words: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()
    can_be_empty: bool = False


@cache
def first_step(text: str) -> Step:
    if plain := _PLAIN_WORD.match(text):
        return Step(text[plain.end() :], plain[1].lower())
    if text[0] == "<":
        name, _, rest = text[1:].partition(">")
        if name[0] == ":":
            return Step(options=tuple([((words,), _joined(words, rest)) for words in name[1:].split("|")]))
        return Step(rest.lstrip(_GAP), slot=name.lstrip('"'), with_text=name[0] == '"')
    if text[0] == "!":
        options, rest = _group(text[1:])
        return Step(rest.lstrip(_GAP), unless=tuple(options))
    if text[0] in "([":
        options, rest = _group(text)
        absent = [((None,) * _slots(options[0]), rest.lstrip(_GAP))] if text[0] == "[" else []
        return Step(options=(*[((), _joined(option, rest)) for option in options], *absent))
    if not (words := _WORDS.match(text)) or not (token := TOKEN.match(words[0])):
        raise ValueError(f"a phrase cannot go on with {text!r}")
    return Step(text[token.end() :].lstrip(_GAP), token[0].lower())


@cache
def beginnings(text: str) -> Beginnings:
    if not text:
        return Beginnings(can_be_empty=True)
    if (step := first_step(text)).word:
        return Beginnings((step.word,))
    if step.slot:
        return Beginnings(slots=(step.slot,))
    if step.unless:
        return beginnings(step.rest)
    words, slots, can_be_empty = list[str](), list[str](), False
    for _, option in step.options:
        found = beginnings(option)
        words += found.words
        slots += found.slots
        can_be_empty |= found.can_be_empty
    return Beginnings(tuple(dict.fromkeys(words)), tuple(dict.fromkeys(slots)), can_be_empty)


def _joined(option: str, rest: str) -> str:
    return f"{option}){rest}".lstrip(_GAP)


def _group(text: str) -> tuple[list[str], str]:
    """The options of the group that it begins with, and what follows that."""
    options, depth, start = [], 0, 1
    for found in _MARKS.finditer(text):
        if (mark := found[0]) in "([":
            depth += 1
        elif depth == 1 and mark in "|)]":
            options.append(text[start : found.start()].lstrip(" "))
            start = found.end()
            if mark != "|":
                return options, text[start:]
        elif mark in ")]":
            depth -= 1
    raise ValueError(f"a bracket is not closed in {text!r}")


def _slots(text: str) -> int:
    """How many values it passes on."""
    count = 0
    while "<" in text:
        step = first_step(text)
        given, text = step.options[0] if step.options else ((), step.rest)
        count += len(given) + bool(step.slot) + step.with_text
    return count
