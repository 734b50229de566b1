"""Rooms that host a poll, beside those that host tables."""

import asyncio
import json
from dataclasses import dataclass, field

import pytest

from server.model.aggregate import Aggregate
from server.model.records import Fact
from server.protocol.frames import Enter, Reply, RoomRequest
from server.protocol.play import ConcedeGame
from server.protocol.table import Join
from server.rooms.handlers import Handlers
from server.rooms.hosted import Hosted, Timer
from server.rooms.members import Members
from server.rooms.rooms import Rooms
from server.rooms.serving import serving
from server.services.host import Host
from server.services.tables.hosting import TableRooms
from server.store.database import Unavailable
from server.store.store import Store
from server.system.rejections import ErrorCode, Rejected
from server.work.loop import on_loop


class Voted(Fact, frozen=True, tag="poll.voted"):
    choice: str


class Closed(Fact, frozen=True, tag="poll.closed"):
    pass


@dataclass
class Poll(Aggregate):
    prefix = "poll/"
    votes: list = field(default_factory=list)
    closed: bool = False

    def apply(self, fact):
        if isinstance(fact, Voted):
            self.votes.append(fact.choice)
        else:
            self.closed = True


class JoinPoll(Enter, frozen=True, tag="join_poll"):
    poll: str

    @property
    def room(self):
        return Poll.prefix + self.poll


class CastVote(RoomRequest, frozen=True, tag="cast_vote"):
    choice: str


class Tally(Reply, frozen=True, tag="tally"):
    votes: list
    closed: bool


in_poll = Handlers()


@in_poll
async def join_poll(hosted, client, request: JoinPoll):
    hosted.members.add(client, "voters")
    hosted.tell()


@in_poll
async def cast_vote(hosted, client, request: CastVote):
    if request.choice == "fail":
        hosted.poll.votes.append("never stored")
        raise ZeroDivisionError
    await hosted.store(Voted(request.choice))


class HostedPoll(Hosted):
    """It closes by itself soon after the third vote."""

    linger = 0

    def __init__(self, host, poll):
        self.host, self.poll, self.members = host, poll, Members()

    async def handle(self, client, request):
        await in_poll.handle(self, client, request)

    async def advance(self):
        if len(self.poll.votes) == 3 and not self.poll.closed:
            return Timer(0.001, lambda: self.store(Closed()))
        return None

    async def store(self, fact):
        self.poll.trigger_event(fact)
        await self.host.committer.insist(self.poll)
        self.tell()

    def tell(self):
        self.members.tell_all(Tally(self.poll.votes, self.poll.closed))


@dataclass
class PollRooms:
    host: Host
    name, prefix = "poll", Poll.prefix

    def check(self, id):
        if id != "poll/format":
            raise Rejected(ErrorCode.MALFORMED, "there is no such poll")

    async def load(self, id):
        return HostedPoll(self.host, await on_loop(self.host.store.reading(Poll, "format")) or Poll("format"))


class Voter:
    player, dismissed = None, False

    def __init__(self):
        self.frames = asyncio.Queue()

    def send(self, frame):
        self.frames.put_nowait(json.loads(frame))

    def dismiss(self):
        self.dismissed = True

    def latest(self):
        return [self.frames.get_nowait() for _ in range(self.frames.qsize())][-1]


@pytest.fixture
async def rooms(tmp_path, monkeypatch):
    monkeypatch.setenv("TAPEDECK_HOME", str(tmp_path))
    with Store(create=True) as store:
        host = Host(store, store.signer())
        async with serving(Rooms(store, host.committer, [TableRooms(host), PollRooms(host)])) as rooms:
            yield rooms


async def test_requests_sent_together_are_handled_in_turn_and_then_the_timer_runs(rooms):
    voters = [Voter() for _ in "abc"]
    (room,) = set(await asyncio.gather(*(rooms.enter(voter, JoinPoll("format")) for voter in voters)))
    await asyncio.gather(*(room.submit(voter, CastVote(choice)) for voter, choice in zip(voters, "abc", strict=True)))
    while not (tally := await voters[0].frames.get())["closed"]:
        pass
    assert tally["votes"] == rooms.store.get(Poll, "format").votes == ["a", "b", "c"]
    assert rooms.leases.held() == {"poll/format"}


async def test_an_empty_room_leaves_memory_and_opens_again_from_the_store(rooms):
    room = await rooms.enter(ann := Voter(), JoinPoll("format"))
    await room.submit(ann, CastVote("Modern"))
    room.leave(ann)
    await room.task
    assert rooms.rooms == {}
    await rooms.enter(bob := Voter(), JoinPoll("format"))
    assert bob.latest()["votes"] == ["Modern"]


async def test_a_failure_dismisses_the_members_and_drops_what_was_not_stored(rooms):
    room = await rooms.enter(ann := Voter(), JoinPoll("format"))
    await room.submit(ann, CastVote("Modern"))
    with pytest.raises(Rejected, match="join again"):
        await room.submit(ann, CastVote("fail"))
    assert ann.dismissed
    await rooms.enter(ann, JoinPoll("format"))
    assert ann.latest()["votes"] == ["Modern"]


@pytest.mark.parametrize("notice", ["outage_began", "outage_ended"])
async def test_a_room_that_fails_on_hearing_of_an_outage_closes_and_the_outage_still_ends(rooms, monkeypatch, notice):
    def reads_the_store(*arguments):
        raise Unavailable("it is away")

    room = await rooms.enter(ann := Voter(), JoinPoll("format"))
    monkeypatch.setattr(HostedPoll, notice, reads_the_store)
    rooms.outage.failed("a writer", 1, "the database is away")
    rooms.outage.worked("a writer")
    await asyncio.wait([room.task])
    assert ann.dismissed
    await (await rooms.enter(ann, JoinPoll("format"))).submit(ann, CastVote("Modern"))
    assert ann.latest()["votes"] == ["Modern"]


async def test_each_kind_of_room_takes_only_its_own_requests(rooms):
    room = await rooms.enter(ann := Voter(), JoinPoll("format"))
    with pytest.raises(Rejected, match="`concede` is not handled here"):
        await room.submit(ann, ConcedeGame())
    for request, cause in (JoinPoll("other"), "no such poll"), (Join("format"), "there is no table"):
        with pytest.raises(Rejected, match=cause):
            await rooms.enter(ann, request)
    assert list(rooms.rooms) == ["poll/format"]


async def test_a_room_that_is_opened_for_another_server_loads_in_its_own_task(rooms, monkeypatch):
    loaded, load = asyncio.Event(), PollRooms.load

    async def slowly(kind, id):
        await loaded.wait()
        return await load(kind, id)

    monkeypatch.setattr(PollRooms, "load", slowly)
    joined = rooms.here("poll/format").submit(ann := Voter(), JoinPoll("format"))
    await asyncio.sleep(0)
    assert not joined.done()
    loaded.set()
    await joined
    assert ann.latest()["votes"] == []
