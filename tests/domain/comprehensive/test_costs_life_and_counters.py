"""CR 118-122."""

import pytest

from domain.engine.prompts import ActionKind
from domain.events.combat import DamageDealt
from domain.events.objects import ObjectMoved, Verb
from domain.events.terms import Purpose, Step, Zone
from tests.domain.comprehensive.workbench import cast, use


@pytest.mark.parametrize(("board", "ways"), [("", 0), ("Thalia, Guardian of Thraben", 0), ("Omniscience", 1)])
def test_no_mana_cost_is_unpayable_but_can_be_replaced(table, board, ways):
    """CR 118.6."""
    you, _ = table(you=f"{board}; 2 Plains; hand: Costless Vision", them="")
    assert len(you.actions(ActionKind.CAST)) == ways


def test_an_alternative_cost_leaves_the_mana_value_alone(table):
    """CR 118.9c."""
    you, them = table(you="2 Mountain; hand: Fireblast", them="Second Workbench")
    you.cast("Fireblast", way=you.actions(ActionKind.CAST)[0].keyword)
    assert them.can_activate("Second Workbench", "mana value 4")


def test_if_you_do_asks_whether_the_cost_was_paid_and_not_what_came_of_it(table):
    """CR 118.12."""
    you, _ = table(you="Fragile Truce; Rest in Peace; hand: Memnite", them="")
    cast(you, "Memnite")
    assert (you.exile, you.life) == (["Fragile Truce"], 23)


def test_a_cost_cannot_be_paid_with_what_has_gone(table):
    """CR 118.12."""
    you, _ = table(you="Workbench; Fragile Truce; hand: Memnite", them="")
    you.cast("Memnite")
    use(you, "Destroy target", at="Fragile Truce")
    table.resolve()
    assert you.life == 20


def test_a_search_that_finds_nothing_was_still_made(table):
    """CR 118.12b."""
    you, _ = table(you="Second Workbench", them="")
    use(you, "search", True, [])
    assert (you.hand, you.life) == ([], 21)


def test_no_life_can_be_paid_by_a_player_who_cannot_lose_any(table):
    """CR 119.4b."""
    you, _ = table(you="Frozen Fortune; hand: Blood Price", them="")
    cast(you, "Blood Price")
    assert you.hand == ["Plains"]


@pytest.mark.parametrize("hurt", [0, 1])
def test_life_totals_are_not_exchanged_if_one_cannot_change(table, hurt):
    """CR 119.7-8."""
    players = you, them = table(you="Workbench", them="Workbench; hand: Frozen Fortune; Leyline of Anticipation")
    use(you, "deals 1", at=players[hurt])
    table.next_turn()
    cast(them, "Frozen Fortune")
    before = you.life, them.life
    use(you, "Exchange")
    assert (you.life, them.life) == before


def test_each_source_of_life_gain_is_an_event_of_its_own(table):
    """CR 119.9."""
    you, _ = table(you="Grateful Cat; 2 Vampire Nighthawk", them="")
    you.attack("Vampire Nighthawk", "Vampire Nighthawk")
    table.advance_to(Step.END_COMBAT)
    assert you.size("Grateful Cat") == "4/4"


def test_gaining_no_life_is_not_gaining_life(table):
    """CR 119.9-10."""
    you, _ = table(you="Workbench; Grateful Cat; Generous Spring", them="")
    use(you, "gain 0")
    assert (you.life, table.stack) == (20, [])


def test_damage_to_a_planeswalker_that_is_a_creature_has_both_results(table):
    """CR 120.3."""
    you, _ = table(you="Workbench; March of the Machines; Garruk Wildspeaker", them="")
    use(you, "becomes an artifact", at="Garruk Wildspeaker")
    use(you, "deals 1", at="Garruk Wildspeaker")
    garruk = you["Garruk Wildspeaker"]
    assert (garruk.damage, garruk.counters["loyalty"]) == (1, 2)


def test_damage_stays_on_a_permanent_that_stops_being_a_creature(table):
    """CR 120.6."""
    you, _ = table(you="Workbench; March of the Machines; Mind Stone", them="")
    use(you, "deals 1", at="Mind Stone")
    use(you, "Destroy target", at="March of the Machines")
    assert (you["Mind Stone"].is_creature, you["Mind Stone"].damage) == (False, 1)


def test_no_damage_cannot_be_increased(table):
    """CR 120.8, 614.7a."""
    you, them = table(you="Workbench; Sharpened Edge", them="")
    use(you, "deals 0", at=them)
    use(you, "deals 1", at=them)
    assert them.life == 17


