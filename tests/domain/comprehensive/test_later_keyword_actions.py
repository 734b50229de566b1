"""The keyword actions of particular sets (from CR 701.30)."""

from domain.events.objects import Revealed
from domain.events.terms import Step
from tests.domain.comprehensive.books import begin, do, newest, tokens


def test_a_player_proliferates_with_nothing_to_choose(table):
    """CR 701.34a."""
    you, _ = table(you="Book of Actions; Action Watcher", them="")
    do(you, "Proliferate.")
    assert you.life == 21


def test_a_detained_creature_cannot_make_mana(table):
    """CR 701.35a."""
    you, them = table(you="Book of Actions", them="Llanowar Elves")
    do(you, "Detain target creature.")
    assert not them.can_activate("Llanowar Elves")


def test_being_monstrous_is_not_copied(table):
    """CR 701.37b."""
    you, _ = table(you="Book of Actions; Monstrous Cub", them="")
    you.activate("Monstrous Cub")
    table.resolve()
    do(you, "Create a token that's a copy of target permanent.", "Monstrous Cub")
    you.activate(newest(you))
    table.resolve()
    assert newest(you).counters == {"+1/+1": 2}


def test_a_manifested_morph_turns_up_for_either_cost_and_never_enters(table):
    """CR 701.40c, 708.3, 708.8."""
    you, _ = table(you="Book of Actions; Plains; library: Masked Cub", them="")
    do(you, "Manifest the top card of your library.")
    assert len([action for action in you.actions() if "Turn face up" in action.text]) == 2
    you.activate("", "Turn face up")
    table.resolve()
    assert (you.size("Masked Cub"), you.life) == ("3/3", 20)


def test_a_manifested_instant_is_revealed_and_stays_face_down(table):
    """CR 701.40g."""
    you, _ = table(you="Book of Actions; Action Watcher; library: Lightning Bolt", them="")
    do(you, "Manifest the top card of your library.")
    do(you, "Turn target face-down creature face up.")
    assert (newest(you).face_down, you.life) == (True, 20)
    assert table.events(Revealed)[-1].to is None


def test_a_manifested_card_with_no_mana_cost_cannot_be_turned_up(table):
    """CR 701.40b."""
    you, _ = table(you="Book of Actions; library: Forest", them="")
    do(you, "Manifest the top card of your library.")
    assert not you.can_activate("", "Turn face up")


def test_a_manifested_or_cloaked_card_turns_up_for_its_disguise_cost(table):
    """CR 701.40d, 701.58d."""
    you, _ = table(you="Book of Actions; library: 2 Disguised Cub", them="")
    do(you, "Manifest the top card of your library.")
    do(you, "Cloak the top card of your library.")
    you.activate("", "disguise")
    you.activate("", "disguise")
    assert you.battlefield.count("Disguised Cub") == 2


def test_two_exertions_end_in_the_same_untap_step(table):
    """CR 701.43b."""
    you, _ = table(you="Weary Runner", them="")
    you.attack("Weary Runner")
    you.activate("Weary Runner")
    you.activate("Weary Runner")
    table.advance_to(Step.UPKEEP, 3)
    assert you["Weary Runner"].tapped
    table.advance_to(Step.UPKEEP, 5)
    assert not you["Weary Runner"].tapped


def test_an_exerted_creature_untaps_for_another_controller(table):
    """CR 701.43a."""
    you, them = table(you="Book of Actions", them="Weary Runner")
    do(you, "Gain control of target creature until end of turn.")
    you.activate("Weary Runner")
    do(you, "Tap target creature.")
    table.next_turn()
    assert not them["Weary Runner"].tapped


def test_a_creature_explores_an_empty_library_and_gets_a_counter(table):
    """CR 701.44a-b."""
    you, _ = table(you="Book of Actions; Action Watcher; Grizzly Bears", them="")
    do(you, "Mill ten cards.")
    do(you, "Target creature explores.")
    assert (you.life, you.size("Grizzly Bears")) == (21, "3/3")


def test_the_controller_chooses_which_creature_explores_first(table):
    """CR 701.44d."""
    you, _ = table(you="Book of Actions; Grizzly Bears; Serra Angel; library: Forest; Lightning Bolt", them="")
    you.will(["Serra Angel", "Grizzly Bears"])
    do(you, "Each creature you control explores.")
    assert (you.size("Grizzly Bears"), you.size("Serra Angel")) == ("3/3", "4/4")


def test_the_amassed_army_is_the_one_that_was_chosen(table):
    """CR 701.47c."""
    you, _ = table(you="Book of Actions", them="")
    do(you, "Amass Zombies 2. You gain life equal to the amassed Army's power.")
    assert you.life == 22


