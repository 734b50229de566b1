import json

import pytest

from domain.cards.facts import CardFacts, FaceFacts
from server.cards.catalogue import Catalogue
from server.cards.records import CardData, CardRecord
from server.cards.store import CardStore
from server.scenarios.files import read_scenarios
from server.scenarios.runner import run
from server.scenarios.schema import Verdict


@pytest.fixture
def play(tmp_path):
    def play(a, b, *actions, stop=(1, "end"), **fields):
        scenario = {"players": {"A": a, "B": b}, "actions": actions, "stop": {"turn": stop[0], "step": stop[1]}}
        path = tmp_path / "scenario.json"
        path.write_text(json.dumps(scenario | fields))
        return run(read_scenarios(path)[0], Catalogue(tmp_path))

    return play


@pytest.fixture
def holds(play):
    def holds(*arguments, **fields):
        outcome = play(*arguments, **fields)
        assert (outcome.verdict, outcome.problems) == (Verdict.PASS, ()), "\n".join(outcome.history)
        return outcome

    return holds


@pytest.fixture
def invent(tmp_path):
    def invent(name, type_line, text):
        face = FaceFacts(name, type_line, "{1}", text, power="1", toughness="1")
        CardStore(tmp_path).save([CardData([CardRecord(CardFacts(name, (face,)))], {})])

    return invent
