"""Fragments of rules text, which scenarios quote loosely and may cut off in mid-word."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from operator import eq

from domain.cards.names import name_key

_REMINDER = re.compile(r" ?\([^)]*\)?")
_ITSELF = re.compile(
    r"\bthis (?:creature|artifact|enchantment|land|planeswalker|battle|permanent|spell|card|token|emblem|"
    r"aura|equipment|vehicle|saga|class|case|room|siege|spacecraft)\b"
)
_ABILITY_WORD = re.compile(r"^[^:.•]{2,40}? - (?=\S)")
_LOYALTY = re.compile(r"^\[([^\]]+)\]")


@lru_cache(maxsize=4096)
def plain(text: str, name: str = "") -> str:
    """Without what may differ between two wordings, with `~` for the object called `name`."""
    text = _LOYALTY.sub(r"\1", name_key(_REMINDER.sub("", text)))
    for own in filter(None, (name_key(name), name_key(name.partition(",")[0]))):
        text = re.sub(rf"(?<!\w){re.escape(own)}(?!\w)", "~", text)
    return _ITSELF.sub("~", text).replace("enters the battlefield", "enters")


def body(text: str, name: str = "") -> str:
    """The same, and without a leading ability word."""
    return _ABILITY_WORD.sub("", plain(text, name))


def begins(text: str, fragment: str, name: str = "") -> bool:
    """A fragment may stop inside the name, or inside "this creature"."""
    spelled_out = (text.replace("~", itself) for itself in (name, "this creature", "this permanent"))
    return body(text, name).startswith(body(fragment, name)) or any(
        name_key(whole).startswith(name_key(fragment)) for whole in spelled_out
    )


def shared_beginning(text: str, fragment: str, name: str = "") -> int:
    """In characters; 0 unless they share their first word."""
    text, fragment = body(text, name), body(fragment, name)
    return sum(takewhile(bool, map(eq, text, fragment))) if text.split()[:1] == fragment.split()[:1] else 0


def appears(fragment: str, texts: Iterable[tuple[str, str]]) -> bool:
    """In any of these texts, each given with its object's name."""
    return any(body(fragment, name) in plain(text, name) for text, name in texts)
