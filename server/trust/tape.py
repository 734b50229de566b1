"""The `.tape` archive: gzipped JSON Lines, with a header, the moves byte for byte as stored, and a seal."""

import gzip
import io
import zlib
from pathlib import Path
from typing import BinaryIO, Self, TypeVar

import msgspec

from domain.events.move import Move
from domain.events.upcasting import read_move
from server.system.errors import Unusable
from server.trust.statements import VERSION, Commitment, Signed
from server.trust.texts import Text, by_reference, named_moves

FORMAT = "tapedeck"
MAX_MIB = 128
"""Of an archive once it is decompressed."""

T = TypeVar("T")


class Corrupt(Unusable):
    """A line is not what its place calls for."""


class Newer(Unusable):
    """An archive has a format that only a later release reads."""


_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


def parse(text: bytes | str, kind: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except _UNREADABLE as error:
        raise Corrupt(f"{what} cannot be read: {error}") from error


def parse_move(line: bytes, number: int) -> Move:
    try:
        return read_move(line)
    except _UNREADABLE as error:
        raise Corrupt(f"move {number} cannot be read: {error}") from error


class Label(msgspec.Struct, frozen=True):
    """The part of the header that every version keeps."""

    format: str
    version: int


class Header(Label, frozen=True):
    game: str
    commitment: Signed
    nonces: tuple[str | None, ...]
    """For each seat; None for those that the host runs."""


def header_line(game: str, commitment: Signed, nonces: tuple[str | None, ...]) -> bytes:
    """An archive has its commitment's version, also if the game begins after an upgrade."""
    version = parse(commitment.text, Commitment, "the commitment").version
    return msgspec.json.encode(Header(FORMAT, version, game, commitment, nonces))


def unzipped_lines(file: BinaryIO, name: str, max_mib: int) -> list[bytes]:
    try:
        with gzip.open(file) as unzipped:
            text = unzipped.read(max_mib * 2**20 + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Unusable(f"{name} cannot be read as a .tape archive: {error}") from error
    if len(text) > max_mib * 2**20:
        raise Unusable(f"{name} is over the limit of {max_mib} MiB once decompressed")
    # A bomb of short lines is small as text, but not as a list. No move is as short as this.
    if text.count(b"\n") > 2 + len(text) // 32:
        raise Unusable(f"{name} is not a .tape archive: its lines are too short to be moves")
    return text.removesuffix(b"\n").split(b"\n")


class Tape(msgspec.Struct, frozen=True):
    """The lines of an archive. They stay bytes, because bytes are what is chained."""

    header: bytes
    lines: list[bytes]
    seal: bytes
    texts: tuple[Text, ...] = ()
    """The names that the log refers to. The file has them in the seal's line, outside what is signed."""

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                return cls._from_file(file, str(path), MAX_MIB)
        except OSError as error:
            raise Unusable(f"{path} cannot be read: {error.strerror}") from error

    @classmethod
    def unpack(cls, data: bytes, name: str, max_mib: int = MAX_MIB) -> Self:
        """`name` is for the messages."""
        return cls._from_file(io.BytesIO(data), name, max_mib)

    @classmethod
    def _from_file(cls, file: BinaryIO, name: str, max_mib: int) -> Self:
        header, *lines = unzipped_lines(file, name, max_mib)
        label = parse(header, Label, f"{name} is not a .tape archive: its header")
        if label.format != FORMAT:
            raise Unusable(f"{name} is not a .tape archive: its format is {label.format!r}")
        if not 1 <= label.version <= VERSION:
            kind = Newer if label.version > VERSION else Unusable
            raise kind(f"{name} has format version {label.version}, and this Tapedeck reads up to {VERSION}")
        return cls(header, lines[:-1], *_split_texts(lines[-1] if lines else b"", name))

    def pack(self) -> bytes:
        last = self.seal
        if self.texts and last.endswith(b"}"):
            last = b'%s,"texts":%s}' % (last[:-1], msgspec.json.encode(self.texts))
        return gzip.compress(b"\n".join([self.header, *self.lines, last, b""]), compresslevel=6, mtime=0)

    def moves(self) -> list[Move]:
        """As they are stored, with references in place of names."""
        return read_moves(self.lines)

    def named_moves(self) -> list[Move]:
        return named_moves(by_reference(self.texts), self.moves())


def _split_texts(line: bytes, name: str) -> tuple[bytes, tuple[Text, ...]]:
    """A line that is no seal is left for the audit to find."""
    try:
        fields = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
    except _UNREADABLE:
        return line, ()
    if (texts := fields.pop("texts", None)) is None:
        return line, ()
    return msgspec.json.encode(fields), parse(bytes(texts), tuple[Text, ...], f"the names at the end of {name}")


def read_moves(lines: list[bytes]) -> list[Move]:
    return [parse_move(line, number) for number, line in enumerate(lines, 1)]
