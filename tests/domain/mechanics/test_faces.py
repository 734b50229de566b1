from domain.abilities.mana_cost import mana_value
from domain.events.objects import Shuffled, Transformed
from domain.events.terms import Step


def test_a_megamorph_is_a_nameless_two_two_until_it_is_turned_up_with_a_counter(table):
    you, _ = table(you="9 Forest; hand: Aerie Bowmasters", them="")
    you.cast("Aerie Bowmasters", way="morph")
    assert table.stack == [""]
    table.resolve()
    assert (you.size(""), you[""].now.abilities, mana_value(you[""])) == ("2/2", (), 0)
    you.activate("", "Turn face up")
    assert (you.size("Aerie Bowmasters"), table.stack) == ("4/5", [])


def test_only_a_manifested_creature_card_can_be_turned_up(table):
    you, _ = table(you="9 Plains; hand: 2 Soul Summons; library: Lightning Bolt; Serra Angel", them="")
    you.cast("Soul Summons")
    table.resolve()
    assert not you.can_activate("", "Turn face up")
    you.cast("Soul Summons")
    table.resolve()
    you.activate("", "Turn face up")
    assert you.battlefield[-2:] == ["", "Serra Angel"]


def test_a_permanent_with_phasing_is_there_every_other_turn(table):
    you, _ = table(you="Breezekeeper", them="")
    assert you.battlefield == []
    table.advance_to(Step.UPKEEP, turn=3)
    assert you.battlefield == ["Breezekeeper"]


def test_an_aura_phases_out_and_in_with_its_creature_and_nothing_enters(table):
    you, _ = table(you="Pelakka Wurm; Forest; Island; hand: Rancor; Slip Out the Back", them="")
    you.cast("Rancor")
    table.resolve()
    you.cast("Slip Out the Back")
    table.next_turn()
    assert (you.battlefield, you.graveyard) == (["Forest", "Island"], ["Slip Out the Back"])
    table.next_turn()
    assert (you.size("Pelakka Wurm"), you.life) == ("10/8", 20)


def test_a_split_card_is_both_halves_in_the_hand_and_one_on_the_stack(table):
    you, them = table(you="Plains; hand: Wear", them="Glorious Anthem; Bonesplitter")
    assert (you["Wear // Tear"].now.colors, mana_value(you["Wear // Tear"])) == ("WR", 3)
    you.cast("Tear")
    assert table.stack == ["Tear"]
    table.resolve()
    assert (them.battlefield, you.graveyard) == (["Bonesplitter"], ["Wear // Tear"])


def test_a_fused_spell_does_both(table):
    you, them = table(you="Plains; 2 Mountain; hand: Wear", them="Glorious Anthem; Bonesplitter")
    you.cast("Wear // Tear", way="fuse")
    table.resolve()
    assert them.battlefield == []


def test_an_aftermath_half_is_cast_only_from_the_graveyard_and_then_exiled(table):
    you, _ = table(you="3 Forest; 6 Island; hand: Spring", them="")
    assert not you.can_cast("Mind")
    you.cast("Spring")
    table.resolve()
    assert not you.can_cast("Spring", way="aftermath")
    you.cast("Mind", way="aftermath")
    table.resolve()
    assert (len(you.hand), you.exile) == (2, ["Spring // Mind"])


def test_an_adventure_waits_in_exile_to_be_cast_as_a_creature(table):
    you, _ = table(you="4 Mountain; Fencing Ace; hand: Rimrock Knight", them="")
    you.cast("Boulder Rush")
    table.resolve()
    assert (you.size("Fencing Ace"), you.exile, you.can_cast("Boulder Rush")) == ("3/1", ["Rimrock Knight"], False)
    you.cast("Rimrock Knight")
    table.resolve()
    assert you.size("Rimrock Knight") == "3/1"


def test_a_transformed_permanent_keeps_its_front_faces_mana_value(table):
    you, _ = table(you="Tormented Pariah", them="")
    table.next_turn()
    assert (you.size("Rampaging Werewolf"), mana_value(you["Rampaging Werewolf"])) == ("6/4", 4)


def test_night_falls_after_a_turn_with_no_spell_and_daybound_enters_turned(table):
    you, them = table(you="Tavern Ruffian", them="4 Mountain; hand: Tavern Ruffian")
    assert table.state.night is False
    table.next_turn()
    them.cast("Tavern Ruffian")
    table.resolve()
    assert (you.battlefield, them.battlefield[-1]) == (["Tavern Smasher"], "Tavern Smasher")


def test_a_modal_card_can_be_played_as_its_land(table):
    you, _ = table(you="hand: Akoum Warrior", them="")
    you.play("Akoum Teeth")
    assert you["Akoum Teeth"].tapped


