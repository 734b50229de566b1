"""`python -m bench.lobby`: what the lobby's requests cost a real server, with the cards in TAPEDECK_HOME."""

import asyncio
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import typer

from bench.processes import Serving, Tapedeck
from domain.cards.formats import DeckFormat
from domain.cards.starter import commander_decks, starter_decks
from server.cards.search import Query
from server.cards.store import FILE_NAME
from server.client import Client
from server.contenders import Contender
from server.home import home
from server.protocol import lobby
from server.protocol.frames import Error, Request
from server.rooms.seating import open_table
from server.store.store import Store
from server.store.table_facts import Settings

WORDS = ["bolt", "goblin haste", "draw a card", "e", "counter target", "dragon", "lim-dul", "+1/+1", "sacrifice"]


def bench(tables: int = 5000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if (cards := home() / FILE_NAME).exists():
            shutil.copy(cards, folder)
        bot = Contender.starter(starter_decks()["neheb"])
        with Store(f"{folder}/tapedeck.db", create=True) as store:
            for _ in range(tables):
                store.save(open_table(DeckFormat.CASUAL, Settings(listed=True), [None, bot])[1])
        with Tapedeck(Path(folder)).serving() as server:
            asyncio.run(_measure(server))


async def _measure(server: Serving) -> None:
    client = Client()
    await client.connect(server.url)
    await client.send(lobby.Identify())
    await client.expect(lobby.Identified)
    cursors: list[str | None] = [None]
    while len(cursors) == 1 or cursors[-1]:
        await client.send(lobby.ListTables(lobby.TableGroup.OPEN, cursors[-1]))
        cursors.append((await client.expect(lobby.Tables)).next)

    async def cost(what: str, requests: Sequence[Request]) -> None:
        before = server.cpu_seconds()
        for request in requests:
            await client.send(request)
            assert not isinstance(reply := await client.receive(), Error), reply
            await asyncio.sleep(request.cost / 500)
        print(f"{1000 * (server.cpu_seconds() - before) / len(requests):>9.1f} CPU ms  {what}")

    deck = next(iter(commander_decks().values()))
    listed = lobby.DeckText("\n".join(deck.commanders + deck.cards), deck.commanders)
    pages = [lobby.ListTables(lobby.TableGroup.OPEN, cursors[at % len(cursors)]) for at in range(500)]
    await cost("a page of tables, at any depth", pages)
    await cost("saving one of 200 decks", [lobby.SaveDeck(f"{n}", "Deck", listed.text) for n in range(200)])
    await cost("a profile with 200 decks", [lobby.ReadProfile()] * 200)
    await cost("the first search", [lobby.SearchCards(Query("island"))])
    await cost("a later search", [lobby.SearchCards(Query(words)) for words in WORDS])
    await cost("checking a Commander deck again", [lobby.CheckDeck(listed, DeckFormat.COMMANDER)] * 20)
    await cost("images for that deck", [lobby.FindImages(deck.cards)] * 20)
    print(f"{server.resident_bytes() / 2**20:>9.0f} MiB     the server and its worker")
    await client.socket.close()


if __name__ == "__main__":
    typer.run(bench)
