"""How long one client's requests keep everybody else waiting."""

import asyncio
import gzip
import signal
import time
from collections.abc import Awaitable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

import httpx
import msgspec
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from bench.crowds import Marshal
from bench.parts import Bench, Figures, ask, clients, invent_cards, part
from bench.processes import Serving, Tapedeck
from domain.cards.starter import starter_decks
from domain.events.terms import MAX_PLAYERS
from domain.events.values import EVERY_STOP
from domain.oracle.cards import Unsupported
from projections.view import Onlooker
from server.bots.bot import BOT_STOPS
from server.cards.catalogue import Catalogue
from server.cards.pinning import pinned
from server.cards.search import Query
from server.client import Client
from server.model.identity import draw_key, player_of
from server.model.profile import DeckSaved, Profile
from server.model.table_facts import Said, SeatLeft
from server.net.limits import MAX_CLIENT_SOCKETS, MAX_FRAME, SOCKET_FRAMES
from server.protocol import fairness, judging, lobby, replay, table
from server.protocol.frames import Reply, Request
from server.services.tables.seating import MOST_CHANGES
from server.store.store import Store
from server.system.home import DATABASE_FILE
from server.system.rejections import Rejected
from tests.stored import having


class Stalls:
    def __init__(self, server: Serving) -> None:
        self.figures: Figures = {}
        self._server = server

    async def of(self, label: str, work: Awaitable[Any]) -> Any:
        await self._longest()
        try:
            return await work
        finally:
            self.figures[label] = max(self.figures.get(label, 0), await self._longest())

    async def ask(self, client: Client, request: Request, kind: type[Reply], note: str = "") -> Any:
        """Also waits for the socket's allowance to come back."""
        await asyncio.sleep(request.cost / 1000)
        return await self.of(f"{request.__struct_config__.tag}{note}", ask(client, request, kind))

    async def get(self, label: str, path: str, token: str = "") -> bytes:
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as http:
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            response = await self.of(f"GET {label}", http.get(self._server.site + path, headers=headers))
        return response.raise_for_status().content

    async def _longest(self) -> float:
        self._server.process.send_signal(signal.SIGUSR1)
        return 1000 * float(await asyncio.to_thread(self._server.process.stdout.readline))


def longest_cards(tapedeck: Tapedeck, count: int, *, supported: bool) -> lobby.DeckText:
    def playable(facts: Any) -> bool:
        with suppress(Unsupported):
            return not catalogue.not_for_decks(facts) and bool(pinned(facts))
        return False

    catalogue = Catalogue(tapedeck.home)
    cards = sorted((record.facts for record in catalogue), key=lambda card: -sum(len(f.text) for f in card.faces))
    chosen = islice(filter(playable, cards) if supported else cards, count)
    return lobby.DeckText("\n".join(f"1 {card.name}" for card in chosen))


def add_to_store(tapedeck: Tapedeck, changed: Any) -> None:
    """Straight into the store, since a client's allowance would make it take hours."""
    with Store(str(tapedeck.home / DATABASE_FILE)) as store:
        store.save(*changed(store))


async def _pass(client: Client, answers: int) -> None:
    """Takes each default, at a socket's pace. The first to have answered enough concedes."""
    while client.view.status.winners is None:
        if prompt := client.prompt:
            client.prompt, answers = None, answers - 1
            await (client.answer(prompt.number, prompt.default) if answers else client.concede())
        await client.receive()


