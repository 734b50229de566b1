"""Rules that few cards need, or none so far."""

import pytest

from domain.cards.shorthand import read_cards
from domain.events.objects import CountersAdded
from domain.events.players import DieRolled
from domain.events.terms import Purpose, Step
from domain.oracle.cards import pin
from domain.oracle.reader import Unsupported, attempt
from tests.domain.comprehensive.books import begin, do, newest, resolve


def test_choices_that_are_made_together_come_in_the_order_of_the_text(table):
    """CR 101.4c."""
    you, _ = table(you="Book of Rarities; Forest; Island; Memnite; Ornithopter", them="")
    begin(you, "Each player sacrifices")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert [option.label for option in table.prompt.options] == ["Memnite", "Ornithopter"]


def test_y_is_defined_like_x(table):
    """CR 107.3p."""
    you, _ = table(you="Memnite; 3 Forest; hand: Lopsided Wolf", them="")
    resolve(you, "Lopsided Wolf")
    assert you.size("Memnite") == "2/3"


def test_a_permanent_with_no_types_stays(table):
    """CR 110.4c."""
    you, _ = table(you="Book of Rarities; Shapeless Pebble", them="")
    assert not you["Shapeless Pebble"].now.types
    do(you, "Destroy target permanent", "Shapeless Pebble")
    assert you.graveyard == ["Shapeless Pebble"]


def test_a_token_that_is_named_for_a_card_is_like_that_card(table):
    """CR 111.11, in the words in which such a card is restated."""
    you, _ = table(you="Goyf Caller; graveyard: Memnite", them="")
    you.activate("Goyf Caller")
    table.resolve()
    assert (you.size("Tarmogoyf"), newest(you).now.mana_cost) == ("2/3", "{1}{G}")


def test_some_targets_can_be_changed_and_others_left(table):
    """CR 115.7c."""
    you, them = table(you="Book of Rarities; Memnite; hand: Two Sparks", them="Llanowar Elves")
    you.cast("Two Sparks", "Memnite", them)
    you.will(True, "Llanowar Elves")
    do(you, "You may choose new targets")
    table.resolve()
    assert (them.graveyard, them.life, you.graveyard) == (["Llanowar Elves"], 18, ["Two Sparks"])


def test_a_player_need_not_tap_lands_to_pay(table):
    """CR 118.3c."""
    you, them = table(you="2 Mountain; hand: Lightning Bolt", them="Book of Rarities")
    you.cast("Lightning Bolt", at=them)
    you.will(False)
    do(them, "Counter target spell")
    assert (table.stack, them.life, sum(land.tapped for land in you.objects("battlefield"))) == ([], 20, 1)


@pytest.mark.parametrize(
    ("side", "card"),
    [
        ("Colorless Discount", "Colorless Idol"),
        ("Phyrexian Discount", "Lightning Bolt"),
        ("Snow Discount", "Chromatic Sphere"),
    ],
)
def test_a_reduction_by_unusual_symbols_makes_a_spell_free(table, side, card):
    """CR 118.7d, 118.7f, 118.7g."""
    you, _ = table(you=f"{side}; hand: {card}", them="")
    assert you.can_cast(card)


def test_a_card_in_a_graveyard_can_have_counters_until_it_leaves(table):
    """CR 122.1a, 122.2."""
    you, _ = table(you="Book of Rarities; graveyard: Memnite", them="")
    do(you, "Put a +1/+1 counter")
    assert (you["Memnite"].counters, you.size("Memnite")) == ({"+1/+1": 1}, "2/2")
    do(you, "Return target creature card from your graveyard to the battlefield.")
    assert you.size("Memnite") == "1/1"


def test_a_card_puts_counters_on_itself_where_its_ability_functions(table):
    you, _ = table(you="hand: Delayed Doom; graveyard: Burial Tally", them="")
    you.activate("Delayed Doom")
    table.advance_to(Step.END)
    assert (you["Burial Tally"].counters, you["Delayed Doom"].counters) == ({"corpse": 1}, {"time": 4})


@pytest.mark.parametrize(
    "line",
    [
        "Put a +1/+1 counter on a creature card in your hand.",
        "Put a +1/+1 counter on the top card of your library.",
        "Move a +1/+1 counter from target creature onto target creature card in your graveyard.",
        "Double the number of +1/+1 counters on target creature card in your graveyard.",
        "When ~ dies, put its counters on target creature card in your graveyard.",
        "Distribute two +1/+1 counters among any number of creature cards in your graveyard.",
    ],
)
def test_other_ways_to_give_counters_to_cards_are_refused(line):
    assert not attempt(line)


def test_a_name_differs_from_no_name(table):
    """CR 201.2c, in the words in which such cards are restated."""
    you, _ = table(you="Book of Rarities; Memnite", them="")
    do(you, "Manifest")
    do(you, "Choose target creature", newest(you))
    assert "Memnite" in you.graveyard


