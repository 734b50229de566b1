"""Keys and codes that people may have to type. The server keeps only their digests."""

import base64
import hashlib
import re
import secrets
from enum import Enum

_GROUP = 4
_LETTERS = re.compile("[A-Z2-7]+")
_AS_TYPED = str.maketrans("018", "OIB", "- \t\r\n")


class TypedSecret(Enum):
    """Each kind has its own word in the digest, and its own number of groups of four letters (20 bits)."""

    KEY = "player", 8
    RECOVERY_CODE = "recovery", 10
    INVITATION = "invitation", 9

    def __init__(self, word: str, groups: int) -> None:
        self._word, self._length = word, groups * _GROUP

    def draw(self) -> tuple[str, str]:
        """A new one, and its digest."""
        letters = base64.b32encode(secrets.token_bytes(self._length)).decode()[: self._length]
        return "-".join(letters[at : at + _GROUP] for at in range(0, len(letters), _GROUP)), self._hash(letters)

    def digest(self, typed: str) -> str | None:
        """None if it is not of this kind. Case, spaces, dashes and digits that look like letters make no difference."""
        letters = typed.upper().translate(_AS_TYPED)
        return self._hash(letters) if len(letters) == self._length and _LETTERS.fullmatch(letters) else None

    def _hash(self, letters: str) -> str:
        # It is too long to guess, so a slow or salted hash would add nothing.
        return hashlib.sha256(f"tapedeck {self._word} {letters}".encode()).hexdigest()[:32]


def draw_key() -> str:
    return TypedSecret.KEY.draw()[0]


def player_of(first_key: str) -> str | None:
    """A player's id is the digest of their first key, so a guest needs nothing stored. It outlives that key."""
    return TypedSecret.KEY.digest(first_key)
