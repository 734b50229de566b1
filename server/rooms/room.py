"""The task that owns a match: it takes requests one at a time, and plays the bots in between."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeAlias

from server.model.table import Table
from server.model.table_facts import Stage
from server.protocol.frames import Enter, Error, TableRequest
from server.rooms.handlers import AT_TABLE
from server.rooms.host import Host
from server.rooms.inbox import Inbox
from server.rooms.members import Client
from server.services.tables import timeouts
from server.services.tables.bot_seats import BotSeats
from server.services.tables.match import Match
from server.services.tables.progress import advance, close
from server.store.database import Unavailable
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.work.accounts import payer

Entry: TypeAlias = tuple[Client, TableRequest, asyncio.Future[None]] | tuple[Client | None, None, None]
"""A request, word that a client has gone, or only a reason to look at the time again."""

UNAVAILABLE = "the server could not store or load this table; no accepted move is lost, so join again"

log = logging.getLogger(__name__)


class Room:
    def __init__(
        self, host: Host, table: Table, on_close: Callable[[bool], object], unowned_since: int | None = None
    ) -> None:
        self._host = host
        self._match = Match(host, table)
        self._on_close = on_close
        self._inbox: Inbox[Entry] = Inbox()
        self._held: list[Entry] = []
        """Requests that came in an outage. Handled then, a move would be charged for the time since that began."""
        self._bots = BotSeats(host.policy)
        self._bots_stuck = False
        self._closed = False
        self.task = asyncio.create_task(self._run(unowned_since))

    def submit(self, client: Client, request: TableRequest) -> asyncio.Future[None]:
        """Done when the request has been handled, or fails with Rejected."""
        if self._closed:
            raise Rejected(ErrorCode.UNAVAILABLE, UNAVAILABLE)
        done = asyncio.get_running_loop().create_future()
        self._inbox.put((client, request, done))
        return done

    def leave(self, client: Client) -> None:
        self._inbox.put((client, None, None))

    def stalled(self) -> None:
        """The store has stopped taking moves."""
        self._match.stalled = True
        self._match.tell_status()

    def resumed(self, since: int) -> None:
        match = self._match
        match.stalled, match.waiting_since = False, now()
        if match.table.settings.clock and match.table.stage is Stage.PLAYING:
            match.down_since = min(since, match.down_since or since)
        match.tell_status()
        self.nudge()
        self._release()

    def _release(self) -> None:
        while self._held:
            self._inbox.put(self._held.pop(0))

    def nudge(self) -> None:
        """Has the room look again at what is due."""
        self._inbox.put((None, None, None))

    async def _run(self, unowned_since: int | None) -> None:
        match, done, failed = self._match, None, True
        try:
            await match.resume(unowned_since)
            while entry := await self._next():
                client, request, done = entry
                if request is None:
                    if match.table.stage is Stage.PLAYING:
                        await match.wake()
                    if client:
                        await match.leave(client)
                    continue
                assert client is not None
                if match.stalled and not isinstance(request, Enter):
                    self._held.append(entry)
                    continue
                # Not a spectator's, whose other work would then hold up the players.
                if isinstance(match.members.viewpoints.get(client), int) or not match.table.people:
                    payer().join_address_of(client)
                try:
                    await match.wake()
                    await AT_TABLE[type(request)](match, client, request)
                except Rejected as rejection:
                    _settle(done, rejection)
                except Unavailable:
                    # Only a read fails so. Unless it was the reading of the game itself, the room can go on.
                    if match.game is None and match.table.games:
                        raise
                    if isinstance(request, Enter):
                        await match.leave(client)
                    _settle(done, Rejected(ErrorCode.UNAVAILABLE, UNAVAILABLE))
                else:
                    self._bots_stuck = False
                    _settle(done, None)
            failed = False
        except Exception:
            log.exception("table %s is closed until somebody joins it again", match.table.id)
            match.members.tell_all(Error(ErrorCode.UNAVAILABLE, UNAVAILABLE))
        finally:
            self._closed = True
            self._on_close(failed)
            for client in match.members:
                client.dismiss()
            self._release()
            self._inbox.close()
            for waiting in [done, *(entry[2] for entry in self._inbox.entries)]:
                _settle(waiting, Rejected(ErrorCode.UNAVAILABLE, UNAVAILABLE))

    async def _next(self) -> Entry | None:
        """The next request, or None once the room has stood empty and idle for long enough to leave memory."""
        match = self._match
        while True:
            due = None if match.stalled else await advance(match)
            if self._inbox.entries:
                return self._inbox.entries.popleft()
            if self._bot_is_due():
                if not self._person_plays() and (entry := await self._inbox.get(self._host.bot_pause)):
                    return entry
                await self._play_bot()
            elif due is not None:
                if entry := await self._inbox.get((due + 1 - now()) / 1000):
                    return entry
            elif match.members:
                idle = self._host.linger if match.table.match_over else timeouts.IDLE / 1000
                if entry := await self._inbox.get(idle):
                    return entry
                match.sleep()
                return await self._inbox.get()
            elif entry := await self._inbox.get(self._host.linger):
                return entry
            else:
                await close(match)
                return self._inbox.entries.popleft() if self._inbox.entries else None

    def _bot_is_due(self) -> bool:
        """A table of bots alone plays only while somebody watches."""
        people, game = self._match.table.people, self._match.game
        if game is None or game.asked is None or game.asked in people or self._bots_stuck:
            return False
        if game.clocks.pause_ends is not None or game.motions.open:
            return False
        return bool(people or self._match.members)

    def _person_plays(self) -> bool:
        return bool(self._match.live_game().still_playing(self._match.table.people))

    async def _play_bot(self) -> None:
        game = self._match.live_game()
        for answer in await self._bots.answers(game):
            try:
                if await self._match.play(answer):
                    return
            except Rejected as rejection:
                log.warning("a bot's answer was refused at table %s: %s", self._match.table.id, rejection)
        # Trying again at once would spin. The next request gives it another chance.
        self._bots_stuck = True


def _settle(done: asyncio.Future[None] | None, rejection: Rejected | None) -> None:
    if done is None or done.done():
        return
    if rejection:
        done.set_exception(rejection)
    else:
        done.set_result(None)
