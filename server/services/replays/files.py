"""The two files that can be replayed: a `.tape`, and a `.view`, which holds one viewer's replay and nothing hidden.

A `.view` is gzipped JSON Lines: a header, then one line for each position.
"""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

import msgspec

from domain.events.inputs import Start
from domain.events.move import Move
from domain.events.terms import MAX_PLAYERS
from domain.events.upcasting import from_version_1
from projections.replay.replay import Position, Replay
from projections.view import Onlooker, Viewpoint
from server.system.errors import Unusable
from server.trust.tape import Label, parse, unzipped_lines

FORMAT = "tapedeck-view"
VERSION = 2
SUFFIX = ".view"
_LONGEST_HEADER = 4096


class Marks(msgspec.Struct, frozen=True, omit_defaults=True):
    """What sets a game apart from one that the rules played from its start."""

    assisted: bool = False
    forked_from: str | None = None


class ViewHeader(Label, frozen=True):
    game: str
    viewpoint: Viewpoint
    positions: int
    marks: Marks


def view_lines(game: str, viewpoint: Viewpoint, marks: Marks, positions: list[Position]) -> Iterator[bytes]:
    yield msgspec.json.encode(ViewHeader(FORMAT, VERSION, game, viewpoint, len(positions), marks))
    # No signal is handled during a `yield from`, so the server could not suspend one.
    for position in positions:
        yield msgspec.json.encode(position)


def pack(lines: Iterable[bytes]) -> bytes:
    return gzip.compress(b"\n".join([*lines, b""]), compresslevel=6, mtime=0)


def is_view(file: BinaryIO) -> bool:
    """By its header, whatever it is called. Anything else is for the reader of tapes to refuse."""
    try:
        with gzip.open(file) as unzipped:
            return msgspec.json.decode(unzipped.readline(_LONGEST_HEADER), type=Label).format == FORMAT
    except (OSError, EOFError, zlib.error, ValueError, RecursionError):
        return False
    finally:
        file.seek(0, io.SEEK_SET)


def read_view(file: BinaryIO, name: str, max_mib: int) -> tuple[ViewHeader, Replay]:
    first, *lines = unzipped_lines(file, name, max_mib)
    if not 1 <= (version := parse(first, Label, f"the header of {name}").version) <= VERSION:
        raise Unusable(f"{name} has format version {version}, and this Tapedeck reads up to version {VERSION}")
    header = parse(first, ViewHeader, f"the header of {name}")
    if not lines or len(lines) != header.positions:
        raise Unusable(f"{name} has {len(lines)} positions, and its header says {header.positions}")
    replay = Replay()
    with adding_up(name):
        for number, line in enumerate(lines, 1):
            replay.append(
                parse(from_version_1(line) if version == 1 else line, Position, f"position {number} of {name}")
            )
            check_seats(replay)
    return header, replay


def check_seats(replay: Replay) -> None:
    if not 0 < len(seats := replay.last.view.players) <= MAX_PLAYERS or [*seats] != [*range(len(seats))]:
        raise ValueError("its seats are not those of a table")


def seats_in(moves: list[Move], name: str) -> int:
    if not moves or not isinstance(start := moves[0].input, Start) or not 0 < len(start.seats) <= MAX_PLAYERS:
        raise Unusable(f"{name} does not begin with the start of a game")
    return len(start.seats)


def every_viewpoint(seats: int) -> tuple[Viewpoint, ...]:
    return *range(seats), *Onlooker


@contextmanager
def adding_up(name: str) -> Iterator[None]:
    """A file can be well formed and still name objects that never were. The error's own text might name a card."""
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise Unusable(f"the events of {name} do not add up to a game: it is damaged, or was altered") from error
