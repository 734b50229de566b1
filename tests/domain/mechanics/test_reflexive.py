"""A reflexive trigger's intervening "if" is checked again as it resolves (CR 603.4, 603.12)."""

import pytest


@pytest.mark.parametrize(("interfering", "life"), [(False, 23), (True, 20)])
def test_its_condition_must_still_be_true_as_it_resolves(table, interfering, life):
    you, _ = table(you="Patient Sigil", them="")
    for _ in range(2):
        you.activate("Patient Sigil", "Put")
        table.resolve_top()
    assert len(table.stack) == 1
    if interfering:
        you.activate("Patient Sigil", "Remove")
    table.resolve()
    assert you.life == life
