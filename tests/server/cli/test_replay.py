import gzip
import json
import re
import subprocess
import sys
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from server.bots.random_policy import RandomPolicy
from server.cli import main
from server.tools.simulation import begin, load_deck, play_out
from server.trust.tape import Tape


@pytest.fixture(scope="module")
def tape(tmp_path_factory):
    recording = begin([replace(load_deck("neheb"), name="Ann\x1b[2J\nTurn 99:"), load_deck("arbiter")], seed=1)
    play_out(recording, [RandomPolicy(Random(1))] * 2)
    path = tmp_path_factory.mktemp("tapes") / "game.tape"
    path.write_bytes(recording.tape().pack())
    return path


@pytest.fixture
def tapedeck(monkeypatch, capsys):
    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["tapedeck", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        assert exit.value.code == status
        return capsys.readouterr()

    return run


@pytest.fixture
def replay(tapedeck):
    return partial(tapedeck, "replay")


@pytest.fixture
def why(tapedeck):
    return partial(tapedeck, "why")


@pytest.fixture
def view(tape, replay, tmp_path):
    replay(tape, "--as", 1, "--view", tmp_path / "own.view")
    return tmp_path / "own.view"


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
    assert not re.search(r"\n[ \d]*Turn 99:", text)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--at", 0), "there is no event 0"),
        (("--at", 10**9), "there is no event 1000000000"),
        (("--turn", 99), "there is no turn 99"),
        (("--line", 10**6), "there is no line 1000000"),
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


@pytest.mark.parametrize("options", [(), ("--as", 0), ("--as", "spectator")])
def test_why_takes_the_numbers_in_replays_margin(tape, replay, why, options):
    number, line = re.search(r"^ *(\d+) +(.* dies)$", replay(tape, *options).out, re.MULTILINE).groups()
    text = why(tape, number, *options).out
    assert text.startswith(f"#{number} {line}  [CR ")
    assert "\nbecause #" in text
    assert "\x1b" not in text


def test_why_answers_for_events_that_have_no_line(tape, why):
    events = {type(event): event.n for move in Tape.read(tape).moves() for event in move.events}
    assert len(events) > 25
    for number in events.values():
        assert json.loads(why(tape, number, "--json").out)["chains"][0]["reasons"][0]["event"] == number


def test_why_lists_the_effects_on_a_card(tape, replay, why):
    last = json.loads(replay(tape, "--json").out)["events"]
    assert "Mountain is as printed" in why(tape, last, "--card", "mountain").out
    assert "Mountain is as printed" in why(tape, last, "--card", "mount").out
    assert "there is no Nonesuch" in why(tape, last, "--card", "Nonesuch", status=2).err
    assert "there is no event 0" in why(tape, 0, status=2).err
    assert "there is no line 99999" in why(tape, 99999, "--as", 0, status=2).err


def test_an_own_view_replays_and_explains_as_the_tape_does_for_that_seat(tape, view, replay, why):
    for point in ((), ("--line", 30)):
        from_view, from_tape = (json.loads(replay(file, "--as", 1, "--json", *point).out) for file in (view, tape))
        assert (from_view["view"], from_view["history"]) == (from_tape["view"], from_tape["history"])
    assert why(view, 30) == why(tape, 30, "--as", 1)
    assert hands_shown(replay(view, "--turn", 2, "--json")) == {1}
    assert "there is no seat 0" in replay(view, "--as", 0, status=2).err
    assert "no events" in replay(view, "--at", 5, status=2).err


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace(b'"version":2', b'"version":3', 1), "format version 3"),
        (lambda text: text[: text.rindex(b"\n", 0, -1) + 1], "its header says"),
        (lambda text: text.replace(b'"moment":3,', b'"moment":"3",'), "cannot be read"),
        (lambda text: text.replace(b'"gone":[', b'"gone":[9999,'), "do not add up"),
        (lambda text: text.replace(b'"seat":1,"name"', b'"seat":7,"name"'), "do not add up"),
    ],
)
def test_a_spoiled_view_is_refused(view, replay, spoil, cause):
    view.write_bytes(gzip.compress(spoil(gzip.decompress(view.read_bytes()))))
    assert cause in replay(view, status=2).err


def test_a_scenario_is_saved_with_its_note_and_overwrites_nothing(tape, replay, tmp_path):
    file = tmp_path / "position.json"
    assert "Not carried over:" in replay(tape, "--turn", 4, "--scenario", file).out
    saved = file.read_text(encoding="utf-8")
    assert json.loads(saved)["id"] == "position"
    assert "not overwritten" in replay(tape, "--turn", 5, "--scenario", file, status=2).err
    assert file.read_text(encoding="utf-8") == saved


@pytest.mark.parametrize("arguments", [("replay",), ("why", "200")])
def test_it_loads_neither_the_rules_nor_the_card_compiler(tape, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "server", arguments[0], tape, *arguments[1:]]
    imported = subprocess.run(command, capture_output=True, check=True, text=True).stderr
    assert "projections.viewer" in imported
    assert not any(package in imported for package in ("domain.rules", "domain.oracle", "domain.cards.starter"))