@part
async def stalls(bench: Bench) -> Figures:
    """The longest that each request holds the event loop, in ms of CPU.

    Decks have the 1,000 longest cards, the game 5,000 moves and 2,000 lines of chat, and the profile 20,000 saves.
    """
    tapedeck, key = bench.tapedeck(cards=True, module="bench.stall_server"), draw_key()
    deck = longest_cards(tapedeck, bench.sized(1000, 60), supported=True)
    with tapedeck.serving() as server:
        stalls = Stalls(server)
        for path in ("/", "/js/main.js", "/healthz", "/metrics"):
            await stalls.get(path, path)
        async with clients(server, 3) as (ann, bob, reader):
            await _lobby(bench, tapedeck, stalls, reader, key)
            await _cards(bench, tapedeck, stalls, reader, deck)
            made = await stalls.ask(ann, table.CreateTable((table.SeatPlan(),) * 2), table.TableCreated)
            await stalls.of("take_seat", ann.take_seat(made, "Ann", deck, EVERY_STOP))
            await stalls.ask(reader, table.ReadInvitation(made.table, made.invitation), table.Invited)
            await bob.take_seat(made, "Bob", deck, EVERY_STOP)
            await asyncio.gather(*(player.expect(table.Snapshot) for player in (ann, bob)))
            await asyncio.gather(*(_pass(player, bench.sized(2500, 20)) for player in (ann, bob)))
            await stalls.ask(ann, fairness.Say("x" * 500), fairness.Chat)
            await _judge(tapedeck, stalls, server, made.table)
        server.kill()
        lines = [Said(0, seat, "Ann", "x" * 500) for seat in (0, 1) for _ in range(bench.sized(990))]
        add_to_store(tapedeck, lambda store: [having(store.table(made.table), *lines)])
        server.start()
        tape = await stalls.get("a tape", f"/games/{ann.status.game}.tape", ann.seated.token)
        async with clients(server, 1) as (reader,):
            await stalls.ask(reader, lobby.Identify(key), lobby.Identified)
            source = replay.Source(made.table, ann.seated.token, viewpoint=Onlooker.EVERYTHING)
            view = await _replay(stalls, reader, source, "")
            await stalls.ask(reader, replay.PlayOn(source, 10**6, 0), table.TableCreated)
            for content in (tape, view, *_padded(view, bench.sized(12))):
                for at in range(0, len(content), replay.MAX_PART):
                    await asyncio.sleep(0.4)
                    sent = replay.SendFile(len(content), at, content[at : at + replay.MAX_PART])
                    await stalls.ask(reader, sent, replay.FileReceived)
                with suppress(Rejected):
                    await _replay(stalls, reader, replay.Source(), ", of a file")
    return stalls.figures


async def _lobby(bench: Bench, tapedeck: Tapedeck, stalls: Stalls, client: Client, key: str) -> None:
    def saves(store: Store) -> Iterable[Any]:
        profile = Profile(player_of(key))
        for number in range(bench.sized(20_000)):
            yield profile.save_deck(DeckSaved(str(number % 200), "A deck", (), "WU"), "60 Island")
        yield profile

    add_to_store(tapedeck, saves)
    await stalls.ask(client, lobby.Identify(key), lobby.Identified)
    for request in (lobby.ReadProfile(), lobby.SetName("Ann"), lobby.SaveDeck("0", "A deck", "x" * 200_000)):
        await stalls.ask(client, request, lobby.PlayerProfile)
    await stalls.ask(client, lobby.ReadDeck("0"), lobby.SavedDeck)
    await stalls.ask(client, lobby.DeleteDeck("0"), lobby.PlayerProfile)
    await stalls.ask(client, lobby.ListDecks(), lobby.Decks)
    await stalls.ask(client, lobby.ListTables(lobby.TableGroup.OPEN), lobby.Tables)


async def _cards(bench: Bench, tapedeck: Tapedeck, stalls: Stalls, client: Client, deck: lobby.DeckText) -> None:
    noise = "\n".join(f"1 {Random(line).randbytes(90).hex()}" for line in range(bench.sized(1000)))
    for text in (deck, lobby.DeckText(noise), lobby.DeckText("x\n" * 100_000)):
        await asyncio.sleep(0.3)
        await stalls.ask(client, lobby.CheckDeck(text), lobby.DeckChecked)
    await stalls.ask(client, lobby.SearchCards(Query("e", supported=True)), lobby.CardsFound)
    names = tuple(line.removeprefix("1 ") for line in deck.text.splitlines()[:200])
    await stalls.ask(client, lobby.FindImages(names), lobby.Images)
    for choice, note in ((None, ", a server's first"), (deck, "")):
        bots = table.CreateTable((table.SeatPlan(True, choice),) * MAX_PLAYERS)
        await stalls.ask(client, bots, table.TableCreated, note)


