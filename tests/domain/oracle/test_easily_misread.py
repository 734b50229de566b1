"""Wordings that have a near reading which is wrong."""

import pytest

from domain.events.terms import Purpose, Step
from domain.oracle.reader import attempt
from projections.viewer import Viewer


def test_a_player_chooses_an_opponent_of_their_own(table):
    you, them = table(you="hand: Kindly Nomination", them="")
    you.cast("Kindly Nomination", at=them)
    table.resolve()
    assert (you.life, them.life) == (23, 20)


def test_a_trigger_on_its_own_counters_works_where_its_condition_asks(table):
    you, _ = table(you="Waiting Omen", them="")
    you.activate("Waiting Omen")
    table.advance_to(Step.DRAW, 3)
    assert you.life == 25


def test_what_was_exiled_cannot_be_what_transforms():
    assert attempt("{3}: Exile target creature. Transform ~.")
    assert not attempt("{3}: Exile target creature. Transform it.")


def test_a_chosen_target_is_marked_by_what_is_later_done_to_it(table):
    you, _ = table(you="Grizzly Bears; hand: Delayed Verdict", them="Serra Angel")
    table.answer((next(i for i, action in enumerate(you.actions()) if action.object == you["Delayed Verdict"].id),))
    assert (table.prompt.purpose, table.prompt.harmful) == (Purpose.TARGETS, True)


@pytest.mark.parametrize(("answer", "told"), [(True, "you accepts"), (False, "you declines")])
def test_a_later_player_knows_what_an_earlier_one_decided(table, answer, told):
    you, them = table(you="hand: Open Offer", them="")
    you.cast("Open Offer")
    you.will(answer)
    table.run(lambda: table.prompt.purpose is Purpose.YES_OR_NO and table.prompt.seat == them.seat)
    assert Viewer.after(them.seat, table.moves).history[-1].text == told
