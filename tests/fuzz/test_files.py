"""Archives and scenarios give a verdict or `Unusable`."""

import copy
import gzip
import json
from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from domain.events.terms import Step
from server.audit.auditor import audit
from server.bots.random_policy import RandomPolicy
from server.cards.catalogue import Catalogue
from server.cli import application
from server.scenarios.files import read_scenarios
from server.scenarios.runner import run
from server.scenarios.schema import AnyCheck, AnyScriptedAction, Reply, Verdict
from server.system.errors import Unusable
from server.tools.simulation import begin, lineups, play_out
from server.trust.tape import Tape
from tests.fuzz.values import damaged, shaped_like, tries


@pytest.fixture(scope="module")
def recording():
    recording = begin(lineups(())[0], seed=1)
    play_out(recording, [RandomPolicy(Random(1))] * 2)
    return recording


def read_by_every_command(path):
    for arguments in (["audit", path], ["replay", path], ["replay", path, "--as", 0], ["why", path, 300]):
        with suppress(Unusable):
            result = CliRunner().invoke(application(arguments[0]), list(map(str, arguments)), catch_exceptions=False)
            assert result.exit_code in (0, 1, 2)


@tries(40)
@given(data=st.data())
def test_an_archive_with_damaged_bytes_never_passes(tmp_path, recording, data):
    whole = gzip.decompress(recording.tape().pack())
    start, new = data.draw(st.integers(0, len(whole) - 2)), data.draw(st.binary(max_size=4))
    text = whole[:start] + new + whole[start + data.draw(st.sampled_from([0, 1, 50, len(whole)])) :]
    packed = gzip.compress(text, 1)
    (path := tmp_path / "game.tape").write_bytes(packed[: data.draw(st.sampled_from([None, None, 5, -4]))])
    with suppress(Unusable):
        assert not audit(tape := Tape.read(path), "game").ok or tape.lines == recording.tape().lines


@tries(25)
@given(data=st.data())
def test_an_archive_that_a_host_has_damaged_and_then_sealed(tmp_path, recording, data):
    forged, place = copy.copy(recording), data.draw(st.just(0) | st.integers(0, len(recording.moves) - 1))
    forged.moves = list(recording.moves)
    move = data.draw(damaged(json.loads(msgspec.json.encode(forged.moves[place]))))
    forged.moves[place] = msgspec.Raw(json.dumps(move).encode())
    try:
        tape = forged.tape()
    except (msgspec.DecodeError, IndexError):
        honest = recording.tape()
        tape = Tape(honest.header, [bytes(msgspec.json.encode(move)) for move in forged.moves], honest.seal)
    (path := tmp_path / "game.tape").write_bytes(tape.pack())
    read_by_every_command(path)


CARDS = ["Lightning Bolt", "Mountain", "Neheb, the Eternal", "A", "B", "+1/+1", "{R}", "flying"]
SIDE = {
    "battlefield": [{"card": "Mountain", "count": 5}, {"card": "Neheb, the Eternal"}],
    "hand": [{"card": "Lightning Bolt"}, {"card": "Mountain"}],
    "library": [{"card": "Mountain", "count": 4}],
}
WHEN = st.fixed_dictionaries(
    {"turn": st.integers(1, 2), "step": st.sampled_from([step.value for step in Step]), "player": st.sampled_from("AB")}
)
SCENARIOS = st.fixed_dictionaries(
    {
        "players": st.just({"A": SIDE, "B": SIDE}),
        "stop": st.just({"turn": 2, "step": "end"}),
        "actions": st.lists(st.builds(dict.__or__, shaped_like(AnyScriptedAction, CARDS), WHEN), max_size=2),
        "answers": st.fixed_dictionaries({"A": st.lists(shaped_like(Reply, CARDS), max_size=1)}),
        "expect": st.lists(shaped_like(AnyCheck, CARDS), max_size=2),
    }
)


@tries(100)
@given(scenario=SCENARIOS | SCENARIOS.map(json.dumps).map(json.loads).flatmap(damaged))
def test_a_scenario(tmp_path, scenario):
    (path := tmp_path / "scenario.json").write_text(json.dumps(scenario))
    with suppress(Unusable):
        for written in read_scenarios(path):
            outcome = run(written, Catalogue(tmp_path))
            assert outcome.verdict is Verdict.PASS or outcome.problems
