import json
import re
from pathlib import Path
from typing import get_args

import jsonschema
import msgspec
import pytest

from domain.engine.prompts import ActionKind
from domain.events.terms import Purpose
from projections.viewer import Viewer
from server.protocol.messages import AnyReply, AnyRequest
from server.protocol.prompts import WirePrompt, wire_prompt
from server.protocol.schema import schema
from server.system.rejections import ErrorCode

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "protocol.md").read_text(encoding="utf-8")


def tags(union):
    return [kind.__struct_config__.tag for kind in get_args(union)]


def examples_played(table):
    """The game that the manual tells of, with what Ann is sent, in the manual's order."""
    table(Ann="Mountain; hand: Lightning Bolt", Bob="Llanowar Elves")
    ann = Viewer.after(0, table.moves)
    elves = ann.view.objects[12]
    prompts = []
    for picks in [0], [2]:
        prompts.append(wire_prompt(table.prompt, table.state, ann))
        table.answer(picks)
        ann.advance(table.state)
    while table.stack:
        table.answer()
        update = ann.advance(table.state)
    return [elves, ann.view.faces[elves.face], update.patch, *prompts]


def test_the_committed_schema_is_the_generated_one():
    committed = json.loads((DOCS / "protocol.schema.json").read_text(encoding="utf-8"))
    assert committed == json.loads(json.dumps(schema())), "python -m server.protocol.schema > docs/protocol.schema.json"


def test_the_schema_marks_the_objects_whose_defaults_are_sent():
    definitions = schema()["$defs"]
    assert definitions["Stops"]["writtenInFull"]
    assert "writtenInFull" not in definitions["ObjectView"]


def test_the_manual_names_every_message_and_error():
    names = [*tags(AnyRequest | AnyReply), *ErrorCode]
    assert [name for name in names if f"`{name}`" not in MANUAL and f'"{name}"' not in MANUAL] == []


@pytest.mark.parametrize(
    ("heading", "names"),
    [("Kinds of prompt", tags(WirePrompt)), ("Kinds of action", ActionKind), ("Purposes", Purpose)],
)
def test_the_manuals_list_is_complete(heading, names):
    section = MANUAL.split(f"### {heading}\n")[1].split("\n#")[0]
    _, *listed = re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)
    assert sorted(listed) == sorted(names)


def test_the_manuals_examples_fit_the_schema_and_are_what_a_game_sends(table):
    shown = [(kind, json.loads(text)) for kind, text in re.findall(r"```json (\w+)\n(.*?)```", MANUAL, re.DOTALL)]
    for kind, example in shown:
        jsonschema.validate(example, {"$ref": f"#/$defs/{kind}", "$defs": schema()["$defs"]})
    assert shown == [(type(sent).__name__, json.loads(msgspec.json.encode(sent))) for sent in examples_played(table)]
