"""The server as a process: its event loop, its signals and its use of memory and descriptors."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field

from server.errors import Unusable
from server.net.app import listening
from server.net.logs import configure_logs
from server.rooms.host import Host
from server.store.store import Store

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    import resource

    from uvloop import new_event_loop


@dataclass(frozen=True)
class Options:
    address: str
    port: int
    db: str | None = field(repr=False)
    origins: Sequence[str]
    trusted: Sequence[str]
    public_url: str | None


def run_server(options: Options, announce: Callable[[str], None]) -> None:
    address, port = options.address, options.port

    async def until_stopped(host: Host) -> None:
        stopped = asyncio.Event()
        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
        async with AsyncExitStack() as stack:
            try:
                server = await stack.enter_async_context(
                    listening(host, address, port, options.origins, options.trusted)
                )
            except OSError as error:
                raise Unusable(f"cannot listen on {address} port {port}: {error.strerror or error}") from error
            name = f"[{address}]" if ":" in address else address
            announce(f"http://{name}:{next(iter(server.sockets)).getsockname()[1]}/")
            await stopped.wait()

    configure_logs()
    allow_many_sockets()
    # Live games are many long-lived objects and little cyclic garbage, so the default thresholds mostly waste time.
    gc.set_threshold(50_000, 20, 20)
    with (
        Store(options.db, create=True) as store,
        suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=new_event_loop) as run,
    ):
        run.run(until_stopped(Host(store, store.signer(), public_url=options.public_url)))


def allow_many_sockets() -> None:
    """The usual soft limit of 1,024 descriptors is about 500 games."""
    if sys.platform != "win32":
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
