import pytest

from domain.events.terms import Step


def test_a_state_trigger_triggers_once_for_each_creature(table):
    you, _ = table(you="Fuse Layer; Hill Giant", them="Grizzly Bears")
    you.activate("Fuse Layer")
    table.resolve()
    assert you.life == 22


def test_an_effect_from_one_upkeep_lasts_through_the_next(table):
    you, _ = table(you="Upkeep Mimic", them="", step=Step.UPKEEP)
    you.activate("Upkeep Mimic")
    table.advance_to(Step.UPKEEP, 3)
    assert you.size("Upkeep Mimic") == "5/5"
    table.advance_to(Step.DRAW, 3)
    assert you.size("Upkeep Mimic") == "1/1"


def test_a_payment_is_repeated_no_more_than_its_limit(table):
    you, _ = table(you="5 Forest; hand: Thrice Paid", them="")
    you.cast("Thrice Paid")
    table.run(lambda: "how many times" in getattr(table.prompt, "text", ""))
    assert table.prompt.most == 3


def test_a_spell_gets_counters_on_the_stack(table):
    you, them = table(you="hand: Gathering Bolt", them="")
    you.cast("Gathering Bolt", at=them)
    you.activate("Gathering Bolt")
    table.resolve()
    assert them.life == 18


def test_an_ability_costs_the_enchanted_creatures_mana_cost(table):
    you, _ = table(you="Grizzly Bears; Forest; 3 Mountain; hand: Costly Net", them="")
    you.cast("Costly Net")
    table.resolve()
    you.activate("Costly Net")
    table.resolve()
    assert you.life == 21
    assert not you.can_activate("Costly Net")


def test_only_an_opponents_activation_is_seen(table):
    you, them = table(you="Fuse Layer; Relic Leech", them="Relic Leech")
    you.activate("Fuse Layer")
    table.resolve()
    assert (you.life, them.life) == (20, 21)


def test_a_quoted_ability_is_gained_only_once(table):
    you, _ = table(you="Tune Teacher; Hill Giant", them="")
    for _ in range(2):
        you.activate("Tune Teacher")
        table.resolve()
    assert you["Hill Giant"].now.abilities == ("When ~ dies, you gain 1 life.",)


def test_a_spell_knows_which_additional_cost_was_chosen(table):
    you, _ = table(you="2 Grizzly Bears; hand: 2 Choice Offering", them="")
    for option, life in (("Sacrifice a creature", 20), ("green", 23)):
        you.cast("Choice Offering", option)
        table.resolve()
        assert you.life == life


def test_a_card_returns_with_the_counters_that_it_had(table):
    you, _ = table(you="Counter Keeper; Hill Giant; Forest; hand: Battlegrowth", them="")
    you.cast("Battlegrowth")
    table.resolve()
    before = you["Hill Giant"].id
    you.activate("Counter Keeper")
    table.resolve()
    assert you["Hill Giant"].id != before
    assert you.size("Hill Giant") == "4/4"


def test_a_card_that_returns_flipped_never_enters_as_a_creature(table):
    you, _ = table(you="Rising Monk; Soul Warden; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at="Rising Monk")
    table.resolve()
    assert (you.size("Soul Warden"), you.life) == ("3/3", 20)


def test_a_permanent_becomes_a_copy_as_it_transforms(table):
    you, _ = table(you="Grave Student; graveyard: Grizzly Bears", them="")
    you.activate("Grave Student")
    table.resolve()
    assert you.size("Grave Graduate") == "2/2"


def test_flashback_is_not_offered_if_x_could_only_be_zero(table):
    you, _ = table(you="Fuse Layer; graveyard: Fuse Flare", them="")
    assert not you.can_cast("Fuse Flare", way="flashback")


def test_a_spell_cannot_be_countered_by_some_spells(table):
    you, _ = table(you="Rule Toolbox; Island; hand: Plain Relic; Blue Denial", them="")
    you.activate("Rule Toolbox", "countered")
    table.resolve()
    you.cast("Plain Relic")
    you.cast("Blue Denial")
    table.resolve()
    assert "Plain Relic" in you.battlefield


def test_different_mana_costs_are_counted(table):
    you, _ = table(you="Rule Toolbox; 2 Grizzly Bears; Hill Giant", them="")
    you.activate("Rule Toolbox", "mana costs")
    table.resolve()
    assert you.life == 22


def test_an_effect_draws_the_game(table):
    you, _ = table(you="Rule Toolbox", them="")
    you.activate("Rule Toolbox", "draw")
    with table.ending():
        table.resolve()


def test_a_ward_cost_is_worked_out(table):
    you, them = table(you="2 Mountain; hand: Lightning Bolt", them="Growing Ward; Hill Giant")
    you.cast("Lightning Bolt", at="Growing Ward")
    table.resolve()
    assert not them.graveyard


def test_a_copy_that_is_no_creature_gains_no_creature_type(table):
    you, _ = table(you="Plain Relic; hand: Insect Double", them="")
    you.cast("Insect Double")
    table.resolve()
    assert [obj.now.subtypes for obj in you.objects("battlefield")] == [(), ()]


def test_a_spell_has_split_second_only_if_it_was_kicked(table):
    you, _ = table(you="Mountain; hand: 2 Sudden Gift; Gathering Bolt", them="")
    for kicked in (False, True):
        you.cast("Sudden Gift", kicked)
        assert you.can_cast("Gathering Bolt") is not kicked
        table.resolve()


def test_hone_counters_strengthen_whichever_creature_is_equipped(table):
    you, _ = table(you="Dull Blade; Grizzly Bears; Hill Giant", them="")
    for text, target in (("hone", None), ("Attach", "Grizzly Bears"), ("hone", None)):
        you.activate("Dull Blade", text, at=target)
        table.resolve()
    assert you.size("Grizzly Bears") == "4/2"
    you.activate("Dull Blade", "Attach", at="Hill Giant")
    table.resolve()
    assert (you.size("Grizzly Bears"), you.size("Hill Giant")) == ("2/2", "5/3")


@pytest.mark.parametrize("pays", [True, False])
def test_paying_an_echo_cost_triggers(table, pays):
    you, _ = table(you="hand: Echoing Gift", them="")
    you.cast("Echoing Gift")
    table.resolve()
    you.will(pays)
    table.advance_to(Step.DRAW, 3)
    assert (you.life, bool(you.graveyard)) == (20 + pays, not pays)
