from server.protocol.table import TableStatus
from server.store.database import Unavailable
from server.system.time import now


async def test_a_player_stays_at_a_finished_table_while_the_store_cannot_be_read(hall, monkeypatch):
    def away(*arguments, **options):
        raise Unavailable("it is away")

    await hall.open(2, rounds=2)
    ((loser, _),) = await hall.pair()
    await loser.concede()
    await hall.results()
    host = hall.site.host
    with monkeypatch.context() as outage:
        outage.setattr(host.store.recorder, "select_events", away)
        host.outage.failed("a writer", now(), "the database is away")
    host.outage.worked("a writer")
    status = await loser.at_table.expect(TableStatus)
    assert status.result
    assert not status.stalled
