"""Effects on the course of a turn, and on phasing."""

from domain.events.terms import Phase, Purpose, Step
from domain.events.turn import PhaseBegan


def phases(table):
    return [began.phase for began in table.events(PhaseBegan)]


def test_phases_are_added_after_the_second_main_phase(table):
    you, _ = table(you="hand: Second Front", them="")
    you.cast("Second Front")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.life == 20
    table.advance_to(Step.END)
    assert phases(table)[-5:] == [Phase.COMBAT, Phase.MAIN, Phase.COMBAT, Phase.MAIN, Phase.ENDING]
    assert you.life == 21


def test_only_the_extra_turn_has_no_untap_step(table):
    you, _ = table(you="Forest; hand: Llanowar Elves; Restless Turn", them="")
    you.cast("Llanowar Elves")
    table.resolve()
    you.cast("Restless Turn")
    table.next_turn()
    assert you["Forest"].tapped
    table.next_turn(), table.next_turn()
    assert not you["Forest"].tapped


def test_ending_the_combat_phase_goes_on_to_the_main_phase(table):
    you, them = table(you="Grizzly Bears", them="hand: Cease Fire")
    you.attack("Grizzly Bears")
    them.cast("Cease Fire")
    table.run(lambda: table.state.step is not Step.DECLARE_ATTACKERS)
    assert (table.state.step, them.life, them.exile) == (Step.POSTCOMBAT_MAIN, 20, ["Cease Fire"])
    assert you["Grizzly Bears"].attacking is None


def test_main_phases_are_skipped(table):
    you, _ = table(you="hand: Idle Hours", them="")
    you.cast("Idle Hours")
    table.advance_to(Step.END, turn=table.state.turn + 1)
    assert phases(table)[-3:] == [Phase.BEGINNING, Phase.COMBAT, Phase.ENDING]


def test_a_player_draws_in_an_opponents_draw_step(table):
    you, them = table(you="Shared Library", them="")
    table.next_turn()
    assert (len(you.hand), len(them.hand)) == (1, 1)


def test_only_permanents_of_the_chosen_type_untap(table):
    _, them = table(you="Sorting Matrix", them="tapped Forest; tapped Grizzly Bears")
    them.will("Land")
    table.next_turn()
    assert (them["Forest"].tapped, them["Grizzly Bears"].tapped) == (False, True)


def test_a_creature_stays_tapped_for_two_untap_steps(table):
    you, them = table(you="hand: Long Sleep", them="Grizzly Bears")
    you.cast("Long Sleep", at=them["Grizzly Bears"])
    tapped = []
    for _ in range(5):
        table.next_turn()
        tapped.append(them["Grizzly Bears"].tapped)
    assert tapped == [True, True, True, True, False]


def test_another_player_chooses_the_attackers_but_not_what_they_attack(table):
    you, them, third = table(you="Grizzly Bears; Serra Angel", them="hand: Field Marshal's Orders", third="")
    them.cast("Field Marshal's Orders")
    table.run(lambda: table.prompt.purpose is Purpose.ATTACKERS)
    assert table.prompt.seat == them.seat
    table.answer((0, 0))
    assert (table.prompt.seat, table.prompt.required) == (you.seat, (you["Grizzly Bears"].id,))
    table.answer((0, 1))
    table.advance_to(Step.END)
    assert (them.life, third.life) == (20, 18)


def test_your_last_combat_is_not_an_opponents_nor_an_earlier_one(table):
    you, _ = table(you="Fickle Raider", them="")
    you.attack("Fickle Raider")
    for _ in range(5):
        table.next_turn()
    assert you.life == 21


def test_effects_keep_permanents_from_phasing_out_and_in(table):
    you, them = table(you="Grizzly Bears; hand: Time Anchor; Long Absence", them="Serra Angel")
    you.cast("Time Anchor", at=you["Grizzly Bears"])
    table.resolve()
    you.cast("Long Absence")
    table.resolve()
    assert (you.battlefield, them.battlefield, you.life) == (["Grizzly Bears"], [], 21)
    table.next_turn()
    assert them.battlefield == []
    table.next_turn(), table.next_turn()
    assert them.battlefield == ["Serra Angel"]


def test_an_effect_phases_creatures_in(table):
    you, them = table(you="hand: Short Absence; Roll Call", them="Serra Angel")
    you.cast("Short Absence")
    table.resolve()
    assert them.battlefield == []
    you.cast("Roll Call")
    table.resolve()
    assert them.battlefield == ["Serra Angel"]


def test_no_trigger_sees_between_simultaneous_instructions(table):
    you, _ = table(you="Grizzly Bears; Llanowar Elves; hand: Still Watcher; Turning Tide", them="")
    you.activate("Llanowar Elves")
    for card in ("Still Watcher", "Turning Tide"):
        you.cast(card)
        table.resolve()
    assert (you["Grizzly Bears"].tapped, you["Llanowar Elves"].tapped) == (True, False)
    assert "Still Watcher" in you.battlefield


def test_a_creature_that_came_this_turn_was_not_controlled_continuously(table):
    you, _ = table(you="Forest; Grizzly Bears; hand: Llanowar Elves; Old Guard's Toll", them="")
    for card in ("Llanowar Elves", "Old Guard's Toll"):
        you.cast(card)
        table.resolve()
    assert you.battlefield == ["Forest", "Llanowar Elves"]


def test_a_delayed_trigger_lasts_as_long_as_its_condition(table):
    you, _ = table(you="Sleeping Clam", them="")
    you.activate("Sleeping Clam")
    for _ in range(3):
        table.next_turn()
    assert you.life == 21


def test_a_creatures_controller_pays_to_ignore_an_aura_for_the_turn(table):
    you, _ = table(you="Grizzly Bears; hand: Paid Leave", them="")
    you.cast("Paid Leave", at=you["Grizzly Bears"])
    table.resolve()
    you.activate("Paid Leave")
    assert (you.life, you.possible_attackers()) == (18, ["Grizzly Bears"])


def test_an_effect_ends_as_a_step_begins_in_which_nothing_happens(table):
    you, them = table(you="hand: Brief Flood", them="Forest")
    you.cast("Brief Flood", at=them["Forest"])
    table.advance_to(Step.END)
    assert them["Forest"].now.subtypes == ("Swamp",)
    table.next_turn()
    assert them["Forest"].now.subtypes == ("Forest",)
