from typing import get_args

import pytest

from domain.events.fact_names import IN_BINDINGS, ON_OBJECTS, Spelling, bound_value, object_fact, spelling
from domain.events.facts import ObjectFact
from domain.events.slots import Bound


@pytest.mark.parametrize(
    ("kinds", "names", "read"),
    [(ObjectFact, ON_OBJECTS, object_fact), (Bound, [*IN_BINDINGS, "votes for a"], bound_value)],
)
def test_every_public_fact_can_be_saved_in_a_position_and_read_again(kinds, names, read):
    facts = [read(Spelling(name, entities, 1, "Elf")) for name in names for entities in ((), (12,))]
    assert {type(fact) for fact in facts} >= {kind for kind in get_args(kinds) if kind.public}
    assert [read(spelling(fact)) for fact in facts] == facts
