"""People in the lobby."""

import asyncio

from domain.cards.formats import DeckFormat
from server.bots.bot import BOT_STOPS
from server.model.finding import MatchKind
from server.protocol import finding as wire
from server.protocol.frames import Error
from server.protocol.table import ConcedeMatch, Snapshot, TableCreated, TableStatus
from server.protocol.tournaments import Acknowledged
from server.system.rejections import Rejected
from tests.server.services.people import ask, named, person

DUEL, POD = MatchKind(DeckFormat.CASUAL), MatchKind(DeckFormat.CASUAL, 3)


class Visitor:
    """It keeps what the lobby last said."""

    def __init__(self, site, client):
        self.site, self.client, self.key, self.id = site, client, client.key, client.id
        self.own = self.status = None
        self.lines = []

    @classmethod
    async def arrive(cls, site, name, **how):
        return await cls(site, await named(site, name, **how)).look()

    async def come_back(self, site=None):
        self.site = site or self.site
        self.client = await person(self.site, self.key)
        return await self.look()

    async def look(self):
        await self.ask(wire.JoinLobby())
        return self

    async def ask(self, request, kind=Acknowledged):
        await self.client.send(request)
        while not isinstance(reply := await self._hear(), kind):
            pass
        return reply

    async def until(self, holds):
        async with asyncio.timeout(30):
            while not holds(self):
                await self._hear()

    async def found(self):
        await self.until(lambda visitor: visitor.own.found)
        return self.own.found.table

    async def answer(self, accept):
        await self.until(lambda visitor: visitor.own.challenges)
        challenge = self.own.challenges[0]
        await self.ask(wire.AnswerChallenge(challenge.by.player, challenge.number, accept))

    async def sit(self):
        table, seated = await self.found(), await person(self.site, self.key)
        await seated.take_seat(TableCreated(table, ""), "Anybody", "neheb", BOT_STOPS)
        return seated

    async def _hear(self):
        match reply := await self.client.receive():
            case Error():
                raise Rejected(reply.code, reply.message)
            case wire.OwnOffers():
                self.own = reply
            case wire.LobbyStatus():
                self.status = reply
            case wire.LobbyChat():
                self.lines = [*([] if reply.earlier else self.lines), *(line.text for line in reply.lines)]
        return reply


async def beat(winner, loser):
    """By a challenge. Returns the winner's client at the table."""
    await winner.ask(wire.MakeChallenge(loser.id, DUEL))
    await loser.answer(accept=True)
    seated = [await winner.sit(), await loser.sit()]
    await asyncio.gather(*(client.expect(Snapshot) for client in seated))
    await seated[1].send(ConcedeMatch())
    while not seated[0].status.result:
        await seated[0].expect(TableStatus)
    return seated[0]


async def ratings(client, player=None, after=None):
    return await ask(client, wire.ReadRatings(player, after), wire.PlayerRatings)