async def _judge(tapedeck: Tapedeck, stalls: Stalls, server: Serving, table_id: str) -> None:
    (appointed,) = Tapedeck(tapedeck.home).json("judges", "issue", "Jo")
    async with clients(server, 1) as (judge,):
        await ask(judge, lobby.Identify(), lobby.Identified)
        await stalls.ask(judge, judging.ListCalls(appointed["token"]), judging.Calls)
        await stalls.ask(judge, judging.JoinAsJudge(table_id, appointed["token"]), table.Snapshot)
        await stalls.ask(judge, judging.GetArchive(judge.status.game), judging.Archive)
        await stalls.ask(judge, judging.ReadDecks(), judging.SeatDecks)
        await stalls.ask(judge, judging.Annotate(len(judge.history), "Noted"), judging.JudgeLog)


async def _replay(stalls: Stalls, client: Client, source: replay.Source, note: str) -> bytes:
    outline = await stalls.ask(client, replay.OpenReplay(source), replay.Outline, note)
    view = (await stalls.ask(client, replay.Seek(source, 10**6), replay.Position, note)).view
    await stalls.ask(client, replay.AskWhy(source, len(outline.history)), replay.Explained, note)
    await stalls.ask(client, replay.AskEffects(source, next(iter(view.objects))), replay.Explained, note)
    await stalls.ask(client, replay.ExportPosition(source, 10**6), replay.File, note)
    return (await stalls.ask(client, replay.ExportView(source), replay.File, note)).content


def _padded(view: bytes, positions: int) -> Iterator[bytes]:
    """Its beginning, then positions that are as large as a file's may be: all causes, or all permanents."""
    header, *lines = map(msgspec.json.decode, gzip.decompress(view).splitlines()[:200])
    card = next(each for line in lines for each in line["patch"].get("objects", ())) | {"zone": "battlefield"}
    count = 2_000_000 // len(msgspec.json.encode(card | {"id": 10**6}))
    causes = [{"patch": {}, "links": [{"words": [""]}] * 130_000}] * positions
    permanents = [
        {"patch": {"objects": [card | {"id": id} for id in range(first, first + count)]}}
        for first in range(10**6, 10**6 + count * positions, count)
    ]
    for padding in (causes, permanents[:1], permanents):
        whole = [*lines, *({"moment": 1, "at": 0} | each for each in padding)]
        yield gzip.compress(msgspec.json.Encoder().encode_lines([header | {"positions": len(whole)}, *whole]))


