"""Text-changing effects (CR 612)."""

import pytest

from domain.events.terms import Step
from domain.oracle.reader import reworded


@pytest.mark.parametrize(
    ("line", "old", "new", "changed"),
    [
        ("Red creatures have protection from red.", "red", "blue", "Blue creatures have protection from blue."),
        ("Destroy target nonblack creature.", "black", "red", "Destroy target nonred creature."),
        ("Sacrifice a Goblin: Untap all Goblins.", "Goblin", "Elf", "Sacrifice an Elf: Untap all Elves."),
        ("Destroy all Plains.", "Plains", "Island", "Destroy all Islands."),
        ("Destroy target Plains.", "Plains", "Island", "Destroy target Island."),
        ("Destroy each Goblin named Goblin King.", "Goblin", "Orc", "Destroy each Orc named Goblin King."),
        ("Creatures you control have swampwalk.", "Swamp", "Forest", "Creatures you control have forestwalk."),
        ("Fear", "black", "red", "Fear"),
        ("Destroy target non-Wall creature.", "Wall", "Time Lord", "Destroy target non-Time Lord creature."),
        ("Destroy target non-Wall creature.", "Wall", "C'tan", "Destroy target non-C'tan creature."),
        ("Untap target Elf. Tap that Elf.", "Elf", "Time Lord", "Untap target Time Lord. Tap that Time Lord."),
        ("Protection from Demons", "Demon", "Fish", "Protection from Fishes"),
        ("Rats you control have deathtouch.", "Rat", "C'tan", "C'tans you control have deathtouch."),
    ],
)
def test_only_words_used_as_colors_and_types_change(line, old, new, changed):
    assert reworded(line, old, new) == changed


def test_a_changed_land_taps_for_its_new_color(table):
    you, _ = table(you="Forest; hand: Word Swap", them="")
    you.cast("Word Swap", at=you["Forest"])
    you.will("Forest", "Island")
    table.resolve()
    you.activate("Forest")
    assert (you.mana, you["Forest"].now.subtypes) == ("{U}", ("Island",))


def test_a_changed_spell_checks_its_target_by_its_new_text(table):
    you, them = table(you="hand: Dark Verdict", them="Grizzly Bears; hand: Word Swap")
    you.cast("Dark Verdict")
    them.cast("Word Swap", at="Dark Verdict")
    them.will("black", "green")
    table.resolve()
    assert them.battlefield == ["Grizzly Bears"]


def test_a_static_ability_follows_its_text_until_the_change_ends(table):
    you, _ = table(you="Bog Captain; Grizzly Bears; hand: Kin Swap", them="")
    you.cast("Kin Swap", at=you["Bog Captain"])
    you.will("Goblin", "Bear")
    table.resolve()
    assert (you.size("Grizzly Bears"), you["Bog Captain"].now.subtypes) == ("3/3", ("Bear",))
    table.next_turn()
    assert you.size("Grizzly Bears") == "2/2"


def test_a_creature_enters_with_the_text_box_that_it_takes(table):
    you, them = table(you="hand: Text Thief", them="Grown Greeter")
    you.cast("Text Thief")
    you.will(them["Grown Greeter"])
    table.advance_to(Step.DRAW)
    assert (you.size("Text Thief"), you.life, them.life) == ("6/4", 22, 17)


def test_full_text_brings_the_way_that_the_card_enters(table):
    """CR 614.12."""
    you, _ = table(you="hand: Grave Mimic; graveyard: Countered Cub", them="")
    you.cast("Grave Mimic")
    table.resolve()
    assert you["Countered Cub"].counters == {"+1/+1": 2}


def test_full_text_follows_the_top_of_the_graveyard(table):
    you, _ = table(you="Grave Mimic; hand: Serra Angel; Forest", them="")
    mimic = you["Grave Mimic"]
    for card, name in (("Serra Angel", "Serra Angel"), ("Forest", "Grave Mimic")):
        you.activate(mimic, "Discard")
        you.will(*[card] * (len(you.hand) > 1))
        table.resolve()
        assert mimic.now.name == name
