from server.protocol import finding as wire
from tests.server.services.finding.visiting import DUEL, Visitor, beat, ratings


class Door:
    """Stands in for a `site`."""

    def __init__(self, cluster, server):
        self.cluster, self.server = cluster, server

    async def visitor(self, address=None):
        return await self.cluster.visit(self.server)


async def test_two_servers_share_one_lobby_which_outlives_the_one_that_ran_it(shared):
    one, two = Door(shared, shared.serve()), Door(shared, shared.serve(home="another machine"))
    ann, bob = await Visitor.arrive(one, "Ann"), await Visitor.arrive(two, "Bob")
    await beat(ann, bob)
    await bob.ask(wire.SayInLobby("Again?"))
    await ann.ask(wire.EnterQueue(DUEL))
    await bob.until(lambda visitor: visitor.status.queues)
    cy = await Visitor.arrive(two, "Cy")

    one.server.kill()
    await cy.client.socket.wait_closed()
    for visitor in cy, ann:
        await visitor.come_back(two)
    assert ann.lines == ["Again?"]
    await cy.ask(wire.EnterQueue(DUEL))
    assert await ann.found() == await cy.found()
    assert (await ratings(await two.visitor(), "Ann")).ladders[0].rating == 1605
