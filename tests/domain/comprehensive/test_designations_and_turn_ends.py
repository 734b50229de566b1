"""State-based actions, controlling a player, ending the turn and designations (CR 704, 723 to 731)."""

from domain.events.players import SideboardSet
from domain.events.terms import Format, Purpose, Step
from domain.state.fold import fold
from tests.domain.comprehensive.books import begin, do, resolve
from tests.story import CANCEL


def test_each_commander_has_its_own_tax_and_its_own_damage(table):
    """CR 702.124d."""
    you, them = table(you="command: Free General; Other General", them="", life=40, format=Format.COMMANDER)
    resolve(you, "Free General")
    resolve(you, "Other General")
    you.attack("Free General", "Other General")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, them.state.lost) == (18, False)


def test_a_player_with_two_commanders_chooses_which_one_is_meant(table):
    """CR 702.124e."""
    you, _ = table(you="Book of Tables; command: Free General; Other General", them="", format=Format.COMMANDER)
    you.will("Other General", False)
    do(you, "Put your commander into your hand from the command zone.")
    assert (you.hand, you.command) == (["Other General"], ["Free General"])


def test_two_legends_with_no_name_both_stay(table):
    """CR 704.5j."""
    you, _ = table(you="Book of Tables; Free General; Other General", them="")
    do(you, "Turn all creatures face down.")
    do(you, "Creatures you control become legendary until end of turn.")
    assert you.graveyard == []


def test_world_permanents_that_arrive_together_all_go(table):
    """CR 704.5k."""
    you, _ = table(you="Book of Tables; graveyard: Wide World; Other World", them="")
    do(you, "Return all enchantment cards from your graveyard to the battlefield.")
    assert len(you.graveyard) == 2


def test_what_stops_being_equipment_becomes_unattached(table):
    """CR 704.5p."""
    you, _ = table(you="Book of Tables; Grizzly Bears; Bonesplitter; Plains; Sol Ring", them="")
    splitter = you["Bonesplitter"]
    you.activate(splitter)
    table.resolve()
    do(you, "Target permanent becomes a copy of another target permanent.", splitter, "Sol Ring")
    assert splitter.attached_to is None


def test_a_battle_whose_counters_are_removed_is_defeated_before_it_goes(table):
    """CR 704.5v."""
    you, _ = table(you="Book of Tables; hand: Weak Siege", them="")
    resolve(you, "Weak Siege")
    you.will(True)
    do(you, "Remove all counters from target permanent.", "Weak Siege")
    assert "Won Siege" in you.battlefield


def test_a_battle_gets_a_new_protector_when_its_own_leaves(table):
    """CR 704.5w."""
    you, them, third = table(you="Grizzly Bears; hand: Weak Siege", them="", third="")
    you.will(them)
    resolve(you, "Weak Siege")
    them.concede()
    you.attack("Grizzly Bears", at="Weak Siege")
    assert you["Grizzly Bears"].defending_player == third.seat


def test_a_siege_that_its_protector_takes_gets_another(table):
    """CR 704.5x."""
    you, them = table(you="hand: Weak Siege", them="Book of Tables; Grizzly Bears")
    resolve(you, "Weak Siege")
    do(them, "Gain control of target permanent.", "Weak Siege")
    table.next_turn()
    them.attack("Grizzly Bears", at="Weak Siege")
    assert them["Grizzly Bears"].defending_player == you.seat


def test_one_replacement_effect_replaces_two_reasons_to_lose(table):
    """CR 704.7."""
    you, _ = table(you="Book of Tables; Second Chance Idol", them="")
    do(you, "Draw eleven cards and you lose 20 life.")
    assert (you.life, you.state.lost) == (20, False)


def test_the_later_of_two_effects_controls_a_player(table):
    """CR 723.1a."""
    you, them, third = table(you="Book of Tables", them="", third="Book of Tables")
    do(you, "You control target player during that player's next turn.", them)
    do(third, "You control target player during that player's next turn.", them)
    table.next_turn()
    assert table.prompt.seat == third.seat


def test_control_waits_for_a_turn_that_is_taken(table):
    """CR 723.1b."""
    you, them = table(you="Book of Tables", them="")
    do(you, "You control target player during that player's next turn.", them)
    do(you, "Target opponent skips their next turn.")
    table.run(lambda: table.state.active == them.seat)
    assert table.prompt.seat == you.seat


