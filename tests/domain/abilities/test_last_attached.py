"""What is attached to a permanent that has left is what was attached to it last (CR 608.2h)."""

from domain.events.terms import Step


def equip(table, player, creature):
    player.activate("Bonesplitter", at=creature)
    table.resolve()


def test_the_equipment_of_a_creature_that_died_in_combat_is_destroyed(table):
    you, them = table(you="Memnite; Bonesplitter; Shadowspear; Plains", them="Corrosive Ooze")
    equip(table, you, "Memnite")
    you.attack("Memnite")
    them.block(("Corrosive Ooze", "Memnite"))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.graveyard == ["Memnite", "Bonesplitter"]


def test_an_aura_that_followed_it_to_the_graveyard_is_counted_too(table):
    you, _ = table(you="Wyleth, Soul of Steel; Bonesplitter; Plains; hand: Shielding Plax; Free Removal", them="")
    equip(table, you, "Wyleth, Soul of Steel")
    you.cast("Shielding Plax")
    table.resolve()
    you.attack("Wyleth, Soul of Steel")
    you.cast("Free Removal", at="Wyleth, Soul of Steel")
    table.resolve()
    assert you.hand == ["Plains", "Plains"]


def test_equipment_that_was_destroyed_before_it_left_is_not(table):
    you, _ = table(you="Wyleth, Soul of Steel; Bonesplitter; Plains; hand: 2 Free Removal", them="")
    equip(table, you, "Wyleth, Soul of Steel")
    you.attack("Wyleth, Soul of Steel")
    you.cast("Free Removal", at="Wyleth, Soul of Steel")
    you.cast("Free Removal", at="Bonesplitter")
    table.resolve()
    assert you.hand == []


def test_a_dies_trigger_finds_the_equipment(table):
    you, _ = table(you="Rhuk, Hexgold Nabber; Memnite; Bonesplitter; Plains; hand: Free Removal", them="")
    equip(table, you, "Memnite")
    you.cast("Free Removal", at="Memnite")
    you.will(True)
    table.resolve()
    assert you["Bonesplitter"].attached_to == you["Rhuk, Hexgold Nabber"].id


def test_a_target_must_still_be_attached(table):
    you, them = table(you="Memnite; Bonesplitter; Plains; hand: Free Removal", them="hand: Fiery Annihilation")
    equip(table, you, "Memnite")
    them.cast("Fiery Annihilation", at="Bonesplitter")
    you.cast("Free Removal", at="Memnite")
    table.resolve()
    assert "Bonesplitter" in you.battlefield
