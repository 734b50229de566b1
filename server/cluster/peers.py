"""This server's links to the others that share its database."""

import asyncio
from collections.abc import Callable, Container

from websockets.asyncio.server import serve

from server.cluster.guests import receive_guests
from server.cluster.identity import tls_context
from server.cluster.leases import Owner
from server.cluster.link import OPTIONS
from server.cluster.visits import Peer, RemoteRoom
from server.protocol.endpoints import AnyRoom
from server.store.database import SharedDatabase
from server.system.errors import Unusable


class Peers:
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database
        self._key = database.peer_key()
        self._tls = tls_context(self._key, server_side=False)
        self._peers: dict[str, Peer] = {}

    async def listen(self, host: str | None, port: int, room_here: Callable[[str], AnyRoom | None]) -> str:
        """Returns the address to give to the others."""
        host = host or self._database.local_address()
        tls = tls_context(self._key, server_side=True)
        try:
            self._server = await serve(lambda socket: receive_guests(socket, room_here), host, port, ssl=tls, **OPTIONS)
        except OSError as error:
            raise Unusable(f"cannot listen for other servers on {host}: {error.strerror or error}") from error
        bound, port = next(iter(self._server.sockets)).getsockname()[:2]
        return f"[{bound}]:{port}" if ":" in bound else f"{bound}:{port}"

    def visited(self, room: str) -> RemoteRoom | None:
        """That room, if a client of this server is already there."""
        return next((peer.rooms[room] for peer in self._peers.values() if room in peer.rooms), None)

    async def room(self, owner: Owner, room: str) -> RemoteRoom:
        if owner.id not in self._peers:
            self._peers[owner.id] = Peer(owner.address, self._tls)
        return await self._peers[owner.id].room(room)

    def keep(self, servers: Container[str]) -> None:
        """Cuts the links to all others. A link that has failed may now be tried again."""
        for id, peer in list(self._peers.items()):
            if id not in servers or peer.task.done():
                self._peers.pop(id).task.cancel()

    async def close(self) -> None:
        tasks = [peer.task for peer in self._peers.values()]
        self.keep(())
        self._server.close()
        await asyncio.gather(self._server.wait_closed(), *tasks, return_exceptions=True)
