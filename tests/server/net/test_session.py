"""Requests that go straight from a socket to its room keep their order and their limits."""

from types import SimpleNamespace

from websockets.frames import Frame, Opcode

from server.net import limits
from server.protocol.fairness import Vote
from server.protocol.frames import Error, encode
from server.protocol.lobby import Decks, ListDecks
from server.protocol.play import AnswerPrompt
from server.protocol.table import Update
from server.system.rejections import ErrorCode


def on_the_wire(request, fragmented=False):
    text = encode(request)
    parts = [Frame(Opcode.TEXT, text[:5], fin=False), Frame(Opcode.CONT, text[5:])]
    return b"".join(frame.serialize(mask=True) for frame in (parts if fragmented else [Frame(Opcode.TEXT, text)]))


async def test_requests_that_arrive_together_are_answered_in_order(site):
    asked, _ = await site.duel()
    answer, vote = AnswerPrompt(asked.prompt.number, asked.prompt.default), Vote(1, yes=True)
    await site.settled(asked)
    bursts = (
        ([on_the_wire(answer), on_the_wire(ListDecks()), on_the_wire(vote)], [Update, Decks, Error]),
        ([on_the_wire(ListDecks()), on_the_wire(vote)], [Decks, Error]),
        ([on_the_wire(ListDecks(), fragmented=True), on_the_wire(vote)], [Decks, Error]),
        ([on_the_wire(vote), on_the_wire(vote), on_the_wire(ListDecks())], [Error, Error, Decks]),
    )
    asked.witness.sent(encode(answer))
    for frames, replies in bursts:
        asked.socket.transport.write(b"".join(frames))
        assert [type(await asked.receive()) for _ in replies] == replies


async def test_requests_to_a_room_and_its_refusals_use_up_the_sockets_allowance(site, monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    asked, _ = await site.duel()
    clock.now += 60
    allowed, codes = -(-limits.SOCKET_POINTS.saved // (Vote.cost + limits.REFUSAL_COST)), []
    while len(codes) <= allowed:
        await asked.send(Vote(1, yes=True))
        while not isinstance(reply := await asked.receive(), Error):
            pass
        codes.append(reply.code)
    assert codes == [ErrorCode.NOT_NOW] * allowed + [ErrorCode.RATE_LIMITED]
