"""Reviews for the server's clients. They are worked out in another process, in turns, and kept in memory."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from projections.replay.builder import ReplayBuilder
from projections.view import Viewpoint
from server.protocol import review as wire
from server.protocol.endpoints import Client
from server.protocol.replay import LineAt
from server.review.retracing import Retraced
from server.review.reviewing import reviews
from server.review.what_if import WhatIf
from server.services.replays import files, uploads
from server.services.replays.replay_cache import ReplayCache
from server.system.errors import Unusable
from server.system.rejections import ErrorCode, Rejected
from server.trust.tape import Tape
from server.work.accounts import in_turn_with
from server.work.slices import Steps
from server.work.suspending import Budget, OverBudget, as_steps
from server.work.turns import Quota, Turns
from server.work.worker import Kept, Worker

T = TypeVar("T")
NAME = "that game"
AT_ONCE, MOST_OF_A_CLIENT = 4, 4
MOST_LINES_OF_A_CLIENT = 8
TURN_SECONDS = 10
"""After so long, work gives its place to a client that is waiting."""
FORGOTTEN_SECONDS = 30
"""Work that nobody has asked after for so long is dropped."""
BUDGET = Budget(cpu_seconds=30, memory_mib=500)
"""For reading a game, and for each decision or playout."""
_KEPT_RESULTS, _KEPT_IN_THE_WORKER = 500, 16

log = logging.getLogger(__name__)


class Archive(NamedTuple):
    """A game that its asker has the right to review."""

    key: str
    read: Callable[[], Awaitable[bytes]]
    """Gives its `.tape`."""


@dataclass
class _Job(Generic[T]):
    latest: T | None = None
    done: bool = False
    failure: Rejected | None = None
    asked_at: float = field(default_factory=time.monotonic)
    weight: int = 1


class _Stages(Generic[T]):
    """In the worker. Only its parts that are `done` are kept while it has no place, since a game is large."""

    def __init__(self, subject: object, done: list[Any], work: Callable[..., Iterator[T]], *arguments: object) -> None:
        self.done, self._stages = done, work(subject, *arguments, done=done)

    def advance(self) -> T | None:
        return next(self._stages, None)


_Begin: TypeAlias = Callable[[list[Any]], Awaitable[Kept[_Stages[T]]]]
"""Readies a job's stages in the worker, after the parts that are done."""


class _Held(NamedTuple):
    kept: Kept[Any]
    weight: int = 1


