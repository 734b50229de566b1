"""People in a draft, over a socket."""

from collections import deque

import msgspec
from websockets.asyncio.client import connect

from server.protocol import drafts as wire
from server.protocol.frames import Error, encode
from server.protocol.lobby import Identified, Identify, SetName
from server.protocol.messages import AnyReply
from server.system.rejections import Rejected
from server.trust.secret import pledge_of
from tests.limited import CUBE


class Drafter:
    def __init__(self, name):
        self.name, self.nonce = name, name.encode().hex().ljust(64, "0")
        self.key = self.status = self.draft = None
        self.frames = deque()

    async def connect(self, url):
        self.socket = await connect(url, proxy=None, max_size=None)
        self.key = (await self.ask(Identify(self.key), Identified)).key or self.key
        await self.send(SetName(self.name))
        if self.draft:
            await self.join(self.draft)
        return self

    async def send(self, request):
        await self.socket.send(encode(request), text=True)

    async def receive(self):
        self.frames.append(reply := msgspec.json.decode(await self.socket.recv(), type=AnyReply))
        if isinstance(reply, Error):
            raise Rejected(reply.code, reply.message)
        if isinstance(reply, wire.DraftStatus):
            self.status = reply
        return reply

    async def ask(self, request, kind=wire.DraftStatus):
        await self.send(request)
        while not isinstance(reply := await self.receive(), kind):
            pass
        return reply

    async def until(self, holds):
        while not (self.status and holds(self.status)):
            await self.receive()
        return self.status

    async def open(self, rules, cards=None):
        request = wire.OpenDraft(cards or wire.CubeText(CUBE), rules)
        return (await self.ask(request, wire.DraftCreated)).draft

    async def join(self, draft):
        self.draft = draft
        await self.ask(wire.JoinDraft(draft))

    async def sit(self, draft, seat=None):
        await self.join(draft)
        await self.send(wire.SitInDraft(pledge_of(self.nonce), seat))
        await self.until(lambda status: status.you)

    async def pick(self):
        you = (await self.until(lambda status: status.you.pack)).you
        await self.send(wire.PickCard(len(you.pool), you.pack[0]))
        await self.until(lambda status: len(status.you.pool) > len(you.pool))

    async def pick_all(self):
        while (await self.until(lambda status: status.you.pack or status.stage != "picking")).you.pack:
            await self.pick()

    async def build(self):
        deck = (await self.ask(wire.SuggestDeck(), wire.DeckSuggested)).deck
        await self.send(wire.SubmitDeck(deck))
        await self.until(lambda status: status.you.deck)


async def begin(rules, *people):
    """With bots in the other seats."""
    draft = await people[0].open(rules)
    for person in people:
        await person.sit(draft)
    await people[0].send(wire.StartDraft())
    for person in people:
        await person.until(lambda status: status.commitment)
        await person.send(wire.GiveDraftNonce(person.nonce))
    for person in people:
        await person.until(lambda status: status.stage != "shuffling")
