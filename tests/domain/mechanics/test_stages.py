from domain.abilities.kinds import Static
from domain.cards.facts import FaceFacts
from domain.events.terms import Step
from domain.oracle.frames import framed
from domain.oracle.reader import read


def test_a_saga_tells_a_chapter_a_turn_and_is_sacrificed_after_the_last(table):
    you, _ = table(you="3 Plains; hand: History of Benalia", them="")
    you.cast("History of Benalia")
    table.advance_to(Step.PRECOMBAT_MAIN, turn=5, resolve=False)
    assert (you.battlefield.count("Knight Token"), table.stack) == (2, ["History of Benalia"])
    assert "History of Benalia" in you.battlefield
    table.resolve()
    assert (you.size("Knight Token"), you.graveyard) == ("4/3", ["History of Benalia"])


def test_a_class_gains_its_levels_in_order(table):
    you, _ = table(you="Wizard Class; Fencing Ace; 10 Island; hand: Think Twice", them="")
    assert not you.can_activate("Wizard Class", "Level 3")
    you.activate("Wizard Class", "Level 2")
    table.resolve()
    assert (len(you.hand), you.size("Fencing Ace"), you.can_activate("Wizard Class", "Level 2")) == (3, "1/1", False)
    you.activate("Wizard Class", "Level 3")
    table.resolve()
    you.cast("Think Twice")
    table.resolve()
    assert you.size("Fencing Ace") == "2/2"


def test_a_leveler_has_only_the_band_that_it_is_in(table):
    you, _ = table(you="Student of Warfare; 7 Plains", them="")
    seen = []
    for _ in range(7):
        you.activate("Student of Warfare")
        table.resolve()
        strikes = [
            line for line in you["Student of Warfare"].now.abilities if line.endswith("strike") and "|" not in line
        ]
        seen.append((you.size("Student of Warfare"), *strikes))
    assert seen == [("1/1",), *[("3/3", "First strike")] * 5, ("4/4", "Double strike")]


def test_a_room_has_only_its_unlocked_doors(table):
    you, them = table(you="6 Island; hand: Bottomless Pool", them="Serra Angel")
    you.cast("Locker Room")
    table.resolve()
    assert (you.battlefield[-1], them.battlefield) == ("Locker Room", ["Serra Angel"])
    you.activate("Locker Room", "Unlock the left door", at="Serra Angel")
    table.resolve()
    assert (you.battlefield[-1], them.hand) == ("Bottomless Pool // Locker Room", ["Serra Angel"])


def test_a_vehicle_is_a_creature_only_while_crewed(table):
    you, them = table(you="Sky Skiff; Fencing Ace", them="")
    you.activate("Sky Skiff", "Crew")
    table.resolve()
    assert you.possible_attackers() == ["Sky Skiff"]
    you.attack("Sky Skiff")
    table.next_turn()
    assert (them.life, you["Sky Skiff"].is_creature) == (18, False)


def test_backup_lends_the_abilities_below_it(table):
    you, _ = table(you="5 Plains; Llanowar Elves; hand: Boon-Bringer Valkyrie", them="")
    you.cast("Boon-Bringer Valkyrie", at="Llanowar Elves")
    table.resolve()
    assert (you.size("Llanowar Elves"), you["Llanowar Elves"].now.abilities[1:]) == (
        "2/2",
        ("Flying", "First strike", "Lifelink"),
    )


def test_a_case_is_solved_at_your_end_step(table):
    you, _ = table(you="Case of the Filched Falcon; 3 Bonesplitter; 3 Island", them="")
    assert not you.can_activate("Case of the Filched Falcon")
    table.next_turn()
    assert you.can_activate("Case of the Filched Falcon")


def test_an_ability_word_does_not_hide_the_level_that_an_ability_needs():
    lines = ["{1}: Level 2", "Landfall — Whenever a land you control enters, you gain 1 life."]
    _, gated = framed(lines, FaceFacts("A Class", "Enchantment — Class"), ("Class",), 0)
    assert isinstance(read(gated)[0], Static)


def test_a_level_can_help_other_creatures(table):
    you, _ = table(you="Coralhelm Commander; Merfolk Branchwalker; 4 Island", them="")
    for _ in range(4):
        you.activate("Coralhelm Commander")
        table.resolve()
    assert (you.size("Coralhelm Commander"), you.size("Merfolk Branchwalker")) == ("4/4", "3/2")


def test_backup_lends_a_triggered_ability_that_speaks_of_its_new_holder(table):
    you, them = table(you="4 Swamp; Hill Giant; hand: Archpriest of Shadows; Swamp; graveyard: Serra Angel", them="")
    you.play("Swamp")
    you.cast("Archpriest of Shadows", at="Hill Giant")
    you.attack("Hill Giant")
    table.advance_to(Step.END)
    assert (them.life, you.battlefield[-1]) == (16, "Serra Angel")


def test_a_station_card_has_no_power_of_its_own(table):
    you, _ = table(you="hand: Wedgelight Rammer", them="")
    assert you["Wedgelight Rammer"].now.power is None
