"""The server as a process: its event loop and its signals."""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field

from eventsourcing.persistence import PersistenceError

from server.cards.background_download import BackgroundDownload
from server.cards.sources import Source
from server.net.app import listening
from server.net.logs import configure_logs
from server.net.runtime import runner
from server.services.host import Host
from server.store.packing import pack_finished_games
from server.store.store import Store
from server.system.errors import Unusable
from server.system.home import home

_LAST_PACKING_SECONDS = 0.5
"""For the games that have just ended. Well within the time that a new server waits for this one's file."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    address: str
    port: int
    db: str | None = field(repr=False)
    origins: Sequence[str]
    trusted: Sequence[str]
    public_url: str | None
    peer_host: str | None
    peer_port: int

    def url(self, listener: socket.socket) -> str:
        name = f"[{self.address}]" if ":" in self.address else self.address
        return f"http://{name}:{listener.getsockname()[1]}/"

    def cannot_listen(self, error: OSError) -> Unusable:
        return Unusable(f"cannot listen on {self.address} port {self.port}: {error.strerror or error}")


def run_server(options: Options, announce: Callable[[str], None], shared: socket.socket | None = None) -> None:
    """With a `shared` socket it is one of several workers, and stops when their supervisor has gone."""

    async def until_stopped(host: Host) -> None:
        peers = options.peer_host, options.peer_port
        port = listening(host, shared or options.address, options.port, options.origins, options.trusted, peers)
        stopped = _stop_signal(supervised=shared is not None)
        async with AsyncExitStack() as stack:
            try:
                server = await stack.enter_async_context(port)
            except OSError as error:
                raise options.cannot_listen(error) from error
            url = options.url(next(iter(server.sockets)))
            log.info("listening", extra={"url": url})
            announce(url)
            await stopped.wait()
        with suppress(TimeoutError, PersistenceError):
            await asyncio.wait_for(pack_finished_games(host.store), _LAST_PACKING_SECONDS)

    configure_logs()
    os.umask(0o077)
    download = BackgroundDownload(home(), Source.SCRYFALL.url)
    with Store(options.db, create=True) as store, suppress(KeyboardInterrupt), runner() as run:
        run.run(until_stopped(Host(store, store.signer(), public_url=options.public_url, card_download=download)))
    log.info("stopped")


def _stop_signal(*, supervised: bool) -> asyncio.Event:
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()

    def orphaned(sentinel: int) -> None:
        loop.remove_reader(sentinel)
        stopped.set()

    if sys.platform != "win32":
        loop.add_signal_handler(signal.SIGTERM, stopped.set)
    if supervised and (supervisor := multiprocessing.parent_process()):
        loop.add_reader(supervisor.sentinel, orphaned, supervisor.sentinel)
    return stopped
