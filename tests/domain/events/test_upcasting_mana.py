"""Format version 1 had an entry for each mana."""

import json

import msgspec
import pytest

from domain.events.terms import Step
from domain.events.upcasting import read_move


def as_released(move):
    stored, produced = json.loads(msgspec.json.encode(move)), ""
    del stored["version"]
    for event in stored["events"]:
        if event["e"].startswith("mana_"):
            event["mana"] = [each for each in event["mana"] for _ in range(each.pop("count", 1))]
            produced = "".join(each["type"] for each in event["mana"])
        if bindings := event.get("bindings"):
            bindings["notes"] = [
                {"name": value["slot"], "entities": value["entities"]}
                if "slot" in value
                else {"name": "mana", "word": produced}
                for value in bindings.pop("values", ())
            ]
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
