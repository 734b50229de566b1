from domain.limited.draft import DraftRules
from server.protocol import drafts as wire
from tests.drafters import Drafter, begin


async def test_a_draft_goes_on_after_the_server_is_killed(tapedeck):
    with tapedeck.serving() as server:
        ann = await Drafter("Ann").connect(server.url)
        await begin(DraftRules(seats=3, packs=2, pack_size=4), ann)
        for _ in range(3):
            await ann.pick()
        before = ann.status.you
        await ann.send(wire.PickCard(3, before.pack[0]))
        server.kill()
        server.start()
        await ann.connect(server.url)
        assert ann.status.you.pool in (before.pool, (*before.pool, before.pack[0]))
        await ann.pick_all()
        await ann.socket.close()
    assert len(ann.status.you.pool) == 8
    assert tapedeck.json("audit", ann.draft)[0]["ok"]
