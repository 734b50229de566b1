"""A tournament on a `site`, with a socket that follows it for each person."""

from random import Random

from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.model.table_facts import Settings
from server.model.tournament_facts import Plan
from server.protocol import tournaments as wire
from server.protocol.frames import Error
from server.protocol.lobby import Identified, Identify, PlayerProfile, SetName
from server.protocol.table import ConcedeMatch, Snapshot, TableCreated, TableStatus
from server.system.rejections import Rejected

ANYBODY = [wire.JoinTournament("id"), wire.ReadRound(1), wire.ExportStandings(), wire.Register("neheb")]
ENTRANTS = [wire.CheckIn(), wire.Drop(), wire.ExportTournament()]
ORGANISERS = [
    wire.OpenCheckIn(),
    wire.PairRound(1),
    wire.CancelRound(1),
    wire.ExtendRound(5),
    wire.SetResult("table", (1, 0)),
    wire.SetPlaying(0, playing=False),
    wire.EndTournament(),
]


class Person:
    def __init__(self, site, name):
        self.site, self.name, self.key = site, name, None

    async def socket(self):
        client = await self.site.visitor()
        await client.send(Identify(self.key))
        self.key = (await client.expect(Identified)).key or self.key
        return client

    async def arrive(self):
        self.client = await self.socket()
        await self.ask(SetName(self.name), PlayerProfile)
        return self

    async def hear(self):
        reply = await self.client.receive()
        if isinstance(reply, Error):
            raise Rejected(reply.code, reply.message)
        if isinstance(reply, wire.TournamentStatus):
            self.status = reply
        if isinstance(reply, wire.OwnEntry):
            self.own = reply
        return reply

    async def ask(self, request, answer=wire.Acknowledged):
        await self.client.send(request)
        while not isinstance(reply := await self.hear(), answer):
            pass
        return reply

    async def until(self, condition):
        while not condition(self.status):
            await self.hear()
        return self.status

    async def refresh(self):
        await self.ask(wire.JoinTournament(self.status.tournament))
        return self.own

    async def sit(self):
        self.at_table = await self.socket()
        await self.at_table.take_seat(TableCreated((await self.refresh()).table, ""), "Anybody", None, BOT_STOPS)
        return self.at_table

    async def concede(self):
        await (await self.sit()).send(ConcedeMatch())
        await table_until(self.at_table, lambda status: status.result)

    async def play(self):
        await self.at_table.expect(Snapshot)
        await self.at_table.play_match(RandomPolicy(Random(0)))

    async def archive(self):
        parts = [await self.ask(wire.ExportTournament(), wire.TournamentFile)]
        while parts[-1].next:
            parts.append(await self.ask(wire.ExportTournament(parts[-1].next), wire.TournamentFile))
        return b"".join(part.content for part in parts)


async def table_until(client, condition):
    while not condition(client.status):
        await client.expect(TableStatus)
    return client.status


class Hall:
    def __init__(self, site):
        self.site, self.players = site, []

    async def open(self, players, best_of=1, **plan):
        self.organiser = await Person(self.site, "Olga").arrive()
        request = wire.CreateTournament("Cup", Plan(settings=Settings(best_of, listed=True), **plan))
        self.id = (await self.organiser.ask(request, wire.TournamentCreated)).tournament
        await self.organiser.ask(wire.JoinTournament(self.id))
        for _ in range(players):
            await self.register()
        return self

    async def visitor(self, name="Vic"):
        person = await Person(self.site, name).arrive()
        await person.ask(wire.JoinTournament(self.id))
        return person

    async def register(self, name=None):
        person = await self.visitor(name or f"Player {len(self.players)}")
        await person.ask(wire.Register(self.site.decks[len(self.players) % len(self.site.decks)]))
        self.players.append(person)
        return person

    async def pair(self):
        """The people of each table, by seat."""
        await self.organiser.refresh()
        await self.organiser.ask(wire.PairRound(self.round.number + 1 if self.round else 1))
        return [[self.players[entrant] for entrant in pairing.players] for pairing in self.round.pairings]

    @property
    def round(self):
        return self.organiser.status.round

    async def results(self):
        self.site.wait(0)
        await self.organiser.until(lambda status: all(pairing.result for pairing in status.round.pairings))
        return [pairing.result for pairing in self.round.pairings]

    async def settle(self):
        """The first seat wins wherever there is no result."""
        for pairing in self.round.pairings:
            if not pairing.result:
                await self.organiser.ask(wire.SetResult(pairing.table, (1, *[0] * (len(pairing.players) - 1))))

    async def restart(self):
        await self.site.restart()
        for person in self.organiser, *self.players:
            person.client = await person.socket()
            await person.refresh()

    def points(self):
        return {self.players[row.entrant]: row.points for row in self.organiser.status.standings}
