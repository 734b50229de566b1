"""What a player is asked, in the card's own words where a restatement's would make no sense to them."""

import re
from collections.abc import Sequence

_ONLY_IN_RESTATEMENTS = re.compile(r"\[|\bthe \w+ group\b|\b[Ll]et X be\b|\bdo the following\b")
_OFFER = re.compile(r"\bmay ([^.\n]+)")
_MODE = re.compile(r"^• (.+)", re.MULTILINE)
_ANY_MODE = re.compile(r"^(?:• |\+ \{[^—\n]*— |(?:\{P\})+ — )(.+)", re.MULTILINE)
_COST = re.compile(r'[^":.\n]+: ')


def as_question(words: str, printed: str = "") -> str:
    """Whether to do what `words` say, which is an optional part of the `printed` ability."""
    if printed and _ONLY_IN_RESTATEMENTS.search(words) and words not in printed:
        offers = _OFFER.findall(printed)
        if len(offers) != 1:
            return f"Do the next optional part? {printed}"
        words = offers[0]
    return f"{words[:1].upper()}{words[1:]}?"


def instructions(printed: str, modes: Sequence[int] = ()) -> str:
    """The part of an ability that a question can be about: not its cost, nor the modes that were not chosen."""
    if modes and (listed := _ANY_MODE.findall(printed)):
        # A mode that may be chosen again is numbered on from the last.
        return " ".join(dict.fromkeys(listed[mode % len(listed)] for mode in modes))
    return printed[cost.end() :] if (cost := _COST.match(printed)) else printed


def mode_labels(labels: Sequence[str], printed: str) -> Sequence[str]:
    """A restatement keeps the order of the modes."""
    modes = _MODE.findall(printed)
    return modes if len(modes) == len(labels) and any(map(_ONLY_IN_RESTATEMENTS.search, labels)) else labels
