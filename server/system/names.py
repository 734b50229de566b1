"""Names and other text that one person gives and others are shown."""

import re
import unicodedata
from collections.abc import Iterable

from server.system.errors import Unusable
from server.system.rejections import ErrorCode, Rejected

MAX_NAME = 40
_ACCENTS_AND_SEPARATORS = re.compile(r"[\u0300-\u036f\s._'-]")
_REORDERS_TEXT = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})


def one_line(text: str, what: str) -> str:
    """A user's text, fit to be shown to others."""
    line = " ".join(text.split())
    if not line or any(unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in _REORDERS_TEXT for c in line):
        raise Rejected(ErrorCode.MALFORMED, f"{what} cannot be blank or hold control characters")
    return line


def given_name(text: str, what: str) -> str:
    try:
        name = one_line(unicodedata.normalize("NFC", text), what)
    except Rejected as rejection:
        raise Unusable(str(rejection)) from None
    if len(name) > MAX_NAME or not name.isprintable():
        raise Unusable(f"{what} is up to {MAX_NAME} printable characters")
    return name


def folded(name: str) -> str:
    """What is left of a name without its case, its Unicode form and the width of its spaces."""
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def looks(name: str) -> set[str]:
    """Two names can be taken for each other if these overlap (Unicode TS 39). Empty for a name that shows nothing.

    There can be two, because a capital I looks like an l and is also an i.
    """
    # It is slow to import, and most commands never need it.
    from disarm import skeleton_key

    skeletons = (skeleton_key(each, digit_policy="tr39") for each in (name, folded(name)))
    bare = (_ACCENTS_AND_SEPARATORS.sub("", unicodedata.normalize("NFD", each)) for each in skeletons)
    # The standard has this pair, which the library leaves out.
    return {each.replace("m", "rn") for each in bare if each}


def stored_spelling(name: str, stored: Iterable[str]) -> str | None:
    """A store of 0.1.0 may hold several spellings of one name. Each of those is found only as it is spelled."""
    alike = sorted(each for each in stored if folded(each) == folded(name))
    if name in alike:
        return name
    if len(alike) > 1:
        raise Unusable(f"{name!r} could be {' or '.join(map(repr, alike))}: give one of those exactly")
    return next(iter(alike), None)