def test_a_player_can_take_control_of_themselves_back(table):
    """CR 723.9."""
    you, them = table(you="Book of Tables", them="Book of Tables")
    do(you, "You control target player during that player's next turn.", them)
    do(them, "You control target player during that player's next turn.", them)
    table.next_turn()
    assert table.prompt.seat == them.seat


def test_what_triggered_before_the_turn_is_ended_ceases_to_exist(table):
    """CR 724.1a, 724.1e."""
    you, _ = table(you="Book of Tables; Exile Mourner; Grizzly Bears", them="")
    begin(you, "Destroy all creatures. End the turn.")
    table.next_turn()
    assert you.life == 20


def test_what_triggers_as_the_turn_is_ended_resolves_in_the_cleanup_step(table):
    """CR 724.1c, 724.1f."""
    you, _ = table(you="Book of Tables; Exile Mourner; Grizzly Bears", them="")
    begin(you, "Creatures get -2/-2 until end of turn. End the turn.")
    table.next_turn()
    assert you.life == 21


def test_ending_the_turn_removes_creatures_from_combat(table):
    """CR 724.1d."""
    you, them = table(you="Book of Tables; Grizzly Bears", them="")
    you.attack("Grizzly Bears")
    begin(you, "End the turn.")
    table.next_turn()
    assert (them.life, you["Grizzly Bears"].attacking) == (20, None)


def test_a_commander_that_is_exiled_as_the_turn_is_ended_may_go_home(table):
    """CR 724.1b, 903.9a."""
    you, them = table(you="command: Free General", them="Book of Tables", format=Format.COMMANDER)
    you.cast("Free General")
    begin(them, "End the turn.")
    you.will(True)
    table.next_turn()
    assert you.command == ["Free General"]


def test_ending_the_combat_phase_does_nothing_outside_combat(table):
    """CR 724.2g."""
    you, _ = table(you="Book of Tables; hand: Plain Blessing", them="")
    you.cast("Plain Blessing")
    do(you, "End the combat phase.")
    table.resolve()
    assert you.life == 21


def test_nobody_gets_priority_until_the_phase_after_an_ended_combat(table):
    """CR 724.2d, 724.2f."""
    you, _ = table(you="Book of Tables; Grizzly Bears", them="")
    you.attack("Grizzly Bears")
    begin(you, "End the combat phase.")
    table.resolve()
    assert table.state.step is Step.POSTCOMBAT_MAIN


def test_ending_combat_exiles_the_stack_and_skips_what_would_trigger(table):
    """CR 724.2a-b, 724.2e."""
    you, _ = table(you="Book of Tables; Combat Mourner; Grizzly Bears; hand: Plain Blessing", them="")
    you.attack("Grizzly Bears")
    you.cast("Plain Blessing")
    begin(you, "Destroy all creatures. End the combat phase.")
    table.resolve()
    assert (you.life, you.exile) == (20, ["Plain Blessing"])


def test_the_player_who_was_monarch_at_the_end_step_draws(table):
    """CR 725.2."""
    you, them = table(you="Book of Tables", them="Book of Tables")
    do(you, "You become the monarch.")
    table.advance_to(Step.END, resolve=False)
    do(them, "You become the monarch.")
    table.resolve()
    assert (len(you.hand), len(them.hand)) == (1, 0)


def test_the_active_player_becomes_the_monarch_when_the_monarch_leaves(table):
    """CR 725.4."""
    you, them, _ = table(you="", them="Book of Tables", third="")
    do(them, "You become the monarch.")
    them.concede()
    assert "monarch" in you.state.titles


def test_the_next_player_becomes_the_monarch_if_it_was_the_monarchs_turn(table):
    """CR 725.4."""
    you, them, _ = table(you="Book of Tables", them="", third="")
    do(you, "You become the monarch.")
    you.concede()
    assert "monarch" in them.state.titles


def test_an_effect_about_the_monarch_waits_for_there_to_be_one(table):
    """CR 725.5."""
    you, them = table(you="Book of Tables; hand: Crown Leash", them="Grizzly Bears")
    resolve(you, "Crown Leash")
    assert them.battlefield == ["Grizzly Bears"]
    do(you, "You become the monarch.")
    assert "Grizzly Bears" in you.battlefield


def test_a_player_who_inherits_the_initiative_ventures(table):
    """CR 726.4."""
    _, them, _ = table(you="", them="Book of Tables", third="")
    do(them, "You take the initiative.")
    them.concede()
    table.settle()
    assert len(table.stack) == 1


