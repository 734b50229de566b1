"""CR 601-616: casting in progress, what triggers and for whom, linked abilities, and effects that come too late."""

import pytest

from domain.events.terms import Purpose, Step
from tests.domain.comprehensive.books import begin, do, resolve, tokens

TRIGGERS, DURATIONS = "Book of Triggers", "Book of Durations"


@pytest.mark.parametrize("card", ["Borrowed Haste", "Offered Haste"])
def test_a_spell_that_had_flash_is_cast_though_paying_ends_that(table, card):
    """CR 113.6e, 601.3d, 601.5a."""
    you, _ = table(you=f"Lotus Petal; hand: {card}", them="", step=Step.END)
    resolve(you, card)
    assert (you.battlefield, you.graveyard) == ([card], ["Lotus Petal"])


def test_a_spell_has_flash_only_while_its_condition_holds(table):
    """CR 601.3d."""
    you, _ = table(you="Forest; hand: Borrowed Haste", them="", step=Step.END)
    assert not you.can_cast("Borrowed Haste")


@pytest.mark.parametrize("zone", ["hand: Their Choice Bolt", "Their Choice Wand"])
def test_the_controller_targets_first_and_says_which_opponent_targets_next(table, zone):
    """CR 601.6a-b, 602.3a-b."""
    you, them, third = table(you=zone, them="", third="")
    you.play("Plains")
    you.will(them, third)
    third.will(you)
    table.answer((0,))
    asked = []
    while table.prompt.purpose is not Purpose.PRIORITY:
        asked.append(table.prompt.seat)
        table.decide()
    table.resolve()
    assert (asked, you.life, them.life) == ([you.seat, you.seat, third.seat], 18, 19)


def test_an_ability_may_ask_whether_all_its_conditions_were_met(table):
    """CR 603.1b, 701.67c, 702.189b."""
    you, _ = table(you="Two Bends; Firebending Ox; Forest", them="")
    you.activate("Two Bends")
    table.resolve()
    assert you.life == 21
    you.attack("Firebending Ox")
    table.resolve_top()
    assert (you.life, len(table.stack)) == (21, 1)
    table.resolve()
    assert you.life == 122


def test_an_ability_triggers_despite_split_second(table):
    """CR 603.2a."""
    you, them = table(you="Guttersnipe; hand: Sudden Blessing", them="")
    you.cast("Sudden Blessing")
    table.resolve_top()
    assert (table.stack, them.life) == (["Sudden Blessing"], 18)


def test_an_optional_ability_goes_on_the_stack_and_is_decided_as_it_resolves(table):
    """CR 603.5."""
    you, _ = table(you="hand: Optional Greeter", them="")
    you.will(True).cast("Optional Greeter")
    table.resolve_top()
    assert (len(table.stack), you.answers) == (1, [True])
    table.resolve()
    assert you.life == 21


def test_permanents_that_enter_together_see_each_other(table):
    """CR 603.6a."""
    you, _ = table(you=f"{TRIGGERS}; hand: 3 Soul Warden", them="")
    do(you, "Put all creature")
    assert you.life == 26


def test_a_delayed_trigger_with_a_duration_triggers_each_time(table):
    """CR 603.7b."""
    you, _ = table(you=f"{TRIGGERS}; 3 Memnite", them="")
    do(you, "Whenever a creature dies")
    do(you, "Destroy target", "Memnite")
    do(you, "Destroy all")
    assert you.life == 23


def test_a_delayed_trigger_has_the_source_and_controller_of_the_ability_that_made_it(table):
    """CR 603.7e."""
    you, them = table(you="Delayed Healer", them=TRIGGERS)
    you.activate("Delayed Healer")
    do(them, "Gain control", "Delayed Healer")
    table.advance_to(Step.END, resolve=False)
    assert table.state.objects[table.state.stack[-1]].controller == you.seat
    table.resolve()
    assert (you.life, them.life) == (18, 22)


def test_paying_several_times_triggers_once(table):
    """CR 603.12a."""
    you, _ = table(you="3 Forest; hand: Repeated Payer", them="")
    you.will(3)
    resolve(you, "Repeated Payer")
    assert (you.life, you["Forest"].tapped) == (21, True)


def test_a_mana_ability_that_adds_nothing_does_not_use_the_stack(table):
    """CR 605.2."""
    you, _ = table(you="Gaea's Cradle", them="")
    you.activate("Gaea's Cradle")
    assert (table.stack, you.mana, you["Gaea's Cradle"].tapped) == ([], "", True)


