from domain.events.terms import Step


def test_a_pair_is_broken_when_both_creatures_change_control_together(table):
    you, them = table(you="3 Forest; Grizzly Bears; hand: Trusted Forcemage", them="8 Mountain; hand: Insurrection")
    you.cast("Trusted Forcemage", True)
    table.next_turn()
    them.cast("Insurrection")
    table.resolve()
    assert them.size("Grizzly Bears") == "2/2"


def test_the_citys_blessing_comes_in_the_middle_of_a_resolution(table):
    you, _ = table(you="8 Plains; Ocelot Pride", them="")
    you.attack("Ocelot Pride")
    table.advance_to(Step.END)
    assert you.battlefield.count("Cat Token") == 2


def test_a_creature_with_ascend_dies_of_damage(table):
    you, _ = table(you="Mountain; Ocelot Pride; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at="Ocelot Pride")
    table.resolve()
    assert "Ocelot Pride" in you.graveyard