def test_learning_may_be_a_discard_and_a_draw(table):
    """CR 701.48a."""
    you, _ = table(you="Book of Actions; hand: Grizzly Bears", them="")
    you.will(True)
    do(you, "Learn.")
    assert (you.graveyard, you.hand) == (["Grizzly Bears"], ["Plains"])


def test_conniving_several_gives_a_counter_for_each_nonland_card(table):
    """CR 701.50e."""
    you, _ = table(you="Book of Actions; Grizzly Bears; library: Lightning Bolt; Forest; Serra Angel", them="")
    do(you, "Target creature connives 3.")
    assert you.size("Grizzly Bears") == "4/4"


def test_a_ring_bearer_is_one_no_longer_once_it_has_changed_hands(table):
    """CR 701.54a."""
    you, them = table(you="Book of Actions; Grizzly Bears", them="Book of Actions")
    do(you, "The Ring tempts you.")
    do(them, "Gain control of target permanent.", "Grizzly Bears")
    do(you, "Gain control of target permanent.", "Grizzly Bears")
    assert you["Grizzly Bears"].now.supertypes == ()


def test_an_action_that_can_do_nothing_still_happens(table):
    """CR 701.54d, 701.57b, 701.62b."""
    you, _ = table(you="Book of Actions; Action Watcher", them="")
    do(you, "Mill ten cards.")
    do(you, "The Ring tempts you.")
    do(you, "Discover 3.")
    do(you, "Manifest dread.")
    assert you.life == 23


def test_a_copy_of_a_ring_bearer_is_not_one(table):
    """CR 701.54b."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "The Ring tempts you.")
    do(you, "Create a token that's a copy of target permanent.", "Grizzly Bears")
    assert (you["Grizzly Bears"].now.supertypes, newest(you).now.supertypes) == (("Legendary",), ())


def test_a_villainous_choice_may_be_faced_again(table):
    """CR 701.55c."""
    you, them = table(you="Book of Actions; Choice Doubler", them="")
    do(you, "Target opponent faces a villainous choice — They lose 1 life, or they lose 2 life.")
    assert them.life == 18


def test_a_cloaked_instant_stays_face_down_and_a_cloaked_morph_turns_up(table):
    """CR 701.58c, 701.58g."""
    you, _ = table(you="Book of Actions; library: Lightning Bolt; Masked Cub", them="")
    do(you, "Cloak the top card of your library.")
    do(you, "Turn target face-down creature face up.")
    do(you, "Cloak the top card of your library.")
    you.activate("", "Turn face up")
    assert you.battlefield[1:] == ["", "Masked Cub"]


def test_a_copy_of_a_suspect_is_not_suspected(table):
    """CR 701.60b."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "Suspect target creature.")
    do(you, "Create a token that's a copy of target permanent.", "Grizzly Bears")
    assert ("Menace" in you["Grizzly Bears"].now.abilities, newest(you).now.abilities) == (True, ())


def test_enduring_zero_makes_no_token(table):
    """CR 701.63b."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    begin(you, "Target creature endures X, where X is the number of lands you control.")
    table.resolve()
    assert (tokens(you), you.size("Grizzly Bears")) == ([], "2/2")


def test_an_infinity_ability_works_once_its_permanent_is_harnessed(table):
    """CR 701.64a, 702.186b."""
    you, _ = table(you="Harness Stone; Grizzly Bears", them="")
    assert you.size("Grizzly Bears") == "2/2"
    you.activate("Harness Stone")
    table.resolve()
    assert you.size("Grizzly Bears") == "3/3"


def test_airbending_and_earthbending_can_be_watched(table):
    """CR 701.65b, 701.66b."""
    you, _ = table(you="Book of Actions; Bending Watcher; Grizzly Bears; Forest", them="")
    do(you, "Airbend target creature.", "Grizzly Bears")
    do(you, "Earthbend 1.")
    assert you.life == 22


def test_artifacts_and_creatures_pay_for_waterbending(table):
    """CR 701.67a."""
    you, _ = table(you="Bending Pool; Grizzly Bears", them="")
    you.activate("Bending Pool")
    table.resolve()
    assert (you.life, you["Grizzly Bears"].tapped) == (21, True)


def test_waterbending_pays_for_no_other_part_of_the_cost(table):
    """CR 701.67b."""
    you, _ = table(you="3 Grizzly Bears; hand: Bending Lesson; Plains", them="")
    assert not you.can_cast("Bending Lesson")
    you.play("Plains")
    assert you.can_cast("Bending Lesson")


def test_a_player_with_no_creature_cannot_choose_to_blight(table):
    """CR 701.68b."""
    you, _ = table(you="Book of Actions", them="")
    do(you, "You may blight 1. If you do, you gain 1 life.")
    assert you.life == 20
