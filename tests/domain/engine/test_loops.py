"""Which questions make a loop optional (CR 104.4b)."""

from msgspec.structs import replace

from domain.events.inputs import SetStops
from domain.events.stack import ResolutionBegan
from domain.events.values import EVERY_STOP


def cast_three(table, you, name, ends=True):
    for _ in range(2):
        you.cast(name)
        table.resolve()
    you.cast(name)
    with table.ending(ends):
        table.run(lambda: len(table.events(ResolutionBegan)) > 400)


def test_confirming_the_only_target_is_not_an_optional_action(table):
    you, _ = table(you="9 Plains; hand: 3 Oblivion Ring", them="")
    table.apply(SetStops(you.seat, replace(EVERY_STOP, confirm_choices=True)))
    cast_three(table, you, "Oblivion Ring")
    assert table.state.winners == ()


def test_nor_is_ordering_triggers(table):
    you, _ = table(you="hand: 3 Tolling Ring", them="")
    cast_three(table, you, "Tolling Ring")
    assert table.state.winners == ()


def test_a_loop_that_its_player_could_stop_is_no_draw(table):
    you, _ = table(you="hand: 3 Willing Ring", them="")
    you.will(*[True] * 400)
    cast_three(table, you, "Willing Ring", ends=False)
    you.answers.clear()
    assert (table.state.winners, bool(table.stack)) == (None, True)
