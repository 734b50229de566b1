"""A whole load test."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, cycle, islice

from websockets.exceptions import InvalidStatus, InvalidURI

from server.client import Client
from server.client.witness import Dishonest
from server.protocol.lobby import Decks, ListDecks
from server.system.errors import Unusable
from server.system.rejections import Rejected
from server.tools.loadtest.duel import Duel, Forgotten, Stuck
from server.tools.loadtest.load import Gone, Load

_GIVING_UP = (Gone, Forgotten, Stuck, Rejected, Dishonest)
_BUSY = (429, 502, 503, 504)


async def run(load: Load, games: int, concurrent: int, seconds: float | None = None) -> None:
    """Play starts once the first games have all begun, so that it runs at the stated size from its first move."""
    waiting = islice(await duels(load), games)
    first = list(islice(waiting, concurrent))
    begun = await asyncio.gather(*(_begin(load, duel) for duel in first))
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
            for duel, ready in zip(first, begun, strict=True):
                if ready:
                    group.create_task(_one_after_another(load, duel, waiting))


async def duels(load: Load) -> Iterator[Duel]:
    """Without end, between each pair of the server's starter decks in turn."""

    async def decks() -> Decks:
        client = Client()
        try:
            await client.connect(load.url)
        except (InvalidURI, ValueError) as error:
            raise Unusable(f"{load.url} is not a socket's address such as ws://127.0.0.1:8000/ws") from error
        except InvalidStatus as error:
            if error.response.status_code in _BUSY:
                raise
            raise Unusable(f"{load.url} is not a Tapedeck socket, whose path is /ws: {error}") from error
        async with client.socket:
            await client.send(ListDecks())
            return await client.expect(Decks)

    try:
        ids = [deck.id for deck in (await load.persist(decks)).decks if not deck.commanders]
    except Gone as error:
        raise Unusable(str(error)) from error
    return (Duel(load, number, pair) for number, pair in enumerate(cycle(combinations(ids, 2)), 1))


async def _begin(load: Load, duel: Duel) -> bool:
    try:
        await duel.begin()
    except _GIVING_UP as error:
        load.problems[str(error)] += 1
        duel.leave()
        duel.tally()
        return False
    return True


async def _one_after_another(load: Load, duel: Duel | None, waiting: Iterator[Duel]) -> None:
    while duel:
        try:
            await duel.play()
        except _GIVING_UP as error:
            load.problems[str(error)] += 1
        finally:
            duel.leave()
            duel.tally()
        while (duel := next(waiting, None)) and not await _begin(load, duel):
            pass
