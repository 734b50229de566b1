import csv

import pytest

from domain.cards.formats import DeckFormat
from server.model.tournament_facts import Plan, Presence
from server.protocol import tournaments as wire
from server.protocol.lobby import DeckText
from server.protocol.table import TableCreated
from server.services.tournaments import live_tournament
from server.system.rejections import ErrorCode, Rejected
from server.tournament.schedule import Structure
from tests.server.services.tournaments.playing import ENTRANTS, ORGANISERS, Person


async def test_a_list_is_checked_and_can_be_changed_until_its_player_is_paired(hall):
    ann, _ = (await hall.open(2)).players
    with pytest.raises(Rejected, match="can't be played in Casual"):
        await ann.ask(wire.Register(DeckText("3 Mountain")))
    await ann.ask(wire.Register(DeckText("40 Mountain", title="Rocks")))
    await hall.pair()
    with pytest.raises(Rejected, match="locked"):
        await ann.ask(wire.Register(hall.site.decks[1]))
    assert (ann.own.deck, ann.own.deck_locked) == ("Rocks", True)
    assert '"deck":["Mountain",' in (await ann.sit()).seated.seating.text


async def test_players_hear_of_their_tables_at_once_while_the_public_waits_for_news(hall, monkeypatch):
    ann, bob, _ = (await hall.open(3, rounds=2)).players
    visitor = await hall.visitor()
    monkeypatch.setattr(live_tournament, "BYTES_A_SECOND", 1)
    await hall.organiser.ask(wire.SetPlaying(2, playing=False))
    await hall.organiser.ask(wire.PairRound(1))
    assert hall.round.number == 1
    for player in ann, bob:
        await player.until(lambda status, player=player: status.round and player.own.table)
    await visitor.ask(wire.ReadRound(1), wire.ShownRound)
    assert visitor.status.round is None


async def test_only_those_who_check_in_are_paired_and_the_others_can_come_late(hall):
    *present, late = (await hall.open(3, rounds=2)).players
    await hall.organiser.ask(wire.OpenCheckIn())
    await present[0].ask(wire.CheckIn())
    with pytest.raises(Rejected, match="needs two players"):
        await hall.pair()
    await hall.organiser.ask(wire.SetPlaying(1, playing=True))
    assert list(map(set, await hall.pair())) == [set(present)]
    await late.ask(wire.CheckIn())
    newcomer = await hall.register()
    await hall.settle()
    assert {person for table in await hall.pair() for person in table} == {*present, late, newcomer}
    with pytest.raises(Rejected, match="too late"):
        await hall.register()


async def test_a_player_who_drops_can_come_back_but_not_one_who_was_removed(hall):
    ann, bob, *rest = (await hall.open(4, most_players=4, rounds=2)).players
    with pytest.raises(Rejected, match="full"):
        await hall.register()
    await ann.ask(wire.Drop())
    await hall.organiser.ask(wire.SetPlaying(1, playing=False))
    for request in wire.CheckIn(), wire.Drop(), wire.Register(hall.site.decks[0]):
        with pytest.raises(Rejected, match="removed you"):
            await bob.ask(request)
    assert list(map(set, await hall.pair())) == [set(rest)]
    await ann.ask(wire.CheckIn())
    assert [player.presence for player in ann.status.players[:2]] == [Presence.ACTIVE, Presence.REMOVED]


async def test_a_seat_is_for_its_player_alone(hall):
    await hall.open(2)
    await hall.pair()
    stranger = await (await hall.visitor()).socket()
    with pytest.raises(Rejected, match="not this table's invitation"):
        await stranger.take_seat(TableCreated(hall.round.pairings[0].table, ""), "Vic", None)


async def test_nobody_does_what_is_for_the_organiser_or_an_entrant(hall):
    await hall.open(2)
    visitor, records = await hall.visitor(), hall.site.records()
    for person, requests in (visitor, ENTRANTS + ORGANISERS), (hall.players[0], ORGANISERS):
        for request in requests:
            with pytest.raises(Rejected) as refusal:
                await person.ask(request)
            assert refusal.value.code is ErrorCode.FORBIDDEN
    assert hall.site.records() == records


async def test_no_socket_can_send_what_a_tournament_tells_its_tables(hall):
    await hall.open(2)
    await hall.pair()
    ann, table = hall.players[0], hall.round.pairings[0].table
    await ann.client.socket.send(f'{{"type": "keep_to_round", "table": "{table}", "ends": 1}}')
    with pytest.raises(Rejected, match="keep_to_round"):
        await ann.until(lambda status: False)


async def test_the_standings_export_as_text_and_tell_namesakes_apart(hall):
    await hall.open(0)
    for name in "=1+1", "Ann", "ann":
        await hall.register(name)
    await hall.pair()
    await hall.settle()
    file = await (await hall.visitor()).ask(wire.ExportStandings(), wire.TournamentFile)
    rows = list(csv.DictReader(file.content.decode("utf-8-sig").splitlines()))
    assert sorted(row["player"] for row in rows) == ["'=1+1", "Ann #2", "ann #3"]
    assert [(row["points"], row["omw"]) for row in rows] == [("3", "0.33"), ("3", "0.0"), ("0", "1.0")]


async def test_the_lists_have_the_listed_tournaments_and_ones_own(hall):
    (ann,) = (await hall.open(1)).players
    await ann.ask(wire.CreateTournament("Private"), wire.TournamentCreated)

    async def titles(person, own):
        found = await person.ask(wire.ListTournaments(own), wire.Tournaments)
        return sorted((each.title, each.entries) for each in found.tournaments)

    assert await titles(ann, own=True) == [("Cup", 1), ("Private", 0)]
    assert await titles(ann, own=False) == await titles(hall.organiser, own=True) == [("Cup", 1)]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan(DeckFormat.COMMANDER, structure=Structure.PODS, cut=8), "4, 16 or 64"),
        (Plan(structure=Structure.ROUND_ROBIN, rounds=3), "number of rounds"),
        (Plan(round_minutes=5), "longer to arrive"),
    ],
)
async def test_a_plan_that_contradicts_itself_is_refused(site, plan, cause):
    with pytest.raises(Rejected, match=cause):
        await (await Person(site, "Olga").arrive()).ask(wire.CreateTournament("Cup", plan))
