"""Format version 1 had an entry for each mana."""

import json

import msgspec
import pytest

from domain.events.inputs import Fork, SeatSetup, Start
from domain.events.terms import Step
from domain.events.upcasting import read_move
from domain.rules.engine import Engine, Refused
from domain.rules.forks import digest, fork_of

SEATS = (SeatSetup("Cy"), SeatSetup("Di"))


def as_released(move):
    stored, produced = json.loads(msgspec.json.encode(move)), ""
    del stored["version"]
    for event in stored["events"]:
        if event["e"].startswith("mana_"):
            event["mana"] = [each for each in event["mana"] for _ in range(each.pop("count", 1))]
            produced = "".join(each["type"] for each in event["mana"])
        for note in event.get("bindings", {}).get("notes", ()):
            note |= {"word": produced} if note["name"] == "mana" else {}
    return msgspec.json.encode(stored)


@pytest.fixture(params=[1, 7])
def played(table, request):
    you, them = table(you=f"Prism Grove; Mountain; Mana Flare; {request.param} Nyxbloom Ancient; hand: Blaze", them="")
    you.activate("Prism Grove")
    you.cast("Blaze", 4, at=them)
    table.advance_to(Step.END)
    return table.moves


def test_released_moves_read_as_what_the_rules_give_today(played):
    lines = list(map(as_released, played))
    assert not any(b'"count"' in line for line in lines)
    assert list(map(read_move, lines)) == played


def test_a_released_fork_still_names_its_past(played):
    fork, past = fork_of("parent", played, 10**9)
    written = [event for move in played for event in json.loads(as_released(move))["events"]][: fork.at]
    assert digest(written) != fork.digest
    assert Engine(b"key", past=past).apply(Start(SEATS, fork=Fork("parent", fork.at, digest(written))))
    with pytest.raises(Refused):
        Engine(b"key", past=past).apply(Start(SEATS, fork=Fork("parent", fork.at, digest(written[1:]))))


def test_a_wrong_digest_is_refused_without_writing_out_a_vast_amount(table):
    you, _ = table(you="Forest; 40 Nyxbloom Ancient", them="")
    you.activate("Forest")
    fork, past = fork_of("parent", table.moves, 10**9)
    with pytest.raises(Refused):
        Engine(b"key", past=past).apply(Start(SEATS, fork=Fork("parent", fork.at, "0" * 64)))
