"""What a release is asked about its store when it is pinned, and what every later version is asked again.

Both sides run this file, so it uses only the documented client, protocol and command line.
"""

import asyncio
import json
from contextlib import AsyncExitStack

import msgspec
from typer.testing import CliRunner

from server import cli
from server.client import Client
from server.protocol.fairness import Chat
from server.protocol.frames import Error
from server.protocol.judging import Calls, JudgeLog, ListCalls
from server.protocol.lobby import (
    Identified,
    Identify,
    ListTables,
    PlayerProfile,
    ReadDeck,
    ReadProfile,
    SavedDeck,
    TableGroup,
    Tables,
)
from server.protocol.table import LeaveSeat, OwnDeck
from server.system.rejections import Rejected


def plain(value):
    return json.loads(msgspec.json.encode(value))


class Commands:
    """The command line, on one store."""

    def __init__(self, home, db=""):
        self.environment = {"TAPEDECK_HOME": str(home), "TAPEDECK_DB": db}

    def run(self, *arguments):
        app = cli.app if hasattr(cli, "app") else cli.application(arguments[0])  # Release 0.1.0 has only the first.
        result = CliRunner().invoke(app, list(map(str, arguments)), env=self.environment, catch_exceptions=False)
        assert result.exit_code in (0, 1), result.output
        return result.stdout

    def json(self, *arguments):
        return [json.loads(line) for line in self.run(*arguments, "--json").splitlines()]

    def replay(self, game, *options):
        (replay,) = self.json("replay", game, *options)
        return {name: value for name, value in replay.items() if name != "game"}


class Visitor(Client):
    """A client that also remembers the latest reply of each kind."""

    def __init__(self):
        super().__init__()
        self.latest = {}

    async def receive(self):
        reply = await super().receive()
        self.latest[type(reply)] = reply
        return reply

    async def ask(self, request, kind):
        await self.send(request)
        return await self.expect(kind)

    async def catch_up(self):
        """Reads all that its table has sent so far: nobody can leave a game that has begun, and the refusal is last."""
        await self.send(LeaveSeat())
        while not isinstance(await self.receive(), Error):
            pass


class Visitors(AsyncExitStack):
    """Clients of one server, whose sockets close together."""

    def __init__(self, url):
        super().__init__()
        self.url = url

    async def new(self, key=None):
        visitor = Visitor()
        await visitor.connect(self.url)
        self.callback(visitor.socket.transport.abort)
        if key:
            await visitor.ask(Identify(key), Identified)
        return visitor

    async def seated(self, table):
        """One for each token of a table in the manifest."""
        players = [await self.new() for _ in table["tokens"]]
        for player, token in zip(players, table["tokens"], strict=True):
            await player.join(table["id"], token)
        return players


async def play(players, bot, until=lambda player: False):
    """Answers for all of them until the game ends, or `until` holds for the one who is asked, who is then returned."""

    async def answer(player):
        while player.view.status.winners is None:
            if prompt := player.prompt:
                if until(player):
                    return player
                player.prompt = None
                await player.answer(prompt.number, bot(player).decide(prompt, player.view))
            if isinstance(reply := await player.receive(), Error):
                raise Rejected(reply.code, reply.message)
        return None

    tasks = [asyncio.create_task(answer(player)) for player in players]
    done, waiting = await asyncio.wait(tasks, timeout=120, return_when=asyncio.FIRST_COMPLETED)
    for task in waiting:
        task.cancel()
    await asyncio.gather(*waiting, return_exceptions=True)
    assert done, "the game stands still"
    asked = done.pop().result()
    for player in players:
        await player.catch_up()
    return asked


class Defaults:
    def __init__(self, player):
        pass

    def decide(self, prompt, view):
        return prompt.default


def game_shown(player):
    """Comings and goings are left out, as they depend on when the player is back."""
    history = [[line.turn, line.text] for line in player.history if line.topic != "table"]
    return plain({"prompt": player.prompt, "view": player.view, "history": history})


async def table_shown(player):
    if player.status.games:
        await player.catch_up()
    status = plain(player.status)
    status.pop("ends_in", None)
    status["seats"] = [{"name": seat.name, "bot": seat.bot, "wins": seat.wins} for seat in player.status.seats]
    pages = {"chat": Chat, "docket": JudgeLog, "deck": OwnDeck}
    return {
        "status": status,
        **game_shown(player),
        **{name: plain(player.latest.get(kind)) for name, kind in pages.items()},
    }


async def next_turn(players):
    """What each is shown once the default answers have ended this turn. The stored secret fixes every shuffle."""
    turn = players[0].view.status.turn
    await play(players, Defaults, until=lambda player: player.view.status.turn > turn)
    return [game_shown(player) for player in players]


async def profile(visitors, key):
    player = await visitors.new(key)
    covers = await player.ask(ReadProfile(), PlayerProfile)
    decks = [await player.ask(ReadDeck(cover.id), SavedDeck) for cover in covers.decks]
    tables = {group.value: await player.ask(ListTables(group), Tables) for group in TableGroup}
    return plain({"profile": covers, "decks": decks, "tables": tables})


async def calls(visitors, judge):
    judge_client = await visitors.new(judge["key"])
    queue = plain(await judge_client.ask(ListCalls(judge["token"]), Calls))
    for call in queue["calls"]:
        del call["waited"]
    return queue


def records(commands, tournament):
    return {
        "key": commands.run("key").strip(),
        "judges": commands.json("judges", "list"),
        "results": commands.json("games", "list"),
        "tournament": commands.json("games", "list", "--tournament", tournament),
        "links": commands.json("tournament", "links", tournament, "--url", "https://magic.example.org"),
    }
