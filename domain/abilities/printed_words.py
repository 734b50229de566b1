"""What a player is asked, in the card's own words where a restatement's would make no sense to them."""

import re
from collections.abc import Sequence

_ONLY_IN_RESTATEMENTS = re.compile(r"\[|\bthe \w+ group\b|\b[Ll]et X be\b|\bdo the following\b")
_OFFER = re.compile(r"\bmay ([^.\n]+)")
_MODE = re.compile(r"^• (.+)", re.MULTILINE)


def as_question(words: str, printed: str = "") -> str:
    """Whether to do what `words` say, which is an optional part of the `printed` ability."""
    if printed and _ONLY_IN_RESTATEMENTS.search(words) and words not in printed:
        offers = _OFFER.findall(printed)
        if len(offers) != 1:
            return f"Do the next optional part? {printed}"
        words = offers[0]
    return f"{words[:1].upper()}{words[1:]}?"


def mode_labels(labels: Sequence[str], printed: str) -> Sequence[str]:
    """A restatement keeps the order of the modes."""
    modes = _MODE.findall(printed)
    return modes if len(modes) == len(labels) and any(map(_ONLY_IN_RESTATEMENTS.search, labels)) else labels