def test_damage_dealt_is_only_that_of_the_named_source(table):
    """CR 120.9."""
    you, _ = table(you="Thirsty Mount; Hill Giant", them="")
    you.attack("Thirsty Mount", "Hill Giant")
    table.advance_to(Step.END_COMBAT)
    assert you.life == 22


def test_the_active_player_draws_all_their_cards_first(table):
    """CR 121.2c."""
    you, them = table(you="", them="Workbench")
    use(them, "Each player draws")
    draws = [move.controller for move in table.events(ObjectMoved) if move.verb is Verb.DRAW]
    assert draws[-4:] == [you.seat, you.seat, them.seat, them.seat]


def test_a_draw_from_an_empty_library_may_be_chosen(table):
    """CR 121.3."""
    you, _ = table(you="Workbench; Second Workbench", them="")
    use(you, "Mill ten")
    with table.ending():
        use(you, "may draw", you, True)
    assert you.state.lost


def test_putting_a_card_into_a_hand_is_not_drawing_it(table):
    """CR 121.5."""
    you, _ = table(you="Workbench; Thought Reflection", them="")
    use(you, "into your hand")
    assert you.hand == ["Plains"]


def test_a_draw_from_an_empty_library_is_replaced(table):
    """CR 121.6a, 614.11."""
    you, _ = table(you="Workbench; Empty-Shelf Sage", them="")
    use(you, "Mill ten")
    use(you, "Each player draws")
    assert (you.life, you.state.lost) == (30, False)


@pytest.mark.parametrize(("board", "hand"), [("", []), ("Thought Reflection", ["Fog", "Fog"])])
def test_nothing_more_is_done_with_the_cards_of_a_replaced_draw(table, board, hand):
    """CR 121.6c, 614.11b."""
    you, _ = table(you=f"Workbench; {board}; library: 2 Fog", them="")
    use(you, "drawn this way")
    assert you.hand == hand


def test_draws_that_replace_damage_come_after_the_rest_of_it(table):
    """CR 121.7."""
    you, _ = table(you="Gentle Swans; Hill Giant; 3 Mountain; hand: Slagstorm", them="")
    cast(you, "Slagstorm", "each creature")
    assert len(you.hand) == 3
    assert table.events(DamageDealt)[-1].n < you.objects(Zone.HAND)[0].timestamp


def test_a_shield_counter_stops_one_destruction(table):
    """CR 122.1c."""
    you, _ = table(you="Workbench; Memnite", them="")
    use(you, "shield counter", at="Memnite")
    use(you, "Destroy all")
    assert (you.graveyard, you["Memnite"].counters) == ([], {})


def test_a_stun_counter_is_removed_instead_of_untapping(table):
    """CR 122.1d."""
    you, _ = table(you="Workbench; Memnite", them="")
    for words in ("Tap target", "stun counter", "Untap target"):
        use(you, words, at="Memnite")
    assert you["Memnite"].tapped
    assert you["Memnite"].counters == {}


def test_a_finality_counter_exiles_what_would_die(table):
    """CR 122.1h."""
    you, _ = table(you="Workbench; Memnite", them="")
    use(you, "finality counter", at="Memnite")
    use(you, "Destroy all")
    assert you.exile == ["Memnite"]


def test_a_counter_is_not_moved_to_what_cannot_have_it(table):
    """CR 122.5."""
    you, _ = table(you="Forest; hand: Simic Initiate; Countless Kite", them="")
    cast(you, "Simic Initiate")
    you.cast("Countless Kite")
    while table.stack:
        table.answer((0,) if table.prompt.purpose is Purpose.YES_OR_NO else ())
    assert you["Simic Initiate"].counters == {"+1/+1": 1}


def test_entering_with_counters_is_having_them_put_on(table):
    """CR 122.6."""
    you, _ = table(you="Counter Nursery; Counter Bell; hand: Memnite", them="")
    cast(you, "Memnite")
    assert you.life == 21


def test_the_third_counter_may_come_along_with_the_fourth(table):
    """CR 122.7."""
    you, _ = table(you="Third Chime", them="")
    lives = []
    for _ in range(3):
        you.activate("Third Chime")
        table.resolve()
        lives.append(you.life)
    assert lives == [20, 21, 21]


def test_the_counters_of_what_was_sacrificed_are_put_on_another(table):
    """CR 122.9."""
    you, _ = table(you="Memnite; hand: Passing Counters", them="")
    cast(you, "Passing Counters")
    you.activate("Passing Counters")
    table.resolve()
    assert you.size("Memnite") == "3/3"
