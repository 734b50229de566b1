"""Gives the offers and modes of a restated ability the words that they have on the card, which players are asked in."""

import re
from typing import TypeVar

from msgspec.structs import replace

from domain.abilities.effects.flow import Dilemma, May
from domain.abilities.node import Node
from domain.abilities.scripts import Modes

N = TypeVar("N", bound=Node)
_OFFER = re.compile(r"\bmay (?=([^.\n]+))")
_MODE = re.compile(r"^• (.+)", re.MULTILINE)
_VILLAINOUS = re.compile(r"villainous choice — (.+?), or (.+)")


def in_printed_words(ability: N, restatement: str, printed: str) -> N:
    """A part that the card has no words for keeps those of the restatement."""
    for node in list(ability.walk()):  # Outer ones come first, so each is still to be found as it was.
        if isinstance(node, May) and (words := _offer(node.words, restatement, printed)):
            ability = ability.substituted(node, replace(node, words=words))
        elif isinstance(node, Modes | Dilemma) and len(labels := _choices(node, printed)) == len(node.labels):
            ability = ability.substituted(node, replace(node, labels=labels))
    return ability


def _offer(words: str, restatement: str, printed: str) -> str | None:
    """If both texts say "may" equally often, the offers match up in order."""
    said, real = _OFFER.findall(restatement), _OFFER.findall(printed)
    if not words or words.lower() in printed.lower() or len(said) != len(real):
        return None
    alike = [theirs for ours, theirs in zip(said, real, strict=True) if f"{ours}.".startswith(words.split(".")[0])]
    return alike[0] if len(alike) == 1 else None


def _choices(node: Modes | Dilemma, printed: str) -> tuple[str, ...]:
    """A restatement keeps their order."""
    if isinstance(node, Dilemma):
        found = _VILLAINOUS.search(printed)
        return tuple(way[0].upper() + way[1:].rstrip(".") for way in found.groups()) if found else ()
    modes = tuple(_MODE.findall(printed))
    return modes * (len(node.labels) // node.printed if node.printed == len(modes) > 0 else 1)
