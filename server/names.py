"""Names that the operator gives on the command line, and that players are then shown."""

import unicodedata

from server.errors import Unusable
from server.protocol.errors import Rejected
from server.protocol.frames import MAX_NAME, one_line


def given_name(text: str, what: str) -> str:
    try:
        name = one_line(unicodedata.normalize("NFC", text), what)
    except Rejected as rejection:
        raise Unusable(str(rejection)) from None
    if len(name) > MAX_NAME or not name.isprintable():
        raise Unusable(f"{what} is up to {MAX_NAME} printable characters")
    return name
