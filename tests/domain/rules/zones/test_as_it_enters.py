"""A permanent is judged as what it is about to be (CR 614.12), and joins combat as the rules say (CR 508.4)."""

import pytest

from domain.events.terms import Step


def test_a_ninja_is_unblocked_and_can_be_returned_for_another(table):
    you, them = table(you="Ornithopter; 2 Island; hand: Ninja of the Deep Hours; Okiba-Gang Shinobi", them="")
    you.attack("Ornithopter")
    table.advance_to(Step.DECLARE_BLOCKERS)
    you.activate("Ninja of the Deep Hours", "Ninjutsu")
    table.resolve()
    you.activate("Okiba-Gang Shinobi", "Ninjutsu")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, you.hand) == (17, ["Ornithopter", "Ninja of the Deep Hours"])


@pytest.mark.parametrize(
    ("step", "blocked"),
    [(None, None), (Step.DECLARE_BLOCKERS, False), (Step.COMBAT_DAMAGE, False), (Step.END_COMBAT, False)],
)
def test_a_creature_that_enters_attacking_is_unblocked_once_blockers_are_declared(table, step, blocked):
    you, them = table(you="Ornithopter; hand: Late Reinforcements", them="")
    you.attack("Ornithopter")
    if step:
        table.advance_to(step)
    you.cast("Late Reinforcements")
    table.resolve()
    assert (you["Human Token"].attacking, you["Human Token"].blocked) == (them.seat, blocked)


@pytest.mark.parametrize("ban", ["Grafdigger's Cage", "Weathered Runestone"])
def test_a_land_cannot_be_manifested_if_creature_cards_cannot_enter(table, ban):
    you, _ = table(you="2 Plains; hand: Soul Summons", them=ban)
    you.cast("Soul Summons")
    table.resolve()
    assert (you.battlefield, len(you.library)) == (["Plains", "Plains"], 10)


def test_both_cards_go_to_the_graveyard_if_dread_cannot_be_manifested(table):
    you, _ = table(you="2 Forest; hand: Manifest Dread", them="Grafdigger's Cage")
    you.cast("Manifest Dread")
    table.resolve()
    assert you.graveyard == ["Plains", "Plains", "Manifest Dread"]


def test_a_manifested_card_enters_as_a_face_down_creature(table):
    you, _ = table(you="Veiled Ascension; 2 Plains; hand: Soul Summons", them="")
    you.cast("Soul Summons")
    table.resolve()
    assert you[""].counters == {"flying": 1}


def test_an_adventurer_and_its_copy_have_an_adventure_as_they_enter(table):
    you, _ = table(you="Mysterious Pathlighter; 2 Mountain; 4 Island; hand: Rimrock Knight; Clone; Memnite", them="")
    you.cast("Rimrock Knight")
    table.resolve()
    you.cast("Clone", True, "Rimrock Knight")
    table.resolve()
    you.cast("Memnite")
    table.resolve()
    assert [(obj.now.name, obj.counters) for obj in you.objects("battlefield")[-3:]] == [
        ("Rimrock Knight", {"+1/+1": 1}),
        ("Rimrock Knight", {"+1/+1": 1}),
        ("Memnite", {}),
    ]


def test_a_card_that_returns_as_an_aura_enchants_what_its_controller_chooses(table):
    you, _ = table(you="Bronzehide Lion; Memnite; Grizzly Bears; hand: Free Removal", them="")
    you.cast("Free Removal", "Bronzehide Lion", "Grizzly Bears")
    table.resolve()
    assert you["Bronzehide Lion"].attached_to == you["Grizzly Bears"].id


def test_it_stays_in_the_graveyard_with_nothing_to_enchant(table):
    you, _ = table(you="Bronzehide Lion; 4 Plains; hand: Day of Judgment", them="Memnite")
    you.cast("Day of Judgment")
    table.resolve_top()
    in_graveyard = you["Bronzehide Lion"].id
    table.resolve()
    assert you["Bronzehide Lion"].id == in_graveyard
