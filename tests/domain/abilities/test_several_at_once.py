"""Instructions for several players or objects, each with their own cards and amounts."""

from domain.events.objects import ObjectCreated
from domain.events.terms import Purpose, Step


def test_each_player_draws_as_many_as_they_themselves_discarded(table):
    you, them = table(you="3 Swamp; hand: Dark Deal; 2 Island", them="hand: 4 Island")
    you.cast("Dark Deal")
    table.resolve()
    assert (len(you.hand), len(them.hand)) == (1, 3)


def test_each_player_keeps_the_lands_that_they_found(table):
    you, them = table(you="5 Forest; hand: Avatar of Growth", them="")
    them.will(["Plains"])
    you.will(["Plains", "Plains"]).cast("Avatar of Growth")
    table.resolve()
    assert (you.battlefield.count("Plains"), them.battlefield) == (2, ["Plains"])


def test_damage_to_each_player_is_counted_for_that_player(table):
    you, them = table(you="2 Mountain; Darksteel Citadel; hand: Price of Progress", them="3 Darksteel Citadel")
    you.cast("Price of Progress")
    table.resolve()
    assert (you.life, them.life) == (18, 14)


def test_each_creature_deals_its_own_power_to_itself(table):
    you, them = table(you="5 Plains; Giant Spider; hand: Wave of Reckoning", them="Serra Angel")
    you.cast("Wave of Reckoning")
    table.resolve()
    assert you["Giant Spider"].damage == 2
    assert them.graveyard == ["Serra Angel"]


def test_one_or_more_creatures_dealing_damage_triggers_once_for_each_player(table):
    you, left, right = table(you="Keeper of Fables; 2 Memnite", left="", right="")
    before = len(you.hand)
    attacks = [("Keeper of Fables", left), ("Memnite", left), ("Memnite", right)]
    you._declare(Purpose.ATTACKERS, attacks)
    table.advance_to(Step.END_COMBAT)
    assert len(you.hand) == before + 2


def test_tokens_for_each_creature_go_to_its_controller_all_at_once(table):
    you, them = table(you="5 Island; Memnite; hand: Curse of the Swine", them="2 Serra Angel")
    you.cast("Curse of the Swine", 3)
    table.resolve()
    assert (you.battlefield.count("Boar Token"), them.battlefield) == (1, ["Boar Token"] * 2)
    assert len({event.batch or event.n for event in table.events(ObjectCreated)}) == 1


def test_tokens_of_several_kinds_are_created_together(table):
    you, _ = table(you="5 Forest; hand: Bestial Menace", them="")
    you.cast("Bestial Menace")
    table.resolve()
    assert you.battlefield[5:] == ["Snake Token", "Wolf Token", "Elephant Token"]
    assert len({event.batch or event.n for event in table.events(ObjectCreated)}) == 1


def test_the_rest_are_what_nobody_chose(table):
    you, them = table(you="4 Plains; Memnite; Giant Spider; hand: Divine Reckoning", them="Memnite; Serra Angel")
    them.will("Serra Angel")
    you.will("Giant Spider").cast("Divine Reckoning")
    table.resolve()
    assert (you.battlefield[4:], them.battlefield) == (["Giant Spider"], ["Serra Angel"])


def test_each_opponents_greatest_power_is_among_their_own_creatures(table):
    you, left, right = table(
        you="Mountain; Plains; Swamp; hand: Crackling Doom", left="Memnite; Serra Angel", right="Memnite; Grizzly Bears"
    )
    you.cast("Crackling Doom")
    table.resolve()
    assert (left.graveyard, right.graveyard) == (["Serra Angel"], ["Grizzly Bears"])


def test_creatures_of_several_owners_go_to_their_libraries_together(table):
    you, them = table(you="5 Plains; Extractor Demon; hand: Hallowed Burial", them="Memnite")
    you.cast("Hallowed Burial")
    table.resolve_top()
    table.settle()
    assert them.battlefield == []
    assert len(table.stack) == 1


def test_cards_leave_a_hand_in_an_order_that_does_not_tell_which_was_drawn_first(table):
    you, them = table(you="Swamp; hand: Wipe the Slate", them="hand: Zombify; Pacifism; graveyard: Lightning Bolt")
    you.cast("Wipe the Slate", at=them)
    table.resolve()
    assert [table.state.name(id) for id in table.state.exile] == ["Pacifism", "Zombify", "Lightning Bolt"]
