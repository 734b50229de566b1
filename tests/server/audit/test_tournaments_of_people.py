"""A tournament's names and its players' receipts, with a host who forges them and with one who had bad luck."""

import asyncio
import gzip
from io import BytesIO
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
from msgspec.structs import replace

from server.audit.auditor import Evidence
from server.audit.tournaments import audit_tournament
from server.cli.tournament_logs import export
from server.model.identity import player_of
from server.protocol import tournaments as wire
from server.protocol.lobby import PlayerProfile, SetName
from server.protocol.table import ConcedeMatch, Snapshot
from server.services.tables import in_a_round
from server.services.tables.hosting import HostedMatch
from server.store.backup import back_up
from server.system.errors import Unusable
from server.system.home import DATABASE_FILE, KEY_FILE
from server.tournament.schedule import Structure
from server.trust.tape import Tape
from server.trust.tournament_archive import TournamentArchive
from tests.server.audit.forging import kept_by, resealed
from tests.server.audit.test_restores import restore
from tests.server.audit.test_tournaments import Forgery, unpacked
from tests.server.services.lobby.test_own_data import erased
from tests.server.services.tournaments.playing import Hall, table_until


@pytest.fixture
async def hall(site, monkeypatch):
    site.stop_time(monkeypatch)
    return await Hall(site).open(2)


async def played(hall):
    """The winner and the loser, who concedes once the game has begun."""
    ((winner, loser),) = await hall.pair()
    seated = [await winner.sit(), await loser.sit()]
    await asyncio.gather(*(client.expect(Snapshot) for client in seated))
    await loser.at_table.send(ConcedeMatch())
    await asyncio.gather(*(table_until(client, lambda status: status.result) for client in seated))
    await hall.results()
    return winner, loser


async def archived(hall):
    if hall.organiser.status.stage != "over":
        await hall.organiser.ask(wire.EndTournament())
    return Forgery(unpacked(await hall.organiser.archive()), hall.site.host.signer)


async def test_a_name_is_held_to_its_players_last_game_and_can_only_be_withheld(hall):
    winner, loser = await played(hall)
    await winner.ask(SetName("Renamed"), PlayerProfile)
    forgery = await archived(hall)
    assert forgery.audit(kept=kept_by(winner.at_table)) == ""
    assert forgery.report.standings == [winner.name, loser.name]
    assert f"round 1, table 1, game 1: the receipts are {winner.name}'s" in forgery.report.notes

    one, other = forgery.players
    one["name"], other["name"] = other["name"], one["name"]
    assert "is listed as Player 1, and played as Player 0" in forgery.audit()
    assert (forgery.report.verdict, forgery.report.standings) == ("tampered", [])
    (name,) = (name for name in forgery.files if name.endswith(".tape"))
    forgery.files[name] = replace(Tape.unpack(forgery.files[name], name), texts=()).pack()
    assert "lacks their name" in forgery.audit()


async def test_a_restart_a_correction_and_an_erasure_leave_it_ok(hall):
    winner, loser = await played(hall)
    await hall.restart()
    await archived(hall)
    await hall.organiser.ask(wire.SetResult(hall.round.pairings[0].table, (0, 1)))
    own = await winner.socket()
    own.id = player_of(winner.key)
    await erased(hall.site, own)
    await hall.organiser.arrive()
    await hall.organiser.refresh()
    forgery = await archived(hall)
    assert forgery.audit(kept=kept_by(winner.at_table)) == ""
    assert forgery.report.standings == [loser.name, "Player"]


async def test_a_result_cannot_leave_out_a_game_that_the_receipts_have(hall):
    winner, _ = await played(hall)
    forgery = await archived(hall)
    (line,) = forgery.lines("result_reported")
    line["tapes"], line["ended"]["winners"] = [], [1]
    line["result"]["outcomes"].reverse()
    line["result"]["wins"].reverse()
    forgery.seal["standings"].reverse()
    first, second = forgery.seal["standings"]
    forgery.seal["standings"] = [second | {"entrant": first["entrant"]}, first | {"entrant": second["entrant"]}]
    assert forgery.audit() == ""
    assert "which its result leaves out" in forgery.audit(kept=kept_by(winner.at_table))
    assert forgery.report.verdict == "tampered"


