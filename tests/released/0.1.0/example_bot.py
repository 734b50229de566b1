"""Plays a best of three against the server's own bot: python docs/example_bot.py ws://127.0.0.1:8000/ws"""

import asyncio
import sys

from server.store.table_facts import Settings

from server.client import Client
from server.protocol.table import SeatPlan


class Eager:
    """Plays every card that it can, and attacks with everything."""

    def decide(self, prompt, view):
        if prompt.purpose == "priority":
            return [index for index, action in enumerate(prompt.actions) if action.kind in ("play_land", "cast")][:1]
        if prompt.purpose == "attackers":
            return [pick for index in range(len(prompt.combatants)) for pick in (index, 0)]
        return prompt.default


async def main(url):
    client = Client()
    await client.connect(url)
    async with client.socket:
        table = await client.create_table(SeatPlan(), SeatPlan(bot=True), settings=Settings(best_of=3))
        await client.take_seat(table, "Eager", "neheb")
        await client.play_match(Eager())
    print(table.table, ", ".join(f"{seat.name} {seat.wins}" for seat in client.status.seats))


asyncio.run(main(sys.argv[1]))
