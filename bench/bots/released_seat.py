"""Run by the Python of release 0.1.0, so `server` here is that release's. It prints one line of JSON a game.

PYTHON -I released_seat.py URL SEATS GAMES DECK...
"""

import asyncio
import json
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from domain.rules.prompts import Picks
from server.prompts import WirePrompt

from domain.cards.formats import DeckFormat
from projections.view import TableView
from server.bots.bot import BOT_STOPS
from server.bots.smart import SmartBot
from server.client import Client
from server.protocol.lobby import DeckText
from server.protocol.table import SeatPlan

LAST_TURN = 80


class AsAtItsTable:
    """At that release's tables, a bot that fails to decide takes the default."""

    def __init__(self, bot: SmartBot) -> None:
        self._bot, self.faults = bot, 0

    def decide(self, prompt: WirePrompt, view: TableView) -> Picks:
        try:
            return self._bot.decide(prompt, view)
        except Exception:
            self.faults += 1
            return prompt.default


async def play(url: str, seats: int, path: Path, number: int) -> dict[str, object]:
    """Everybody has the same list. The server's bot takes each seat in turn."""
    deck, theirs = DeckText(path.read_text(encoding="utf-8")), number % seats
    plans = [SeatPlan(bot=True, deck=deck) if seat == theirs else SeatPlan() for seat in range(seats)]
    clients = [Client() for _ in range(seats - 1)]
    async with AsyncExitStack() as sockets:
        for client in clients:
            await client.connect(url)
            await sockets.enter_async_context(client.socket)
        table = await clients[0].create_table(*plans, format=DeckFormat.COMMANDER if seats > 2 else DeckFormat.CASUAL)
        for place, client in enumerate(clients):
            await client.take_seat(table, f"Released {place}", deck, BOT_STOPS)
        bots = [AsAtItsTable(SmartBot(client.seated.seat, Random(number))) for client in clients]
        await asyncio.gather(*(client.play(bot, LAST_TURN) for client, bot in zip(clients, bots, strict=True)))
    status, faults = clients[0].view.status, sum(bot.faults for bot in bots)
    return {"deck": path.stem, "turns": status.turn, "won": status.winners == (theirs,), "faults": faults}


async def main(url: str, seats: str, games: str, *decks: str) -> None:
    for number in range(int(games)):
        lap, deck = divmod(number, len(decks))
        print(json.dumps(await play(url, int(seats), Path(decks[deck]), lap + deck)), flush=True)


asyncio.run(main(*sys.argv[1:]))
