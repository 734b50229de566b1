import asyncio
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from random import Random

import pytest

from domain.events.terms import Format
from server.audit.auditor import Evidence
from server.audit.tournaments import audit_tournament
from server.bots.random_policy import RandomPolicy
from server.cards.starters import playable_starter, starters_for
from server.model.table import Table
from server.model.table_facts import Ending, MatchEnded, Stage
from server.model.tournament import Tournament
from server.model.tournament_facts import BotEntry, Plan, Presence, TournamentStage
from server.net import session
from server.protocol import tournaments as wire
from server.protocol.lobby import DeckText
from server.protocol.table import Sideboard, Snapshot
from server.services.tournaments import archive_parts, running
from server.services.tournaments.creating import new_tournament
from server.store import tournament_archives
from server.system.rejections import Rejected
from server.system.time import now
from server.tournament.matches import BYE, Outcome, Result
from server.tournament.schedule import Structure
from server.trust.tournament_archive import TournamentArchive
from server.work.accounts import Account, bill, payer
from tests.server.services.tournaments.playing import Hall, Person, table_until

W, D, L = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
PLAYERS = "SELECT DISTINCT originator_id FROM stored_events WHERE originator_id LIKE 'player/%'"


async def audited(hall):
    await hall.organiser.ask(wire.EndTournament())
    archive = TournamentArchive(BytesIO(await hall.organiser.archive()), Path("cup.tar"))
    report = audit_tournament(archive, Evidence(keys=[hall.site.host.signer.key]), [hall.organiser.status.head])
    assert report.problems == []
    return report


async def begun(people):
    clients = [await person.sit() for person in people]
    await asyncio.gather(*(client.expect(Snapshot) for client in clients))
    return clients


async def test_a_played_match_and_a_bye_reach_the_standings_and_the_tapes_wait_for_the_end(hall):
    await hall.open(3, rounds=1)
    people, (lucky,) = await hall.pair()
    with pytest.raises(Rejected, match="table 1 has no result"):
        await hall.organiser.ask(wire.EndTournament())
    clients = [await person.sit() for person in people]
    await asyncio.gather(*(person.play() for person in people))
    (winner,) = clients[0].status.result.winners
    await hall.results()
    assert hall.points() == {people[winner]: 3, people[1 - winner]: 0, lucky: 3}
    assert clients[0].status.games[0].archive is None
    with pytest.raises(Rejected, match="when the tournament ends"):
        await lucky.archive()
    report = await audited(hall)
    assert (report.games, ["played no game" in note for note in report.notes]) == (1, [True])
    await clients[0].join(clients[0].status.table)
    assert clients[0].status.games[0].archive


async def test_whoever_does_not_come_loses_and_is_dropped(hall):
    await hall.open(4, best_of=3, rounds=1)
    (ann, _), _ = await hall.pair()
    client = await ann.sit()
    assert client.status.round.arrive_in == 600_000
    hall.site.wait(600)
    assert await hall.results() == [Result((W, L), (2, 0)), Result((L, L), (0, 0))]
    presences = {
        person: each.presence for person, each in zip(hall.players, hall.organiser.status.players, strict=True)
    }
    assert presences == dict.fromkeys(hall.players, Presence.ABSENT) | {ann: Presence.ACTIVE}
    assert "round 1, table 2 was not played, since a player did not come" in (await audited(hall)).notes


async def test_a_pod_plays_on_without_somebody_who_does_not_come(hall):
    await hall.open(4, structure=Structure.PODS, rounds=1)
    ((absent, *present),) = await hall.pair()
    clients = [await person.sit() for person in present]
    hall.site.wait(600)
    await asyncio.gather(*(client.expect(Snapshot) for client in clients))
    for client in clients[:2]:
        await client.concede()
    assert await hall.results() == [Result((L, L, L, W), (0, 0, 0, 1))]
    assert hall.organiser.status.players[hall.players.index(absent)].presence is Presence.ABSENT
    assert f"round 1, table 1 was played without {absent.name}, who did not come" in (await audited(hall)).notes


