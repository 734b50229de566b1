"""What the host signs about a draft, and its archive (docs/limited.md)."""

import gzip
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, Literal, Self

import msgspec
from msgspec import Struct

from domain.limited.draft import DraftRules
from domain.limited.packs import Pack, Supply
from server.system.errors import Unusable
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.statements import Signed, Statement
from server.trust.tape import Corrupt, Label, Newer, parse

SUFFIX = ".draft"
MOST_MIB = 16
_BEGINNING = b'{"format":"tapedeck-draft"'


class DraftCommitment(Statement, frozen=True, tag="draft_commitment"):
    draft: str
    secret: str
    """Its SHA-256, like that of the `supply`'s line."""
    rules: DraftRules
    supply: str
    pledges: tuple[str | None, ...]
    """None for a bot's seat."""
    spare_key: str
    """It signs for this draft and its tournament alone, if the host loses its own key."""


class DraftReceipt(Statement, frozen=True, tag="draft_receipt"):
    draft: str
    seat: int
    nonce: str | None
    pool: tuple[str, ...]
    """In the order of the picks."""


class DraftSeal(Statement, frozen=True, tag="draft_seal"):
    draft: str
    secret: str
    record: str
    """The SHA-256 of its line."""


class PickMade(Struct, frozen=True, array_like=True):
    seat: int
    card: str
    automatic: bool
    """A bot chose it, for its own seat or for a person who was away or out of time."""


class DeckPlayed(Struct, frozen=True):
    seat: int
    game: str
    seat_in_game: int
    cards: tuple[str, ...]
    """The deck, and then the sideboard."""


class DraftRecord(Struct, frozen=True):
    nonces: tuple[str | None, ...]
    packs: tuple[tuple[Pack, ...], ...]
    """For each round, each seat's."""
    picks: tuple[PickMade, ...]
    decks: tuple[tuple[str, ...] | None, ...]
    played: tuple[DeckPlayed, ...]
    restored: bool = False
    """The host went back to a backup before the decks were in, so some of the draft may have been done twice."""
    foreseeable: bool = False
    """That backup is from between the commitment and the last pick, so players may have known the packs."""


class DraftHeader(Struct, frozen=True):
    format: Literal["tapedeck-draft"]
    version: Literal[1]
    commitment: Signed


def digest(line: bytes) -> str:
    return sha256(line).hexdigest()


class DraftArchive(Struct, frozen=True):
    """Its four lines."""

    header: bytes
    supply: bytes
    record: bytes
    seal: bytes

    @classmethod
    def sealed(
        cls, draft: str, commitment: Signed, supply: Supply, record: DraftRecord, secret: Secret, signer: Signer
    ) -> Self:
        encode = msgspec.json.encode
        seal = signer.sign(DraftSeal(draft, secret.hex(), digest(encode(record))))
        return cls(encode(DraftHeader("tapedeck-draft", 1, commitment)), encode(supply), encode(record), encode(seal))

    @staticmethod
    def is_in(path: Path) -> bool:
        try:
            with gzip.open(path) as file:
                return file.read(len(_BEGINNING)) == _BEGINNING
        except (OSError, EOFError, zlib.error):
            return False

    @classmethod
    def read(cls, source: Path | BinaryIO, name: str) -> Self:
        try:
            with gzip.open(source) as file:
                text = file.read(MOST_MIB * 2**20 + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Unusable(f"{name} cannot be read as a draft's archive: {error}") from error
        with suppress(Corrupt):
            if (version := parse(text.partition(b"\n")[0], Label, "").version) > 1:
                raise Newer(f"{name} has format version {version}, and this Tapedeck reads only 1")
        if len(text) > MOST_MIB * 2**20 or text.count(b"\n") != 4 or not text.endswith(b"\n"):
            raise Unusable(f"{name} is not a draft's archive, which has four lines and at most {MOST_MIB} MiB")
        return cls(*text.split(b"\n")[:4])

    def pack(self) -> bytes:
        return gzip.compress(b"".join(line + b"\n" for line in msgspec.structs.astuple(self)), mtime=0)