@part
async def large_stalls(bench: Bench) -> Figures:
    """The same, for a game with 5,000 tokens, and a table whose seat has had as many 1,000-card decks as it may."""
    tapedeck, tokens = bench.tapedeck(cards=True, module="bench.stall_server"), bench.sized(2500, 2)
    text = f"When this land enters, create {tokens} 1/1 white Soldier creature tokens.\nCreatures get +1/+1."
    invent_cards(tapedeck, {"Camp": ("", "Land", text)})
    deck = longest_cards(tapedeck, bench.sized(1000, 60), supported=True)

    def changes(store: Store) -> Iterable[Any]:
        stored = store.table(busy.table)
        return [having(stored, *(SeatLeft(0), stored.seats[0]) * bench.sized(MOST_CHANGES // 2))]

    with tapedeck.serving() as server:
        stalls = Stalls(server)
        async with clients(server, 3) as (ann, bob, cy):
            busy = await cy.create_table(*(table.SeatPlan(),) * 2)
            await cy.take_seat(busy, "Cy", deck)
            made = await ann.create_table(*(table.SeatPlan(),) * 2)
            for player in (ann, bob):
                await player.take_seat(made, "Player", lobby.DeckText("40 Camp"), BOT_STOPS)
            await asyncio.gather(*(player.play(Marshal(), 2) for player in (ann, bob)))
            assert len(ann.view.objects) > 2 * tokens
            await ask(ann, table.ConcedeMatch(), table.TableStatus)
        server.kill()
        add_to_store(tapedeck, changes)
        server.start()
        await stalls.get("a tape", f"/games/{ann.status.game}.tape", ann.seated.token)
        async with clients(server, 1) as (reader,):
            source = replay.Source(made.table, ann.seated.token, viewpoint=Onlooker.EVERYTHING)
            await _replay(stalls, reader, source, "")
            await stalls.ask(reader, replay.PlayOn(source, 10**6, 0), table.TableCreated)
            await stalls.ask(reader, table.ReadInvitation(busy.table, busy.invitation), table.Invited)
            await stalls.ask(reader, table.Join(busy.table), table.TableStatus)
    return stalls.figures


async def _visit(server: Serving, address: str) -> Client:
    """As a proxy that the server trusts would connect for that address."""
    client, headers = Client(), {"X-Forwarded-For": address}
    client.socket = await connect(server.url, additional_headers=headers, proxy=None, max_size=None)
    await client.expect(lobby.Welcome)
    return client


@part
async def burst_stalls(bench: Bench) -> Figures:
    """The same, when all the 256 sockets of one address send a request together. Some are refused for their rate."""
    tapedeck = bench.tapedeck(cards=True, module="bench.stall_server")
    deck = longest_cards(tapedeck, 200, supported=False)

    async def pings(client: Client) -> None:
        client.socket.transport.write(Frame(Opcode.PING, b"").serialize(mask=True) * (SOCKET_FRAMES.saved // 10))
        await client.send(lobby.Identify())

    async def together(crowd: list[Client], request: Request | None) -> None:
        # The server is stopped meanwhile, so that it finds them all waiting.
        server.process.send_signal(signal.SIGSTOP)
        sending = asyncio.gather(*(client.send(request) if request else pings(client) for client in crowd))
        await asyncio.wait([sending], timeout=1)
        server.process.send_signal(signal.SIGCONT)
        await asyncio.gather(sending, *(client.socket.recv() for client in crowd))

    with tapedeck.serving("--trust", "127.0.0.1") as server:
        stalls = Stalls(server)
        async with clients(server, 2) as players:
            made = await players[0].create_table(*(table.SeatPlan(),) * 2)
            for player in players:
                await player.take_seat(made, "Player", deck=next(iter(starter_decks())), stops=EVERY_STOP)
            await asyncio.gather(*(player.expect(table.Snapshot) for player in players))
            await asyncio.gather(*(_pass(player, bench.sized(300, 20)) for player in players))
        source = replay.Source(made.table)
        requests = (
            lobby.ListDecks(),
            lobby.FindImages(tuple(line.removeprefix("1 ") for line in deck.text.splitlines())),
            lobby.CheckDeck(lobby.DeckText("x" * (MAX_FRAME - 100))),
            table.ReadInvitation(made.table),
            table.Join(made.table),
            replay.OpenReplay(source),
            replay.ExportPosition(source, 10**6),
            None,
        )
        for number, request in enumerate(requests, 1):
            crowd = [await _visit(server, f"192.0.2.{number}") for _ in range(bench.sized(MAX_CLIENT_SOCKETS, 2))]
            await stalls.of(str(request.__struct_config__.tag) if request else "pings", together(crowd, request))
            await asyncio.gather(*(client.socket.close() for client in crowd))
    return stalls.figures


@part
async def fair_checks(bench: Bench) -> Figures:
    """Another address takes a seat with a new list of 60 cards, while one has 32 checks of the 1,000 longest cards."""
    tapedeck = bench.tapedeck(cards=True, module="bench.stall_server")
    deck, figures = longest_cards(tapedeck, bench.sized(1000, 60), supported=False), {}
    lists = (lobby.DeckText("\n".join(starter.cards)) for starter in starter_decks().values())

    async def seat(label: str, address: str) -> None:
        client = await _visit(server, address)
        made, began = await client.create_table(table.SeatPlan(), table.SeatPlan()), time.perf_counter()
        await client.take_seat(made, "Ann", next(lists))
        figures[f"take_seat {label}: ms"] = 1000 * (time.perf_counter() - began)
        await client.socket.close()

    async def checks() -> None:
        for number, client in enumerate(crowd):
            await client.send(lobby.CheckDeck(lobby.DeckText(deck.text + "\n" * number)))
        await asyncio.sleep(0.5)
        await seat("during the checks", "192.0.2.3")
        for client in crowd:
            await client.expect(lobby.DeckChecked)

    with tapedeck.serving("--trust", "127.0.0.1") as server:
        await seat("as the checker starts", "192.0.2.1")
        await seat("alone", "192.0.2.2")
        crowd, cpu = [await _visit(server, "203.0.113.7") for _ in range(32)], server.cpu_seconds()
        await (stalls := Stalls(server)).of("the checks: longest stall, ms", checks())
        figures["the checks: server CPU s"] = server.cpu_seconds() - cpu
        await asyncio.gather(*(client.socket.close() for client in crowd))
    return figures | stalls.figures
