"""The task that owns one aggregate. It takes requests one at a time, and lets the aggregate advance in between."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeAlias

from server.protocol.endpoints import Client
from server.protocol.frames import Enter, Error, RoomRequest
from server.rooms.hosted import Hosted, RoomKind
from server.rooms.inbox import Inbox
from server.rooms.postponing import Postponed, Postponements
from server.system.rejections import JOIN_AGAIN, ErrorCode, Rejected
from server.work.accounts import in_turn_with

Entry: TypeAlias = tuple[Client, RoomRequest, asyncio.Future[None]] | tuple[Client | None, None, None]
"""A request, word that a client has gone, or only a reason to look at the time again."""

log = logging.getLogger(__name__)


class Room:
    def __init__(
        self,
        kind: RoomKind,
        id: str,
        on_close: Callable[[bool], object],
        unowned_since: int | None,
        opener: Client | None = None,
    ) -> None:
        self._hosted: Hosted | None = None
        """None while it is being loaded. Requests wait in the inbox meanwhile."""
        self._name = kind.name, id
        self._on_close = on_close
        self._inbox: Inbox[Entry] = Inbox()
        self._postponed = Postponements(self._inbox)
        self._held: list[Entry] = []
        """Requests that came in an outage. Handled then, they could be charged for the time since that began."""
        self._in_outage = self._closed = False
        self.task = asyncio.create_task(self._run(kind, id, unowned_since, opener))

    def submit(self, client: Client, request: RoomRequest) -> asyncio.Future[None]:
        """Done when the request has been handled, or fails with Rejected."""
        if self._closed:
            raise Rejected(ErrorCode.UNAVAILABLE, JOIN_AGAIN)
        done = asyncio.get_running_loop().create_future()
        self._inbox.put((client, request, done))
        return done

    def leave(self, client: Client) -> None:
        self._inbox.put((client, None, None))

    def nudge(self) -> None:
        """Has the room look again at what is due."""
        self._inbox.put((None, None, None))

    def outage_began(self) -> None:
        self._in_outage = True
        self._notify(lambda hosted: hosted.outage_began())

    def outage_ended(self, since: int) -> None:
        self._in_outage = False
        self._notify(lambda hosted: hosted.outage_ended(since))
        self.nudge()
        self._release()

    def _notify(self, tell: Callable[[Hosted], None]) -> None:
        """The caller is the heartbeat or the committer, which all rooms need, so a failure costs only this one."""
        try:
            if self._hosted:
                tell(self._hosted)
        except Exception:
            self._report_failure()
            self.task.cancel()

    def _report_failure(self) -> None:
        kind, id = self._name
        log.exception("%s %s is closed until somebody joins it again", kind, id, extra={kind: id})
        if self._hosted:
            self._hosted.members.tell_all(Error(ErrorCode.UNAVAILABLE, JOIN_AGAIN))

    def _release(self) -> None:
        while self._held:
            self._inbox.put(self._held.pop(0))

    async def _run(self, kind: RoomKind, id: str, unowned_since: int | None, opener: Client | None) -> None:
        done, failed = None, True
        try:
            with in_turn_with(opener):
                self._hosted = hosted = await kind.load(id)
                hosted.nudge = self.nudge
                if self._in_outage:
                    hosted.outage_began()
                await hosted.resume(unowned_since)
            del opener  # Or the room would keep a closed socket in memory.
            while entry := await self._next(hosted):
                client, request, done = entry
                if client and self._postponed.holds_back(client, entry):
                    continue
                if request is None:
                    await hosted.wake()
                    if client:
                        await hosted.leave(client)
                elif self._in_outage and not isinstance(request, Enter):
                    self._held.append(entry)
                else:
                    assert client is not None
                    try:
                        await hosted.handle(client, request)
                    except Postponed as postponed:
                        self._postponed.begin(client, entry, postponed)
                        continue
                    except Rejected as rejection:
                        _settle(done, rejection)
                    else:
                        _settle(done, None)
                    self._postponed.end(client)
            failed = False
        except Exception:
            self._report_failure()
        finally:
            self._closed = True
            self._on_close(failed)
            if self._hosted:
                self._hosted.stop()
                for client in self._hosted.members:
                    client.dismiss()
                del self._hosted.nudge  # Without that cycle, a game is freed with its room.
            self._release()
            self._inbox.close()
            for waiting in [done, *(entry[2] for entry in (*self._inbox.entries, *self._postponed.call_off()))]:
                _settle(waiting, Rejected(ErrorCode.UNAVAILABLE, JOIN_AGAIN))

    async def _next(self, hosted: Hosted) -> Entry | None:
        """The next request, or None once the room has stood empty and idle for long enough to leave memory."""
        inbox = self._inbox
        while True:
            timer = await hosted.advance()
            if inbox.entries:
                return inbox.entries.popleft()
            if timer is None:
                break
            if timer.seconds is not None and (entry := await inbox.get(timer.seconds)):
                return entry
            if timer.action:
                await timer.action()
        if entry := await inbox.get(None if hosted.members or self._postponed.waiting else hosted.linger):
            return entry
        await hosted.close()
        return inbox.entries.popleft() if inbox.entries else None


def _settle(done: asyncio.Future[None] | None, rejection: Rejected | None) -> None:
    if done is None or done.done():
        return
    if rejection:
        done.set_exception(rejection)
    else:
        done.set_result(None)
