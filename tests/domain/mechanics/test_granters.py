"""Abilities that name what granted them, and cards that stay with a creature."""

from domain.events.terms import Step


def test_a_granted_ability_names_the_equipment_that_grants_it(table):
    you, them = table(you="Serra Angel; 2 Blazing Torch", them="")
    _, second = (obj for obj in you.objects("battlefield") if obj.now.name == "Blazing Torch")
    you.activate(second, "Equip")
    table.resolve()
    you.activate("Serra Angel", "Sacrifice", at=them)
    table.resolve()
    assert (them.life, you.battlefield, second.id in table.state.objects) == (
        18,
        ["Serra Angel", "Blazing Torch"],
        False,
    )


def test_a_token_counts_the_counters_on_the_permanent_that_made_it(table):
    you, _ = table(you="2 Gutter Grime", them="")
    first, second = you.objects("battlefield")
    for grime in (first, first, second):
        you.activate(grime)
        table.resolve()
    assert [obj.now.power for obj in you.objects("battlefield")[2:]] == [2, 2, 1]


def test_an_emblem_knows_the_planeswalker_that_made_it_as_it_entered(table):
    you, _ = table(you="2 Mountain; hand: Tibalt, Impostor", them="library: Preordain")
    you.cast("Tibalt, Impostor")
    table.resolve()
    you.activate("Tibalt, Impostor")
    table.resolve()
    assert you.graveyard == ["Tibalt, Impostor"]
    assert you.can_cast("Preordain")


def test_a_granted_definition_of_size_sets_it(table):
    you, _ = table(you="Chimeric Mass", them="")
    you.activate("Chimeric Mass")
    table.resolve()
    assert you.size("Chimeric Mass") == "3/3"


def test_a_creature_haunts_another_until_that_dies(table):
    you, _ = table(you="Blind Hunter; hand: 2 Free Removal", them="Serra Angel")
    you.cast("Free Removal", at="Blind Hunter")
    table.resolve()
    assert (you.exile, you.life) == (["Blind Hunter"], 20)
    you.cast("Free Removal")
    table.resolve()
    assert you.life == 22


def test_a_spell_haunts_once_it_has_resolved(table):
    you, _ = table(you="Plains; hand: Benediction of Moons; Free Removal", them="Serra Angel")
    you.cast("Benediction of Moons")
    table.resolve()
    you.cast("Free Removal", at="Serra Angel")
    table.resolve()
    assert you.life == 26


def test_an_encoded_card_is_copied_when_its_creature_deals_combat_damage(table):
    you, _ = table(you="Island; Serra Angel; hand: Last Thoughts", them="")
    you.will(True).cast("Last Thoughts")
    table.resolve()
    you.will(True, "Last Thoughts").attack("Serra Angel")
    table.advance_to(Step.END)
    assert (you.hand, you.exile) == (["Plains", "Plains"], ["Last Thoughts"])


def test_an_epic_spell_is_copied_once_in_each_upkeep_and_no_more_spells_are_cast(table):
    you, _ = table(you="Forest; hand: Endless Swarm; Free Removal", them="")
    you.cast("Endless Swarm")
    table.advance_to(Step.PRECOMBAT_MAIN, 5)
    assert (you.battlefield.count("Snake Token"), you.can_cast("Free Removal")) == (3, False)


def test_an_aura_that_raises_a_card_takes_it_along_when_it_leaves(table):
    you, them = table(you="2 Swamp; hand: Animate Dead; Free Removal", them="graveyard: Serra Angel")
    you.cast("Animate Dead")
    table.resolve()
    assert you.size("Serra Angel") == "3/4"
    you.cast("Free Removal", at="Animate Dead")
    table.resolve()
    assert them.graveyard == ["Serra Angel"]


def test_a_creature_has_the_activated_abilities_of_cards_while_they_are_in_a_graveyard(table):
    you, them = table(you="Necrotic Ooze; hand: Free Removal", them="Free Pinger")
    assert not you.can_activate("Necrotic Ooze")
    you.cast("Free Removal", at="Free Pinger")
    table.resolve()
    you.activate("Necrotic Ooze", at=them)
    table.resolve()
    assert them.life == 19


def test_an_ability_that_cannot_be_had_is_not_gained_by_entering_with_it(table):
    you, _ = table(you="2 Forest; hand: Kicked Volver; Free Removal", them="Archetype of Imagination")
    you.cast("Kicked Volver", True)
    table.resolve()
    assert (you.size("Kicked Volver"), "Flying" in you["Kicked Volver"].now.abilities) == ("3/3", False)
    you.cast("Free Removal", at="Archetype of Imagination")
    table.resolve()
    assert "Flying" in you["Kicked Volver"].now.abilities


def test_a_spell_never_gives_what_a_creature_could_not_have_as_it_resolved(table):
    """CR 113.11."""
    you, them = table(
        you="Grizzly Bears; hand: Wings for All; Free Removal", them="Archetype of Imagination; Grizzly Bears"
    )
    you.cast("Wings for All")
    table.resolve()
    you.cast("Free Removal", at="Archetype of Imagination")
    table.resolve()
    assert you["Grizzly Bears"].now.abilities == ("Vigilance",)
    assert you["Grizzly Bears"].now.power == 3
    assert "Flying" in them["Grizzly Bears"].now.abilities
