"""Following up the sign-outs, bans and erasures that any server has stored."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from eventsourcing.persistence import PersistenceError

from server.model.account import Account, ErasureAsked, SignedOut
from server.model.moderation import AccessSet, Banned, Dismissed
from server.model.table import Table
from server.model.table_facts import PlayerErased
from server.model.tournament import Tournament
from server.net.session import Session
from server.rooms.rooms import Rooms
from server.services.host import Host
from server.services.people import current
from server.store.erasure import erasing, traces_of
from server.store.store import Conflict
from server.work.loop import on_loop

EVERY_SECONDS = 0.5
_TOPICS = tuple(kind.topic() for kind in (SignedOut, Banned, AccessSet, Dismissed, ErasureAsked, PlayerErased))
_AT_ONCE = 100
_AFTER_A_FAULT_SECONDS = 30

log = logging.getLogger(__name__)


class Revocations:
    def __init__(self, host: Host, rooms: Rooms) -> None:
        self.sessions: set[Session] = set()
        self._host, self._rooms = host, rooms
        self._erasures_due = True
        """At first too, as a server may have been killed in the middle of one."""
        self._position = host.store.recorder.max_notification_id() or 0

    async def serve(self, session: Session) -> None:
        self.sessions.add(session)
        try:
            await session.run()
        finally:
            self.sessions.discard(session)

    async def watch(self) -> None:
        """A long erasure does not hold up a ban."""
        await asyncio.gather(self._repeat(self._catch_up), self._repeat(self._erase))

    async def _repeat(self, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            try:
                await work()
            except Exception as error:
                if not isinstance(error, PersistenceError | Conflict):
                    log.exception("a sign-out, a ban or an erasure could not be followed up")
                    await asyncio.sleep(_AFTER_A_FAULT_SECONDS)

    async def _erase(self) -> None:
        if self._erasures_due:
            self._erasures_due = False
            try:
                await on_loop(erasing(self._host.store))
            except Exception:
                self._erasures_due = True
                raise

    async def _catch_up(self) -> None:
        store = self._host.store
        if (end := store.recorder.max_notification_id() or 0) <= self._position:
            return
        if found := store.recorder.select_notifications(self._position + 1, _AT_ONCE, end, _TOPICS):
            store.caught_up(store.moderation)
            ids = {str(each.originator_id) for each in found}
            players = [id.removeprefix(Account.prefix) for id in ids if id.startswith(Account.prefix)]
            accounts = {player: await current(store, Account, player) for player in players}
            for session in list(self.sessions):
                account = accounts.get(session.player or "")
                session.review(store.caught_up(account) if account else None)
            self._host.revocations += 1
            for player in (player for player, account in accounts.items() if account.erased):
                self._erasures_due, traces = True, await on_loop(traces_of(store, player))
                await self._rooms.drop(id for id in traces if id.startswith(Tournament.prefix))
            # They hold names that are gone. Their members join again.
            await self._rooms.drop(id.removeprefix(Table.prefix) for id in ids if id.startswith(Table.prefix))
        self._position = found[-1].id if len(found) == _AT_ONCE else end
