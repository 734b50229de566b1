from server.model.tournament_facts import Plan
from server.protocol import tournaments as wire
from server.protocol.table import TableCreated
from server.tournament.matches import Outcome
from tests.server.services.tournaments.playing import Person, table_until


class Door:
    """Stands in for a `site`, with whichever server is asked next."""

    def __init__(self, cluster, server):
        self.cluster, self.server = cluster, server

    async def visitor(self):
        return await self.cluster.visit(self.server)


async def test_a_tournament_and_its_table_run_on_different_servers_and_outlive_either(shared):
    one, two = shared.serve(), shared.serve(home="another machine")
    olga = await Person(Door(shared, one), "Olga").arrive()
    id = (await olga.ask(wire.CreateTournament("Cup", Plan(rounds=2)), wire.TournamentCreated)).tournament
    await olga.ask(wire.JoinTournament(id))
    people = [await Person(Door(shared, two), name).arrive() for name in ("Ann", "Bob")]
    for person in people:
        await person.ask(wire.JoinTournament(id))
        await person.ask(wire.Register("neheb"))
    await olga.ask(wire.PairRound(1))
    table = olga.status.round.pairings[0].table

    one.kill()
    ann = people[0]
    ann.at_table = await ann.socket()
    await ann.at_table.take_seat(TableCreated(table, ""), "Ann", None)
    seat = ann.at_table.status.you
    one.start()
    olga.client = await olga.socket()
    await olga.refresh()  # The table is now the second server's, and the tournament the first's.
    await olga.ask(wire.SetResult(table, (int(seat == 0), int(seat == 1))))
    assert (await table_until(ann.at_table, lambda status: status.result)).result.winners == (seat,)
    assert olga.status.round.pairings[0].result.outcomes[seat] is Outcome.WIN