class Reviewer:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._jobs = ReplayCache[_Job[Any]](_KEPT_RESULTS)
        self._held = ReplayCache[_Held](_KEPT_IN_THE_WORKER)
        self._turns, self._quota = Turns(AT_ONCE), Quota(MOST_OF_A_CLIENT, "reviews")
        self._line_turns, self._line_quota = Turns(AT_ONCE), Quota(MOST_LINES_OF_A_CLIENT, "requests for lines")
        self._tasks: set[asyncio.Task[None]] = set()

    def review(self, client: Client, archive: Archive) -> wire.Reviewed:
        async def begin(done: list[Any]) -> Kept[_Stages[wire.Review]]:
            return await self._worker.derive(await self._game(archive), _within_budget, _Stages, done, reviews)

        job = self._job(client, archive.key, begin)
        return wire.Reviewed(job.done, job.latest)

    def compare(self, client: Client, archive: Archive, event: int, lines: tuple[int, int]) -> wire.Compared:
        async def begin(done: list[Any]) -> Kept[_Stages[wire.Comparison]]:
            return await self._worker.derive(
                await self._decision(archive, event), _within_budget, _Stages, done, WhatIf.compare, *lines
            )

        job = self._job(client, (archive.key, event, lines), begin)
        return wire.Compared(job.done, job.latest)

    async def lines(self, archive: Archive, event: int) -> wire.Lines:
        return await self._at_decision(archive, event, WhatIf.lines)

    async def positions(self, archive: Archive, line: LineAt, viewpoint: Viewpoint) -> list[bytes]:
        """Of the replay of the game as it would have gone."""
        return await self._at_decision(archive, line.event, _positions, line.number, viewpoint)

    async def _at_decision(self, archive: Archive, event: int, work: Callable[..., T], *arguments: object) -> T:
        """Each that is under way may hold a whole game in the worker. They do not wait for the client's review."""
        with self._line_quota.one(), _refusals():
            async with self._line_turns.turn():
                decision = await self._decision(archive, event)
                result: T = await self._worker.apply(decision, _within_budget, work, *arguments)
                return result

    def _job(self, client: Client, key: Hashable, begin: _Begin[T]) -> _Job[T]:
        if (job := self._jobs.get(key)) is None:
            place = ExitStack()
            place.enter_context(self._quota.one())
            job = self._jobs.put(key, _Job())
            self._tasks.add(task := asyncio.create_task(self._work(client, key, job, begin)))
            task.add_done_callback(self._tasks.discard)
            task.add_done_callback(lambda _: place.close())
        job.asked_at = time.monotonic()
        if job.failure:
            self._jobs.drop(key)
            raise job.failure
        return job

    async def _work(self, client: Client, key: Hashable, job: _Job[T], begin: _Begin[T]) -> None:
        try:
            with in_turn_with(client), _refusals():
                done: list[Any] | None = []
                while done is not None:
                    async with self._turns.turn():
                        done = await self._take_turn(job, begin, done)
        except Rejected as rejection:
            job.failure = rejection
        finally:
            if not (job.done or job.failure):
                self._jobs.drop(key)

    async def _take_turn(self, job: _Job[T], begin: _Begin[T], done: list[Any]) -> list[Any] | None:
        """The parts that are done, if it gives way with more to do. Each turn adds at least one."""
        stages, ends = None, time.monotonic() + TURN_SECONDS
        while not job.done and time.monotonic() - job.asked_at < FORGOTTEN_SECONDS:
            if stages and self._turns.wanted and time.monotonic() >= ends:
                parts: list[Any] = await self._worker.apply(stages, attrgetter("done"))
                if len(parts) > len(done):
                    return parts
            stages = stages or await begin(done)
            stage: Any = await self._worker.apply(stages, _within_budget, _Stages.advance)
            job.latest, job.done = stage or job.latest, stage is None
        return None

    async def _game(self, archive: Archive) -> Kept[Retraced]:
        if not (held := self._held.get(archive.key)) or held.kept.lost:
            held = _Held(await self._worker.keep(_within_budget, await archive.read(), _retraced))
        return self._held.put(archive.key, held).kept

    async def _decision(self, archive: Archive, event: int) -> Kept[WhatIf]:
        if not (held := self._held.get((archive.key, event))) or held.kept.lost:
            held = _Held(await self._worker.derive(await self._game(archive), _within_budget, WhatIf, event))
        return self._held.put((archive.key, event), held).kept


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Rejected:
        raise
    except Unusable as error:
        raise Rejected(ErrorCode.MALFORMED, str(error)) from None
    except OverBudget as excess:
        raise Rejected(ErrorCode.MALFORMED, f"that would take {excess}; `tapedeck review` has no limit") from None
    except Exception:
        log.exception("a review failed")
        raise Rejected(ErrorCode.UNAVAILABLE, f"{NAME} could not be reviewed; the server's log says why") from None


def _within_budget(subject: Any, work: Callable[..., Any], *arguments: object) -> Steps[Any]:
    return (yield from as_steps(lambda: work(subject, *arguments), BUDGET))


def _retraced(content: bytes) -> Retraced:
    with files.adding_up(NAME):
        return Retraced.of(Tape.unpack(content, NAME), NAME)


def _positions(decision: WhatIf, line: int, viewpoint: Viewpoint) -> list[bytes]:
    return uploads.position_lines(ReplayBuilder.after(viewpoint, decision.moves(line)).replay)
