"""Miracle, and other cards that are revealed as they are drawn."""

from domain.events.terms import Purpose, Step
from domain.state.state import State
from projections.viewer import Viewer, states


def test_a_miracle_stays_revealed_until_it_is_cast_for_its_cost(table):
    you, them = table(you="Mountain; hand: Free Study; library: Sudden Wrath", them="")
    you.cast("Free Study")
    you.will(True)
    table.resolve_top()
    assert (table.stack, you["Sudden Wrath"].seen_by) == (["Sudden Wrath"], None)
    you.will(True, them)
    table.resolve()
    assert (them.life, you["Mountain"].tapped) == (15, True)


def test_a_miracle_that_is_not_cast_is_hidden_again_and_costs_its_mana_cost(table):
    you, _ = table(you="Mountain; hand: Free Study; library: Sudden Wrath", them="")
    you.cast("Free Study")
    you.will(True, False)
    table.resolve()
    assert you["Sudden Wrath"].seen_by == (you.seat,)
    assert not you.can_cast("Sudden Wrath", "miracle")


def test_only_the_first_card_of_the_turn_is_a_miracle(table):
    you, _ = table(you="Mountain; hand: 2 Free Study; library: Forest; Sudden Wrath", them="")
    you.cast("Free Study")
    table.resolve()
    you.cast("Free Study")
    table.run(lambda: "Sudden Wrath" in you.hand)
    assert (table.stack, table.prompt.purpose) == ([], Purpose.PRIORITY)


def test_an_opponent_cannot_tell_whether_the_card_drawn_was_a_miracle(table):
    def sent(library):
        you, them = table(you=f"hand: Free Study; library: {library}", them="")
        you.cast("Free Study")
        table.run(lambda: table.prompt.purpose is Purpose.YES_OR_NO)
        table.resolve()
        viewer, state = Viewer(them.seat), State()
        return [viewer.advance(each) for each in states(table.moves, state)]

    assert sent("Sudden Wrath; Forest") == sent("Forest; Sudden Wrath")


def test_a_linked_ability_triggers_only_on_its_own_reveal(table):
    you, _ = table(you="2 Open Diary; hand: Free Study", them="")
    you.cast("Free Study")
    you.will(True, False)
    table.advance_to(Step.END)
    assert you.life == 22
