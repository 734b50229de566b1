"""X on a permanent that enters (CR 107.3m), and the tap and untap symbols (CR 107.5, 107.6)."""

import pytest

from domain.events.terms import Step

MASSACRE, GADWICK = "The Meathook Massacre", "Gadwick, the Wizened"
TAPPERS = ["Prodigal Pyromancer", "Llanowar Elves"]
UNTAPPERS = ["Pili-Pala", "Order of Whiteclay", "Safehold Sentry"]


@pytest.mark.parametrize(("card", "x"), [("Endless One", 4), ("Walking Ballista", 2)])
def test_an_enters_replacement_knows_the_spells_x(table, card, x):
    you, _ = table(you=f"5 Plains; hand: {card}", them="")
    you.cast(card, x)
    table.resolve()
    assert you[card].counters == {"+1/+1": x}


@pytest.mark.parametrize("removed", [False, True])
def test_an_enters_trigger_knows_the_spells_x_even_after_its_source_has_left(table, removed):
    you, them = table(you=f"5 Swamp; hand: {MASSACRE}", them="Serra Angel; 2 Plains; hand: Disenchant")
    you.cast(MASSACRE, 2)
    table.resolve_top()
    if removed:
        them.cast("Disenchant")
    table.resolve()
    assert (them.size("Serra Angel"), you.graveyard) == ("2/2", [MASSACRE] * removed)


def test_each_enters_trigger_keeps_its_own_x_when_the_permanent_is_flickered(table):
    you, _ = table(you=f"5 Island; hand: {GADWICK}; Cloudshift; Plains", them="")
    you.cast(GADWICK, 2)
    table.resolve()
    assert len(you.hand) == 4
    you.play("Plains")
    you.cast("Cloudshift")
    table.resolve()
    assert (len(you.hand), you.graveyard) == (2, ["Cloudshift"])


@pytest.mark.parametrize(("card", "destroyed"), [("Endless One", True), ("Walking Ballista", True), (GADWICK, False)])
def test_x_is_zero_for_the_permanent_itself(table, card, destroyed):
    you, _ = table(you=f"Ratchet Bomb; 5 Island; hand: {card}", them="")
    you.cast(card, 2)
    table.resolve()
    you.activate("Ratchet Bomb", "Destroy")
    table.resolve()
    assert (card in you.graveyard) is destroyed


@pytest.mark.parametrize("card", ["Endless One", "Walking Ballista"])
def test_x_is_zero_for_a_permanent_that_was_not_cast(table, card):
    you, _ = table(you=f"5 Plains; hand: {card}; Cloudshift", them="")
    you.cast(card, 2)
    table.resolve()
    you.cast("Cloudshift")
    table.resolve()
    assert sorted(you.graveyard) == ["Cloudshift", card]


def test_another_replacement_adds_to_x_counters(table):
    you, _ = table(you="3 Plains; Hardened Scales; hand: Endless One", them="")
    you.cast("Endless One", 3)
    table.resolve()
    assert you.size("Endless One") == "4/4"


@pytest.mark.parametrize("card", [*TAPPERS, "Forest", "Ratchet Bomb"])
def test_the_tap_symbol_taps_and_cannot_be_paid_twice(table, card):
    you, _ = table(you=card, them="")
    you.activate(card)
    assert you[card].tapped
    assert not you.can_activate(card)


@pytest.mark.parametrize("card", TAPPERS)
def test_a_new_creature_cannot_pay_the_tap_symbol_until_its_controllers_next_turn(table, card):
    you, _ = table(you=f"3 Mountain; Forest; hand: {card}", them="")
    you.cast(card)
    table.resolve()
    assert not you.can_activate(card)
    table.next_turn()
    assert not you.can_activate(card)
    table.advance_to(Step.UPKEEP)
    assert you.can_activate(card)


