"""A host who signs a false tournament, and anybody who edits a true one."""

import asyncio
import json
import tarfile
from contextlib import suppress
from functools import reduce
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from domain.events.inputs import Concede, SeatSetup
from server.audit import tournaments
from server.audit.auditor import Evidence
from server.audit.integrity import open_envelope
from server.audit.tournaments import audit_tournament
from server.bots.policy import Policy
from server.model.match_results import match_result
from server.model.tournament import FIRST_HEAD, Tournament, next_head
from server.model.tournament_facts import ResultReported
from server.services.tournaments import simulation
from server.store.tournament_archives import archive_opening, archive_parts
from server.system.errors import Unusable
from server.trust import tournament_archive as archive
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.statements import TournamentCommitment, TournamentSeal
from server.trust.tape import Tape, parse
from server.work.slices import at_once
from tests.server.audit.forging import replayed
from tests.server.audit.test_past_the_end import UPGRADE, newer, upgraded

SIMULATED = simulation.starter_field(3, 1), 1, Policy.RANDOM, 1
HOST = Signer(sha256(f"key {simulation.whole_seed(*SIMULATED)}".encode()).digest())


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    with simulation.open_store(tmp_path_factory.mktemp("simulated")) as store:
        tournament = asyncio.run(simulation.simulate(store, *SIMULATED))
        whole = b"".join(archive_parts(store, tournament, at_once(archive_opening(store, tournament))))
    return unpacked(whole)


def unpacked(whole):
    with tarfile.open(fileobj=BytesIO(whole)) as tar:
        return {info.name: tar.extractfile(info).read() for info in tar}


class Forgery:
    def __init__(self, files, host=HOST):
        self.files, self.host = dict(files), host
        self.header, *self.log, signed = map(msgspec.json.decode, files[archive.LOG].splitlines())
        self.seal, self.players = msgspec.json.decode(signed["text"]), msgspec.json.decode(files[archive.PLAYERS])

    def copy(self):
        return Forgery(self.files, self.host)

    def lines(self, kind):
        return [line for line in self.log if line["type"] == f"event.{kind}"]

    def make_consistent(self):
        """Works the results and the standings out again, as far as the log can be read."""
        tournament = Tournament("", secret=Secret(b""))
        with suppress(Exception):
            tournament.secret = Secret.from_hex(self.seal["secret"])
            for line in self.log:
                fact = msgspec.convert(line, tournaments._Line)
                if isinstance(fact, ResultReported):
                    size = len(tournament.places[fact.table].pairing.players), tournament.plan.settings.best_of
                    fact = replace(fact, result=match_result(fact.ended, fact.tapes, fact.absent, *size))
                    line["result"] = json.loads(msgspec.json.encode(fact.result))
                tournament.apply(fact)
            self.seal["standings"] = json.loads(msgspec.json.encode(tournament.final_standings()))
        return self

    def audit(self, *heads, chained=True, signer=None, kept=None):
        signer = signer or self.host
        lines = list(map(msgspec.json.encode, self.log))
        if chained:
            self.seal["head"] = reduce(next_head, lines, FIRST_HEAD).hex()
        seal = signer.sign(parse(msgspec.json.encode(self.seal), TournamentSeal, "the seal"))
        self.files[archive.LOG] = b"\n".join([msgspec.json.encode(self.header), *lines, msgspec.json.encode(seal)])
        self.files[archive.PLAYERS] = msgspec.json.encode(self.players)
        packed = BytesIO(b"".join(archive.member(*each) for each in self.files.items()) + archive.END)
        opened, evidence = archive.TournamentArchive(packed, Path("cup.tar")), Evidence(kept, [self.host.key])
        self.report = report = audit_tournament(opened, evidence, heads)
        assert report.ok == (not report.problems)
        return "\n".join(report.problems)


@pytest.fixture
def forgery(files):
    return Forgery(files)


def test_the_true_archive_passes(forgery):
    assert forgery.audit(forgery.seal["head"]) == ""


def test_an_edit_is_caught_by_the_seal_and_the_hosts_own_by_a_head_that_was_kept(forgery):
    head = forgery.seal["head"]
    forgery.log[1]["at"] += 1
    assert "sealed head" in forgery.audit(chained=False)
    forger = Signer(bytes(32))
    assert "different keys" in forgery.audit(signer=forger)
    assert "never had the head" in forgery.audit(head)
    forgery.header["commitment"] = forger.sign(TournamentCommitment(forgery.seal["tournament"], forger.key))
    assert "not one that you gave" in forgery.audit(signer=forger)
    forgery.header["commitment"] = HOST.sign(TournamentCommitment("another", forger.key))
    assert "about another tournament" in forgery.audit(signer=forger)


def test_another_secret_is_caught(forgery):
    forgery.seal["secret"] = "00" * 32
    assert "another secret" in forgery.audit()


def test_a_chosen_pairing_is_caught(forgery):
    table, bye = forgery.lines("round_paired")[0]["tables"]
    table["players"][0], bye["players"][0] = bye["players"][0], table["players"][0]
    assert "pairs round 1 otherwise" in forgery.audit()


