"""How long the largest tournament, draft, account and deck test keep everybody else waiting."""

import asyncio
from collections.abc import Iterable, Iterator
from typing import Any

from bench.parts import Bench, Figures, ask, clients, part
from bench.stalls import Stalls, add_to_store, longest_cards
from domain.cards.starter import starter_decks
from domain.limited.draft import DraftKind, DraftRules
from server.bots.bot import BOT_STOPS
from server.cards.starters import playable_starter
from server.client import Client
from server.model import tournament_facts as facts
from server.model.blocks import Blocks, PlayerBlocked
from server.model.identity import draw_key, player_of
from server.model.moderation import Appointed, Banned, Moderation
from server.model.table_facts import Ending, MatchEnded, Said
from server.model.tournament import Tournament
from server.protocol import drafts, lab, lobby, moderation, players, record, replay, review, table, tournaments
from server.protocol.frames import Reply, Request
from server.services.moderation.reporting import MOST_BLOCKED
from server.services.tournaments.creating import new_tournament
from server.store.store import Store
from server.system.home import DATABASE_FILE
from server.system.time import now
from server.tournament.matches import Outcome, Result
from server.trust.secret import pledge_of
from tests.stored import having

_FOLLOWERS = 250
_NONCE = "00" * 32


async def identify(crowd: Iterable[Client], keys: Iterable[str]) -> None:
    for client, key in zip(crowd, keys, strict=False):
        await ask(client, lobby.Identify(key), lobby.Identified)


async def _heard_by_all(crowd: list[Client], request: Request, kind: type[Reply]) -> None:
    """The first sends it."""
    await crowd[0].send(request)
    await asyncio.gather(*(client.socket.recv() for client in crowd[1:]), crowd[0].expect(kind))


def decided_rounds(tournament: Tournament, count: int) -> Iterator[facts.PublicFact]:
    """With no games, and no rematch."""
    half, won = len(tournament.entries) // 2, Result((Outcome.WIN, Outcome.LOSS), (1, 0))
    for round in range(count):
        tables = tournament.paired_tables({at + 1: (at, half + (at + round) % half) for at in range(half)})
        yield facts.RoundPaired(now(), tables, None)
        for each in tables:
            yield facts.ResultReported(now(), each.table or "", won, MatchEnded(now(), (0,), Ending.JUDGE), (), ())