@pytest.mark.parametrize("staying", [0, 1])
async def test_a_seat_that_was_missed_earlier_does_not_count_as_a_player_who_came(hall, staying):
    await hall.open(4, structure=Structure.PODS, rounds=1)
    (people,) = await hall.pair()
    clients = [await person.sit() for person in people[:2]]
    watcher = await hall.site.spectator(clients[0])
    hall.site.wait(600)
    await table_until(watcher, lambda status: all(seat.name for seat in status.seats))
    for client in clients[:staying]:
        await table_until(client, lambda status: status.seats[0].pledge_due)
        await hall.site.settled(client)
    hall.site.wait(600)
    await hall.site.settled(watcher)
    hall.site.wait(600)
    assert await hall.results() == [Result((W if staying else L, L, L, L), (staying, 0, 0, 0))]
    await audited(hall)
    assert hall.round.pairings[0].ending is Ending.NO_SHOW


async def test_an_archive_comes_in_small_parts_and_never_in_halves_of_two_versions(hall, monkeypatch):
    for module in archive_parts, tournament_archives:
        monkeypatch.setattr(module, "PIECE_BYTES", 1000)
    await hall.open(4, rounds=1)
    for people in await hall.pair():
        await begun(people)
    await hall.settle()
    assert (await audited(hall)).games == 2
    first = await hall.organiser.ask(wire.ExportTournament(), wire.TournamentFile)
    second = await hall.organiser.ask(wire.ExportTournament(first.next), wire.TournamentFile)
    assert max(len(first.content), len(second.content)) < 3000
    await hall.restart()
    assert await hall.organiser.ask(wire.ExportTournament(first.next), wire.TournamentFile) == second
    await hall.organiser.ask(wire.SetResult(hall.round.pairings[0].table, (0, 1)))
    await hall.organiser.ask(wire.ExportTournament(), wire.TournamentFile)
    with pytest.raises(Rejected, match="download it again"):
        await hall.organiser.ask(wire.ExportTournament(first.next), wire.TournamentFile)


async def test_after_time_is_called_five_more_turns_are_played_and_the_leader_wins(hall):
    await hall.open(0, best_of=3, rounds=1)
    for _ in range(2):
        await (await hall.register()).ask(wire.Register(DeckText("40 Mountain")))
    (people,) = await hall.pair()
    clients = await begun(people)
    await clients[0].concede()
    for client in clients:
        await table_until(client, lambda status: status.stage is Stage.SIDEBOARDING)
        await client.send(Sideboard())
    await asyncio.gather(*(client.expect(Snapshot) for client in clients))
    await hall.site.play(clients, 2)
    await hall.organiser.ask(wire.ExtendRound(5))
    await table_until(clients[0], lambda status: status.round.ends_in == 55 * 60_000)
    hall.site.wait(55 * 60)
    last_turn = (await table_until(clients[0], lambda status: status.round.last_turn)).round.last_turn
    assert last_turn == clients[0].view.status.turn + 5
    await asyncio.gather(*(play_until_refused(client) for client in clients))
    assert await hall.results() == [Result((L, W), (0, 1), 1)]
    assert hall.round.pairings[0].ending is Ending.ROUND_OVER
    assert clients[0].view.status.turn == last_turn + 1
    await audited(hall)


async def play_until_refused(client):
    """An answer may cross the end of the game on its way."""
    with suppress(Rejected):
        await client.play(RandomPolicy(Random(0)))


async def test_a_game_that_nobody_plays_on_after_time_is_a_draw_a_quarter_of_an_hour_later(hall):
    await hall.open(2)
    clients = await begun((await hall.pair())[0])
    hall.site.wait(50 * 60)
    await table_until(clients[0], lambda status: status.round.last_turn)
    hall.site.wait(15 * 60)
    assert await hall.results() == [Result((D, D), (0, 0), 1)]


async def test_the_organiser_ends_a_match_in_mid_game_and_corrects_it_even_after_the_end(hall):
    await hall.open(2, best_of=3)
    ((ann, bob),) = await hall.pair()
    clients, table = await begun([ann, bob]), hall.round.pairings[0].table
    with pytest.raises(Rejected, match="cannot end 2–2"):
        await hall.organiser.ask(wire.SetResult(table, (2, 2)))
    await hall.organiser.ask(wire.SetResult(table, (0, 0), all_lose=True))
    assert (await table_until(clients[0], lambda status: status.result)).result.ending is Ending.ALL_LOST
    assert hall.points() == {ann: 0, bob: 0}
    await hall.organiser.ask(wire.EndTournament())
    await hall.organiser.ask(wire.SetResult(table, (1, 2)))
    assert (hall.points(), hall.round.pairings[0].corrected) == ({bob: 3, ann: 0}, True)
    assert hall.site.store.table(table).result.winners == (1,)
    report = audit_tournament(TournamentArchive(BytesIO(await ann.archive()), Path("cup.tar")), Evidence())
    assert report.ok
    assert any(note.startswith("round 1, table 1 was corrected to 1–2") for note in report.notes)


