"""Reads a line with a by-hand mark. What stands before the mark is understood; the rest is carried out by hand."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.by_hand import CarryOut, OnArrival, Unread
from domain.abilities.described_objects import Objects
from domain.abilities.kinds import Ability, Activated, Spell, Triggered
from domain.abilities.picks import Target
from domain.abilities.scripts import Script
from domain.abilities.selectors import Players, Union
from domain.events.terms import Zone
from domain.events.values import Manual

Attempt: TypeAlias = Callable[[str], tuple[Ability, ...]]
"""Reads a line, and gives nothing if it is not understood."""

_STAND_IN = "draw a card."
_SENTENCE = re.compile(r'(?:[^."\n]|"[^"]*(?<!\.)")*(?:\.|"[^"]*\."|$)', re.MULTILINE)
_LIMIT = re.compile(r"(?<=[.\"] )Activate (?:this ability )?only [^.]*\.$")
_LEANS_BACK = re.compile(
    r"(?:(?!target|~|\bcards?\b).)*?"
    r"\b(it|its|they|them|their|that|those|instead|otherwise|this way|if you (do|don|win|lose))\b",
    re.IGNORECASE,
)
_PLACES = {"graveyard": Zone.GRAVEYARD, "exile": Zone.EXILE, "spell": Zone.STACK, "abilit": Zone.STACK}


def read_marked(line: str, head: str, mark: Manual, rest: str, attempt: Attempt) -> tuple[Ability, ...]:
    """Nothing if the head is not understood."""
    if mark is Manual.AS_IT_RESOLVES:  # Only a fused spell has text before this mark.
        return (Spell(text=line, script=_script(head + rest, attempt)),)
    script = _script(rest, attempt)
    if not head:
        unread = Unread((), text=line, script=script)
        return (unread, OnArrival(script)) if mark is Manual.AS_IT_ENTERS else (unread,)
    ability = read_head(head, rest, attempt)
    return (replace(ability, text=line, script=script),) if ability else ()


def read_head(head: str, rest: str, attempt: Attempt) -> Activated | Triggered | None:
    """The ability, if `head` is exactly a cost or a trigger. It keeps any understood "Activate only …"."""
    (plain,) = attempt(_STAND_IN)
    assert isinstance(plain, Spell)
    for limit in (*_LIMIT.findall(rest), ""):
        match attempt(f"{head}{_STAND_IN} {limit}".strip()):
            case (Activated() | Triggered() as ability,) if ability.script == plain.script:
                return ability
    return None


def _script(text: str, attempt: Attempt) -> Script:
    target = None
    if re.search(r"\b[Tt]argets?\b", text):
        places = dict.fromkeys((Zone.BATTLEFIELD, *(zone for word, zone in _PLACES.items() if word in text)))
        target = Target(Union((Players(), Objects((), tuple(places)))), Number(99), optional=True)
    return Script(CarryOut(text, tuple(dict.fromkeys(_offers(text, attempt))), target))


def _offers(text: str, attempt: Attempt) -> Iterator[str]:
    """The longest runs of sentences that are understood, and do not refer to what came before them."""
    found = (sentence.strip("• ").removeprefix("Then ") for sentence in _SENTENCE.findall(text))
    sentences = [sentence[0].upper() + sentence[1:] for sentence in found if sentence]
    start = 0
    while start < len(sentences):
        ends = () if _LEANS_BACK.match(sentences[start]) else range(min(len(sentences), start + 4), start, -1)
        end = next((end for end in ends if is_instruction(" ".join(sentences[start:end]), attempt)), None)
        if end:
            yield " ".join(sentences[start:end])
        start = end or start + 1


def is_instruction(text: str, attempt: Attempt) -> bool:
    return [type(ability) for ability in attempt(text)] == [Spell]
