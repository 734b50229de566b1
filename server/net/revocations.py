"""Dropping the sockets of those who have been signed out or banned, at whichever server that was done."""

import asyncio
import logging

from eventsourcing.persistence import PersistenceError

from server.model.account import Account, SignedOut
from server.model.moderation import AccessSet, Banned, Dismissed
from server.net.session import Session
from server.services.host import Host
from server.services.people import current

EVERY_SECONDS = 0.5
_TOPICS = tuple(kind.topic() for kind in (SignedOut, Banned, AccessSet, Dismissed))
_AT_ONCE = 100

log = logging.getLogger(__name__)


class Revocations:
    def __init__(self, host: Host) -> None:
        self.sessions: set[Session] = set()
        self._host = host
        self._position = host.store.recorder.max_notification_id() or 0

    async def serve(self, session: Session) -> None:
        self.sessions.add(session)
        try:
            await session.run()
        finally:
            self.sessions.discard(session)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            try:
                await self._catch_up()
            except Exception as error:
                if not isinstance(error, PersistenceError):
                    log.exception("sign-outs and bans could not be read")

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
        self._position = found[-1].id if len(found) == _AT_ONCE else end