def test_tokens_created_with_a_permanent_are_not_those_of_another(table):
    """CR 607.2c."""
    you, _ = table(you="2 Token Warden", them="")
    first, second = you.objects("battlefield")
    you.activate(first, "Create")
    you.activate(second, "Create")
    table.resolve()
    you.activate(first, "Exile")
    table.resolve()
    assert len(tokens(you)) == 1


def test_a_permanent_knows_the_life_paid_as_it_entered_and_no_other(table):
    """CR 607.2g."""
    you, _ = table(you="hand: 2 Life-Fed Ox", them="")
    for life in (3, 5):
        you.will(life)
        resolve(you, "Life-Fed Ox")
    assert [ox.now.power for ox in you.objects("battlefield")] == [3, 5]


def test_the_cards_exiled_to_cast_a_spell_are_exiled_with_its_permanent(table):
    """CR 607.2q."""
    you, _ = table(you="hand: Hungry Wraith; graveyard: Memnite; Fog; exile: Hill Giant", them="")
    resolve(you, "Hungry Wraith", ["Memnite", "Fog"])
    assert you.size("Hungry Wraith") == "2/2"


def test_two_permissions_to_cast_as_though_work_together(table):
    """CR 609.4a."""
    you, _ = table(you="Flash Lender; graveyard: Memnite", them="", step=Step.END)
    assert you.can_cast("Memnite")


@pytest.mark.parametrize("words", ["Exile target creature until", "Target creature phases out until"])
def test_an_activated_ability_does_nothing_until_what_has_already_happened(table, words):
    """CR 610.3a, 610.4b."""
    you, them = table(you=DURATIONS, them="Memnite")
    memnite = them["Memnite"].id
    begin(you, words)
    do(you, "Destroy", DURATIONS)
    table.resolve()
    assert [obj.id for obj in them.objects("battlefield")] == [memnite]


def test_what_phased_out_until_an_event_misses_its_untap_step_and_phases_in_with_the_rest(table):
    """CR 610.4a, 610.4d."""
    you, them = table(you=DURATIONS, them="Memnite; Hill Giant")
    do(you, "Target creature phases", "Memnite")
    do(you, "Target creature phases")
    table.next_turn()
    assert them.battlefield == []
    do(you, "Destroy")
    assert sorted(them.battlefield) == ["Hill Giant", "Memnite"]


@pytest.mark.parametrize(
    ("words", "creature", "color"), [("Target creature gains", "Memnite", "red"), ("Create", "Knight Token", "blue")]
)
def test_a_change_of_text_reaches_a_tokens_own_ability_but_not_a_granted_one(table, words, creature, color):
    """CR 612.3, 612.4."""
    you, _ = table(you=f"{DURATIONS}; Memnite; hand: Word Swap", them="")
    do(you, words)
    you.cast("Word Swap", at=creature)
    you.will("red", "blue")
    table.resolve()
    you.answers.clear()
    assert you[creature].now.abilities == (f"Protection from {color}",)


def test_a_second_keyword_counter_gives_a_new_timestamp(table):
    """CR 613.7c."""
    you, _ = table(you=f"{DURATIONS}; Memnite", them="")
    do(you, "Put a flying")
    do(you, "Target creature loses")
    assert you["Memnite"].now.abilities == ()
    do(you, "Put a flying")
    assert "Flying" in you["Memnite"].now.abilities


def test_a_creature_is_not_devoured_twice(table):
    """CR 614.13b."""
    you, _ = table(you=f"{DURATIONS}; Memnite; hand: 2 Devouring Ox", them="")
    you.will(["Memnite"], ["Memnite"])
    do(you, "Put all creature")
    you.answers.clear()
    assert sorted(ox.now.power for ox in you.objects("battlefield")[1:]) == [1, 2]


def test_a_ban_does_not_reach_a_spell_that_was_already_cast(table):
    """CR 601.5, 614.17a."""
    you, _ = table(you=f"{DURATIONS}; hand: 2 Plain Blessing", them="")
    you.cast("Plain Blessing")
    do(you, "Players can't cast")
    table.resolve()
    assert (you.life, you.can_cast("Plain Blessing")) == (21, False)


def test_the_next_time_is_all_of_one_instance_of_damage_and_no_later_one(table):
    """CR 615.8."""
    you, them = table(you="Twice Deadly", them=DURATIONS)
    them.will("Twice Deadly")
    do(them, "The next time")
    you.attack("Twice Deadly")
    table.advance_to(Step.END_COMBAT)
    assert them.state.counters == {"poison": 2}


