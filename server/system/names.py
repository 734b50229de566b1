"""Names that the operator gives on the command line, and that players are then shown."""

import unicodedata
from collections.abc import Iterable

from server.protocol.frames import MAX_NAME, one_line
from server.system.errors import Unusable
from server.system.rejections import Rejected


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