@pytest.mark.parametrize("text", ["Shuffle your library.", "Draw a card, then"])
def test_a_revealed_top_card_that_was_hidden_for_a_moment_is_a_new_object(table, text):
    """CR 401.6."""
    you, _ = table(you="Book of Rarities; Brief Window", them="")
    you.activate("Brief Window")
    table.resolve()
    top = table.state.players[0].library[-1]
    assert any(action.object == top for action in you.actions())
    for _ in range(30):
        do(you, text)
        assert not any(action.object == top for action in you.actions())


def test_a_battle_does_not_enter_attacking(table):
    """CR 506.3g."""
    you, _ = table(you="Book of Rarities; graveyard: Walking Siege", them="")
    table.advance_to(Step.BEGIN_COMBAT)
    do(you, "Return target creature card from your graveyard to the battlefield tapped")
    assert (you["Walking Siege"].tapped, table.state.attackers) == (True, [])


@pytest.mark.parametrize(("becomes", "counters"), [("battle.", {"defense": 3}), ("planeswalker.", {"defense": 4})])
def test_a_battle_and_planeswalker_stays_attacked_as_a_battle_only(table, becomes, counters):
    """CR 506.4e: as a planeswalker, it is not controlled by its protector."""
    you, _ = table(you="Book of Rarities; Memnite; hand: Loyal Siege", them="")
    resolve(you, "Loyal Siege")
    you.attack("Memnite", at="Loyal Siege")
    do(you, f"Target permanent becomes a {becomes}", "Loyal Siege")
    table.advance_to(Step.END_COMBAT)
    assert you["Loyal Siege"].counters == {"loyalty": 4, **counters}


@pytest.mark.parametrize(("other", "triggers"), [("", False), ("Open Hands", True)])
def test_an_ability_triggers_from_a_hand_only_if_all_can_see_it(table, other, triggers):
    """CR 603.2f."""
    you, _ = table(you="hand: Memnite", them=f"{other}; hand: Shy Blessing")
    you.cast("Memnite")
    assert ("Shy Blessing" in table.stack) is triggers


def test_a_card_that_goes_from_one_hidden_zone_to_another_does_not_trigger(table):
    """CR 603.2f."""
    you, _ = table(you="Book of Rarities; Homesick Spirit", them="")
    you.activate("Homesick Spirit")
    table.resolve()
    assert you.life == 21
    do(you, "Draw a card, then")
    assert (you.hand, you.life) == ([], 21)


def test_a_card_in_an_opening_hand_is_the_source_of_its_delayed_trigger(table):
    """CR 603.7g."""
    _, them = table(you="", them="hand: Early Riser", step=None)
    them.will(True)
    table.settle()
    ability = table.state.objects[table.state.stack[-1]]
    assert (table.state.name(ability.source), ability.controller) == ("Early Riser", them.seat)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Enchantment — Aura\nEnchant creature", "Enchant artifact"),
        ('Artifact\n~ has "{0}: Exile target creature."', "{0}: Return all cards exiled with ~ to the battlefield."),
    ],
)
def test_a_self_granted_linked_ability_and_a_second_enchant_ability_are_refused(first, second):
    """CR 607.1a, 702.5c."""
    assert pin(read_cards(f"Oddity {{0}}\n{first}")["Oddity"])
    with pytest.raises(Unsupported):
        pin(read_cards(f"Oddity {{0}}\n{first}\n{second}")["Oddity"])


def test_a_player_has_amassed_even_if_the_army_got_no_counters(table):
    """CR 701.47b."""
    you, _ = table(you="Book of Rarities; Barren Field", them="")
    do(you, "Amass")
    assert (you.life, list(table.events(CountersAdded))) == (21, [])


def test_doubles_are_two_equal_results(table):
    """CR 706.5, in the words in which that card is restated."""
    you, _ = table(you="Book of Rarities", them="")
    for _ in range(20):
        do(you, "Roll two")
    results = [roll.result for roll in table.events(DieRolled)]
    assert 20 < you.life == 20 + sum(map(int.__eq__, results[::2], results[1::2]))


@pytest.mark.parametrize(("gone", "life"), [(False, 21), (True, 20)])
def test_mana_and_life_cannot_be_paid_along_with_an_action_that_is_impossible(table, gone, life):
    """CR 118.12, 608.2d."""
    you, _ = table(you="Book of Rarities; Second Chance Shrine; Memnite; Swamp", them="")
    begin(you, "Destroy target permanent", "Memnite")
    table.resolve_top()
    you.activate("Second Chance Shrine") if gone else you.will(True)
    table.resolve()
    assert (you.life, you["Swamp"].tapped) == (life, not gone)


def test_a_cost_whose_x_is_undefined_cannot_be_paid(table):
    you, _ = table(you="Empty Mold; hand: Empty Mold; Memnite", them="")
    assert not you.can_activate("Empty Mold")
    you.will(True, "Memnite")
    resolve(you, "Empty Mold")
    assert you.can_activate(newest(you))
