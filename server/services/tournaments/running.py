"""Pairing a round and opening its tables. Each step follows from what is stored, so a crash between two loses none."""

import asyncio
from contextlib import closing
from functools import partial

import msgspec
from msgspec.structs import replace

from server.cards.playable_deck import PlayableDeck
from server.model.table import Table
from server.model.table_facts import Ending, Paired
from server.model.tournament import round_stream
from server.model.tournament_facts import RoundPaired
from server.protocol.directions import CancelMatch, KeepToRound
from server.services.tables.restoring import with_new_game_ids
from server.services.tables.seating import Reservation, open_table
from server.services.tournaments.live_tournament import LiveTournament
from server.store.directory import Directory
from server.store.tournament_archives import locked_deck
from server.system.rejections import Rejected
from server.system.time import now
from server.tournament.matches import Entrant, Group
from server.tournament.schedule import Schedule
from server.trust.secret import Secret
from server.work.loop import in_thread, on_loop
from server.work.slices import Steps
from server.work.worker import Worker

MOST_PAIRED_HERE = 64
"""The matching holds the GIL, and so do the standings of all who have entered. More are paired in another process."""
TABLES_AT_ONCE = 16
CARDS_AT_ONCE = 2000
"""Nothing else runs while tables are stored, and each has the texts of its decks' cards."""
_MINUTE = 60_000


async def pair_round(live: LiveTournament) -> None:
    tournament = live.tournament
    tables, at = tournament.paired_tables(await _groups(live)), now()
    await live.store(RoundPaired(at, tables, tournament.next_round_ends(at)))
    await open_tables(live)


async def open_tables(live: LiveTournament) -> None:
    """Those of the round that do not exist yet. Nobody is told of a round before this."""
    tables = live.tournament.unfinished
    live.untold = [*await on_loop(_still_to_cancel(live)), *tables]
    while tables:
        opened, count = await on_loop(_opening(live, tables[:TABLES_AT_ONCE]))
        tables = tables[count:]
        if opened:
            await live.host.committer.insist(*opened)


async def tell_tables(live: LiveTournament) -> None:
    """A few of them. Those that cannot be reached now are tried again later."""

    async def tell(table: str) -> None:
        is_paired = table in live.tournament.places
        try:
            await live.direct(KeepToRound(table, live.tournament.round_ends) if is_paired else CancelMatch(table))
        except Rejected:
            live.untold.append(table)

    some, live.untold = live.untold[:TABLES_AT_ONCE], live.untold[TABLES_AT_ONCE:]
    await asyncio.gather(*map(tell, some))


async def _groups(live: LiveTournament) -> dict[int, Group]:
    tournament = live.tournament
    # Pickling holds the GIL too, and takes fifteen times as long over the rounds.
    pair = partial(_next_round, msgspec.json.encode(tournament.schedule), tournament.active, tournament.secret)
    if len(tournament.entries) <= MOST_PAIRED_HERE:
        return await in_thread(pair)
    async with live.host.pairings.turn():
        with closing(Worker("pairings")) as worker:
            return await worker.run(pair)


def _next_round(schedule: bytes, active: set[Entrant], secret: Secret) -> dict[int, Group]:
    return msgspec.json.decode(schedule, type=Schedule).next_round(active, partial(round_stream, secret))


def _still_to_cancel(live: LiveTournament) -> Steps[list[str]]:
    found = []
    for id in live.tournament.cancelled:
        listing = (yield from live.host.store.reading_view(Directory)).get(id)
        if not (listing and listing.result and listing.result.ending is Ending.NO_RESULT):
            found.append(id)
        yield
    return found


def _opening(live: LiveTournament, ids: list[str]) -> Steps[tuple[list[Table], int]]:
    """As many as can be stored at once, and how many of the ids that deals with."""
    tournament, store, tables, cards = live.tournament, live.host.store, list[Table](), 0
    plan = tournament.plan
    for count, id in enumerate(ids):
        if cards >= CARDS_AT_ONCE:
            return tables, count
        if not any(True for _ in store.reading(Table, id)):
            (round, pairing), levels = tournament.places[id], {}
            seats: list[PlayableDeck | Reservation] = []
            for seat, entrant in enumerate(pairing.players):
                kept = locked_deck(store, entry := tournament.entries[entrant])
                cards += len(kept.deck.cards)
                yield
                if entry.bot:
                    seats.append(replace(kept.deck, name=entry.bot.name))
                    levels[seat] = entry.bot.level
                else:
                    seats.append(Reservation(live.names[entrant], "", kept.deck, entry.player, kept.checked_by))
            arrive_by = now() + plan.arrival_minutes * _MINUTE
            paired = Paired(tournament.id, round, pairing.number, arrive_by, tournament.round_ends)
            settings = replace(plan.settings, listed=False)
            tables.append(
                open_table(
                    plan.format, settings, seats, levels=levels, tournament=tournament.title, paired=paired, id=id
                )
            )
            if tournament.restore:
                # Its id follows from the secret, so a table that was lost may have had the same.
                tables[-1].trigger_event(with_new_game_ids(tournament.restore))
        yield
    return tables, len(ids)
