"""Mutate (CR 702.140, 730), meld (CR 712.4) and convert (CR 701.28)."""

import pytest

from domain.abilities.mana_cost import mana_value
from domain.events.terms import Format, ObjectKind, Step, Zone
from domain.state.fold import replay
from projections.viewer import Viewer

TOOLS = "Merger's Toolbox"


def mutate(table, you, target, where, card="Free Mutant"):
    you.cast(card, way="mutate", at=target)
    you.will(where)
    table.resolve()


def use(table, you, words, *targets):
    you.activate(TOOLS, words, *targets)
    table.resolve()


def told(table, player):
    return [line.text for line in Viewer.after(player.seat, table.moves).history]


def test_a_mutated_creature_is_the_top_card_with_all_abilities_and_is_still_the_same_object(table):
    you, them = table(you="Serra Angel; hand: 2 Free Mutant", them="")
    angel = you["Serra Angel"].id
    mutate(table, you, "Serra Angel", "Under")
    assert you.battlefield == ["Serra Angel"]
    assert {"Flying", "Reach"} <= set(you["Serra Angel"].now.abilities)
    mutate(table, you, "Serra Angel", "Over")
    assert (you["Free Mutant"].id, you["Free Mutant"].now.subtypes, you.life) == (angel, ("Beast",), 20 + 1 + 2 + 2)
    assert you.possible_attackers() == ["Free Mutant"]
    assert {"Free Mutant mutates under Serra Angel", "Free Mutant mutates over Serra Angel"} <= set(told(table, them))
    assert replay(table.state.log).objects == table.state.objects


def test_only_a_non_human_creature_with_the_same_owner_can_be_mutated(table):
    you, _ = table(you="Student of Warfare; hand: Free Mutant", them="Grizzly Bears")
    assert not you.can_cast("Free Mutant", "mutate")


def test_a_mutating_spell_whose_target_is_gone_enters_as_a_creature(table):
    you, _ = table(you=f"Grizzly Bears; {TOOLS}; hand: Free Mutant", them="")
    you.cast("Free Mutant", way="mutate")
    use(table, you, "Destroy")
    assert (you.battlefield, you.life) == ([TOOLS, "Free Mutant"], 20)


def test_one_creature_dies_and_each_card_is_put_into_the_graveyard(table):
    you, _ = table(you=f"Grizzly Bears; Mourner of Cards; {TOOLS}; hand: Free Mutant", them="")
    mutate(table, you, "Grizzly Bears", "Over")
    use(table, you, "Destroy")
    assert (you.graveyard, you.life) == (["Free Mutant", "Grizzly Bears"], 21 + 1 + 200)


def test_an_effect_that_follows_a_merged_permanent_finds_each_card(table):
    you, _ = table(you=f"Grizzly Bears; {TOOLS}; hand: Free Mutant", them="")
    mutate(table, you, "Grizzly Bears", "Over")
    use(table, you, "then return")
    assert you.battlefield == [TOOLS, "Free Mutant", "Grizzly Bears"]


def test_the_owner_orders_the_cards_in_a_library_and_nobody_else_learns_the_order(table):
    histories = []
    for order in (["Grizzly Bears", "Free Mutant"], ["Free Mutant", "Grizzly Bears"]):
        you, them = table(you=f"Grizzly Bears; {TOOLS}; hand: Free Mutant", them="")
        mutate(table, you, "Grizzly Bears", "Over")
        you.activate(TOOLS, "on top")
        you.will(order)
        table.resolve()
        assert you.library[:-3:-1] == order
        histories.append(told(table, them))
    assert histories[0] == histories[1]


def test_it_is_a_token_only_if_the_token_is_on_top_and_its_cards_are_still_replaced_as_cards(table):
    you, _ = table(you=f"{TOOLS}; Card Banisher; hand: Free Mutant", them="")
    use(table, you, "Saproling")
    mutate(table, you, "Saproling Token", "Under")
    assert you["Saproling Token"].kind is ObjectKind.TOKEN
    use(table, you, "Destroy")
    assert (you.graveyard, you.exile) == ([], ["Free Mutant"])


def test_a_copy_has_all_that_was_merged_and_merging_applies_after_an_earlier_copy_effect(table):
    you, _ = table(you=f"Grizzly Bears; {TOOLS}; hand: Free Mutant", them="Serra Angel")
    bears = you["Grizzly Bears"]
    use(table, you, "becomes a copy", bears, "Serra Angel")
    mutate(table, you, bears, "Over")
    use(table, you, "token that's a copy", bears)
    assert [obj.now.name for obj in you.objects("battlefield") if "Flying" in obj.now.abilities] == ["Free Mutant"] * 2
    table.next_turn()
    assert "Flying" not in bears.now.abilities


