"""A large tournament, many drafts at once, and a player with very many games."""

import asyncio
from random import Random
from typing import Any

import msgspec

from bench.browser import CLICK, chromium, cpu_clock
from bench.event_stalls import decided_rounds, identify
from bench.parts import Bench, Figures, ask, clients, command_seconds, part, timed
from bench.processes import Serving, Tapedeck
from bench.ratings import OPPONENTS, all_rated, ended_table
from domain.cards.starter import starter_decks
from projections.seat_result import SeatResult
from server.cards.catalogue import Catalogue
from server.cards.starters import playable_starter
from server.client import Client
from server.model.draft_pod import DraftStage
from server.model.identity import draw_key, player_of
from server.model.tournament_facts import Plan
from server.protocol import drafts as draft_wire
from server.protocol import finding, record, tournaments
from server.services.tournaments.creating import new_tournament
from server.store.game_summaries import GameSummary, SeatSummary, store_summary
from server.store.store import Store
from server.store.unpacked import Unpacked
from server.system.home import DATABASE_FILE
from server.trust.secret import pledge_of
from server.trust.signing import host_signer
from server.work.slices import at_once

ROUNDS_PLAYED = 9
PICKS = 5
_NONCE = "00" * 32


def _store(tapedeck: Tapedeck) -> Store:
    return Store(str(tapedeck.home / DATABASE_FILE), create=True)


async def _load(browser: Any, url: str, shown: str, key: str = "") -> tuple[Any, Any, float]:
    """The page, its clock, and the CPU time of its main thread until that is on it."""
    page = await browser.new_page(viewport={"width": 1440, "height": 900})
    if key:
        await page.add_init_script(f"localStorage.setItem('key', '{key}')")
    await page.goto(url.partition("#")[0] + "healthz")
    clock = await cpu_clock(page)
    await page.goto(url)
    await page.wait_for_function("(shown) => document.querySelector(shown)", arg=shown, polling=100, timeout=120_000)
    return page, clock, await clock()


async def _told_of_table(client: Client) -> None:
    """Without decoding the standings, which would take this process longer than the server takes to send them."""
    while True:
        frame = await client.socket.recv(decode=False)
        if frame.startswith(b'{"type":"own_entry"') and msgspec.json.decode(frame).get("table"):
            return


async def _drain(client: Client) -> None:
    while True:
        await client.socket.recv(decode=False)


@part
async def large_event(bench: Bench) -> Figures:
    """A Swiss event after nine rounds, with every player following it: its page, a change, and the next round."""
    figures, deck = {}, playable_starter(starter_decks()["neheb"], sideboarding=True)
    async with chromium() as browser:
        for half in bench.sizes(500, least=ROUNDS_PLAYED + 1):
            tapedeck, keys = bench.tapedeck(), [draw_key() for _ in range(2 * half)]
            plan, entries = Plan(rounds=ROUNDS_PLAYED + 1, most_players=len(keys)), [(player_of(k), deck) for k in keys]
            event, decks = new_tournament("Cup", plan, player_of(keys[0]), entries)
            for fact in decided_rounds(event, ROUNDS_PLAYED):
                event.trigger_event(fact)
            with _store(tapedeck) as store:
                store.save(event, *decks)
            with tapedeck.serving() as server:
                found = await _following(server, event.id, keys) | await _standings_page(browser, server, event.id)
            figures |= {f"{len(keys):,} players, {label}": figure for label, figure in found.items()}
    return figures


async def _following(server: Serving, event: str, keys: list[str]) -> Figures:
    figures, done = {}, tournaments.Acknowledged
    async with clients(server, len(keys) + 1) as (organiser, *crowd):
        await identify([organiser, *crowd], [keys[0], *keys])
        with timed(server, figures, "loading it"):
            await ask(organiser, tournaments.JoinTournament(event), done)
        with timed(server, figures, "one more follows", len(crowd)):
            for client in crowd:
                await client.send(tournaments.JoinTournament(event))
                size = max([len(await client.socket.recv(decode=False)) for _ in range(3)])
        with timed(server, figures, "the standings as CSV"):
            await ask(organiser, tournaments.ExportStandings(), tournaments.TournamentFile)
        seated = asyncio.gather(*map(_told_of_table, crowd[:-2]))
        draining = asyncio.gather(*map(_drain, crowd[-2:]))
        with timed(server, figures, "two are removed, a round is paired, and all know their tables"):
            for entrant in (len(keys) - 1, len(keys) - 2):
                await ask(organiser, tournaments.SetPlaying(entrant, False), done)
            await ask(organiser, tournaments.PairRound(ROUNDS_PLAYED + 1), done)
            await seated
        draining.cancel()
        await asyncio.gather(draining, return_exceptions=True)
    return figures | {"a status: kB": size / 1000}


