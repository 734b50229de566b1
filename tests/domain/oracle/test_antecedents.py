"""Which earlier words "if you do", "another", "it" and "that card" go back to."""

from domain.events.terms import Format, Step


def test_if_you_do_is_about_the_skipped_offer_and_not_an_earlier_one(table):
    _, them = table(you="", them="Wolf-Skull Shaman; library: Forest")
    them.will(True)
    table.next_turn()
    assert them.battlefield == ["Wolf-Skull Shaman"]


def test_if_you_do_holds_when_the_conditional_offer_is_taken(table):
    _, them = table(you="", them="Wolf-Skull Shaman; library: Llanowar Elves")
    them.will(True, True)
    table.next_turn()
    assert them.battlefield == ["Wolf-Skull Shaman", "Wolf Token"]


def test_another_source_is_not_the_permanent_itself(table):
    you, them = table(you="Mountain; Embermaw Hellion; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    you.attack("Embermaw Hellion")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 20 - 4 - 4


def test_another_creature_chosen_after_a_target_may_be_the_source(table):
    you, them = table(you="Kamiz, Obscura Oculus; Serra Angel", them="")
    you.will("Serra Angel")
    you.attack("Kamiz, Obscura Oculus", "Serra Angel")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 20 - 4 - 2 * 2


def test_that_creature_is_only_one_that_was_dealt_damage_this_way(table):
    you, them = table(you="2 Mountain; hand: Burn from Within; Lightning Bolt", them="Grizzly Bears")
    you.cast("Burn from Within", 0, at="Grizzly Bears")
    table.resolve()
    you.cast("Lightning Bolt", at="Grizzly Bears")
    table.resolve()
    assert them.graveyard == ["Grizzly Bears"]


def test_sentences_about_the_card_that_a_delayed_ability_finds_wait_for_it(table):
    you, them = table(
        you="4 Island; Codie, Vociferous Codex; hand: Divination; library: Forest; Lightning Bolt", them=""
    )
    you.activate("Codie, Vociferous Codex")
    you.cast("Divination")
    table.resolve()
    assert you.exile == ["Lightning Bolt"]
    you.cast("Lightning Bolt", at=them, way="free")
    table.resolve()
    assert them.life == 17


def test_it_in_a_loyalty_ability_is_not_the_planeswalker(table):
    you, _ = table(you="3 Island; Narset Transcendent; hand: Divination", them="")
    you.activate("Narset Transcendent", "rebound")
    table.resolve()
    you.cast("Divination")
    table.resolve()
    assert you.exile == ["Divination"]


def test_those_dragons_are_not_the_cards_just_put_into_a_library(table):
    you, _ = table(you="Zurgo and Ojutai; library: Lightning Bolt; Forest; Island", them="")
    you.attack("Zurgo and Ojutai")
    you.will("Lightning Bolt", True)
    table.advance_to(Step.END_COMBAT)
    assert you.hand == ["Lightning Bolt", "Zurgo and Ojutai"]


def test_the_counters_on_it_are_those_of_the_other_creature_that_died(table):
    you, _ = table(you="Counter Mourner; Mountain; hand: Countered Cub; Lightning Bolt", them="")
    you.cast("Countered Cub")
    table.resolve()
    you.cast("Lightning Bolt", at="Countered Cub")
    table.resolve()
    assert you.life == 22


def test_that_opponent_is_the_damaged_player_and_not_the_controller(table):
    you, them = table(you="Library Raider; Serra Angel", them="library: Island")
    you.attack("Serra Angel")
    table.advance_to(Step.END_COMBAT)
    assert (you.exile, them.exile) == ([], ["Island"])


def test_a_commander_put_into_the_command_zone_was_not_shuffled_in(table):
    you, _ = table(format=Format.COMMANDER, you="Serra Angel; hand: Free Reshuffle; command: Counter Mourner", them="")
    you.cast("Counter Mourner")
    table.resolve()
    you.cast("Free Reshuffle")
    you.will(True)
    table.resolve()
    assert (you.command, len(you.hand)) == (["Counter Mourner"], 1)