async def test_a_games_notes_are_the_tournaments_too(hall):
    ((ann, bob),) = await hall.pair()
    await asyncio.gather(*(client.expect(Snapshot) for client in [await ann.sit(), await bob.sit()]))
    await hall.settle()
    forgery = await archived(hall)
    assert forgery.audit() == ""
    assert any("game 1: the game was changed or decided in a judge's name" in note for note in forgery.report.notes)


async def test_a_win_that_the_host_hides_by_cancelling_its_round_is_noted_from_the_receipts(hall):
    winner, _ = await played(hall)
    forgery = await archived(hall)
    (line,) = forgery.lines("result_reported")
    forgery.log[forgery.log.index(line)], forgery.seal["standings"] = {"type": "event.round_cancelled", "at": 0}, []
    assert forgery.audit(kept=kept_by(winner.at_table)) == ""
    assert "was won, in a round that was cancelled" in forgery.report.notes[-1]
    forgery.log.insert(-1, {"type": "event.presence_changed", "at": 0, "entrant": 0, "presence": "dropped"})
    assert forgery.audit() == ""
    assert any("dropped once the first round had been cancelled" in note for note in forgery.report.notes)


async def test_a_round_that_the_host_cuts_from_the_log_is_caught_by_its_receipts(hall):
    winner, _ = await played(hall)
    forgery = await archived(hall)
    for kind in "round_paired", "result_reported":
        forgery.log.remove(*forgery.lines(kind))
    forgery.players, forgery.seal["standings"] = [None, None], []
    assert forgery.audit() == ""
    assert "of round 1, which the log leaves out" in forgery.audit(kept=kept_by(winner.at_table))
    assert forgery.report.verdict == "tampered"


async def test_a_host_cannot_play_the_seat_of_somebody_who_did_not_come(site, monkeypatch):
    site.stop_time(monkeypatch)
    monkeypatch.setattr(in_a_round, "_step_in_game", AsyncMock(return_value=False))
    monkeypatch.setattr(HostedMatch, "_bot_is_due", lambda hosted: (game := hosted._match.game) and game.asked == 0)
    hall = await Hall(site).open(4, structure=Structure.PODS, rounds=1)
    ((absent, *present),) = await hall.pair()
    clients = [await person.sit() for person in present]
    site.wait(600)
    await asyncio.gather(*(client.expect(Snapshot) for client in clients))
    await site.play(clients, 1)
    for client in clients:
        await client.concede()
    assert (await hall.results())[0].wins == (1, 0, 0, 0)
    forgery = await archived(hall)
    assert f"the host played for {absent.name}, who did not come" in forgery.audit(kept=kept_by(clients[0]))
    assert forgery.report.verdict == "tampered"


async def test_a_head_and_a_game_that_a_restore_lost_are_unverified(hall, tmp_path_factory):
    back_up(None, backup := tmp_path_factory.mktemp("backup"))
    winner, _ = await played(hall)
    head = hall.organiser.status.head
    await restore(hall.site, backup)
    await hall.restart()
    assert hall.organiser.status.restored
    await hall.pair()
    await hall.settle()
    forgery = await archived(hall)
    assert "may have known the pairings" in forgery.audit()
    assert (forgery.report.verdict, forgery.report.standings) == ("unverified", [])
    (line,) = forgery.lines("backup_restored")
    assert forgery.audit(head, kept=kept_by(winner.at_table)).count("restored a backup") == 3
    assert forgery.report.verdict == "unverified"
    forgery.log.append(forgery.log.pop(forgery.log.index(line)))
    assert forgery.audit() == ""
    assert any(note.endswith("after the end") for note in forgery.report.notes)


