"""Many creatures, many spectators and many tables, over the socket."""

import asyncio
from random import Random

from bench.parts import Bench, Figures, ask, clients, invent_cards, part, timed
from domain.cards.starter import starter_decks
from domain.engine.prompts import ActionKind
from domain.events.terms import Purpose
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.model.table_facts import Settings
from server.protocol.lobby import DeckChoice, DeckText, ListTables, TableGroup, Tables
from server.protocol.table import SeatPlan, Snapshot

DECK = next(iter(starter_decks()))
ARMIES = {
    "": "",
    ", each with a trigger": '"When this creature dies, you gain 1 life."',
    ", each with evasion": '"This creature can\'t be blocked by creatures with power 3 or greater."',
}


class Marshal:
    """Plays one land, attacks with everything, and blocks each attacker with one creature."""

    def __init__(self) -> None:
        self._landed = False

    def decide(self, prompt, view=None):
        if prompt.purpose in (Purpose.ATTACKERS, Purpose.BLOCKERS):
            rows = enumerate(prompt.combatants)
            return tuple(number for row, each in rows for number in (row, row % len(prompt.foes[each.candidates])))
        if prompt.purpose is Purpose.PRIORITY and not self._landed:
            lands = [index for index, action in enumerate(prompt.actions) if action.kind is ActionKind.PLAY_LAND]
            self._landed = bool(lands)
            return tuple(lands[:1])
        return (0,) if prompt.purpose is Purpose.MULLIGAN else prompt.default


async def _begin(players: list[Client], deck: DeckChoice) -> str:
    table = await players[0].create_table(SeatPlan(), SeatPlan())
    for player in players:
        await player.take_seat(table, "Player", deck, BOT_STOPS)
    await asyncio.gather(*(player.expect(Snapshot) for player in players))
    return table.table


async def _play(players: list[Client], bots: list, last_turn: int) -> int:
    return sum(await asyncio.gather(*(player.play(bot, last_turn) for player, bot in zip(players, bots, strict=True))))


async def _armies(bench: Bench, large: int, label: str, turn: int, ability: str = "", text: str = "") -> Figures:
    """Each deck is forty of a land with that text, which makes creatures with that ability. One turn is timed."""
    tapedeck, figures = bench.tapedeck(), {}
    sizes = bench.sizes(large, least=2)
    making = "When this land enters, create {} 1/1 white Soldier creature tokens" + (
        f" with {ability}" if ability else "."
    )
    invent_cards(tapedeck, {f"Camp {size}": ("", "Land", f"{making.format(size)}\n{text}") for size in sizes})
    with tapedeck.serving() as server:
        # The first run is only to compile the cards.
        for size in (sizes[0], *sizes):
            async with clients(server, 2) as players:
                await _begin(players, DeckText(f"40 Camp {size}"))
                bots = [Marshal(), Marshal()]
                await _play(players, bots, turn - 1)
                with timed(server, figures, f"{size:,} {label}"):
                    await _play(players, bots, turn)
                lives = sorted(player.life for player in players[0].view.players.values())
                assert lives == [20, 20 + size] if text else len(players[0].view.objects) < 20, lives
    return figures


@part
async def tokens(bench: Bench) -> Figures:
    """The turn in which tokens enter under Soul Warden's ability, until every trigger has resolved."""
    return await _armies(bench, 1000, "tokens", 1, text="Whenever another creature enters, you gain 1 life.")


@part
async def blocks(bench: Bench) -> Figures:
    """A turn in which every creature attacks, is blocked and dies."""
    figures = await _armies(bench, 100, "a side", 3)
    for label, ability in ARMIES.items():
        figures |= await _armies(bench, 1000, f"a side{label}", 3, ability)
    return figures


@part
async def spectators(bench: Bench) -> Figures:
    """Twelve turns of one game, which every spectator reads."""

    async def watch(client: Client) -> None:
        async for _ in client.socket:
            pass

    figures = {}
    with bench.tapedeck().serving() as server:
        for count in (0, 0, *bench.sizes(500)):
            async with clients(server, 2) as players, clients(server, count) as audience:
                table = await _begin(players, DECK)
                if audience:
                    with timed(server, figures, f"{count} spectators, joining", count):
                        for client in audience:
                            await client.join(table)
                watching, cpu = [asyncio.create_task(watch(client)) for client in audience], server.cpu_seconds()
                moves = await _play(players, [RandomPolicy(Random(0))] * 2, 12)
                figures[f"{count} spectators: server CPU ms a move"] = 1000 * (server.cpu_seconds() - cpu) / moves
                for task in watching:
                    task.cancel()
    return figures


@part
async def lobby(bench: Bench) -> Figures:
    """Listed tables, each with a player waiting at it."""

    async def open_tables(hosts: list[Client]) -> None:
        for host in hosts:
            table = await host.create_table(SeatPlan(), SeatPlan(), settings=Settings(listed=True))
            await host.take_seat(table, "Player", DECK)

    figures = {}
    for count in bench.sizes(5000):
        with bench.tapedeck().serving() as server:
            async with clients(server, count) as hosts, clients(server, 1) as (visitor,):
                with timed(server, figures, f"{count:,} tables, opening one", count):
                    await asyncio.gather(*(open_tables(hosts[start::50]) for start in range(50)))
                page = None
                with timed(server, figures, f"{count:,} tables, a page of the list", 50):
                    for _ in range(50):
                        page = await ask(visitor, ListTables(TableGroup.OPEN, page and page.next), Tables)
                        assert page.tables
    return figures
