"""`kill -9` at random moments of games, tournaments and drafts, and then an audit of each."""

import asyncio
import sys
from functools import partial
from random import Random

from bench.forking_server import ForkedServing
from bench.interruptions.players import Site
from bench.interruptions.schedule import DRAFT, DUEL, TOURNAMENT, Programme, Schedule, usual_programme
from bench.interruptions.sightings import Kind
from bench.parts import Bench, Figures, part
from bench.processes import Tapedeck
from server.store.store import Store
from server.system.home import DATABASE_FILE
from server.trust.signing import host_signer

KILLS_AN_AUDIT = 25
_AT_RISK = (DUEL, Kind.MOVE), (TOURNAMENT, Kind.MOVE), (DRAFT, Kind.PICK)


@part
async def crashes(bench: Bench) -> Figures:
    """100 times `kill -9` amid duels, a tournament and drafts. Nothing seen may be lost, and all must pass an audit."""
    return await kills(bench.tapedeck(), bench.sized(100), usual_programme(duels=8))


async def kills(tapedeck: Tapedeck, count: int, programme: Programme) -> Figures:
    """It stops at the first problem, and says on standard error how far it has come."""
    rng, killed, database = Random(0), 0, str(tapedeck.home / DATABASE_FILE)
    with tapedeck.serving(kind=ForkedServing) as server:
        schedule, signer = Schedule(site := Site([server.url]), programme), host_signer(tapedeck.home)
        while killed < count and not schedule.problems:
            site.news.clear()
            await schedule.until(partial(_is_under_way, schedule, rng.randrange(140)))
            await asyncio.sleep(rng.uniform(0, 0.02))
            site.up.clear()
            server.kill()
            killed += 1
            print(f"kill {killed}, after {site.news.total()} things were seen", file=sys.stderr, flush=True)
            if killed % KILLS_AN_AUDIT == 0:
                # Only now and then, as it is otherwise the server that must recover the write-ahead log.
                with Store(database) as store:
                    schedule.audit(store, signer)
            await asyncio.to_thread(server.start)
            site.up.set()
        await schedule.finish()
        schedule.problems += server.errors()
    with Store(database) as store:
        figures = {"kills": killed, **schedule.figures(store, signer)}
    assert not schedule.problems, "\n".join([*schedule.problems, str(figures)])
    return figures


def _is_under_way(schedule: Schedule, least: int) -> bool:
    """Since the last restart, as a kill while the server loads its rooms would put nothing at risk.

    Opening a draft takes longer than a server usually lives here, and would never end if it were not waited for.
    """
    news = schedule.site.news
    return news.total() >= least and all(news[each] for each in _AT_RISK) and not schedule.is_opening_drafts
