"""Licids, aura swap, and what Auras and Equipment can be attached to."""

from domain.events.terms import Step


def test_a_licid_is_an_aura_until_its_controller_ends_the_effect(table):
    you, _ = table(you="Winged Licid; Grizzly Bears; Island", them="")
    you.activate("Winged Licid", "loses", at="Grizzly Bears")
    table.resolve()
    assert not you["Winged Licid"].is_creature
    assert "Flying" in you["Grizzly Bears"].now.abilities
    you.activate("Winged Licid", "End the effect")
    table.settle()
    assert table.stack == []
    assert you["Winged Licid"].is_creature
    assert you["Winged Licid"].attached_to is None
    assert "Flying" not in you["Grizzly Bears"].now.abilities


def test_aura_swap_puts_the_other_aura_on_the_same_creature(table):
    you, _ = table(you="Grizzly Bears; Hill Giant; hand: Borrowed Wings; Giant Mantle", them="")
    you.cast("Borrowed Wings", at="Hill Giant")
    table.resolve()
    you.activate("Borrowed Wings", "swap")
    you.will("Giant Mantle")
    table.resolve()
    assert (you.hand, you.size("Hill Giant")) == (["Borrowed Wings"], "8/8")


def test_a_choice_is_made_anew_each_time_that_it_becomes_attached(table):
    you, _ = table(you="Forged Papers; Grizzly Bears; Hill Giant", them="")
    for host, kind in (("Grizzly Bears", "Elf"), ("Hill Giant", "Goblin")):
        you.activate("Forged Papers", "Equip", at=host)
        you.will(kind)
        table.resolve()
        assert you[host].now.subtypes == (kind,)


def test_either_side_can_forbid_an_attachment(table):
    you, _ = table(you="Heavy Glaive; Grizzly Bears; Bare Brawler; Hill Giant", them="")
    for host, attaches in (("Grizzly Bears", False), ("Bare Brawler", False), ("Hill Giant", True)):
        you.activate("Heavy Glaive", "Equip", at=host)
        table.resolve()
        assert (you["Heavy Glaive"].attached_to == you[host].id) is attaches


def test_equipment_can_enter_attached(table):
    you, _ = table(you="Grizzly Bears; Hill Giant; hand: Ready Dagger", them="")
    you.cast("Ready Dagger")
    you.will("Hill Giant")
    table.resolve()
    assert you.size("Hill Giant") == "4/4"


def test_equipping_at_any_time_is_for_one_player(table):
    you, them = table(you="Quick Squire; Heavy Glaive", them="Heavy Glaive; Hill Giant")
    table.advance_to(Step.BEGIN_COMBAT)
    assert you.can_activate("Heavy Glaive")
    assert not them.can_activate("Heavy Glaive")


def test_an_equip_cost_can_depend_on_the_artifact(table):
    you, _ = table(you="Scrap Brawl; Sol Ring", them="")
    assert "Equip {1}" in you["Sol Ring"].now.abilities


def test_only_the_auras_that_fell_from_the_creature_come_back(table):
    you, _ = table(
        you="Aura Heir; Grizzly Bears; 3 Swamp; hand: Giant Mantle; Murder; graveyard: Borrowed Wings", them=""
    )
    you.cast("Giant Mantle", at="Grizzly Bears")
    table.resolve()
    you.cast("Murder", at="Grizzly Bears")
    table.resolve_top()
    you.will(["Giant Mantle"])
    table.resolve()
    assert you.size("Aura Heir") == "6/6"


def test_it_is_no_longer_attached_once_it_has_left(table):
    you, _ = table(you="Binding Crown; Grizzly Bears", them="")
    for ability, size in (("Equip", "4/4"), ("Sacrifice", "2/2")):
        you.activate("Binding Crown", ability)
        table.resolve()
        assert you.size("Grizzly Bears") == size
