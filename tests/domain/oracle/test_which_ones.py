"""Which objects "other", "the rest" and "this way" take in, and what they were at the time."""

import pytest

from domain.cards.shorthand import read_cards
from domain.events.players import LifeGained
from domain.events.terms import Purpose, Step
from domain.oracle.cards import Unsupported, pin


def test_other_creatures_are_not_the_tokens_just_made(table):
    you, them = table(you="7 Plains; hand: Martial Coup", them="Grizzly Bears")
    you.cast("Martial Coup", 5)
    table.resolve()
    assert you.battlefield.count("Soldier Token") == 5
    assert them.graveyard == ["Grizzly Bears"]


@pytest.mark.parametrize(
    "text",
    [
        "Zombies you control get +2/+1 until end of turn. Destroy all other creatures.",
        "Each player chooses a creature type and returns all cards of that type from their graveyard to their hand.",
        "Choose three cards in each graveyard.",
        "Exile a card at random from each opponent's graveyard.",
        "Exile two target cards from each player's graveyard.",
    ],
)
def test_text_whose_meaning_cannot_be_settled_is_refused(text):
    with pytest.raises(Unsupported):
        pin(read_cards(f"Test Rally {{W}}\nInstant\n{text}")["Test Rally"])


def test_a_card_put_on_the_bottom_is_not_picked_again(table):
    you, _ = table(you="Island; Mountain; hand: Expressive Iteration; library: Lightning Bolt; Forest; Swamp", them="")
    you.cast("Expressive Iteration")
    you.will("Lightning Bolt", "Forest")
    table.resolve()
    assert (you.hand, you.library[0], you.exile) == (["Lightning Bolt"], "Forest", ["Swamp"])


def test_cards_revealed_this_way_are_not_the_rest(table):
    you, _ = table(you="4 Forest; hand: Zimone's Experiment; library: Grizzly Bears; Swamp", them="")
    you.cast("Zimone's Experiment")
    you.will(True, ["Grizzly Bears", "Swamp"])
    table.resolve()
    assert (you.hand, you.battlefield[4:]) == (["Grizzly Bears"], ["Swamp"])


def test_the_rest_go_to_the_bottom_though_nothing_is_revealed(table):
    you, _ = table(you="4 Forest; hand: Zimone's Experiment; library: 5 Swamp", them="")
    you.cast("Zimone's Experiment")
    you.will(False)
    table.resolve()
    assert you.library[:5] == ["Swamp"] * 5


def test_a_card_returned_to_another_hand_is_not_returned_to_yours(table):
    you, them = table(
        you="7 Island; Mountain; Soul Warden; hand: Act of Treason; Paradoxical Outcome", them="Grizzly Bears"
    )
    you.cast("Act of Treason", at="Grizzly Bears")
    table.resolve()
    you.cast("Paradoxical Outcome", at=["Grizzly Bears", "Soul Warden"])
    table.resolve()
    assert (you.hand, them.hand) == (["Soul Warden", "Plains"], ["Grizzly Bears"])


def test_a_token_exiled_this_way_is_not_a_card(table):
    you, _ = table(you="3 Plains; Grizzly Bears; hand: Raise the Alarm; Test Purge", them="")
    for spell in ("Raise the Alarm", "Test Purge"):
        you.cast(spell)
        table.resolve()
    assert you.life == 21


def test_that_much_is_what_the_reflexive_trigger_counted(table):
    you, them = table(you="Plains; hand: Test Tally", them="graveyard: 2 Lightning Bolt; Forest")
    you.cast("Test Tally", at=them)
    table.resolve()
    assert you.life == 22