async def test_an_amendment_made_while_the_tournament_was_not_in_memory_reaches_it(hall):
    await hall.open(3)
    (ann, bob), _ = await hall.pair()
    await ann.concede()
    assert await hall.results() == [Result((L, W), (0, 1)), BYE]
    await hall.site.restart()
    table = hall.site.store.table(hall.round.pairings[0].table)
    table.trigger_event(MatchEnded(now(), (0,), Ending.JUDGE))
    hall.site.store.save(table)
    await hall.restart()
    assert (hall.points()[ann], hall.points()[bob]) == (3, 0)


async def test_a_round_whose_tables_were_not_all_opened_is_completed_after_a_crash(hall, monkeypatch):
    await hall.open(4)
    opening = running._opening

    def crashing(live, ids):
        if ids != live.tournament.unfinished[:1]:
            raise RuntimeError("the power is off")
        return opening(live, ids)

    with monkeypatch.context() as patch:
        patch.setattr(running, "TABLES_AT_ONCE", 1)
        patch.setattr(running, "_opening", crashing)
        with pytest.raises(Rejected):
            await hall.pair()
    await hall.restart()
    assert len({(await person.sit()).status.table for person in hall.players}) == 2


async def test_tables_with_many_cards_are_stored_a_few_at_a_time(hall, monkeypatch):
    await hall.open(4)
    committer, together = hall.site.host.committer, []
    insist = committer.insist

    def counting(*objects, **options):
        together.append(sum(isinstance(each, Table) and each.version < len(each.pending_events) for each in objects))
        return insist(*objects, **options)

    monkeypatch.setattr(running, "CARDS_AT_ONCE", 10)
    monkeypatch.setattr(committer, "insist", counting)
    await hall.pair()
    assert [count for count in together if count] == [1, 1]


async def test_rounds_follow_by_themselves_after_the_break_through_the_cut_to_the_end(hall):
    await hall.open(4, rounds=1, cut=2, break_seconds=60)
    await hall.pair()
    await hall.settle()
    assert hall.organiser.status.goes_on_in == 60_000
    hall.site.wait(60)
    final = await hall.organiser.until(lambda status: status.round.number == 2)
    assert (final.round.elimination, final.ends_in) == (True, None)
    await hall.organiser.ask(wire.SetResult(final.round.pairings[0].table, (0, 1)))
    hall.site.wait(60)
    over = await hall.organiser.until(lambda status: status.stage is TournamentStage.OVER)
    assert [row.entrant for row in over.standings[:2]] == list(reversed(final.round.pairings[0].players))


async def test_code_makes_a_tournament_of_a_person_and_a_bot_that_runs_by_itself(hall):
    ann, store = await Person(hall.site, "Ann Secret").arrive(), hall.site.store
    (player,) = [id.removeprefix("player/") for (id,) in store.database.query(PLAYERS)]
    deck = playable_starter(starters_for(Format.CASUAL)[hall.site.decks[0]])
    tournament, decks = new_tournament("Pod", Plan(break_seconds=0), None, [(player, deck), (BotEntry("Red"), deck)])
    store.save(tournament, *decks)
    await ann.ask(wire.JoinTournament(tournament.id))
    assert [each.name for each in ann.status.players] == ["Ann Secret", "Red"]
    await ann.concede()
    over = await ann.until(lambda status: status.stage is TournamentStage.OVER)
    assert [(row.entrant, row.points) for row in over.standings] == [(1, 3), (0, 0)]
    log = b"".join(store.get(Tournament, tournament.id).lines).decode()
    assert "Secret" not in log
    assert player not in log