@part
async def tournament_stalls(bench: Bench) -> Figures:
    """The longest stall in ms of CPU, for 2,048 players after 19 rounds, of whom one address has 250 following."""
    tapedeck, size = bench.tapedeck(module="bench.stall_server"), 2 * bench.sized(facts.MOST_PLAYERS // 2, 2)
    keys, deck = [draw_key() for _ in range(size)], playable_starter(starter_decks()["neheb"], sideboarding=True)
    plan, played = facts.Plan(rounds=facts.MOST_ROUNDS, most_players=size), bench.sized(facts.MOST_ROUNDS - 1)
    (going, decks), (ending, lists) = (
        new_tournament("Cup", plan, player_of(keys[0]), [(player_of(key), deck) for key in keys]) for _ in range(2)
    )
    for tournament in going, ending:
        for fact in decided_rounds(tournament, played):
            tournament.trigger_event(fact)
    with tapedeck.serving() as server:
        server.kill()
        add_to_store(tapedeck, lambda store: [going, ending, *decks, *lists])
        with Store(str(tapedeck.home / DATABASE_FILE)) as store:
            list(store.updating_views())
        server.start()
        stalls, done = Stalls(server), tournaments.Acknowledged
        async with clients(server, min(size, bench.sized(_FOLLOWERS, 2))) as crowd:
            await identify(crowd, keys)
            organiser = crowd[0]
            await stalls.ask(organiser, tournaments.JoinTournament(ending.id), done, ", which loads it")
            await stalls.ask(organiser, tournaments.EndTournament(), done)
            await stalls.ask(organiser, tournaments.ExportTournament(), tournaments.TournamentFile)
            await stalls.ask(organiser, tournaments.ExportStandings(), tournaments.TournamentFile)
            await stalls.ask(organiser, tournaments.ReadRound(1), tournaments.ShownRound)
            await stalls.ask(organiser, players.DownloadData("traces/"), players.DataPart)
            for client in crowd:
                await stalls.of("join_tournament", ask(client, tournaments.JoinTournament(going.id), done))
            await stalls.of("set_playing", _heard_by_all(crowd, tournaments.SetPlaying(size - 1, False), done))
            for client in crowd[1:]:
                client.socket.transport.abort()
            await stalls.ask(organiser, tournaments.PairRound(played + 1), done)
    return stalls.figures


@part
async def draft_stalls(bench: Bench) -> Figures:
    """The same, for 12 packs of 30 from a cube of the 4,000 longest cards, with a drafter on 250 sockets."""
    tapedeck = bench.tapedeck(cards=True, module="bench.stall_server")
    names = longest_cards(tapedeck, bench.sized(4000, 60), supported=True).text.splitlines()
    cube, key = drafts.CubeText("\n".join(names)), draw_key()
    packs, size = bench.sized(12), min(30, len(names) // 8)
    with tapedeck.serving() as server:
        stalls, status = Stalls(server), drafts.DraftStatus
        for kind in DraftKind:
            async with clients(server, bench.sized(_FOLLOWERS, 2)) as crowd:
                await identify(crowd, [key] * len(crowd))
                ann, rules = crowd[0], DraftRules(kind, packs=packs, pack_size=size)
                made = await stalls.ask(ann, drafts.OpenDraft(cube, rules, leave_out=True), drafts.DraftCreated)
                await stalls.ask(ann, drafts.JoinDraft(made.draft), status, ", which loads it")
                await stalls.ask(ann, drafts.SitInDraft(pledge_of(_NONCE)), status)
                for client in crowd[1:]:
                    await stalls.of("join_draft", ask(client, drafts.JoinDraft(made.draft), status))
                await stalls.of("start_draft", _heard_by_all(crowd, drafts.StartDraft(), status))
                await ann.send(drafts.GiveDraftNonce(_NONCE))
                await stalls.of(f"draft_nonce, {kind}", asyncio.gather(*(each.expect(status) for each in crowd)))
                if kind is DraftKind.SEALED:
                    deck = (await stalls.ask(ann, drafts.SuggestDeck(), drafts.DeckSuggested)).deck
                    await stalls.ask(ann, drafts.ReadPicks(1), drafts.PicksRead)
                    await stalls.ask(ann, drafts.SubmitDeck(deck), status)
                    await stalls.ask(ann, drafts.ExportDraft(), replay.File)
    return stalls.figures


@part
async def account_stalls(bench: Bench) -> Figures:
    """The same, for a moderator with 500 blocks and 2,000 bans, a test of 14 decks of 1,000 cards, and a review."""
    tapedeck, key = bench.tapedeck(cards=True, module="bench.stall_server"), draw_key()
    deck, others = longest_cards(tapedeck, bench.sized(1000, 60), supported=True), map("{:032x}".format, range(2000))
    bans = [Banned(now(), None, other, now() + 10**9, "x" * 500) for other in others][: bench.sized(2000)]

    def stored(store: Store) -> Iterator[Any]:
        yield having(Moderation(), Appointed(now(), None, player_of(key)), *bans)
        yield having(Blocks(player_of(key)), *(PlayerBlocked(now(), ban.target) for ban in bans[: MOST_BLOCKED - 1]))
        chat = [Said(0, seat, "Ann", "x" * 500, player_of(key)) for seat in (0, 1) for _ in range(bench.sized(990))]
        yield having(store.table(made.table), *chat)

    with tapedeck.serving() as server:
        async with clients(server, 2) as both:
            await identify(both, [key, draw_key()])
            made = await both[0].create_table(table.SeatPlan(), table.SeatPlan())
            for player in both:
                await player.take_seat(made, "Player", deck, BOT_STOPS)
            await asyncio.gather(*(player.expect(table.Snapshot) for player in both))
            await ask(both[0], table.ConcedeMatch(), table.TableStatus)
        server.kill()
        add_to_store(tapedeck, stored)
        server.start()
        stalls, source = Stalls(server), replay.Source(made.table, both[0].seated.token)
        async with clients(server, 1) as (ann,):
            await stalls.ask(ann, lobby.Identify(key), lobby.Identified)
            await stalls.ask(ann, players.ReadAccount(), players.AccountStatus)
            await stalls.ask(ann, players.DownloadData(), players.DataPart)
            await stalls.ask(ann, players.DownloadData("traces/"), players.DataPart)
            await stalls.ask(ann, record.ReadRecord(), record.PlayerRecord)
            await stalls.ask(ann, record.ExportRecord(record.RecordRows.EVENTS), record.RecordPart)
            await stalls.ask(ann, review.AskReview(source), review.Reviewed)
            await stalls.ask(ann, table.Join(made.table, source.token), table.TableStatus)
            await stalls.ask(ann, moderation.MakeReport(seat=1, reason="x" * 500), moderation.Reported)
            await stalls.ask(ann, moderation.ListReports(), moderation.ReportPage)
            await stalls.ask(ann, moderation.ReadModeration(), moderation.ModerationStatus)
            test = await stalls.ask(ann, lab.StartTest(deck, (deck,) * 12, deck, rounds=1000), lab.DeckTest)
            await stalls.of("a test under way", asyncio.sleep(bench.scale * 5))
            await stalls.ask(ann, lab.StopTest(test.test), lab.DeckTest)
            for form in lab.ReportForm:
                await stalls.ask(ann, lab.ExportTest(test.test, form), replay.File)
            await stalls.ask(ann, players.ErasePlayer(player_of(key)), players.PlayerErased)
            await stalls.of("the erasure", asyncio.sleep(bench.scale * 3))
    return stalls.figures
