"""A player is whoever holds a key. The server keeps only the key's hash, which is the player's id."""

import base64
import hashlib
import re
import secrets

_GROUP = 4
_KEY = re.compile("[A-Z2-7]{32}")
_AS_TYPED = str.maketrans("018", "OIB", "- \t\r\n")


def draw_key() -> str:
    """160 random bits, in groups of letters that can be typed on another device."""
    letters = base64.b32encode(secrets.token_bytes(20)).decode()
    return "-".join(letters[at : at + _GROUP] for at in range(0, len(letters), _GROUP))


def player_of(key: str) -> str | None:
    """None if it is not a key. Case, spaces, dashes and digits that look like its letters make no difference."""
    letters = key.upper().translate(_AS_TYPED)
    # A key is too long to guess, so a slow or salted hash would add nothing.
    return hashlib.sha256(f"tapedeck player {letters}".encode()).hexdigest()[:32] if _KEY.fullmatch(letters) else None