def test_taking_the_initiative_again_ventures_again(table):
    """CR 726.5."""
    you, _ = table(you="Book of Tables", them="")
    do(you, "You take the initiative.")
    begin(you, "You take the initiative.")
    table.resolve_top()
    assert len(table.stack) == 1


def test_night_ends_only_after_the_active_players_two_spells(table):
    """CR 731.2b."""
    you, them = table(you="Book of Tables; hand: 2 Plain Blessing", them="hand: 2 Plain Blessing")
    do(you, "It becomes night.")
    resolve(them, "Plain Blessing")
    resolve(them, "Plain Blessing")
    table.next_turn()
    assert table.state.night


def test_it_does_not_become_night_while_it_is_neither_day_nor_night(table):
    """CR 731.2c."""
    table(you="", them="")
    table.next_turn()
    assert table.state.night is None


def test_a_controlled_player_stays_active_and_both_players_still_decide_for_themselves_whether_to_concede(table):
    """CR 723.3, 723.6, 723.8."""
    you, them, _ = table(you="hand: Mind Leash; Plain Blessing", them="Memnite", third="")
    you.cast("Mind Leash", at=them)
    table.next_turn()
    assert (table.state.active, them.battlefield) == (them.seat, ["Memnite"])
    you.cast("Plain Blessing")
    table.resolve()
    them.concede()
    assert (you.life, you.state.lost, them.state.lost) == (21, False, True)


def test_one_player_at_a_time_is_the_monarch_or_has_the_initiative(table):
    """CR 725.3, 726.3."""
    you, them = table(you="Book of Deeds", them="Book of Deeds")
    for player in (you, them):
        do(player, "Target player becomes", player)
        do(player, "You take the initiative")
    assert [sum(map(bool, player.state.titles.values())) for player in (you, them)] == [0, 2]


def test_a_restarted_game_has_the_cards_that_were_phased_out(table):
    """CR 727.2."""
    you, _ = table(you="Clock Breaker; Book of Variants; Memnite", them="")
    do(you, "Target permanent phases out", "Memnite")
    you.activate("Clock Breaker", "Restart")
    table.advance_to(Step.UPKEEP)
    assert "Memnite" in you.hand + you.library


def test_a_controlled_player_finds_nothing_outside_the_game(table):
    """CR 723.4."""
    you, them = table(you="hand: Mind Leash", them="Mountain; hand: Burning Wish; exile: Divination")
    fold(table.state, SideboardSet(them.seat, ("Divination",), n=len(table.state.log) + 1))
    you.cast("Mind Leash", at=them)
    table.next_turn()
    resolve(them, "Burning Wish")
    assert them.state.sideboard == ("Divination",)


def test_creatures_die_as_combat_is_ended_before_anybody_has_priority(table):
    """CR 724.2c."""
    you, _ = table(you="Book of Leftovers; Doomed Traveler", them="", step=Step.BEGIN_COMBAT)
    begin(you, "Creatures get -2/-2")
    table.resolve_top()
    assert (table.state.step, you.graveyard, len(table.stack)) == (Step.POSTCOMBAT_MAIN, ["Doomed Traveler"], 1)


def test_what_triggers_as_a_restart_ends_waits_for_the_first_upkeep(table):
    """CR 727.4."""
    you, _ = table(you="Clock Breaker; Optional Greeter", them="")
    you.activate("Clock Breaker", "Exile", at="Optional Greeter")
    table.resolve()
    you.activate("Clock Breaker", "Restart")
    table.run(lambda: table.prompt.purpose is Purpose.MULLIGAN)
    table.settle()
    assert (table.state.step, you.battlefield, len(table.stack)) == (Step.UPKEEP, ["Optional Greeter"], 1)


def test_nobody_is_made_to_pay_to_end_a_loop(table):
    """CR 732.5, 732.6."""
    you, _ = table(you="Forest; Workbench; hand: Endless Tithe", them="")
    you.cast("Endless Tithe")
    for _ in range(30):
        table.resolve_top()
    assert (you["Forest"].tapped, len(table.stack)) == (False, 1)


def test_a_player_whose_spell_is_reversed_keeps_priority(table):
    """CR 733.2."""
    you, them = table(you="", them="Mountain; Memnite; hand: Lightning Bolt")
    them.cast("Lightning Bolt", CANCEL)
    assert (them.hand, table.prompt.seat, table.state.active) == (["Lightning Bolt"], them.seat, you.seat)
