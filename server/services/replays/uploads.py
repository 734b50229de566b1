"""Files that clients send. Anybody can write one, so each is read in a process of its own, which has limits."""

import asyncio
import faulthandler
import io
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from multiprocessing import get_context
from typing import NamedTuple

import msgspec

from projections.replay.builder import ReplayBuilder
from projections.replay.replay import Replay
from projections.view import Viewpoint
from server.services.replays import files
from server.services.replays.sources import Log, View
from server.system.errors import Unusable
from server.system.rejections import ErrorCode, Rejected
from server.trust.tape import Tape
from server.work.turns import Quota, Turns

NAME = "that file"
MAX_MIB = 4
MAX_UNPACKED_MIB = 32
MAX_POSITION_MIB = 2
"""A position is decoded in one go, on the server's own loop."""
MAX_SECONDS = 30
MAX_MEMORY_MIB = 1024
MAX_WAITING = 8
"""Of one client."""
TOO_MUCH = f"{NAME} is too large to open here; `tapedeck replay` takes larger ones"


class Reading(NamedTuple):
    game: str
    viewpoint: Viewpoint
    viewpoints: tuple[Viewpoint, ...]
    marks: files.Marks
    lines: list[bytes]
    """One for each position."""


@dataclass(eq=False)
class Upload:
    size: int
    content: bytearray = field(default_factory=bytearray)
    readings: dict[Viewpoint | None, Reading] = field(default_factory=dict)
    """For each viewpoint that has been asked for, without its lines."""

    @property
    def weight(self) -> int:
        return len(self.content) + 2**14

    @cached_property
    def digest(self) -> str:
        """Only once all of it has come."""
        return sha256(self.content).hexdigest()

    async def read(self) -> bytes:
        return bytes(self.content)


class Reader:
    """Two files at a time, and one of each client's, so that no one client keeps the others waiting."""

    def __init__(self) -> None:
        self._turns = Turns(places=2)
        self._quota = Quota(MAX_WAITING, "readings of files")

    async def read(self, content: bytes, viewpoint: Viewpoint | None) -> Reading:
        with self._quota.one():
            async with self._turns.turn() as account:
                pool, began = ProcessPoolExecutor(1, get_context("spawn"), _confine, (MAX_SECONDS,)), time.monotonic()
                seconds = None
                try:
                    reading, seconds = await asyncio.wrap_future(pool.submit(_timed_read, content, viewpoint))
                except (BrokenProcessPool, MemoryError):
                    reading = TOO_MUCH
                finally:
                    # A process that was ended cannot say what it used.
                    account.charge(time.monotonic() - began if seconds is None else seconds)
                    pool.shutdown(wait=False, cancel_futures=True)
        if isinstance(reading, str):
            raise Rejected(ErrorCode.MALFORMED, reading)
        return reading


def _confine(seconds: float) -> None:
    # This timer ends the process even inside one long call, and also if the server has died.
    faulthandler.dump_traceback_later(seconds, exit=True, file=os.open(os.devnull, os.O_WRONLY))
    if sys.platform == "linux":
        import resource

        os.nice(5)
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_MIB * 2**20,) * 2)


def _timed_read(content: bytes, viewpoint: Viewpoint | None) -> tuple[Reading | str, float]:
    """The reading, or why there is none, and the CPU time of the whole process."""
    try:
        return _read(content, viewpoint), time.process_time()
    except Unusable as error:
        return str(error), time.process_time()


def _read(content: bytes, viewpoint: Viewpoint | None) -> Reading:
    file, seat = io.BytesIO(content), None if viewpoint is None else str(viewpoint)
    source: Log | View
    if files.is_view(file):
        source = View.of(*files.read_view(file, NAME, MAX_UNPACKED_MIB), seat)
        replay = source.replay
        viewpoints: tuple[Viewpoint, ...] = (source.viewpoint,)
    else:
        source = Log.of(Tape.unpack(content, NAME, MAX_UNPACKED_MIB), NAME, seat)
        with files.adding_up(NAME):
            replay = ReplayBuilder.after(source.viewpoint, source.moves).replay
            files.check_seats(replay)
        viewpoints = files.every_viewpoint(len(replay.last.view.players))
    return Reading(source.game[:64], source.viewpoint, viewpoints, source.marks, position_lines(replay))


def position_lines(replay: Replay) -> list[bytes]:
    """For the server's own process to decode."""
    lines = [msgspec.json.encode(position) for position in replay.positions]
    if sum(map(len, lines)) > MAX_UNPACKED_MIB * 2**20 or max(map(len, lines)) > MAX_POSITION_MIB * 2**20:
        raise Unusable(TOO_MUCH)
    return lines