def test_a_result_that_its_games_belie_is_caught(forgery):
    last = forgery.lines("result_reported")[-1]
    last["result"]["outcomes"].reverse()
    assert "does not follow from its games" in forgery.audit()
    last["ended"]["winners"] = [1 - last["ended"]["winners"][0]]
    assert "does not follow from its games" in forgery.audit()
    last["result"]["wins"].reverse()
    last["ended"]["ending"] = "time"
    assert "did not win its last game" in forgery.audit()
    last["tapes"][0]["winners"] = last["ended"]["winners"]
    assert "round 2, table 1, game 1 did not end as its result says" in forgery.audit()


@pytest.mark.parametrize(
    ("ending", "flipped", "problem"),
    [
        ("conceded", True, "did not win its last game"),
        ("conceded", False, "did not end the match in the way"),
        ("time", False, "did not end the match in the way"),
        ("removed", False, "did not end the match in the way"),
        ("round_over", False, "no time limit"),
    ],
)
def test_a_match_that_was_played_out_cannot_be_given_another_ending(forgery, ending, flipped, problem):
    last = forgery.lines("result_reported")[-1]
    last["ended"]["ending"] = ending
    if flipped:
        last["ended"]["winners"] = [1 - last["ended"]["winners"][0]]
        last["result"]["outcomes"].reverse()
        last["result"]["wins"].reverse()
    assert problem in forgery.audit()


def test_a_time_limit_that_was_not_announced_is_caught(forgery):
    forgery.lines("round_paired")[-1]["ends"] = 1
    assert "another time limit" in forgery.audit()


def test_nobody_is_kept_out_of_a_round_without_a_note(forgery):
    line = {"type": "event.presence_changed", "at": 0, "entrant": 0, "presence": "expected"}
    forgery.log.insert(forgery.log.index(forgery.lines("round_paired")[-1]), line)
    assert "gives no cause" in forgery.audit()


def test_a_persons_seat_that_the_host_played_is_caught(forgery):
    forgery.lines("entered")[0]["bot"] = None
    assert "was played by the host" in forgery.audit()


def test_a_player_who_is_only_in_the_list_of_players_is_caught(forgery):
    forgery.players.append(forgery.players[0])
    assert "never paired" in forgery.audit()


def test_a_bots_name_is_held_to_the_log(forgery):
    forgery.players[0]["name"] = "Ann"
    assert "is listed as Ann" in forgery.audit()


def test_a_game_whose_moves_only_a_newer_version_can_read_is_unverified(forgery):
    named = forgery.lines("result_reported")[-1]["tapes"][0]
    tape = Tape.unpack(forgery.files[name := archive.tape_name(named["game"])], name)
    lines = replayed(tape, 9, UPGRADE, Concede(1 - named["winners"][0]), host=HOST).lines
    tape = upgraded(tape, [*lines[:9], *newer(lines[9:])], host=HOST)
    forgery.files[name], named["head"] = tape.pack(), open_envelope(tape).seal.head
    assert "newer Tapedeck" in forgery.audit()
    assert forgery.report.verdict == "unverified"


def test_a_missing_or_exchanged_tape_is_caught(forgery):
    first, second = (name for name in forgery.files if name.endswith(".tape"))
    forgery.files[first] = forgery.files.pop(second)
    problems = forgery.audit()
    assert "not the one that the result names" in problems
    assert f"lacks {second}" in problems


def test_a_deck_that_is_not_the_locked_list_is_caught(forgery):
    forgery.players[0]["deck"][0] = "Black Lotus"
    assert "is not the one that was locked" in forgery.audit()
    listed = msgspec.convert(forgery.players[0], SeatSetup)
    forgery.lines("list_locked")[0]["digest"] = Secret.from_hex(forgery.seal["secret"]).list_hash(0, listed)
    assert "did not play the list that was locked" in forgery.audit()


def test_a_list_that_changes_after_the_pairing_is_caught(forgery):
    forgery.log.insert(-1, forgery.lines("list_locked")[0])
    assert "after they were paired" in forgery.audit()


def test_false_standings_are_caught(forgery):
    forgery.seal["standings"].reverse()
    assert "standings do not follow" in forgery.audit()


@pytest.mark.parametrize("content", [b"", b"\x1f\x8b" + bytes(range(256)) * 4, archive.member("notes.txt", b"hello")])
def test_a_file_that_is_no_archive_is_refused(content):
    with pytest.raises(Unusable, match=r"cup\.tar"):
        archive.TournamentArchive(BytesIO(content), Path("cup.tar"))


def test_a_format_that_only_a_later_release_has_is_unreadable_unless_a_kept_head_belies_it(forgery):
    head = forgery.seal["head"]
    forgery.log[0]["plan"]["format"] = "of the future"
    with pytest.raises(Unusable, match="audit it with a newer one"):
        forgery.audit()
    forgery.audit(head)
    assert forgery.report.verdict == "tampered"


def test_no_game_follows_the_one_that_decided_its_match(forgery):
    forgery.lines("result_reported")[-1]["tapes"] *= 2
    assert "after its match was decided" in forgery.make_consistent().audit()


def test_check_in_is_opened_only_once(forgery):
    forgery.log[1:1] = [{"type": "event.check_in_opened", "at": 0}] * 2
    assert "opens check-in" in forgery.audit()
