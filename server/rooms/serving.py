"""Keeping rooms open: this server renews its lease, notices outages and dead servers, and adopts their rooms."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from eventsourcing.persistence import PersistenceError

from server.cluster.leases import LEASE_SECONDS
from server.rooms.rooms import Rooms
from server.system.time import now
from server.work.loop import on_loop

BEAT_SECONDS = 0.5
FROZEN_SECONDS = 10
"""A process that misses this much was stopped, asleep or swamped, which is an outage to its clients."""
BUSY_SECONDS = 30
"""How long one turn of the event loop may take before the server counts as stuck, and lets its lease expire."""
CUT_OFF_SECONDS = LEASE_SECONDS
"""How long a server keeps its rooms after a beat has failed, if another machine may be running them by then."""
ADOPTIONS_A_BEAT = 25
"""Rooms whose members are back are loaded at once. These are the rest, and must not crowd them out."""

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(rooms: Rooms, peer_host: str | None = None, peer_port: int = 0) -> AsyncIterator[Rooms]:
    rooms.outage.on_begin, rooms.outage.on_end = rooms.outage_began, rooms.outage_ended
    rooms.store.begin_serving()
    rooms.leases.repair()
    address = await rooms.peers.listen(peer_host, peer_port, rooms.here) if rooms.peers else ""
    rooms.leases.take(address)
    heartbeat = Heartbeat(rooms, address)
    try:
        yield rooms
    finally:
        heartbeat.stop()
        await rooms.close()


class Heartbeat:
    def __init__(self, rooms: Rooms, address: str) -> None:
        self._rooms = rooms
        self._address = address
        self._failing = False
        self._trust_others_until = 0.0
        """After an outage every lease looks expired, so the others get time to renew theirs."""
        self._last_beat = time.monotonic()
        self._stopped = threading.Event()
        self._updating: asyncio.Task[None] | None = None
        self._leaving: asyncio.Task[None] | None = None
        self._task = asyncio.create_task(self._run())
        self._stand_in = threading.Thread(target=self._prolong_while_busy, daemon=True)
        if rooms.peers:
            self._stand_in.start()

    def stop(self) -> None:
        for task in filter(None, (self._task, self._updating, self._leaving)):
            task.cancel()
        self._stopped.set()
        if self._stand_in.is_alive():
            self._stand_in.join()

    def _prolong_while_busy(self) -> None:
        """An overloaded server keeps its rooms: loading them would only overload the next one."""
        while not self._stopped.wait(BEAT_SECONDS):
            if 2 * BEAT_SECONDS < time.monotonic() - self._last_beat < BUSY_SECONDS:
                with suppress(PersistenceError):
                    self._rooms.leases.prolong()

    async def _run(self) -> None:
        outage = self._rooms.outage
        while True:
            last, slept = now(), time.time()
            await asyncio.sleep(BEAT_SECONDS)
            self._last_beat = time.monotonic()
            if time.time() - slept > FROZEN_SECONDS:
                outage.failed(self, last, "this process was stopped, asleep or overloaded")
            try:
                await self._beat()
            except Exception as error:
                if not isinstance(error, PersistenceError):
                    log.exception("the heartbeat failed")
                if not self._failing and len(self._rooms.leases.machines) > 1:
                    self._leaving = asyncio.create_task(self._leave_rooms())
                self._failing = True
                outage.failed(self, last, error)
            else:
                if self._leaving:
                    self._leaving.cancel()
                self._failing, self._leaving = False, None
                outage.worked(self)

    async def _leave_rooms(self) -> None:
        """Only this machine may have lost the database. Its clients would then be shown a pause while play goes on."""
        await asyncio.sleep(CUT_OFF_SECONDS)
        log.warning(
            "other machines may still reach the database, so this one gives up %d rooms", len(self._rooms.rooms)
        )
        await self._rooms.drop(set(self._rooms.rooms))

    async def _update_views(self) -> bool:
        """Whether they now hold all that was stored before this call. If that takes long, it goes on meanwhile."""
        earlier = self._updating
        task = self._updating = earlier or asyncio.create_task(on_loop(self._rooms.store.updating_views()))
        await asyncio.wait([task], timeout=BEAT_SECONDS)
        if task.done():
            self._updating = None
            task.result()
        return task.done() and not earlier

    async def _beat(self) -> None:
        rooms, leases = self._rooms, self._rooms.leases
        if self._failing:
            await rooms.store.database.reconnect()
            leases.repair()
            self._trust_others_until = time.monotonic() + LEASE_SECONDS
        # The directory says which tables need adopting, so no lease is ended while it is behind.
        current = await self._update_views()
        if rooms.peers or rooms.rooms or leases.unsettled or self._failing:
            leases.renew()
        servers = leases.servers(end_expired=current and time.monotonic() > self._trust_others_until)
        if rooms.peers:
            rooms.peers.keep(servers)
        if leases.id not in servers:
            log.warning("this server's lease has ended, so it gives up its %d rooms", len(rooms.rooms))
            leases.id = None
            await rooms.drop(set(rooms.rooms))
            while not await self._update_views():
                pass
            leases.take(self._address)
        elif self._failing:
            # A claim does not wait for the disk, so a crash of the database may have undone it.
            await rooms.drop(rooms.rooms.keys() - leases.held())
        for id in leases.orphans(ADOPTIONS_A_BEAT):
            rooms.claim(id)
