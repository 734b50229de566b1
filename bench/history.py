"""All that reads a game's past, on games of 20, 200 and 360 turns. The last has over 20,000 events."""

import asyncio
import time
from random import Random

from bench.parts import Bench, Figures, ask, clients, command_seconds, part, timed
from bench.processes import Serving
from domain.events.terms import Purpose
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.protocol.lobby import DeckText
from server.protocol.replay import AskWhy, Explained, OpenReplay, Outline, Position, Seek, Source
from server.protocol.table import SeatPlan

CARDS = (
    "Doomed Traveler",
    "Fencing Ace",
    "Serra Angel",
    "Raise the Alarm",
    "Pacifism",
    "Glorious Anthem",
    "Giant Spider",
)
PEACEFUL = DeckText("60 Plains\n40 Forest\n" + "".join(f"20 {name}\n" for name in CARDS))
_REST_SECONDS = 0.03
"""Keeps a socket within its allowance."""


class Peaceful(RandomPolicy):
    """Nobody attacks, so the game lasts and the board fills."""

    def decide(self, prompt, view=None):
        return prompt.default if prompt.purpose is Purpose.ATTACKERS else super().decide(prompt, view)


@part
async def history(bench: Bench) -> Figures:
    """Nobody attacks, so the board grows with the game. A command's CPU time includes its start-up."""
    tapedeck, figures = bench.tapedeck(), {}
    with tapedeck.serving() as server:
        for turns in (*bench.sizes(200), bench.sized(360)):
            found = {}
            async with clients(server, 2) as players:
                player = await _long_game(server, players, turns, found)
                await _replay(server, player, bench.sized(200, least=2), found)
            game, tape = player.status.game, tapedeck.home / f"{turns}.tape"
            found["export: CPU ms"] = 1000 * command_seconds(tapedeck, "export", game, tape)
            found["events"] = events = tapedeck.json("replay", tape)[0]["events"]
            for command in (["audit", tape], ["replay", tape], ["why", tape, events // 2]):
                found[f"{command[0]} command: CPU ms"] = 1000 * command_seconds(tapedeck, *command)
            figures |= {f"{turns} turns, {label}": figure for label, figure in found.items()}
    return figures


async def _long_game(server: Serving, players: list[Client], turns: int, found: Figures) -> Client:
    table = await players[0].create_table(SeatPlan(), SeatPlan())
    for player in players:
        await player.take_seat(table, "Player", PEACEFUL, BOT_STOPS)
    await asyncio.gather(*(player.play(Peaceful(Random(0)), 0) for player in players))
    with timed(server, found, "a turn", turns):
        await asyncio.gather(*(player.play(Peaceful(Random(0)), turns) for player in players))
    found["objects in view"] = len(players[0].view.objects)
    await players[1].socket.close()
    for label in ("reconnecting", "loading from the store"):
        if label != "reconnecting":
            server.kill()
            server.start()
        await (player := players[0]).socket.close()
        await player.connect(server.url)
        with timed(server, found, label):
            await player.join(table.table, player.seated.token)
    await player.concede()
    while player.view.status.winners is None:
        await player.receive()
    return player


async def _replay(server: Serving, player: Client, samples: int, found: Figures) -> None:
    source, rng = Source(player.status.game, player.seated.token), Random(0)
    with timed(server, found, "opening the replay"):
        outline = await ask(player, OpenReplay(source), Outline)
    seeks = [Seek(source, rng.randint(1, outline.positions), len(outline.faces)) for _ in range(samples)]
    whys = [AskWhy(source, rng.randint(1, len(player.history))) for _ in range(1 + samples // 4)]
    for label, requests, reply in (("seek", seeks, Position), ("why", whys, Explained)):
        waits, cpu = [], server.cpu_seconds()
        for request in requests:
            began = time.perf_counter()
            await ask(player, request, reply)
            waits.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(_REST_SECONDS * request.cost / 20)
        found[f"{label}: ms"], found[f"{label}: worst ms"] = sum(waits) / len(waits), max(waits)
        found[f"{label}: server CPU ms"] = 1000 * (server.cpu_seconds() - cpu) / len(waits)
