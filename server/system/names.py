"""Names and other text that one person gives and others are shown."""

import unicodedata
from collections.abc import Iterable

from server.system.errors import Unusable
from server.system.rejections import ErrorCode, Rejected

MAX_NAME = 40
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


def stored_spelling(name: str, stored: Iterable[str]) -> str | None:
    """A store of 0.1.0 may hold several spellings of one name. Each of those is found only as it is spelled."""
    alike = sorted(each for each in stored if folded(each) == folded(name))
    if name in alike:
        return name
    if len(alike) > 1:
        raise Unusable(f"{name!r} could be {' or '.join(map(repr, alike))}: give one of those exactly")
    return next(iter(alike), None)
