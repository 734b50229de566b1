"""Three servers and their database, each in a network namespace, while one server at a time is cut off."""

import asyncio
import os
import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import pairwise
from typing import NamedTuple

from bench.interruptions.network import ADDRESSES, Network
from bench.interruptions.players import Site
from bench.interruptions.schedule import Schedule, usual_programme
from bench.parts import Bench, Figures, Skipped, part
from bench.processes import Serving
from server.store.store import Store
from tests.postgres import programs, running_cluster

SERVERS = ("first", "second", "third")
CUTS = {
    "its database": ("database",),
    "its clients": ("clients",),
    "both": ("database", "clients"),
    "the other servers": SERVERS,
    "everything": ("database", "clients", *SERVERS),
}
LONG_SECONDS, SHORT_SECONDS, HEALED_SECONDS = 40, (1, 5), 6
"""A short cut ends while timeouts fall due, so that packets which were held up still arrive."""
THINKING_SECONDS = 0.4


@part
async def partition(bench: Bench) -> Figures:
    """Twice for each kind of cut: 40 s, and then about 3. Nothing seen may be lost. It needs root."""
    if not (sys.platform == "linux" and os.geteuid() == 0 and shutil.which("ip") and programs()):
        raise Skipped("it needs root on Linux, iproute2 and PostgreSQL's server")
    network, servers = Network(("database", "clients", *SERVERS)), dict[str, Serving]()
    with network.built(), ExitStack() as stack:
        with network.inside("database"):
            url = stack.enter_context(running_cluster(host=network.address("database"))).new_database()
        for name in SERVERS:
            with network.inside(name):
                serving = bench.tapedeck().serving("--db", url, "--trust", ADDRESSES, host=network.address(name))
                servers[name] = stack.enter_context(serving)
        stack.enter_context(network.inside("clients"))
        site = Site([server.url for server in servers.values()], THINKING_SECONDS)
        schedule = Schedule(site, usual_programme(duels=8))
        await schedule.until(lambda: len(site.moved) > 8)
        cuts = [
            await _cut(network, servers, name, seconds)
            for name in [*CUTS] * bench.sized(2)
            for seconds in (LONG_SECONDS, site.rng.uniform(*SHORT_SECONDS))
            if not schedule.problems
        ]
        site.thinking = 0
        await schedule.finish()
        with Store(url) as store:
            figures = {"cuts": len(cuts), **schedule.figures(store, store.signer())}
        logs = [server.log() for server in servers.values()]
        assert not schedule.problems, "\n".join([*logs, *schedule.problems, str(figures)])
    for name in CUTS:
        began = (cut.began for cut in cuts if (cut.name, cut.seconds) == (name, LONG_SECONDS))
        waits = [wait for each in began for wait in _waits(site, each)]
        figures[f"without {name}: seconds until play goes on, median"] = statistics.median(waits)
        figures[f"without {name}: the worst"] = max(waits)
    return figures | {"seconds from a cut's end until its server is healthy, the worst": max(c.recovery for c in cuts)}


class _Cut(NamedTuple):
    name: str
    began: float
    seconds: float
    recovery: float
    """Seconds from its end until the server is healthy."""


async def _cut(network: Network, servers: dict[str, Serving], name: str, seconds: float) -> _Cut:
    """Of the server that runs the most tables."""
    await asyncio.sleep(HEALED_SECONDS)
    tables = {each: await asyncio.to_thread(servers[each].metric, "tapedeck_tables") for each in servers}
    server = max(tables, key=tables.__getitem__)
    print(f"the {server} server, with {tables[server]:g} tables: {seconds:.1f} s without {name}", file=sys.stderr)
    network.cut(server, others := [other for other in CUTS[name] if other != server])
    began = time.monotonic()
    await asyncio.sleep(seconds)
    network.heal(server, others)
    await asyncio.to_thread(servers[server].wait_for, lambda: servers[server].health() == 200)
    return _Cut(name, began, seconds, time.monotonic() - began - seconds)


def _waits(site: Site, cut: float) -> Iterator[float]:
    """For each match that was under way, the longest that it then went without a move."""
    for times in site.moved.values():
        if times[0] < cut < times[-1]:
            yield max(end - max(start, cut) for start, end in pairwise(times) if start < cut + LONG_SECONDS)