async def test_a_round_can_be_given_more_time_and_never_less(hall):
    await hall.pair()
    await hall.organiser.ask(wire.ExtendRound(5))
    await hall.settle()
    forgery = await archived(hall)
    assert forgery.audit() == ""
    assert any("round 1 was extended until" in note for note in forgery.report.notes)
    forgery.lines("round_extended")[0]["ends"] -= 6 * 60_000
    assert "less time than it had" in forgery.audit()


async def test_after_the_key_is_replaced_the_old_key_alone_is_never_tampered(site, monkeypatch):
    site.stop_time(monkeypatch)
    hall, old = await Hall(site).open(2, rounds=2), site.host.signer
    await played(hall)
    (site.home / KEY_FILE).unlink()
    new = site.store.replace_key()
    await hall.restart()
    await played(hall)
    await hall.organiser.ask(wire.EndTournament())
    whole = await hall.organiser.archive()
    reports = (
        audit_tournament(TournamentArchive(BytesIO(whole), Path("cup.tar")), Evidence(keys=keys))
        for keys in ([old.key], [old.key, new.key])
    )
    assert [(report.verdict, report.problems) for report in reports] == [
        ("unverified", ["round 2, table 1, game 1 has another key: if the host replaced it, give both"]),
        ("ok", []),
    ]


async def test_a_game_that_the_host_seats_at_another_table_than_the_logs_is_not_passed_over(hall):
    winner, _ = await played(hall)
    forgery = await archived(hall)
    elsewhere, _ = await hall.site.begun()
    assert "which the log does not name" in forgery.audit(kept=[*kept_by(winner.at_table), *kept_by(elsewhere)])
    assert forgery.report.verdict == "unverified"


@pytest.mark.parametrize(("wins", "draws"), [([9, 0], 0), ([1, -1], 0), ([1, 0], -1), ([1, 0], 99), ([0, 1], 0)])
async def test_a_score_is_one_that_an_organiser_can_give(hall, wins, draws):
    await hall.pair()
    await hall.settle()
    forgery = await archived(hall)
    (line,) = forgery.lines("result_reported")
    line["ended"]["score"] = {"wins": wins, "draws": draws}
    line["result"] |= line["ended"]["score"]
    assert "a score that no organiser could" in forgery.audit()


async def test_no_more_are_paired_than_the_plan_takes(hall):
    await hall.register()
    await hall.pair()
    await hall.settle()
    forgery = await archived(hall)
    forgery.log[0]["plan"]["most_players"] = 2
    assert "more players than" in forgery.audit()


async def test_somebody_who_is_left_out_by_a_check_in_after_a_cancelled_round_is_noted(hall):
    late = await hall.register()
    await hall.pair()
    for request in wire.CancelRound(1), wire.OpenCheckIn():
        await hall.organiser.ask(request)
    for person in hall.players[:2]:
        await person.ask(wire.CheckIn())
    await hall.pair()
    await hall.settle()
    forgery = await archived(hall)
    assert forgery.audit() == ""
    assert f"{late.name} did not check in once the first round had been cancelled" in forgery.report.notes


async def test_a_game_that_is_played_again_after_a_restore_is_not_the_one_of_the_lost_receipts(hall, tmp_path_factory):
    back_up(None, backup := tmp_path_factory.mktemp("backup"))
    winner, _ = await played(hall)
    lost = kept_by(winner.at_table)
    await restore(hall.site, backup)
    hall.site.wait(1)
    await hall.restart()
    await played(hall)
    forgery = await archived(hall)
    for kept in lost, [*lost, *kept_by(winner.at_table)]:
        problems = forgery.audit(kept=kept)
        assert forgery.report.verdict == "unverified", problems


