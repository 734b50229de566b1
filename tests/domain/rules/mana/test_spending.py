"""What mana may be spent on and as, and what becomes of mana that is not spent."""

from domain.events.players import SideboardSet
from domain.events.terms import Step


def test_some_mana_is_only_for_costs_with_x(table):
    you, _ = table(you="Mana for X; Forest; hand: Grizzly Bears; Gain X Life", them="")
    assert not you.can_cast("Grizzly Bears")
    you.cast("Gain X Life")
    table.resolve()
    assert you.life == 22


def test_some_mana_pays_no_generic_cost(table):
    you, _ = table(you="Symbols Only; hand: Grizzly Bears; Llanowar Elves", them="")
    assert not you.can_cast("Grizzly Bears")
    you.activate("Symbols Only")
    assert not you.can_cast("Grizzly Bears")
    you.cast("Llanowar Elves")
    assert you.mana == "{W}"


def test_one_color_may_stand_for_another_but_no_other_may(table):
    you, _ = table(you="Rose Glasses; Plains; hand: Lightning Bolt; Llanowar Elves", them="")
    assert you.can_cast("Lightning Bolt")
    assert not you.can_cast("Llanowar Elves")
    you, _ = table(you="Rose Glasses; Island; hand: Lightning Bolt", them="")
    assert not you.can_cast("Lightning Bolt")


def test_a_size_follows_the_mana_pool(table):
    you, _ = table(you="Mana Hoarder; Forest", them="")
    you.activate("Forest")
    you.activate("Mana Hoarder")
    assert you.size("Mana Hoarder") == "3/3"
    table.advance_to(Step.END)
    assert you.size("Mana Hoarder") == "1/1"


def test_mana_that_becomes_colorless_is_not_lost(table):
    you, them = table(you="Gray Horizon; Mana Burner; Forest", them="Island")
    you.activate("Forest")
    them.activate("Island")
    table.next_turn()
    assert (you.mana, you.life, them.mana, them.life) == ("{C}", 20, "", 19)


def test_a_player_is_made_to_tap_out_and_hand_over_the_mana(table):
    you, them = table(you="hand: Take Their Mana", them="Forest; Island; tapped Plains")
    you.cast("Take Their Mana", at=them)
    table.resolve()
    assert (you.mana, them.mana) == ("{G}{U}", "")


def test_life_is_paid_for_mana_during_a_payment_or_with_priority(table):
    you, _ = table(you="Forest; hand: Life into Mana; Gain X Life", them="")
    you.cast("Life into Mana")
    table.resolve()
    you.activate("Life into Mana", "Pay life", 2)
    assert (you.mana, you.life) == ("{C}{C}", 18)
    you.cast("Gain X Life", 10)
    assert you.life == 10


def test_a_land_may_produce_a_color_of_its_controllers_choice(table):
    you, _ = table(you="Any Color Harvest; Island; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt")
    assert table.stack == ["Lightning Bolt"]


def test_a_trigger_knows_how_much_a_mana_ability_produced(table):
    you, _ = table(you="Growing Producer", them="")
    you.activate("Growing Producer")
    table.resolve()
    assert you.size("Growing Producer") == "3/3"


def test_one_card_is_played_from_outside_the_game_if_it_can_be(table):
    you, _ = table(you="Forest; hand: Play from Outside", them="hand: Serra Angel; Llanowar Elves")
    table.engine._game.emit(SideboardSet(0, ("Serra Angel", "Llanowar Elves")))
    you.cast("Play from Outside")
    table.resolve()
    you.activate("Play from Outside", "outside", "Serra Angel")
    assert (table.stack, len(you.state.sideboard)) == ([], 2)
    you.activate("Play from Outside", "outside", "Llanowar Elves")
    table.resolve()
    assert (you.battlefield, you.state.sideboard) == (["Forest", "Llanowar Elves"], ("Serra Angel",))
    assert not you.can_activate("Play from Outside")
