"""Card data and deck lists."""

import statistics
import time

from bench.parts import Bench, Figures, Skipped, ask, clients, command_seconds, part, timed
from domain.cards.starter import commander_decks, starter_decks
from server.cards.search import Query
from server.protocol.lobby import CardsFound, CheckDeck, DeckChecked, DeckText, SearchCards
from server.protocol.table import SeatPlan, Snapshot

QUERIES = ("bolt", "draw a card", "t:dragon o:flying mv<=5", "e", "", "no such words")


@part
def card_import(bench: Bench) -> Figures:
    """`tapedeck cards import` into an empty home."""
    if not bench.card_file:
        raise Skipped("give --card-file")
    began = time.perf_counter()
    cpu = command_seconds(bench.tapedeck(), "cards", "import", bench.card_file)
    return {"seconds": time.perf_counter() - began, "CPU seconds": cpu}


@part
async def search(bench: Bench) -> Figures:
    """A page of the imported cards over the socket, as the deck builder asks for it, from a newly started server."""
    tapedeck, figures = bench.imported(), {}
    with tapedeck.serving() as server:
        queries = {"the first": Query("island"), **{repr(words): Query(words) for words in QUERIES}}
        for label, query in (queries | {"'creature', supported only": Query("creature", supported=True)}).items():
            async with clients(server, 1) as (client,):
                with timed(server, figures, label):
                    await ask(client, SearchCards(query, wait=False), CardsFound)
    return figures


@part
async def deck_check(bench: Bench) -> Figures:
    """Up to 40 lists, or else the starter decks: over the socket as their cards are compiled, again, and by command."""
    tapedeck, figures = bench.imported(), {}
    if bench.lists:
        files = sorted(
            file for file in bench.lists.rglob("*") if file.is_file() and file.suffix not in (".json", ".md")
        )
    else:
        starters = (*starter_decks().values(), *commander_decks().values())
        files = [tapedeck.home / f"{number}.txt" for number in range(len(starters))]
        for file, deck in zip(files, starters, strict=True):
            file.write_text("\n".join(deck.cards), encoding="utf-8")
    files = files[:: max(1, len(files) // bench.sized(40))][: bench.sized(40)]
    with tapedeck.serving() as server:
        async with clients(server, 1) as (client,):
            with timed(server, figures, "starting the checker"):
                await ask(client, CheckDeck(DeckText("40 Plains")), DeckChecked)
        for label in ("a new list", "a list again"):
            async with clients(server, len(files)) as players:
                with timed(server, figures, label, len(files)):
                    for player, file in zip(players, files, strict=True):
                        await ask(player, CheckDeck(DeckText(file.read_text("utf-8", "replace"))), DeckChecked)
    for label in ("a new list", "a list again"):
        runs = [command_seconds(tapedeck, "deck", "check", file, statuses=(0, 1, 2)) for file in files[::8]]
        figures[f"the command, {label}: median CPU ms"] = 1000 * statistics.median(runs)
    return figures


@part
async def first_game(bench: Bench) -> Figures:
    """From `create_table` to the first snapshot against a bot, on a server that must compile the decks; and again."""
    figures, (mine, bots, *_) = {}, starter_decks()
    with bench.tapedeck().serving() as server:
        for label in ("first", "second"):
            async with clients(server, 1) as (player,):
                with timed(server, figures, label):
                    await player.take_seat(await player.create_table(SeatPlan(), SeatPlan(True, bots)), "Player", mine)
                    await player.expect(Snapshot)
    return figures
