import pytest

from domain.events.terms import Step


def test_mentor_goes_by_the_power_that_its_source_last_had(table):
    you, them = table(you="Blade Instructor; Grizzly Bears", them="Mogg Fanatic")
    you.attack("Blade Instructor", "Grizzly Bears")
    them.activate("Mogg Fanatic", at="Blade Instructor")
    table.resolve()
    assert you.size("Grizzly Bears") == "3/3"


def test_evolve_goes_by_the_size_that_the_newcomer_last_had(table):
    you, them = table(you="Forest; Cloudfin Raptor; hand: Llanowar Elves", them="Island; hand: Unsummon")
    you.cast("Llanowar Elves")
    table.resolve_top()
    them.cast("Unsummon", at="Llanowar Elves")
    table.resolve()
    assert you.size("Cloudfin Raptor") == "1/2"


def test_modular_counts_the_counters_that_were_not_yet_cancelled(table):
    you, _ = table(you="2 Swamp; Ornithopter; hand: Arcbound Worker; Scar", them="")
    you.cast("Arcbound Worker")
    table.resolve()
    you.cast("Scar", "Arcbound Worker", True)
    table.resolve()
    assert you.size("Ornithopter") == "1/3"


@pytest.mark.parametrize(
    ("creature", "top", "zone", "left"),
    [
        ("Glint-Sleeve Artisan", "Plains", "battlefield", "Servo Token"),
        ("Merfolk Branchwalker", "Island", "hand", "Island"),
        ("Raffine's Informant", "Island", "graveyard", "Island"),
    ],
)
def test_a_creature_that_has_left_still_fabricates_explores_and_connives(table, creature, top, zone, left):
    you, them = table(you=f"2 Plains; Forest; hand: {creature}; library: {top}", them="Mountain; hand: Lightning Bolt")
    you.cast(creature)
    table.resolve_top()
    them.cast("Lightning Bolt", at=creature)
    table.resolve()
    assert getattr(you, zone)[-1] == left


def test_myriad_copies_a_creature_that_has_left(table):
    you, them, third = table(you="Wyrm's Crossing Patrol", them="Mogg Fanatic", third="")
    you.will([third]).attack("Wyrm's Crossing Patrol", at=them)
    them.activate("Mogg Fanatic", at="Wyrm's Crossing Patrol")
    table.advance_to(Step.END)
    assert (them.life, third.life) == (20, 19)


def test_cascade_resolves_though_its_spell_was_countered(table):
    you, them = table(
        you="2 Mountain; 2 Forest; hand: Bloodbraid Elf; library: Grizzly Bears", them="2 Island; hand: Counterspell"
    )
    you.cast("Bloodbraid Elf", True)
    them.cast("Counterspell")
    table.resolve()
    assert (you.battlefield[-1], you.graveyard) == ("Grizzly Bears", ["Bloodbraid Elf"])


def test_a_card_that_dies_with_a_dragon_was_not_yet_in_the_graveyard(table):
    you, _ = table(you="4 Plains; 4 Swamp; Shivan Dragon; Boneyard Scourge; hand: Day of Judgment", them="")
    you.cast("Day of Judgment")
    table.resolve_top()
    assert table.stack == []


@pytest.mark.parametrize(
    ("creature", "way", "size"), [("Goring Warplow", "prototype", "1/1"), ("Riveteers Requisitioner", "blitz", "3/1")]
)
def test_a_copy_keeps_a_prototypes_size_but_not_what_blitz_gives(table, creature, way, size):
    you, _ = table(you=f"Swamp; Mountain; 8 Island; hand: {creature}; Cackling Counterpart", them="")
    you.cast(creature, way=way)
    table.resolve()
    you.cast("Cackling Counterpart")
    table.resolve()
    copy = you.objects("battlefield")[-1].now
    assert (f"{copy.power}/{copy.toughness}", "Haste" in copy.abilities) == (size, False)


def test_a_creature_that_died_was_enchanted_although_its_aura_has_gone(table):
    you, _ = table(you="Gunner Conscript; 2 Forest; hand: Armor of Thorns; Free Removal", them="")
    for card in ("Armor of Thorns", "Free Removal"):
        you.cast(card, at="Gunner Conscript")
        table.resolve()
    assert you.life == 22


def test_a_source_that_was_sacrificed_can_be_chosen_by_its_ability(table):
    you, _ = table(you="Mogg Fanatic; Free Circle", them="")
    you.activate("Mogg Fanatic", at=you)
    you.activate("Free Circle")
    table.resolve()
    assert you.life == 20
