"""Triggers and conditions about who did something, how often and with what."""

import pytest


@pytest.mark.parametrize(("spell", "size"), [("Free Tap", "4/4"), ("Free Nudge", "2/3")])
def test_the_player_who_is_told_to_tap_is_the_one_who_taps(table, spell, size):
    you, them = table(you=f"Icewrought Sentry; hand: {spell}", them="Serra Angel")
    you.cast(spell, at="Serra Angel" if spell == "Free Tap" else None)
    table.resolve()
    assert (them.objects("battlefield")[0].tapped, you.size("Icewrought Sentry")) == (True, size)


def test_putting_a_counter_triggers_for_each_one(table):
    you, _ = table(you="Counter Fan; Grizzly Bears; hand: Free Growth", them="")
    you.cast("Free Growth")
    table.resolve()
    assert you.life == 22


def test_another_destination_is_offered_only_on_its_condition(table):
    you, them = table(you="hand: Free Tap; 2 Sweep Away", them="Serra Angel; Grizzly Bears")
    for spell, target in ("Free Tap", "Serra Angel"), ("Sweep Away", "Serra Angel"), ("Sweep Away", "Grizzly Bears"):
        you.cast(spell, at=target)
        table.resolve()
    assert (them.battlefield, them.hand) == ([], ["Grizzly Bears"])


def test_the_same_is_true_for_each_listed_keyword(table):
    you, _ = table(you="Thunderous Orator; Typhoid Rats", them="")
    you.attack("Thunderous Orator")
    table.resolve()
    assert you.objects("battlefield")[0].now.abilities[1:] == ("Deathtouch",)


def test_a_creature_can_be_kept_from_crewing(table):
    you, _ = table(you="Small Cart; Grizzly Bears; hand: Revoke Privileges", them="")
    assert you.can_activate("Small Cart")
    you.cast("Revoke Privileges")
    table.resolve()
    assert not you.can_activate("Small Cart")


def test_collecting_evidence_as_a_cost_triggers(table):
    you, _ = table(you="Evidence Examiner; graveyard: Grizzly Bears", them="")
    you.activate("Evidence Examiner")
    table.resolve()
    assert "Clue Token" in you.battlefield


def test_divided_damage_is_dealt_this_way(table):
    you, them = table(you="Grizzly Bears; hand: Scattered Sparks", them="Serra Angel; Hill Giant")
    you.cast("Scattered Sparks", at="Serra Angel")
    table.resolve()
    you.attack("Grizzly Bears")
    assert list(them.possible_blockers()) == ["Hill Giant"]


def test_harmonize_can_be_granted_at_a_cards_own_cost(table):
    you, _ = table(you="3 Island; hand: Songcrafter Mage; graveyard: Divination", them="")
    you.cast("Songcrafter Mage")
    table.resolve()
    you.cast("Divination", way="harmonize")
    table.resolve()
    assert (len(you.hand), you.exile) == (2, ["Divination"])


@pytest.mark.parametrize(("lands", "size"), [("3 Forest", "3/3"), ("2 Forest; Island", "2/2")])
def test_mana_of_the_same_color_can_be_of_any_color(table, lands, size):
    you, _ = table(you=f"{lands}; hand: Henge Walker", them="")
    you.cast("Henge Walker")
    table.resolve()
    assert you.size("Henge Walker") == size


def test_a_copy_cast_from_exile_is_no_card(table):
    you, _ = table(you="Prosper, Tome-Bound; hand: Mizzix's Mastery; graveyard: Divination", them="")
    you.cast("Mizzix's Mastery")
    you.will("Divination")
    table.resolve()
    assert (len(you.hand), you.battlefield) == (2, ["Prosper, Tome-Bound"])
