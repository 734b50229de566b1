import json
from pathlib import Path

import jsonschema
import msgspec

from domain.events.terms import Step
from server.tools.event_schema import schema

COMMITTED = json.loads((Path(__file__).parents[3] / "docs" / "events.schema.json").read_bytes())


def test_the_committed_schema_is_the_generated_one():
    assert json.loads(json.dumps(schema())) == COMMITTED, (
        "python -m server.tools.event_schema > docs/events.schema.json"
    )


def test_stored_moves_fit_the_schema_and_an_unknown_fact_does_not(table):
    you, _ = table(
        you="3 Plains; Monastery Swiftspear; Mountain; hand: Banisher Priest; Lightning Bolt", them="Serra Angel"
    )
    you.cast("Lightning Bolt", at="Serra Angel")
    table.resolve()
    you.cast("Banisher Priest")
    table.advance_to(Step.END)
    validator, lines = jsonschema.Draft202012Validator(COMMITTED), list(map(msgspec.json.encode, table.moves))
    for line in lines:
        validator.validate(json.loads(line))
    linking = next(line for line in lines if b'"f":"linked"' in line)
    assert not validator.is_valid(json.loads(linking.replace(b'"f":"linked"', b'"f":"chained"')))