def test_a_face_down_component_stays_secret_until_the_permanent_is_turned_up(table):
    you, them = table(you="3 Forest; hand: Shy Lizard; Free Mutant", them="")
    you.cast("Shy Lizard", way="morph")
    table.resolve()
    mutate(table, you, you[""], "Under")
    assert (you.size(""), you[""].now.abilities) == ("2/2", ())
    assert "Shy Lizard" not in {face.name for face in Viewer.after(them.seat, table.moves).view.faces}
    you.activate(you[""], "Turn face up")
    assert {"Trample", "Reach"} <= set(you["Shy Lizard"].now.abilities)


def test_a_commander_deals_commander_damage_from_underneath_and_goes_home_alone(table):
    you, them = table(you=f"Grizzly Bears; {TOOLS}; command: Mutant Chief", them="", format=Format.COMMANDER)
    mutate(table, you, "Grizzly Bears", "Under", "Mutant Chief")
    you.attack("Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    (leader,) = Viewer.after(them.seat, table.moves).view.commanders
    assert [tally.count for tally in leader.damage] == [2]
    you.activate(TOOLS, "owner's hand")
    you.will(True)
    table.resolve()
    assert (you.hand, you.command) == (["Grizzly Bears"], ["Mutant Chief"])
    assert not you["Grizzly Bears"].commander


def test_a_double_faced_component_transforms(table):
    you, _ = table(you=f"Robot Scout; {TOOLS}; hand: Free Mutant", them="")
    mutate(table, you, "Robot Scout", "Over")
    use(table, you, "Transform")
    assert "Living metal" in you["Free Mutant"].now.abilities


def test_two_cards_meld_into_one_permanent_and_come_apart_again(table):
    you, them = table(you=f"Upper Half; Lower Half; {TOOLS}", them="")
    you.activate("Upper Half")
    table.resolve()
    assert (you.battlefield, you.exile, you.life) == ([TOOLS, "Whole Horror"], [], 27)
    assert "Upper Half and Lower Half meld into Whole Horror" in told(table, them)
    assert mana_value(you["Whole Horror"]) == 5
    use(table, you, "Transform")
    use(table, you, "token that's a copy")
    assert [mana_value(obj) for obj in you.objects("battlefield") if obj.now.name == "Whole Horror"] == [5, 0]
    use(table, you, "then return", you["Whole Horror"])
    assert you.battlefield == [TOOLS, "Whole Horror", "Upper Half", "Lower Half"]


def test_a_copy_cannot_be_melded_so_both_stay_in_exile(table):
    you, _ = table(you=f"Upper Half; Grizzly Bears; {TOOLS}", them="Lower Half")
    use(table, you, "becomes a copy", "Grizzly Bears", "Lower Half")
    you.activate("Upper Half")
    table.resolve()
    assert (you.battlefield, you.exile) == ([TOOLS], ["Upper Half", "Grizzly Bears"])


def test_a_card_cast_converted_is_a_creature_only_in_its_controllers_turn_until_it_converts(table):
    you, _ = table(you="Forest; hand: Robot Scout", them="")
    you.cast("Scout Car", way="more than meets the eye")
    table.resolve()
    assert (you["Scout Car"].is_creature, mana_value(you["Scout Car"])) == (True, 5)
    table.next_turn()
    assert not you["Scout Car"].is_creature
    you.activate("Scout Car", "Convert")
    table.resolve()
    assert you["Robot Scout"].is_creature


@pytest.mark.parametrize(("top", "size"), [("Free Mutant", "4/4"), ("Grizzly Bears", "2/2")])
def test_whoever_exiles_it_chooses_which_card_is_the_last_exiled(table, top, size):
    you, them = table(you="Grizzly Bears; hand: Free Mutant", them="Latest Mimic")
    mutate(table, you, you["Grizzly Bears"], "Over")
    them.activate("Latest Mimic", at=you.objects(Zone.BATTLEFIELD)[0])
    them.will([top, *({"Free Mutant", "Grizzly Bears"} - {top})])
    table.resolve()
    assert them.size("Latest Mimic") == size


@pytest.mark.parametrize("order", [["Free Mutant", "Grizzly Bears"], ["Grizzly Bears", "Free Mutant"]])
def test_its_owner_orders_its_cards_in_a_graveyard_whose_order_matters(table, order):
    you, _ = table(you=f"Grizzly Bears; {TOOLS}; hand: Free Mutant; graveyard: Fresh Grave", them="")
    mutate(table, you, you["Grizzly Bears"], "Over")
    you.activate(TOOLS, "Destroy")
    you.will(order)
    table.resolve()
    assert you.graveyard == ["Fresh Grave", *order[::-1]]