async def test_a_round_is_cancelled_and_paired_again_after_a_correction(hall):
    await hall.open(4, rounds=2)
    (ann, bob), (cy, _) = await hall.pair()
    wrong = hall.round.pairings[0].table
    await hall.settle()
    with pytest.raises(Rejected, match="table 1 has a result already"):
        await hall.organiser.ask(wire.CancelRound(1))
    drawn = await hall.pair()
    clients, old = await begun(drawn[0]), [pairing.table for pairing in hall.round.pairings]
    await hall.organiser.ask(wire.CancelRound(2))
    assert (await table_until(clients[0], lambda status: status.result)).result.ending is Ending.NO_RESULT
    with pytest.raises(Rejected, match="round 2 is not being played"):
        await hall.organiser.ask(wire.CancelRound(2))
    await hall.organiser.arrive()  # All of this would take more than one socket's allowance.
    assert await hall.pair() == drawn
    await hall.organiser.ask(wire.CancelRound(2))
    await hall.organiser.ask(wire.SetResult(wrong, (0, 1)))
    assert ({*drawn[0]}, {*(await hall.pair())[0]}) == ({ann, cy}, {bob, cy})
    assert (await cy.sit()).status.table not in old
    await hall.settle()
    assert sum(hall.points().values()) == 4 * 3
    assert sum("round 2 was cancelled" in note for note in (await audited(hall)).notes) == 2


async def test_a_first_round_that_is_cancelled_lets_others_in_and_its_tables_close_after_a_crash(hall, monkeypatch):
    await hall.open(2, structure=Structure.ROUND_ROBIN)
    ((ann, _),) = await hall.pair()
    table = hall.round.pairings[0].table
    with monkeypatch.context() as patch:
        patch.setattr(running, "tell_tables", None)
        with pytest.raises(Rejected):
            await hall.organiser.ask(wire.CancelRound(1))
    assert hall.site.store.table(table).result is None
    await hall.restart()
    assert hall.site.store.table(table).result.ending is Ending.NO_RESULT
    assert hall.organiser.status.stage is TournamentStage.REGISTRATION
    with pytest.raises(Rejected, match="your list is locked"):
        await ann.ask(wire.Register(DeckText("40 Mountain")))
    await hall.register()
    await hall.pair()
    assert hall.organiser.status.scored_rounds == 3


async def test_neither_the_round_nor_the_time_to_arrive_runs_while_the_server_is_down(hall):
    await hall.open(4)
    playing, late = await hall.pair()
    await begun(playing)
    hall.site.wait(5 * 60)
    await hall.site.stop()
    hall.site.wait(3600)
    await hall.site.start()
    await hall.restart()
    await hall.organiser.until(lambda status: status.ends_in == 45 * 60_000)
    round = (await late[0].sit()).status.round
    assert (round.arrive_in, round.ends_in) == (5 * 60_000, 45 * 60_000)
    await hall.organiser.ask(wire.ExtendRound(5))
    await table_until(late[0].at_table, lambda status: status.round.ends_in == 50 * 60_000)


async def test_the_tournaments_of_one_address_are_paired_one_at_a_time_and_as_that_address(site, monkeypatch):
    address, payers, under_way, at_once = Account(), [], [], []

    class CountingWorker:
        def __init__(self, jobs):
            under_way.append(self)
            at_once.append(len(under_way))

        async def run(self, job, *arguments):
            payers.append(payer().client)
            for _ in range(100):
                await asyncio.sleep(0)
            return job(*arguments)

        def close(self):
            under_way.remove(self)

    monkeypatch.setattr(session, "bill", lambda asker, _: bill(asker, Account(address)))
    monkeypatch.setattr(running, "Worker", CountingWorker)
    monkeypatch.setattr(running, "MOST_PAIRED_HERE", 2)
    halls = [await Hall(site).open(3) for _ in range(2)]
    for hall in halls:
        await hall.players[0].ask(wire.Drop())
    await asyncio.gather(*(hall.pair() for hall in halls))
    assert (payers, at_once) == ([address, address], [1, 1])


async def test_somebody_whom_a_pod_goes_on_without_is_not_shown_its_commitment_as_their_own(hall):
    await hall.open(4, structure=Structure.PODS, rounds=1)
    (people,) = await hall.pair()
    silent, *others = [await person.sit() for person in people]
    for _ in range(2):
        await hall.site.settled(*others)
    hall.site.wait(660)
    await asyncio.gather(*(client.expect(Snapshot) for client in others))
    await hall.site.settled(silent)
    assert (silent.status.you, silent.status.stage) == (None, Stage.PLAYING)
