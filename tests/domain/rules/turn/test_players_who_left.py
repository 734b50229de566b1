"""A question about the past finds what happened to a player who has left the game since (CR 800.4i)."""

from domain.events.terms import Step


def test_an_opponent_who_lost_to_the_damage_is_counted(table):
    you, second, _ = table(you="Hill Giant; hand: Moonshae Pixie", second="", third="", life=3)
    you.attack("Hill Giant", at=second)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    before = len(you.library)
    you.cast("Moonshae Pixie")
    table.resolve()
    assert second.state.lost
    assert len(you.library) == before - 1


def test_an_opponent_lost_life_even_if_they_have_left(table):
    you, second, _ = table(you="Sygg, River Cutthroat; Mountain; hand: Lightning Bolt", second="", third="", life=3)
    you.cast("Lightning Bolt", at=second)
    before = len(you.hand)
    table.advance_to(Step.END)
    assert len(you.hand) == before + 1


def test_spectacle_goes_by_an_opponent_who_has_left(table):
    you, second, _ = table(you="2 Mountain; hand: Lightning Bolt; Light Up the Stage", second="", third="", life=3)
    you.cast("Lightning Bolt", at=second)
    table.resolve()
    assert you.can_cast("Light Up the Stage", "spectacle")


def test_a_player_who_has_left_is_not_one_who_did_nothing(table):
    you, second, third = table(you="Patient Scholar", second="", third="hand: Free Tap")
    second.concede()
    third.cast("Free Tap")
    before = len(you.hand)
    table.advance_to(Step.END)
    assert len(you.hand) == before


def test_a_player_who_has_left_cannot_be_targeted(table):
    you, second, _ = table(you="Rix Maadi Guildmage; Mountain; hand: Lightning Bolt", second="", third="", life=3)
    you.cast("Lightning Bolt", at=second)
    table.resolve()
    assert not you.can_activate("Rix Maadi Guildmage")
