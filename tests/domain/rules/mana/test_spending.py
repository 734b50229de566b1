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


def test_a_lasting_permission_follows_the_top_of_a_library(table):
    you, them = table(you="2 Mountain; hand: Peek and Play; library: 2 Lightning Bolt", them="")
    you.cast("Peek and Play")
    for _ in range(2):
        table.resolve()
        you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert them.life == 14


def test_a_lasting_permission_follows_the_top_of_a_graveyard(table):
    you, them = table(you="2 Mountain; hand: Grave Strip; Lightning Bolt", them="")
    you.cast("Grave Strip")
    for _ in range(2):
        table.resolve()
        you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert (them.life, you.exile) == (14, ["Lightning Bolt"])


def test_the_mana_spent_on_an_ability_may_be_noted_and_added_again(table):
    you, _ = table(you="Mana Locket; Forest; Island", them="")
    you.activate("Mana Locket", "Note")
    table.resolve()
    you.activate("Mana Locket", "Add")
    assert you.mana == "{G}{U}"


def test_some_mana_is_only_for_the_last_card_exiled_with_its_source(table):
    you, _ = table(you="Spell Freezer; hand: Llanowar Elves", them="")
    assert not you.can_cast("Llanowar Elves")
    you.activate("Spell Freezer", "Exile")
    table.resolve()
    you.cast("Llanowar Elves")
    assert table.stack == ["Llanowar Elves"]


def test_mana_is_added_for_each_colored_symbol(table):
    you, _ = table(you="Symbol Pendant; library: Grizzly Bears", them="")
    you.activate("Symbol Pendant")
    assert you.mana == "{G}"


def test_a_payment_counts_on_what_a_land_picked_in_a_cost_could_produce(table):
    you, them = table(you="Land Borrower; hand: Llanowar Elves", them="Forest")
    assert not you.can_cast("Llanowar Elves")
    them.activate("Forest")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.cast("Llanowar Elves")
    assert not them["Forest"].tapped


def test_lands_are_compared_by_what_they_could_produce(table):
    you, them = table(you="Forest; hand: Land Web", them="Forest; Island")
    you.cast("Land Web", at=you["Forest"])
    table.resolve()
    assert (them["Forest"].tapped, them["Island"].tapped) == (True, False)


def test_a_discount_on_buyback_leaves_the_mana_cost_alone(table):
    you, _ = table(you="Buyback Gem; Forest; hand: Returning Gift", them="")
    you.cast("Returning Gift", True)
    table.resolve()
    assert you.hand == ["Returning Gift"]
    assert not you.can_cast("Returning Gift")


def test_an_ability_may_lose_its_whole_mana_cost(table):
    you, _ = table(you="Sometimes Free", them="")
    assert not you.can_activate("Sometimes Free")
    you, _ = table(you="Sometimes Free; Grizzly Bears", them="")
    assert you.can_activate("Sometimes Free")


def test_one_player_may_ignore_shroud(table):
    you, them = table(you="Shy Willow; Forest; hand: Giant Growth", them="Forest; hand: Giant Growth")
    you.activate("Shy Willow", at=you)
    table.resolve()
    assert you.can_cast("Giant Growth")
    assert not them.can_cast("Giant Growth")


def test_a_spell_may_be_cast_for_its_suspend_cost(table):
    you, _ = table(you="Time Skipper; Forest; hand: Late Giant", them="")
    you.activate("Time Skipper")
    you.will("Late Giant")
    table.resolve()
    assert "Late Giant" in you.battlefield
    assert you["Forest"].tapped


def test_a_spell_may_be_cast_by_waterbending_its_mana_value(table):
    you, _ = table(you="Island; Rose Glasses; hand: Water Thief", them="graveyard: Grizzly Bears")
    you.cast("Water Thief")
    table.resolve()
    you.cast("Grizzly Bears", way="free")
    assert you["Island"].tapped
    assert you["Rose Glasses"].tapped


def test_a_restriction_after_instead_is_on_either_mana(table):
    you, _ = table(you="hand: Upkeep Flurry", them="")
    you.cast("Upkeep Flurry", at=you)
    you.will(True)
    table.resolve()
    assert [mana.restriction for mana in you.state.pool] == ["pay cumulative upkeep costs"]


def test_those_creatures_are_the_ones_that_a_rule_was_set_for(table):
    you, _ = table(you="Llanowar Elves; hand: Goading Imp", them="")
    you.activate("Llanowar Elves")
    you.cast("Goading Imp")
    table.advance_to(Step.END)
    table.resolve()
    assert "Llanowar Elves" in you.graveyard
