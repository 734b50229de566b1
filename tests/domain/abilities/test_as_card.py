"""Of a permanent that has died, "card" means the card in the graveyard, and not the permanent as it last was."""

import pytest


def manifest_and_destroy(table, player):
    player.cast("Soul Summons")
    table.resolve()
    player.cast("Free Removal", at=player[""])


@pytest.mark.parametrize(("card", "zone"), [("Memnite", "battlefield"), ("Lightning Bolt", "graveyard")])
def test_a_face_down_creature_is_not_always_a_permanent_card(table, card, zone):
    you, _ = table(
        you=f"Yarus, Roar of the Old Gods; 2 Plains; hand: Soul Summons; Free Removal; library: {card}", them=""
    )
    manifest_and_destroy(table, you)
    table.resolve()
    assert card in getattr(you, zone)


def test_a_copy_of_that_card_is_not_a_copy_of_the_face_down_creature(table):
    you, _ = table(you="Myrkul, Lord of Bones; 2 Plains; hand: Soul Summons; Free Removal; library: Memnite", them="")
    manifest_and_destroy(table, you)
    you.will(True)
    table.resolve()
    assert (you.exile, you.battlefield[-1]) == (["Memnite"], "Memnite")
