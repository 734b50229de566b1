import json

import pytest

from server.cards.catalogue import Catalogue
from server.cards.records import CardData, CardRecord
from server.cards.store import CardStore
from server.scenarios.files import read_scenarios
from server.scenarios.runner import run
from server.scenarios.schema import Verdict
from tests.story import known_cards


@pytest.mark.parametrize(("face", "able"), [("Hearth Stamp", True), ("Hearth Giant", False)])
def test_a_creatures_name_does_not_mean_its_adventure_cast_with_flashback(tmp_path, face, able):
    records = [CardRecord(known_cards()[name]) for name in ("Drowned Scholar", "Hearth Giant")]
    CardStore(tmp_path).save([CardData(records, {})])
    yours = {
        "battlefield": [{"card": "Drowned Scholar"}, {"card": "Mountain", "count": 3}],
        "graveyard": [{"card": "Hearth Giant"}],
    }
    now = {"turn": 1, "step": "precombat_main"}
    can = {"check": "can", "player": "A", "action": {"do": "cast", "card": face}, "is": able}
    checking = now | {"player": "A", "do": "check", "expect": [can]}
    path = tmp_path / "scenario.json"
    path.write_text(json.dumps({"players": {"A": yours, "B": {}}, "actions": [checking], "stop": now}))
    outcome = run(read_scenarios(path)[0], Catalogue(tmp_path))
    assert (outcome.verdict, outcome.problems) == (Verdict.PASS, ())


@pytest.mark.parametrize("yes", [True, False])
def test_an_offering_is_answered_like_any_optional_cost(tmp_path, yes):
    records = [CardRecord(known_cards()[name]) for name in ("Goblin Idol", "Hybrid Goblin")]
    CardStore(tmp_path).save([CardData(records, {})])
    yours = {
        "battlefield": [{"card": "Hybrid Goblin"}, {"card": "Mountain", "count": 6}],
        "hand": [{"card": "Goblin Idol"}],
    }
    scenario = {
        "players": {"A": yours, "B": {}},
        "actions": [{"turn": 1, "step": "precombat_main", "player": "A", "do": "cast", "card": "Goblin Idol"}],
        "answers": {"A": [{"yes": yes}]},
        "stop": {"turn": 1, "step": "postcombat_main"},
        "expect": [{"check": "count", "zone": "graveyard", "player": "A", "card": "Hybrid Goblin", "is": int(yes)}],
    }
    path = tmp_path / "scenario.json"
    path.write_text(json.dumps(scenario))
    outcome = run(read_scenarios(path)[0], Catalogue(tmp_path))
    assert (outcome.verdict, outcome.problems) == (Verdict.PASS, ())