def test_a_new_permanent_that_is_not_a_creature_can_pay_the_tap_symbol(table):
    you, _ = table(you="Plains; hand: Sol Ring", them="")
    you.cast("Sol Ring")
    table.resolve()
    assert you.can_activate("Sol Ring")


def test_a_new_land_cannot_pay_the_tap_symbol_while_it_is_a_creature(table):
    you, _ = table(you="Plains; hand: Mutavault", them="")
    you.play("Mutavault")
    you.activate("Plains")
    you.activate("Mutavault", "becomes")
    assert you.can_activate("Mutavault", "Add")
    table.resolve()
    assert not you.can_activate("Mutavault", "Add")


def test_automatic_payment_does_not_tap_a_new_creature(table):
    you, _ = table(you="Forest; hand: 2 Llanowar Elves", them="")
    you.cast("Llanowar Elves")
    table.resolve()
    assert not you.can_cast("Llanowar Elves")


@pytest.mark.parametrize("card", TAPPERS)
def test_a_creature_that_changed_hands_and_came_back_is_new_again(table, card):
    you, them = table(you=card, them="5 Island; 2 Plains; hand: Mind Control; Disenchant")
    table.next_turn()
    them.cast("Mind Control")
    table.resolve()
    assert not them.can_activate(card)
    table.next_turn()
    them.cast("Disenchant")
    table.resolve()
    assert card in you.battlefield
    assert not you.can_activate(card)


@pytest.mark.parametrize("card", UNTAPPERS)
def test_the_untap_symbol_untaps_and_needs_a_tapped_permanent(table, card):
    you, _ = table(you=f"{card}; 6 Plains; graveyard: Grizzly Bears", them="")
    assert not you.can_activate(card)
    you.attack(card)
    you.activate(card)
    assert not you[card].tapped
    assert not you.can_activate(card)


@pytest.mark.parametrize("card", UNTAPPERS)
@pytest.mark.parametrize("helper", ["", "Thousand-Year Elixir", "Fervor"])
def test_a_new_creature_cannot_pay_the_untap_symbol_without_haste(table, card, helper):
    you, _ = table(you=f"Springleaf Drum; {helper}; 7 Plains; hand: {card}; graveyard: Grizzly Bears", them="")
    you.cast(card)
    table.resolve()
    you.activate("Springleaf Drum")
    assert you[card].tapped
    assert you.can_activate(card) is bool(helper)


@pytest.mark.parametrize("card", TAPPERS)
def test_thousand_year_elixir_lets_a_new_creature_tap_but_not_attack(table, card):
    you, _ = table(you=f"Thousand-Year Elixir; 3 Mountain; Forest; hand: {card}", them="")
    you.cast(card)
    table.resolve()
    assert you.can_activate(card)
    assert you.possible_attackers() == []


@pytest.mark.parametrize(("card", "lands"), [("Pili-Pala", 1), ("Order of Whiteclay", 2)])
def test_a_permanent_cannot_untap_for_its_own_cost_and_then_help_pay(table, card, lands):
    you, _ = table(you=f"{card}; Cryptolith Rite; {lands} Plains; graveyard: Grizzly Bears", them="")
    you.attack(card)
    assert not you.can_activate(card, "{Q}")


@pytest.mark.parametrize(("card", "lands"), [("Pili-Pala", 1), ("Order of Whiteclay", 2)])
def test_a_permanent_can_tap_for_mana_and_then_untap_for_its_own_cost(table, card, lands):
    you, _ = table(you=f"{card}; Cryptolith Rite; {lands} Plains; graveyard: Grizzly Bears", them="")
    you.activate(card, "{Q}")
    assert (you[card].tapped, you["Plains"].tapped) == (False, True)
    assert you.mana or table.stack == [card]


def test_a_permanent_cannot_tap_for_mana_and_for_its_own_cost(table):
    you, _ = table(you="Mind Stone", them="")
    assert not you.can_activate("Mind Stone", "Draw")
