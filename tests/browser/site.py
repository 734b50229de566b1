"""The servers that pages visit."""

import json
from contextlib import AsyncExitStack

from domain.cards.formats import DeckFormat
from server.bots.thinkers import Thinkers
from server.client import Client
from server.model.table_facts import Settings
from server.net.app import listening
from server.protocol.table import CreateTable, Seated, SeatPlan, TableCreated, TakeSeat
from server.services.host import Host
from server.store.store import Store
from server.system.errors import Unusable
from server.trust.signing import host_signer


class LastingThinkers(Thinkers):
    """They serve one server after another, so that no test pays for starting a process."""

    def close(self):
        pass


_THINKERS = LastingThinkers()


class Address:
    """A server, as far as a visitor can know it."""

    def __init__(self, url):
        self.url = url

    async def seat_people(self, decks, format=DeckFormat.CASUAL, bots=0, **settings):
        """`decks` maps each name to a deck. It leaves the nonces for the pages to give."""
        client = Client()
        await client.connect(f"{self.url.replace('http', 'ws', 1)}ws")
        async with client.socket:
            plans = (SeatPlan(),) * len(decks) + (SeatPlan(bot=True, deck="moraug"),) * bots
            await client.send(CreateTable(plans, format, Settings(**settings)))
            table, seats = await client.expect(TableCreated), []
            for name, deck in decks.items():
                await client.send(TakeSeat(table.table, table.invitation, name, deck))
                seats.append(await client.expect(Seated))
            return seats

    async def open_table(self, seats):
        client = Client()
        await client.connect(f"{self.url.replace('http', 'ws', 1)}ws")
        async with client.socket:
            return await client.create_table(*[SeatPlan()] * seats)

    def way_to(self, seated):
        """The address of a seat that was taken without a page, and what a page must have stored to sit there."""
        kept = {"table": seated.table, "seat": seated.seat, "token": seated.token, "receipts": []}
        stored = {f"seat/{seated.table}/{seated.seat}": json.dumps(kept)}
        return f"{self.url}#table={seated.table}&seat={seated.seat}", stored


class Site(Address):
    """A server in this process."""

    _port = 0
    """Each takes the last one's, if it is free, so that a browser still has the client in its cache."""

    def __init__(self, home):
        self._home = home
        self._running = AsyncExitStack()

    async def start(self):
        """Everything but the database and the bots' process is new each time."""
        store = self._running.enter_context(Store(None, create=True))
        self.host = Host(store, host_signer(self._home), thinkers=_THINKERS)
        try:
            server = await self._running.enter_async_context(listening(self.host, "127.0.0.1", self._port))
        except (OSError, Unusable):
            server = await self._running.enter_async_context(listening(self.host, "127.0.0.1", 0))
        Site._port = next(iter(server.sockets)).getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}/"

    async def stop(self):
        await self._running.aclose()

    async def restart(self):
        await self.stop()
        await self.start()