async def _standings_page(browser: Any, server: Serving, event: str) -> Figures:
    page, clock, loading = await _load(browser, f"{server.site}/#tournament={event}", ".standings tbody tr")
    figures = {"the page: CPU ms": loading}
    before = await clock()
    await page.evaluate(CLICK, ".standings + button")
    figures["showing every row: page CPU ms"] = (shown := await clock()) - before
    await page.evaluate("dispatchEvent(new Event('resize'))")
    figures["drawing them again: page CPU ms"] = await clock() - shown
    await page.close()
    return figures


@part
async def many_drafts(bench: Bench) -> Figures:
    """Drafts of one cube of 540 random cards, each of a person and seven bots, that begin and pick at the same time."""
    tapedeck, figures = bench.imported(), {}
    names = [each.facts.name for each in Catalogue(tapedeck.home)]
    cube = draft_wire.CubeText("\n".join(Random(1).sample(names, 540))) if len(names) > 540 else None
    with tapedeck.serving() as server:
        # The first run also compiles the cards.
        for count in (1, *bench.sizes(200)):
            async with clients(server, count) as people:
                await identify(people, [draw_key() for _ in people])
                resident = server.resident_bytes()
                with timed(server, figures, f"{count} drafts, opening and dealing all"):
                    statuses = await asyncio.gather(*(_begin_draft(each, cube) for each in people))
                with timed(server, figures, f"{count} drafts, a pick in all", PICKS):
                    for _ in range(PICKS):
                        statuses = await asyncio.gather(*map(_pick, people, statuses))
                figures[f"{count} drafts: MB added"] = (server.resident_bytes() - resident) / 10**6
    return figures


async def _begin_draft(person: Client, cube: draft_wire.CubeText | None) -> draft_wire.DraftStatus:
    made = await ask(person, draft_wire.OpenDraft(cube, leave_out=True), draft_wire.DraftCreated)
    for request in (
        draft_wire.JoinDraft(made.draft),
        draft_wire.SitInDraft(pledge_of(_NONCE)),
        draft_wire.StartDraft(),
        draft_wire.GiveDraftNonce(_NONCE),
    ):
        status = await ask(person, request, draft_wire.DraftStatus)
    assert status.stage is DraftStage.PICKING, status
    return status


async def _pick(person: Client, status: draft_wire.DraftStatus) -> draft_wire.DraftStatus:
    return await ask(person, draft_wire.PickCard(len(status.you.pool), status.you.pack[0]), draft_wire.DraftStatus)


@part
async def long_record(bench: Bench) -> Figures:
    """One player's rated duels, stored without moves: their ratings and record, by socket, page and command."""
    figures, key = {}, draw_key()
    async with chromium() as browser:
        for games in bench.sizes(10_000):
            _store_duels(tapedeck := bench.tapedeck(), player_of(key), games)
            found: Figures = {}
            with tapedeck.serving() as server:
                async with clients(server, 1) as (player,):
                    await identify([player], [key])
                    with timed(server, found, "ratings"):
                        await ask(player, finding.ReadRatings(), finding.PlayerRatings)
                    for label, against in ("record", record.Opponents.ALL), ("filtering it", record.Opponents.PEOPLE):
                        with timed(server, found, label):
                            reply = await ask(player, record.ReadRecord(against), record.PlayerRecord)
                        assert f"of {games:,} games" in reply.summary.findings[0], reply
                page, _, found["the record's page: CPU ms"] = await _load(
                    browser, f"{server.site}/#record", ".files", key
                )
                await page.close()
            found["the command: CPU ms"] = 1000 * command_seconds(tapedeck, "games", "record", player_of(key))
            figures |= {f"{games:,} games, {label}": figure for label, figure in found.items()}
    return figures


def _store_duels(tapedeck: Tapedeck, player: str, count: int) -> None:
    random, signer = Random(0), host_signer(tapedeck.home)
    with _store(tapedeck) as store:
        others = (f"p{random.randrange(OPPONENTS)}" for _ in range(count))
        store.save(
            *(ended_table(f"t{nth}", [player, other], (nth % 2,), signer=signer) for nth, other in enumerate(others))
        )
        for nth in range(count):
            deck, result = random.randrange(20), SeatResult(nth % 3 == 0, random.choice((0, 0, 0, 1, 2)), 8)
            seat = SeatSummary(f"Deck {deck}", f"{deck}", "R", result, random.choice(("W", "UB", "RG", "WUB")))
            store_summary(store.database, f"t{nth}-1", GameSummary("2026-01-01T00:00:00Z", False, (seat, seat)))
        list(store.updating_views())
        unpacked = at_once(store.reading_view(Unpacked))
        for game in unpacked.latest(count):
            unpacked.remove(game)
        all_rated(store)