@pytest.mark.parametrize("served", [False, True])
async def test_an_export_tells_of_a_restore_before_anybody_has_visited_the_tournament(hall, tmp_path_factory, served):
    await played(hall)
    await archived(hall)
    back_up(None, backup := tmp_path_factory.mktemp("backup"))
    await hall.organiser.ask(wire.SetResult(hall.round.pairings[0].table, (0, 1)))
    await hall.organiser.refresh()
    head = hall.organiser.status.head
    if served:
        await restore(hall.site, backup)
    export(hall.id, file := backup / "cup.tar", None if served else str(backup / DATABASE_FILE))
    forgery = Forgery(unpacked(file.read_bytes()), hall.site.host.signer)
    assert forgery.audit(chained=False) == ""
    assert "restored a backup, which may have lost that" in forgery.audit(head, chained=False)
    assert forgery.report.verdict == "unverified"
    if served:
        hall.site.wait(5)
        await hall.restart()
        assert hall.organiser.status.head == forgery.seal["head"]


@pytest.mark.parametrize(
    ("ending", "winners"),
    [("all_lost", [0]), ("no_result", [0]), ("conceded", []), ("conceded", [0, 1]), ("judge", [0, 0]), ("judge", [2])],
)
async def test_a_match_has_only_the_winners_that_its_ending_allows(hall, ending, winners):
    await hall.pair()
    await hall.settle()
    forgery = await archived(hall)
    forgery.lines("result_reported")[0]["ended"] |= {"ending": ending, "winners": winners, "score": None}
    assert "winners that its ending does not allow" in forgery.make_consistent().audit()


async def test_the_secret_of_a_game_that_did_not_end_its_match_cannot_be_withheld(site, monkeypatch):
    site.stop_time(monkeypatch)
    hall = await Hall(site).open(2, best_of=3)
    await played(hall)
    forgery = await archived(hall)
    (name,) = (name for name in forgery.files if name.endswith(".tape"))
    forgery.files[name] = resealed(Tape.unpack(forgery.files[name], name), host=forgery.host, reveal=False).pack()
    assert "has withheld the secret" in forgery.audit()
    assert forgery.report.verdict == "tampered"


async def test_a_game_that_was_won_cannot_pass_for_one_that_a_judge_cut_short(hall):
    await played(hall)
    forgery = await archived(hall)
    (line,) = forgery.lines("result_reported")
    line["tapes"][0]["winners"] = None
    line["ended"] |= {"ending": "judge", "winners": [1]}
    assert "no judge cut it short" in forgery.make_consistent().audit()


async def test_a_loss_for_absence_is_noted_though_the_pod_has_no_game(site, monkeypatch):
    site.stop_time(monkeypatch)
    hall = await Hall(site).open(4, structure=Structure.PODS, rounds=1)
    ((first, *_),) = await hall.pair()
    await hall.settle()
    forgery = await archived(hall)
    (line,) = forgery.lines("result_reported")
    line["ended"] |= {"ending": "no_result", "winners": [], "score": None}
    line["absent"] = [0]
    assert forgery.make_consistent().audit() == ""
    assert line["result"]["outcomes"] == ["loss", "draw", "draw", "draw"]
    assert f"round 1, table 1 was decided without {first.name}, who did not come" in forgery.report.notes


async def test_a_tape_of_a_later_format_is_unreadable_unless_the_receipts_or_the_rest_belie_it(hall):
    winner, _ = await played(hall)
    forgery = await archived(hall)
    (name,) = (name for name in forgery.files if name.endswith(".tape"))
    forgery.files[name] = gzip.compress(b'{"format":"tapedeck","version":99}\n')
    with pytest.raises(Unusable, match="audit it with a newer"):
        forgery.audit()
    assert "format version 99" in forgery.audit(kept=kept_by(winner.at_table))
    assert forgery.report.verdict == "tampered"
    forgery.seal["standings"].reverse()
    assert "standings do not follow" in forgery.audit()
