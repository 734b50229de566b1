"""A tournament's archive: a tar file of its log, its players' lists, its drafts and its games' tapes.

Tar members can be sent one after another, so neither a server nor a command holds a large archive in memory.
"""

import tarfile
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from server.system.errors import Unusable
from server.trust.draft_archive import SUFFIX, DraftArchive
from server.trust.statements import Signed
from server.trust.tape import MAX_MIB, Label, Tape, parse

FORMAT, VERSION = "tapedeck-tournament", 1
LOG, PLAYERS = "tournament.jsonl", "players.json"
END = bytes(2 * tarfile.BLOCKSIZE)
MOST_MEMBERS = 500_000
NAMELESS = "Player"
"""In place of a name that was never given, or has been erased."""


class Header(Label, frozen=True):
    title: str
    commitment: Signed


def tape_name(game: str) -> str:
    return f"games/{game}.tape"


def draft_name(draft: str) -> str:
    return f"drafts/{draft}{SUFFIX}"


def member(name: str, content: bytes) -> bytes:
    before, after = around(name, len(content))
    return b"".join([before, content, after])


def around(name: str, size: int) -> tuple[bytes, bytes]:
    """What comes before and after a member's content."""
    info = tarfile.TarInfo(name)
    info.size = size
    return info.tobuf(), bytes(-size % tarfile.BLOCKSIZE)


class TournamentArchive:
    """Nothing is ever extracted to the disk. Folders are ignored, so that it can be unpacked and packed again."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        self._path = path
        self._members: dict[str, tarfile.TarInfo] = {}
        try:
            self._tar = tarfile.TarFile(fileobj=file)
            for count, info in enumerate(self._tar):
                if count == MOST_MEMBERS:
                    raise Unusable(f"{path} is over the limit of {MOST_MEMBERS:,} files")
                if info.isfile():
                    self._members[info.name.removeprefix("./")] = info
        except (tarfile.TarError, ValueError, OverflowError, MemoryError) as error:
            raise Unusable(f"{path} is not a tournament's archive, which is a plain .tar file: {error}") from error
        header, *lines = self.read(LOG).removesuffix(b"\n").split(b"\n")
        label = parse(header, Label, f"{path} is not a tournament's archive: its header")
        if (label.format, label.version) != (FORMAT, VERSION):
            raise Unusable(f"{path} is {label.format!r} of version {label.version}, which this Tapedeck does not read")
        self.header = parse(header, Header, "the header")
        self.lines, self.seal = lines[:-1], lines[-1] if lines else b""

    def read(self, name: str) -> bytes:
        if (info := self._members.get(name)) is None:
            raise Unusable(f"{self._path} lacks {name}")
        if info.size > MAX_MIB * 2**20:
            raise Unusable(f"{name} is over the limit of {MAX_MIB} MiB")
        try:
            content = self._tar.extractfile(info)
            assert content
            return content.read()
        except tarfile.TarError as error:
            raise Unusable(f"{name} cannot be read from {self._path}: {error}") from error

    def draft(self, id: str) -> DraftArchive:
        return DraftArchive.read(BytesIO(self.read(draft_name(id))), draft_name(id))

    def tape(self, game: str) -> Tape:
        return Tape.unpack(self.read(tape_name(game)), tape_name(game))
