"""CR 706-730: dice, copies, and how cards with more than one set of characteristics are judged."""

import pytest

from domain.abilities.mana_cost import mana_value
from domain.events.terms import Step
from projections.viewer import Viewer
from tests.domain.comprehensive.books import do, newest, resolve

BOOK = "Book of Variants"


def test_rolling_again_keeps_the_modifier(table):
    """CR 706.3c."""
    you, _ = table(you="Repeated Die", them="")
    you.will(True, True, True, False).activate("Repeated Die")
    table.resolve()
    assert you.life == 24


def test_a_copy_may_keep_its_own_color(table):
    """CR 707.9c."""
    you, _ = table(you="Island; Hill Giant; hand: Colorfast Mimic", them="")
    you.will(True)
    resolve(you, "Colorfast Mimic")
    assert (newest(you).now.name, newest(you).now.colors) == ("Hill Giant", "U")


def test_only_its_controller_sees_a_face_down_double_faced_card_even_while_it_is_phased_out(table):
    """CR 708.5, 712.15."""
    you, them = table(you=f"{BOOK}; library: Turning Cub", them="")
    do(you, "Manifest")
    assert you.size("") == "2/2"
    do(you, "Target permanent phases out", newest(you))
    assert ["Turning Cub" in str(Viewer.after(each.seat, table.moves).view) for each in (you, them)] == [True, False]


@pytest.mark.parametrize(("card", "name"), [("Hill Giant", "Hill Giant"), ("Sol Ring", "")])
def test_a_revealed_face_down_permanent_is_judged_as_its_card(table, card, name):
    """CR 708.12."""
    you, _ = table(you=f"{BOOK}; library: {card}", them="")
    do(you, "Manifest")
    you.will(True)
    do(you, "Choose target face-down")
    you.answers.clear()
    assert newest(you).now.name == name


@pytest.mark.parametrize("card", ["Wear", "Rimrock Knight", "Omen Ox", "Studious First-Year"])
def test_a_card_with_two_frames_is_one_card(table, card):
    """CR 709.2, 715.2c, 720.2c, 722.2c."""
    you, _ = table(you=f"{BOOK}; Discard Ledger; hand: {card}", them="")
    do(you, "Discard")
    assert you.life == 21


def test_a_leveler_card_has_its_first_size(table):
    """CR 711.5, 711.6."""
    you, _ = table(you="hand: Student of Warfare", them="")
    assert you.size("Student of Warfare") == "1/1"


def test_a_meld_card_does_not_transform(table):
    """CR 712.4c."""
    you, _ = table(you=f"{BOOK}; Upper Half", them="")
    do(you, "Transform")
    assert you.battlefield == [BOOK, "Upper Half"]


def test_a_spell_that_would_enter_as_a_sorcery_goes_to_the_graveyard(table):
    """CR 608.3e, 712.13a."""
    you, _ = table(you=f"{BOOK}; hand: Sorcery at Night", them="")
    do(you, "It becomes night")
    resolve(you, "Sorcery at Night")
    assert (you.battlefield, you.graveyard) == ([BOOK], ["Sorcery at Night"])


def test_a_saga_creature_has_its_other_abilities_all_along(table):
    """CR 714.1a, 714.2c."""
    you, _ = table(you="hand: Saga Ox", them="")
    resolve(you, "Saga Ox")
    assert ("Flying" in you["Saga Ox"].now.abilities, you.life) == (True, 21)
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert (you.graveyard, you.life) == (["Saga Ox"], 22)


@pytest.mark.parametrize(("card", "inset"), [("Rimrock Knight", "Boulder Rush"), ("Omen Ox", "Ox's Omen")])
def test_a_ban_judges_an_adventure_or_omen_by_itself(table, card, inset):
    """CR 715.3a, 720.3a."""
    you, _ = table(you=f"Noncreature Ban; Memnite; 2 Mountain; hand: {card}", them="")
    assert (you.can_cast(card), you.can_cast(inset)) == (True, False)


def test_gaining_a_class_level_is_no_other_ability_of_a_class(table):
    """CR 716.2c."""
    you, _ = table(you="Class Fund; Blue Class", them="")
    assert (you.can_activate("Blue Class", "Level 2"), you.can_activate("Blue Class", "You gain")) == (True, False)


def test_a_ban_judges_a_prototype_by_its_own_cost(table):
    """CR 718.3a."""
    you, _ = table(you="Costly Spell Ban; 6 Swamp; hand: Goring Warplow", them="")
    assert (you.can_cast("Goring Warplow"), you.can_cast("Goring Warplow", "prototype")) == (False, True)


def test_a_copy_of_a_prototype_is_one(table):
    """CR 718.2a, 718.3d."""
    you, _ = table(you=f"{BOOK}; 2 Swamp; hand: Goring Warplow", them="")
    resolve(you, "Goring Warplow", way="prototype")
    do(you, "Create a token that's", "Goring Warplow")
    assert (newest(you).now.power, mana_value(newest(you)), newest(you).now.colors) == (1, 2, "B")


def test_only_what_has_a_prepare_spell_is_prepared_and_only_once(table):
    """CR 722.3a-b."""
    you, _ = table(you=f"{BOOK}; Studious First-Year; Memnite", them="")
    do(you, "Target creature becomes prepared", "Memnite")
    do(you, "Target creature becomes prepared", "Studious First-Year")
    assert you.exile == ["Quick Lesson"]
    do(you, "Target creature becomes unprepared", "Studious First-Year")
    assert you.exile == []


def test_a_copy_of_a_prepare_spell_is_that_spell(table):
    """CR 722.3d."""
    you, _ = table(you=f"{BOOK}; Studious First-Year; Forest", them="")
    you.cast("Quick Lesson")
    do(you, "Copy target spell")
    table.resolve()
    assert (you.life, len(you.battlefield)) == (26, 3)


def test_a_merged_permanent_turns_face_down_and_up_as_a_whole(table):
    """CR 730.2f."""
    you, _ = table(you=f"{BOOK}; Masked Cub; hand: Free Mutant", them="")
    you.will("Over")
    resolve(you, "Free Mutant", way="mutate")
    do(you, "Turn target creature face down")
    assert (you.size(""), you[""].now.abilities) == ("2/2", ())
    you.activate("", "Turn face up")
    assert {"Reach", "Morph {0}"} <= set(you["Free Mutant"].now.abilities)
