import json

import msgspec
import pytest
from msgspec.structs import replace

from server.review.what_if import WhatIf
from server.trust.statements import Signed
from tests.server.cli import test_replay
from tests.server.review.stories import miss_lethal, tape_of

tapedeck = test_replay.tapedeck


@pytest.fixture
def tape(table, tmp_path):
    miss_lethal(table)
    (path := tmp_path / "game.tape").write_bytes(tape_of(table).pack())
    return path


def test_a_review_has_its_contracts_fields_and_leads_to_what_if(tapedeck, tape):
    review = json.loads(tapedeck("review", tape, "--json").out)
    assert [(set(point), point["turn"]) for point in review["chances"]] == [
        ({"event", "turn", "win"}, n) for n in (1, 2, 2)
    ]
    [mistake] = review["mistakes"]
    assert f"#{mistake['event']} Turn 1, declare attackers, Ann: missed lethal" in tapedeck("review", tape).out
    assert "0  do not attack" in tapedeck("what-if", tape, mistake["event"]).out
    assert "Lightning Bolt deals 3 damage to Bob" in tapedeck("what-if", tape, mistake["event"], mistake["line"]).out
    assert "Line 1 is better" in tapedeck("what-if", tape, mistake["event"], 0, 1, "--games", 12).out


def test_a_comparison_that_is_interrupted_gives_what_fewer_games_would_have(tapedeck, tape, monkeypatch):
    fewer, play_both = json.loads(tapedeck("what-if", tape, 1, 0, 1, "--games", 3, "--json").out), WhatIf.play_both

    def interrupted(decision, first, second, number):
        if number == 3:
            raise KeyboardInterrupt
        return play_both(decision, first, second, number)

    monkeypatch.setattr(WhatIf, "play_both", interrupted)
    stopped = tapedeck("what-if", tape, 1, 0, 1, "--cores", 1, "--json")
    assert json.loads(stopped.out)["comparison"] == fewer["comparison"] | {"planned": 200}
    assert "Stopped after 3 of 200 games" in stopped.err


def test_a_turning_point_leads_to_its_why(tapedeck, table, tmp_path):
    ann, _ = table(Ann="4 Plains; hand: Day of Judgment", Bob="2 Serra Angel; 4 Plains")
    ann.cast("Day of Judgment")
    table.next_turn()
    (tape := tmp_path / "game.tape").write_bytes(tape_of(table).pack())
    [swing] = json.loads(tapedeck("review", tape, "--json").out)["turning_points"]
    assert "Ann casts Day of Judgment" in tapedeck("why", tape, swing["event"]).out


def test_what_cannot_be_reviewed_is_refused_with_the_cause(tapedeck, tape, table, tmp_path):
    tapedeck("replay", tape, "--view", view := tmp_path / "game.view")
    assert "needs the game's .tape" in tapedeck("review", view, status=2).err
    assert "two lines can be compared" in tapedeck("what-if", tape, 1, 0, 1, 2, status=2).err
    whole = tape_of(table)
    tape.write_bytes(replace(whole, lines=whole.lines[:1] + whole.lines[3:]).pack())
    assert "do not add up" in tapedeck("review", tape, status=2).err
    seal = msgspec.json.decode(whole.seal, type=Signed)
    seal = replace(seal, text=json.dumps(json.loads(seal.text) | {"secret": None}))
    tape.write_bytes(replace(whole, seal=msgspec.json.encode(seal)).pack())
    assert "until its match is over" in tapedeck("review", tape, status=2).err
