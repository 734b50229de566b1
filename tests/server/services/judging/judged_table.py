"""Players and judges at one table of a running server."""

from server.model.identity import draw_key
from server.protocol.frames import Error
from server.protocol.judging import JoinAsJudge, JudgeLog
from server.protocol.lobby import Identified, Identify
from server.protocol.table import Join, Sideboard
from server.services.judging import appointments
from server.system.rejections import Rejected


class JudgedTable:
    def __init__(self, site, monkeypatch):
        self.site = site
        self.players, self.judges = [], []
        site.stop_time(monkeypatch)
        monkeypatch.setattr("server.net.limits.REFUSAL_COST", 0)
        monkeypatch.setattr(Join, "cost", 0)

    async def begin(self, **settings):
        self.players = await self.site.begun(**settings)
        self.table = self.players[0].seated.table
        await self.do(self.players[0], None)
        return self.players

    async def identified(self, key=None):
        client = await self.site.visitor()
        client.key = key or draw_key()
        await client.send(Identify(client.key))
        await client.expect(Identified)
        return client

    def appoint(self, name="Jo", *players):
        return appointments.appoint(self.site.store, name, players)[1]

    async def judge(self, name="Jo", token=None):
        judge = await self.identified()
        judge.token = token or self.appoint(name)
        self.judges.append(judge)
        await self.do(judge, JoinAsJudge(self.table, judge.token))
        return judge

    async def return_of(self, judge):
        await judge.connect(self.site.url)
        await judge.send(Identify(judge.key))
        await self.do(judge, JoinAsJudge(self.table, judge.token))

    async def do(self, client, request):
        """Raises Rejected if it is refused. Afterwards each client has `heard` all that came of it."""
        if request:
            await client.send(request)
        for each in (client, client, *self.players, *self.judges):
            refusal = await self._drain(each)
            if refusal and each is client:
                raise Rejected(refusal.code, refusal.message)

    async def next_game(self):
        for player in self.players:
            await self.do(player, Sideboard())
        for player in self.players * 2:
            await self.do(player, None)

    async def _drain(self, client):
        """A room takes requests in order, so the refusal of a false token marks the end."""
        await client.send(Join(self.table, "no token"))
        refusal, client.heard = None, getattr(client, "heard", [])
        while not (isinstance(reply := await client.receive(), Error) and "not for a seat" in reply.message):
            refusal = reply if isinstance(reply, Error) else refusal
            client.heard.append(reply)
        return refusal


def judge_log(client):
    """The lines that the client holds, as sentences."""
    lines = []
    for page in (reply for reply in client.heard if isinstance(reply, JudgeLog)):
        lines = [*([] if page.earlier else lines), *page.lines]
    return [f"{line.told}: {line.text}" if line.text else line.told for line in lines]


def history(client):
    return [line.text for line in client.history]
