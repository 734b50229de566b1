"""Times the ratings of a player with many matches, and the pairing of a full queue: `python -m bench.ratings`."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

import typer

from domain.cards.formats import DeckFormat
from domain.events.inputs import Fork, SeatSetup, Start
from domain.events.terms import Seat
from server.model import table_facts as facts
from server.model.table import Table
from server.net.runtime import runner
from server.services.finding.pairing import Waiting, grouping
from server.services.finding.ratings import PAGE, ladder_ratings, rated_results
from server.services.finding.requests import MOST_PRESENT
from server.store.ratings import Ratings
from server.store.store import Store
from server.trust.signing import Signer
from server.trust.statements import Seal, Signed, TableTerms
from server.work.slices import at_once

OPPONENTS = 500
READINGS = 100


def ended_table(
    id: str,
    players: Sequence[str],
    winners: tuple[Seat, ...] | None,
    format: DeckFormat = DeckFormat.CASUAL,
    settings: facts.Settings | None = None,
    fork: Fork | None = None,
    signer: Signer | None = None,
) -> Table:
    """It has a result and no cards or moves, which is all that the ratings need. A record needs a `signer`."""
    table, setups = Table(id), tuple(SeatSetup(player, ()) for player in players)
    signed = signer.sign(Seal(f"{id}-1", (), ("",), "", None)) if signer else Signed("", "", "")
    for fact in (
        facts.TableOpened(0, len(players), "", format, settings or facts.Settings(), fork=fork),
        *(facts.SeatTaken(seat, setups[seat], "token", (), player=player) for seat, player in enumerate(players)),
        facts.GameCommitted(f"{id}-1", "", "", Start(setups), signed, TableTerms(False)),
        facts.GameStarted(1),
        *([facts.GameSealed(2, winners or (), signed)] if signer else []),
    ):
        table.trigger_event(fact)
    return amended(table, winners)


def amended(table: Table, winners: tuple[Seat, ...] | None) -> Table:
    """With None, it has no result."""
    ending = facts.Ending.NO_RESULT if winners is None else facts.Ending.PLAYED
    table.trigger_event(facts.MatchEnded(2, winners or (), ending))
    return table


def all_rated(store: Store) -> Ratings:
    while (view := at_once(store.reading_ratings())).first_due():
        pass
    return view


@contextmanager
def _timed(what: str, times: int = 1) -> Iterator[None]:
    began = time.process_time()
    yield
    print(f"{what}: {(time.process_time() - began) * 1000 / times:,.1f} ms of CPU time")


def main(matches: int = 10_000) -> None:
    random = Random(0)
    tables = [
        ended_table(f"t{number}", ["ann", f"p{random.randrange(OPPONENTS)}"], (number % 2,))
        for number in range(matches)
    ]
    with tempfile.TemporaryDirectory() as folder, Store(str(Path(folder, "games.db")), create=True) as store:
        store.save(*tables)
        with _timed(f"building the ratings of {matches:,} matches"):
            all_rated(store)
        at_once(store.updating_views())
        with runner() as loop, _timed("reading their profile", READINGS):
            for _ in range(READINGS):
                view = all_rated(store)
                ladder_ratings(view, "ann")
                loop.run(rated_results(store, view, "ann", None, PAGE, own=True))
        for which, table in ("hundredth from last", tables[-100:][0]), ("first", tables[0]):
            store.save(amended(table, ()))
            with _timed(f"amending the {which}"):
                all_rated(store)
    queue = [Waiting(round(random.gauss(1500, 300)), str(at), random.random() * 5) for at in range(MOST_PRESENT)]
    with _timed(f"pairing a queue of {MOST_PRESENT:,}"):
        at_once(grouping(queue, 2))


if __name__ == "__main__":
    typer.run(main)
