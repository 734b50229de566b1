import json

from server.model.identity import player_of
from server.protocol import tournaments as wire
from server.protocol.lobby import DeckText, PlayerProfile, SetName
from server.protocol.players import DataPart, DownloadData
from server.system.rejections import Rejected
from tests.server.services.lobby.test_own_data import erased, held
from tests.server.services.people import ask


async def test_an_erased_entrant_leaves_no_name_or_title_and_the_tournament_goes_on(hall):
    ann, bob = (await hall.open(2)).players
    await ann.ask(SetName("Zq Ann"), PlayerProfile)
    for title in "Zq first", "Zq second":
        await ann.ask(wire.Register(DeckText("40 Mountain", title=title)))
    await hall.pair()
    await ann.sit()
    own = await ann.socket()
    rows = map(json.loads, (await ask(own, DownloadData("traces/"), DataPart)).lines.splitlines())
    assert [row["title"] for row in rows if row["type"] == "tournament"] == ["Zq second"]

    own.id = player_of(ann.key)
    await erased(hall.site, own)
    assert held(hall.site) == []
    await bob.arrive()
    try:
        seated = await bob.sit()
    except Rejected:  # The table's room is loaded again, and whoever came first is told to join again.
        seated = await bob.sit()
    assert "Erased player" in " ".join(seat.name for seat in seated.status.seats)
