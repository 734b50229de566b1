import json
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from server.bots.random_policy import RandomPolicy
from server.cli import main
from server.simulation import begin, contender, play_out
from server.trust.tape import Tape


@pytest.fixture(scope="module")
def tape(tmp_path_factory):
    recording = begin([replace(contender("neheb"), name="Ann\x1b[2J\nTurn 99:"), contender("arbiter")], seed=1)
    play_out(recording, [RandomPolicy(Random(1))] * 2)
    path = tmp_path_factory.mktemp("tapes") / "game.tape"
    path.write_bytes(recording.tape().pack())
    return path


@pytest.fixture
def replay(monkeypatch, capsys):
    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["tapedeck", "replay", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        assert exit.value.code == status
        return capsys.readouterr()

    return run


def hands_shown(output):
    return {card["owner"] for card in json.loads(output.out)["view"]["objects"].values() if card["zone"] == "hand"}


def test_a_turn_is_shown_as_it_ends_and_the_event_number_leads_back_to_it(tape, replay):
    output = replay(tape, "--turn", 3, "--json")
    shown = json.loads(output.out)
    assert (shown["view"]["status"]["turn"], shown["view"]["status"]["step"]) == (3, "cleanup")
    assert shown["history"][-1]["turn"] == 3
    assert replay(tape, "--at", shown["event"], "--json") == output


@pytest.mark.parametrize(("options", "hands"), [((), {0, 1}), (("--as", 1), {1}), (("--as", "spectator"), set())])
def test_it_shows_the_hands_that_the_viewer_saw(tape, replay, options, hands):
    assert hands_shown(replay(tape, "--turn", 1, "--json", *options)) == hands


def test_the_text_ends_with_the_result_and_no_name_can_drive_the_terminal_or_forge_a_line(tape, replay):
    text = replay(tape).out
    assert " wins the game\n\nAfter event" in text
    assert "\x1b" not in text
    assert "\nTurn 99:" not in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--at", 0), "there is no event 0"),
        (("--at", 10**9), "there is no event 1000000000"),
        (("--turn", 99), "there is no turn 99"),
        (("--as", 2), "there is no seat 2"),
        (("--at", 1, "--turn", 1), "not both"),
    ],
)
def test_a_point_or_seat_that_the_game_lacks_is_refused(tape, replay, options, cause):
    assert cause in replay(tape, *options, status=2).err


def test_events_that_do_not_add_up_are_refused(tape, replay, tmp_path):
    archive = Tape.read(tape)
    (tmp_path / "cut.tape").write_bytes(replace(archive, lines=archive.lines[:1] + archive.lines[20:]).pack())
    assert "do not add up" in replay(tmp_path / "cut.tape", status=2).err


def test_it_loads_neither_the_rules_nor_the_card_compiler(tape):
    command = [sys.executable, "-X", "importtime", "-m", "server", "replay", tape]
    imported = subprocess.run(command, capture_output=True, check=True, text=True).stderr
    assert "projections.viewer" in imported
    assert not any(package in imported for package in ("domain.rules", "domain.oracle", "domain.cards.starter"))
