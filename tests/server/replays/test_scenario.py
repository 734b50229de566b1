import json
from collections import Counter
from random import Random

import pytest

from domain.events.by_hand import Counters
from domain.events.inputs import Correct
from domain.events.terms import ObjectKind, Step, Zone
from projections.camera import Camera
from projections.view import Onlooker
from server.bots.random_policy import RandomPolicy
from server.cli import main
from server.replays.scenario import scenario_file
from server.simulation import begin, contender, play_out


def exported(moves, viewpoint=Onlooker.EVERYTHING):
    content, left_out = scenario_file(Camera.after(viewpoint, moves).reel.last, "test")
    return json.loads(content), " ".join(left_out)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(*scenarios):
        monkeypatch.setenv("TAPEDECK_HOME", str(tmp_path))
        (tmp_path / "test.json").write_text(json.dumps(scenarios))
        monkeypatch.setattr("sys.argv", ["tapedeck", "scenario", "run", str(tmp_path / "test.json"), "--json"])
        with pytest.raises(SystemExit):
            main()
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_a_position_runs_again_with_its_counters_auras_and_library(table, run):
    _, them = table(you="Shivan Dragon; 2 Plains; hand: Pacifism", them="Llanowar Elves; Elspeth, Sun's Champion")
    table.apply(Correct("Jo", 0, Counters("+1/+1", 2), (them["Llanowar Elves"].id,)))
    table.apply(Correct("Jo", 0, Counters("loyalty", 3), (them["Elspeth, Sun's Champion"].id,)))
    table.players[0].cast("Pacifism", at="Llanowar Elves")
    table.resolve()
    table.next_turn()
    scenario, _ = exported(table.moves)
    assert "A is them, B is you" in scenario["note"]
    scenario["expect"] = [
        {"check": "pt", "card": "Llanowar Elves", "player": "A", "is": [3, 3]},
        {"check": "counters", "card": "Elspeth, Sun's Champion", "counter": "loyalty", "is": 7},
        {"check": "has_attached", "card": "Llanowar Elves", "attachment": "Pacifism", "is": True},
        {"check": "count", "zone": "battlefield", "player": "B", "tapped": True, "is": 2},
        {"check": "count", "zone": "library", "player": "A", "is": 9},
    ]
    assert [result["result"] for result in run(scenario)] == ["pass"]


def test_the_note_names_what_the_format_cannot_carry(table):
    you, them = table(you="2 Plains; 3 Forest; Shivan Dragon; hand: Raise the Alarm; 2 Giant Growth", them="Plains")
    you.cast("Raise the Alarm")
    you.cast("Giant Growth", at="Shivan Dragon")
    table.resolve()
    you.attack("Shivan Dragon")
    table.advance_to(Step.END_COMBAT)
    you.cast("Giant Growth", at="Shivan Dragon")
    scenario, left_out = exported(table.moves)
    for loss in (
        "Soldier Token (1/1) ×2",
        "The stack, from the top: Giant Growth (targeting Shivan Dragon)",
        "Lasting effects: Giant Growth: Target creature gets +3/+3",
        "Shivan Dragon is attacking",
        "life lost by them 8",
    ):
        assert loss in left_out
    assert scenario["note"].endswith(left_out)
    assert scenario["players"]["B"]["life"] == them.life == 12


def test_a_seats_export_only_counts_the_cards_that_it_cannot_see(table):
    table(you="hand: Lightning Bolt; library: Shivan Dragon", them="hand: 2 Giant Growth")
    scenario, left_out = exported(table.moves, 0)
    assert scenario["players"] == {"A": {"life": 20, "hand": [{"card": "Lightning Bolt"}]}, "B": {"life": 20}}
    assert "11 in you's library; 2 in them's hand" in left_out
    assert not any(name in json.dumps(scenario) for name in ("Dragon", "Growth"))


@pytest.mark.parametrize("decks", [("arbiter", "graveyard"), ("moraug", "jailer", "brain")])
def test_positions_of_whole_games_run_and_every_card_is_listed_or_noted(decks, run):
    recording = begin([contender(deck) for deck in decks], seed=5)
    play_out(recording, [RandomPolicy(Random(5))] * len(decks))
    reel, scenarios = Camera.after(Onlooker.EVERYTHING, recording.moves).reel, []
    for position in (1, len(reel), *Random(5).sample(range(1, len(reel)), 10)):
        tableau = reel.at(position)
        scenario = json.loads(scenario_file(tableau, str(position))[0])
        sides = scenario["players"].values()
        listed = Counter()
        for entry in (entry for side in sides for zone in set(side) - {"life", "library"} for entry in side[zone]):
            listed[entry["card"]] += entry.get("count", 1)
        cards = [each for each in tableau.view.objects.values() if each.kind is ObjectKind.CARD]
        held = Counter(tableau.view.faces[each.face].name for each in cards)
        assert not listed - held
        assert all(name in scenario["note"] for name in held - listed)
        assert listed.total() >= sum(each.zone is Zone.HAND for each in cards)
        scenarios.append(scenario)
    assert [result for result in run(*scenarios) if result["result"] != "pass"] == []
