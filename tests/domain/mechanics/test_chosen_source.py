"""A source of your choice (CR 609.7a)."""

from domain.events.terms import Purpose, Step


def offered(table, player):
    player.activate("Free Circle")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS or not table.stack)
    return [option.label for option in table.prompt.options]


def test_a_spell_that_only_a_delayed_trigger_refers_to_can_be_chosen(table):
    you, them = table(you="Free Circle; Mogg Fanatic; Mountain; hand: Slow Fuse", them="")
    you.cast("Slow Fuse")
    table.resolve()
    you.will("Slow Fuse").activate("Free Circle")
    table.advance_to(Step.END)
    assert (you.life, them.life) == (20, 17)


def test_a_spell_that_only_a_prevention_effect_refers_to_can_be_chosen(table):
    you, them = table(you="Mountain; hand: Red Rebuke", them="Free Circle; Prodigal Pyromancer")
    you.cast("Red Rebuke")
    you.will("Prodigal Pyromancer")
    table.resolve()
    them.will("Red Rebuke").activate("Free Circle")
    table.resolve()
    them.activate("Prodigal Pyromancer", at=you)
    table.resolve()
    assert (you.life, them.life) == (20, 20)


def test_a_card_that_nothing_refers_to_cannot_be_chosen(table):
    you, them = table(you="Free Circle; 2 Mogg Fanatic; Mountain; hand: Lightning Bolt; Slow Fuse", them="")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert offered(table, you) == ["Mogg Fanatic"] * 2


def test_a_target_that_has_left_can_be_chosen(table):
    you, them = table(you="Free Circle; 2 Mountain; hand: 2 Lightning Bolt", them="Mogg Fanatic")
    you.cast("Lightning Bolt", at="Mogg Fanatic")
    you.cast("Lightning Bolt", at="Mogg Fanatic")
    table.resolve_top()
    assert (them.battlefield, offered(table, you)) == ([], ["Lightning Bolt", "Mogg Fanatic"])