def test_what_returns_as_an_enchantment_does_not_enter_as_a_creature(table):
    you, _ = table(you="Mountain; Soul Warden; Enduring Innocence; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at="Enduring Innocence")
    table.resolve()
    assert "Enduring Innocence" in you.battlefield
    assert not you["Enduring Innocence"].is_creature
    assert you.life == 20


@pytest.mark.parametrize(("grown_first", "life"), [(True, 25), (False, 20)])
def test_an_attacker_is_judged_as_it_was_when_it_attacked(table, grown_first, life):
    you, _ = table(you="Forest; Plains; Grizzly Bears; hand: Giant Growth; Test Boast", them="")
    if not grown_first:
        you.attack("Grizzly Bears")
    you.cast("Giant Growth", at="Grizzly Bears")
    table.resolve()
    if grown_first:
        you.attack("Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.cast("Test Boast")
    table.resolve()
    assert you.life == life


def test_only_the_cards_looked_for_are_put_onto_the_battlefield(table):
    you, _ = table(you="Forest; hand: Test Summons; library: Grizzly Bears; Swamp; Llanowar Elves", them="")
    you.cast("Test Summons")
    table.resolve()
    assert you.battlefield == ["Forest", "Grizzly Bears", "Llanowar Elves"]


def test_a_target_player_is_chosen_before_their_cards_and_life_is_gained_once(table):
    you, them = table(
        you="3 Swamp; hand: Suffer the Past; graveyard: 2 Plains", them="graveyard: Forest; Island; Swamp"
    )
    you.cast("Suffer the Past", 2, them, ["Forest", "Swamp"])
    table.resolve()
    assert (them.graveyard, them.life) == (["Island"], 18)
    assert [gain.amount for gain in table.events(LifeGained)] == [2]


def test_a_rider_after_instead_covers_the_usual_instruction_too(table):
    you, them = table(you="3 Mountain; hand: Lightning Bolt; Increasing Vengeance", them="Grizzly Bears")
    you.cast("Lightning Bolt", at=them)
    you.cast("Increasing Vengeance")
    you.will(True, "Grizzly Bears")
    table.resolve()
    assert (them.life, them.graveyard) == (17, ["Grizzly Bears"])


@pytest.mark.parametrize(("top", "may_pay"), [("Forest", False), ("Grizzly Bears", True)])
def test_an_offer_that_depends_on_a_hidden_card_is_made_whatever_the_card(table, top, may_pay):
    you, them = table(you="Wand of Denial", them=f"library: {top}")
    you.activate("Wand of Denial", at=them)
    table.run(lambda: table.prompt.purpose is not Purpose.PRIORITY or not table.stack)
    assert (table.prompt.purpose, bool(table.prompt.options)) == (Purpose.YES_OR_NO, may_pay)


@pytest.mark.parametrize(("willing", "hand"), [(True, []), (False, ["Grizzly Bears"])])
def test_otherwise_covers_declining(table, willing, hand):
    you, _ = table(you="Mountain; Matter Reshaper; hand: Lightning Bolt; library: Grizzly Bears", them="")
    you.cast("Lightning Bolt", at="Matter Reshaper")
    you.will(willing)
    table.resolve()
    assert (you.hand, "Grizzly Bears" in you.battlefield) == (hand, willing)


def test_a_player_is_asked_even_if_no_card_in_their_hand_fits_either_description(table):
    you, _ = table(you="Mountain; hand: Forge Call; Island", them="")
    you.cast("Forge Call")
    table.run(lambda: table.prompt.purpose is not Purpose.PRIORITY or not table.stack)
    assert (table.prompt.purpose, table.prompt.options) == (Purpose.YES_OR_NO, ())


@pytest.mark.parametrize(("theirs", "left"), [("", ["Plain Charm"]), ("Empty Tombs", [])])
def test_cards_in_a_graveyard_destroyed_this_way_are_not_those_exiled_instead(table, theirs, left):
    you, _ = table(you="Plain Charm; hand: Spring Cleaning Day", them=theirs)
    you.cast("Spring Cleaning Day")
    table.resolve()
    assert you.battlefield == left


def test_an_ability_that_a_card_gains_as_it_is_exiled_works_there(table):
    you, _ = table(you="Patient Voyager; hand: Plains", them="")
    you.activate("Patient Voyager")
    table.resolve()
    you.play("Plains")
    table.resolve()
    assert you["Patient Voyager"].counters == {"voyage": 1}


def test_borrowed_abilities_keep_their_order_whoever_is_active(table):
    you, _ = table(you="Borrowing Ooze; graveyard: Llanowar Elves", them="hand: Plains; graveyard: Idle Pinger")
    before = you["Borrowing Ooze"].now.abilities
    table.next_turn()
    table.players[1].play("Plains")
    assert (len(before), you["Borrowing Ooze"].now.abilities) == (3, before)


def test_a_payment_counts_on_extra_mana_from_a_land_that_has_become_a_creature(table):
    you, _ = table(you="Forest; hand: Burrowing Cub; Grizzly Bears", them="")
    assert not you.can_cast("Grizzly Bears")
    you.cast("Burrowing Cub")
    table.resolve()
    assert you.can_cast("Grizzly Bears")
