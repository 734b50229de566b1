"""The task that owns a match: it takes requests one at a time, and plays the bots in between."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from server.protocol.errors import ErrorCode, Rejected
from server.protocol.replies import Error
from server.rooms.bot_seats import BotSeats
from server.rooms.host import Host
from server.rooms.live_game import LiveGame
from server.rooms.match import Match
from server.store.table import Table

Job: TypeAlias = Callable[[Match], Awaitable[object]]
Entry: TypeAlias = tuple[Job, asyncio.Future[None]]

UNAVAILABLE = "the server could not store or load this table; no accepted move is lost, so join again"

log = logging.getLogger(__name__)


class Room:
    def __init__(self, host: Host, table: Table, on_close: Callable[[], object]) -> None:
        self._host = host
        self._match = Match(host, table)
        self._on_close = on_close
        self._inbox: asyncio.Queue[Entry] = asyncio.Queue()
        self._bots = BotSeats(host.policy)
        self._bots_stuck = False
        self._closed = False
        self.task = asyncio.create_task(self._run())

    def submit(self, job: Job) -> asyncio.Future[None]:
        """Done when the job has been, or fails with Rejected."""
        if self._closed:
            raise Rejected(ErrorCode.UNAVAILABLE, UNAVAILABLE)
        done = asyncio.get_running_loop().create_future()
        self._inbox.put_nowait((job, done))
        return done

    async def _run(self) -> None:
        done = None
        try:
            await self._match.resume()
            while entry := await self._next():
                job, done = entry
                try:
                    await job(self._match)
                except Rejected as rejection:
                    _settle(done, rejection)
                else:
                    self._bots_stuck = False
                    _settle(done, None)
        except Exception:
            log.exception("table %s is closed until somebody joins it again", self._match.table.id)
            self._match.members.tell_all(Error(ErrorCode.UNAVAILABLE, UNAVAILABLE))
            for client in self._match.members:
                client.dismiss()
        finally:
            self._closed = True
            self._on_close()
            unanswered = [self._inbox.get_nowait()[1] for _ in range(self._inbox.qsize())]
            for waiting in filter(None, [done, *unanswered]):
                _settle(waiting, Rejected(ErrorCode.UNAVAILABLE, UNAVAILABLE))

    async def _next(self) -> Entry | None:
        """The next request, or None once the room has stood empty for long enough to leave memory."""
        while self._inbox.empty() and (game := self._match.game) and self._bot_is_due(game):
            only_watched = self._match.members and not self._person_plays(game)
            if only_watched and (entry := await self._wait(self._host.bot_pause)):
                return entry
            await self._play_bot(game)
        return await (self._inbox.get() if self._match.members else self._wait(self._host.linger))

    async def _wait(self, seconds: float) -> Entry | None:
        try:
            async with asyncio.timeout(seconds):
                return await self._inbox.get()
        except TimeoutError:
            return None if self._inbox.empty() else self._inbox.get_nowait()

    def _bot_is_due(self, game: LiveGame) -> bool:
        """A table of bots alone plays only while somebody watches."""
        people = self._match.table.people
        if game.asked is None or game.asked in people or self._bots_stuck:
            return False
        return bool(people or self._match.members)

    def _person_plays(self, game: LiveGame) -> bool:
        return any(not game.viewers[seat].view.players[seat].lost for seat in self._match.table.people)

    async def _play_bot(self, game: LiveGame) -> None:
        for answer in self._bots.answers(game):
            try:
                if await self._match.play(answer):
                    return
            except Rejected as rejection:
                log.warning("a bot's answer was refused at table %s: %s", self._match.table.id, rejection)
        # Trying again at once would spin. The next request gives it another chance.
        self._bots_stuck = True


def _settle(done: asyncio.Future[None], rejection: Rejected | None) -> None:
    if done.done():
        return
    if rejection:
        done.set_exception(rejection)
    else:
        done.set_result(None)
