from server.model.identity import draw_key
from server.protocol import judging as wire
from server.protocol.frames import Error
from server.protocol.lobby import Identify
from server.protocol.table import Snapshot
from tests.server.cluster.conftest import cluster, shared  # noqa: F401


async def test_a_token_works_and_ends_on_a_running_server_that_does_not_own_the_table(shared):  # noqa: F811
    owner, other = shared.serve(), shared.serve(home="elsewhere")
    ann, _ = await shared.duel(owner, owner)
    (issued,) = shared.tapedeck.json("judges", "issue", "Jo", "--db", shared.db)
    await ann.send(wire.CallJudge("Help"))
    await ann.expect(wire.JudgeLog)

    judge = await shared.visit(other)
    await judge.send(Identify(draw_key()))
    await judge.send(wire.ListCalls(issued["token"]))
    (call,) = (await judge.expect(wire.Calls)).calls
    await judge.send(wire.JoinAsJudge(call.table, issued["token"]))
    await judge.expect(Snapshot)
    await judge.send(wire.TakeCall())
    while not (await ann.expect(wire.JudgeLog)).call.judge:
        pass

    shared.tapedeck.run("judges", "revoke", "Jo", "--db", shared.db)
    assert "revoked" in (await judge.expect(Error)).message
    await judge.socket.wait_closed()