def test_a_way_to_pay_an_activation_cost_covers_what_is_added_to_it(table):
    """CR 602.1e."""
    you, _ = table(you="Any-Color Tinker; Red Surcharge; 2 Forest", them="")
    you.activate("Any-Color Tinker")
    table.resolve()
    assert (you.life, [land.tapped for land in you.objects("battlefield")[2:]]) == (21, [True, True])


@pytest.mark.parametrize(("hidden", "life"), [(False, 21), (True, 20)])
def test_a_card_that_is_discarded_unseen_does_not_trigger(table, hidden, life):
    """CR 603.2f."""
    you, them = table(you="Second Thoughts Shelf; hand: Discarded Blessing", them="Book of Deeds")
    you.will(hidden)
    do(them, "Target player discards", you)
    assert (you.hand, you.life) == ([], life)


def test_a_trigger_for_the_third_resolution_is_made_only_then(table):
    """CR 603.7h."""
    you, _ = table(you="Third Time Ox", them="")
    for life in (21, 22, 33, 34):
        you.activate("Third Time Ox")
        table.resolve()
        assert you.life == life


def test_abilities_on_the_two_faces_of_a_card_are_linked(table):
    """CR 607.1b."""
    you, _ = table(you="hand: Two-Faced Jailer; graveyard: Fog; exile: Murder", them="")
    resolve(you, "Two-Faced Jailer")
    for face in ("Two-Faced Jailer", "Two-Faced Pardoner"):
        you.activate(face)
        table.resolve()
    assert you.hand == ["Fog"]


def test_a_permanent_knows_what_was_paid_for_its_variable_additional_cost(table):
    """CR 607.2j."""
    you, _ = table(you="hand: Life-Cast Ox", them="")
    resolve(you, "Life-Cast Ox", 3)
    assert (you.life, you.size("Life-Cast Ox")) == (17, "4/4")


def test_an_ability_that_watches_a_resolution_triggers_when_that_is_over(table):
    """CR 608.2p."""
    you, _ = table(you="Final Chapter Ledger; hand: Read-Ahead Tale", them="")
    you.will(3).cast("Read-Ahead Tale")
    table.resolve_top()
    assert len(table.stack) == 1
    table.resolve_top()
    assert (you.life, len(table.stack)) == (120, 1)


def test_a_tax_that_comes_later_does_not_reach_what_is_on_the_stack(table):
    """CR 601.7, 602.4."""
    you, _ = table(you=f"{TRIGGERS}; Forest; Third Time Ox; hand: Plain Blessing; Late Taxer", them="")
    you.cast("Plain Blessing")
    you.activate("Third Time Ox")
    do(you, "Put all creature")
    table.resolve()
    assert (you.life, you["Forest"].tapped) == (22, False)


def test_a_delayed_trigger_of_a_replacement_is_controlled_by_whoever_had_its_source_then(table):
    """CR 603.7f."""
    you, them = table(you="Late Undertaker; Memnite", them=TRIGGERS)
    do(them, "Destroy target", "Memnite")
    do(them, "Gain control", "Late Undertaker")
    table.advance_to(Step.END)
    assert you.battlefield == ["Memnite"]


def test_two_abilities_may_be_linked_to_one_choice(table):
    """CR 607.4."""
    you, _ = table(you="Walking Boar; Hill Giant; Forest; hand: Color Pennant; Fog", them="")
    you.will("green")
    resolve(you, "Color Pennant")
    resolve(you, "Fog")
    assert (you.size("Walking Boar"), you.size("Hill Giant"), you.life) == ("2/2", "3/3", 21)


def test_an_effect_on_a_player_goes_by_what_the_layers_leave(table):
    """CR 613.10."""
    you, them = table(you=f"{DURATIONS}; Mountain; hand: Lightning Bolt", them="Warding Ox")
    do(you, "Target creature loses")
    resolve(you, "Lightning Bolt", them)
    assert them.life == 17


def test_the_face_that_enters_is_settled_before_other_replacements(table):
    """CR 616.1d."""
    you, _ = table(you="Book of Variants; Wolf Nursery; hand: Nightly Ox", them="")
    do(you, "It becomes night")
    resolve(you, "Nightly Ox")
    assert you.size("Nightly Wolf") == "3/3"