def test_a_permission_is_judged_by_the_face_being_played(table):
    you, _ = table(you="Crucible of Worlds; graveyard: Akoum Warrior", them="")
    you.play("Akoum Teeth")
    assert you.graveyard == []


def test_a_flipped_card_keeps_its_color_and_cost(table):
    you, _ = table(you="Budoka Gardener; 10 Forest", them="")
    you.activate("Budoka Gardener")
    table.resolve()
    dokai = you["Dokai, Weaver of Life"]
    assert (dokai.now.power, dokai.now.colors, mana_value(dokai)) == (3, "G", 2)


def test_an_omen_is_shuffled_away_as_it_resolves(table):
    you, _ = table(you="2 Island; hand: Dirgur Island Dragon", them="")
    you.cast("Skimming Strike")
    table.resolve()
    assert (you.hand, you["Dirgur Island Dragon"].zone) == (["Plains"], "library")


def test_a_face_down_form_ends_when_the_permanent_is_turned_up(table):
    you, _ = table(you="2 Island; 6 Forest; Aerie Bowmasters; hand: Cyber Conversion", them="")
    you.cast("Cyber Conversion")
    table.resolve()
    assert you[""].now.subtypes == ("Cyberman",)
    you.activate("", "Turn face up")
    assert (you["Aerie Bowmasters"].now.subtypes, you.size("Aerie Bowmasters")) == (("Dog", "Archer"), "4/5")


def test_a_defeated_siege_is_cast_transformed(table):
    you, _ = table(you="4 Swamp; 6 Mountain; hand: Invasion of Innistrad; Blaze", them="")
    you.cast("Invasion of Innistrad")
    table.resolve()
    you.cast("Blaze", 5, you["Invasion of Innistrad"], True)
    table.resolve()
    assert "Deluge of the Dead" in you.battlefield


def test_both_halves_can_be_fused_without_paying(table):
    you, them = table(you="Omniscience; hand: Wear", them="Glorious Anthem; Bonesplitter")
    you.cast("Wear // Tear", way="fuse", at="Glorious Anthem")
    table.resolve()
    assert them.battlefield == []


def test_a_fully_unlocked_room_shares_a_name_with_either_half(table):
    you, _ = table(you="8 Island; Swamp; Forest; Plains; hand: 2 Bottomless Pool; Maelstrom Pulse", them="")
    you.cast("Bottomless Pool")
    table.resolve()
    you.activate("Bottomless Pool", "Locker Room")
    you.cast("Bottomless Pool")
    table.resolve()
    you.cast("Maelstrom Pulse", at="Bottomless Pool")
    table.resolve()
    assert you.graveyard.count("Bottomless Pool // Locker Room") == 2


def test_a_prototype_can_be_cast_without_paying(table):
    you, _ = table(you="Omniscience; hand: Goring Warplow", them="")
    you.cast("Goring Warplow", way="prototype")
    table.resolve()
    assert you.size("Goring Warplow") == "1/1"


def test_an_aftermath_half_can_be_cast_from_the_graveyard_without_paying(table):
    you, _ = table(you="6 Island; hand: Torrential Gearhulk; graveyard: Spring", them="")
    you.will("Spring // Mind", "Mind")
    you.cast("Torrential Gearhulk")
    table.resolve()
    assert (len(you.hand), you.exile) == (2, ["Spring // Mind"])


def test_something_is_done_as_a_permanent_is_turned_face_up(table):
    you, _ = table(you="3 Island; hand: Bubble Smuggler", them="")
    you.cast("Bubble Smuggler", way="disguise")
    table.resolve()
    you.activate(you.objects("battlefield")[-1], "Turn face up")
    assert (you.size("Bubble Smuggler"), table.stack) == ("6/5", [])


def test_a_copy_of_an_omen_shuffles_the_library_too(table):
    you, _ = table(you="4 Island; hand: Dirgur Island Dragon; Twincast", them="")
    you.cast("Skimming Strike")
    you.cast("Twincast")
    table.resolve()
    assert len(table.events(Shuffled)) == 2


def test_a_delayed_transformation_is_ignored_if_there_has_been_one_since_it_was_made(table):
    you, _ = table(you="Slow Turner", them="")
    you.activate("Slow Turner")
    you.activate("Slow Turner")
    table.next_turn()
    assert you.battlefield == ["Turned Turner"]


def test_a_copy_of_a_flipped_card_enters_unflipped_and_can_flip(table):
    you, _ = table(you="Budoka Gardener; 10 Island; hand: Clone", them="")
    you.activate("Budoka Gardener")
    table.resolve()
    you.cast("Clone")
    you.will(True)
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    you.activate("Budoka Gardener")
    table.resolve_top()
    assert len(table.events(Transformed)) == 2
    assert you.battlefield.count("Dokai, Weaver of Life") == len(you.graveyard) == 1  # The legend rule.
