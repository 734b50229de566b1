"""What bots think about: their turns in a pod, the review of a game, and the lab's games."""

import asyncio
from pathlib import Path
from random import Random
from statistics import mean

from bench.parts import Bench, Figures, Skipped, ask, clients, command_seconds, part, timed
from bench.processes import Serving
from domain.cards.formats import DeckFormat
from domain.cards.starter import commander_decks, starter_decks
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.model.identity import draw_key
from server.model.table_facts import BotLevel
from server.protocol import lab as wire
from server.protocol.lobby import DeckChoice, DeckText, Identified, Identify
from server.protocol.replay import Source
from server.protocol.review import AskReview, Reviewed
from server.protocol.table import ConcedeMatch, SeatPlan, Snapshot
from server.system.rejections import Rejected

POLL_SECONDS = 0.25
TURNS_TIMED = 8


def _pod(bench: Bench) -> list[DeckChoice]:
    """The first four Commander lists among `--lists`, or else the starter decks."""
    files = sorted(bench.lists.rglob("commander-*.txt"))[:4] if bench.lists else []
    return [DeckText(file.read_text("utf-8")) for file in files] if len(files) == 4 else [*commander_decks()] * 4


async def _sit(player: Client, decks: list[DeckChoice], level: BotLevel) -> None:
    bots = [SeatPlan(True, deck, level) for deck in decks[1:4]]
    format = DeckFormat.COMMANDER if len(bots) > 1 else DeckFormat.CASUAL
    await player.take_seat(await player.create_table(SeatPlan(), *bots, format=format), "Player", decks[0], BOT_STOPS)
    await player.expect(Snapshot)


@part
async def late_pod(bench: Bench) -> Figures:
    """The server's CPU time for a turn of a default bot, early and late in a pod of three and a random player."""
    turns: list[tuple[float, int]] = []
    with bench.imported().serving() as server:
        async with clients(server, 1) as (player,):
            await _sit(player, _pod(bench), BotLevel.SMART)
            policy, view = RandomPolicy(Random(1)), player.view
            await player.play(policy, 0)
            while view.status.winners is None and view.status.turn <= bench.sized(40, 4):
                began, active = server.cpu_seconds(), view.status.active
                try:
                    await player.play(policy, view.status.turn)
                except Rejected as limit:
                    raise Skipped(f"in turn {view.status.turn}, {limit}") from None
                if active != player.seated.seat:
                    permanents = sum(seen.zone == "battlefield" for seen in view.objects.values())
                    turns.append((1000 * (server.cpu_seconds() - began), permanents))
    figures = {"turns played": view.status.turn - 1}
    for label, some in ("early", turns[:TURNS_TIMED]), ("late", turns[-TURNS_TIMED:]):
        figures[f"{label}: permanents"] = mean(permanents for _, permanents in some)
        figures[f"{label}: mean CPU ms"] = mean(ms for ms, _ in some)
        figures[f"{label}: most CPU ms"] = max(ms for ms, _ in some)
    return figures


@part
async def review(bench: Bench) -> Figures:
    """A duel's first 5 turns and a pod's first 50: until the chart and the whole review come, and by the command."""
    tapedeck, figures = bench.imported(), {}
    with tapedeck.serving() as server:
        for turns, decks in zip(bench.sizes(50, least=2), ([*starter_decks()][:2], _pod(bench)), strict=True):
            async with clients(server, 1) as (player,):
                await _sit(player, decks, BotLevel.FAST)
                await player.play(RandomPolicy(Random(1)), turns)
                label = f"{min(turns, player.view.status.turn)} turns"
                if player.view.status.winners is None:
                    await player.send(ConcedeMatch())
                while not player.status.result:
                    await player.receive()
                figures |= await _reviewing(server, player, label)
            figures[f"{label}, the command: CPU ms"] = 1000 * command_seconds(
                tapedeck, "review", player.status.games[0].game
            )
    return figures


async def _reviewing(server: Serving, player: Client, label: str) -> Figures:
    request, figures = AskReview(Source(player.seated.table, player.seated.token)), {}
    with timed(server, figures, f"{label}, all of it"):
        with timed(server, figures, f"{label}, the chart"):
            while not (reply := await ask(player, request, Reviewed)).review:
                await asyncio.sleep(POLL_SECONDS)
        while not (reply := await ask(player, request, Reviewed)).done:
            await asyncio.sleep(POLL_SECONDS)
    return figures | {f"{label}: decisions judged": reply.review.judged}


@part
async def lab(bench: Bench) -> Figures:
    """Games of the first deck against the second, or of two starter decks: on a server, and by the command."""
    tapedeck, figures, decks = bench.imported(), {}, (*bench.decks, *starter_decks())[:2]
    mine, theirs = (DeckText(Path(deck).read_text("utf-8")) if Path(deck).is_file() else deck for deck in decks)
    for games in bench.sizes(40):
        with tapedeck.serving() as server:
            async with clients(server, 1) as (player,):
                await ask(player, Identify(draw_key()), Identified)
                with timed(server, figures, f"{games} games"):
                    test = await ask(player, wire.StartTest(mine, (theirs,), rounds=games), wire.DeckTest)
                    while test.stage is wire.DeckTestStage.RUNNING:
                        await asyncio.sleep(POLL_SECONDS)
                        test = await ask(player, wire.ReadTest(test.test), wire.DeckTest)
                assert test.rounds == games, test
        seconds = command_seconds(tapedeck, "lab", *decks, "--games", games, "--cores", 1)
        figures[f"{games} games, the command: CPU ms"] = 1000 * seconds
    return figures
