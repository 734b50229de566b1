"""State-based actions, designations, ending the turn, multiplayer and Commander (CR 704, 723 to 731, 800, 802, 903)."""

from domain.events.terms import Format, ObjectKind, Purpose, Step
from tests.domain.comprehensive.books import begin, do, newest, resolve, tokens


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


def test_ending_the_combat_phase_does_nothing_outside_combat(table):
    """CR 724.2g."""
    you, _ = table(you="Book of Tables; hand: Plain Blessing", them="")
    you.cast("Plain Blessing")
    do(you, "End the combat phase.")
    table.resolve()
    assert you.life == 21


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


def test_a_token_stays_with_its_owner_when_what_made_it_leaves(table):
    """CR 800.4a."""
    you, them, _ = table(you="", them="Book of Tables", third="")
    do(them, "Each player creates a Food token.")
    them.concede()
    assert len(tokens(you)) == 1


def test_nothing_is_given_to_a_player_who_has_left(table):
    """CR 800.4b."""
    you, them, _ = table(you="Book of Tables; Grizzly Bears", them="", third="")
    do(you, "Choose an opponent. At the beginning of the next end step, that player creates a Food token.", them)
    them.concede()
    table.advance_to(Step.END)
    assert [obj for obj in table.state.objects.values() if obj.kind is ObjectKind.TOKEN] == []


def test_a_player_who_has_left_controls_nobody(table):
    """CR 800.4b."""
    _, them, third = table(you="", them="", third="Book of Tables")
    do(third, "You control target player during that player's next turn.", them)
    third.concede()
    table.next_turn()
    assert table.prompt.seat == them.seat


def test_a_creature_is_exiled_when_it_would_return_to_a_player_who_has_left(table):
    """CR 800.4c."""
    you, them, third = table(you="Book of Tables", them="Book of Tables", third="graveyard: Grizzly Bears")
    do(them, "Put target creature card from a graveyard onto the battlefield under your control.")
    do(you, "Gain control of target creature until end of turn.")
    them.concede()
    assert "Grizzly Bears" in you.battlefield
    table.next_turn()
    assert third.exile == ["Grizzly Bears"]


def test_a_delayed_trigger_of_a_player_who_has_left_does_not_go_on_the_stack(table):
    """CR 800.4d."""
    you, them, _ = table(you="Grizzly Bears", them="Book of Tables", third="")
    do(
        them,
        "Exile target creature. Return that card to the battlefield under its owner's control at the "
        "beginning of the next end step.",
    )
    them.concede()
    table.next_turn()
    assert you.exile == ["Grizzly Bears"]


def test_another_opponent_chooses_for_one_who_has_left(table):
    """CR 800.4g."""
    you, them, third = table(you="Book of Tables; library: Forest; Grizzly Bears; Serra Angel", them="", third="")
    do(
        you,
        "Choose an opponent. At the beginning of the next end step, reveal the top two cards of your library."
        " That player chooses one of them. Put that card into your hand.",
        them,
    )
    them.concede()
    third.will("Serra Angel")
    table.advance_to(Step.END)
    assert you.hand == ["Forest", "Serra Angel"]


def test_an_effect_uses_the_last_life_total_of_a_player_who_has_left(table):
    """CR 800.4i."""
    you, them, _ = table(you="Book of Tables", them="", third="")
    do(
        you,
        "Choose an opponent. At the beginning of the next end step, you gain life equal to that player's life total.",
        them,
    )
    them.concede()
    table.advance_to(Step.END)
    assert you.life == 40


def test_an_effect_uses_the_last_hand_size_of_a_player_who_has_left(table):
    """CR 800.4i."""
    you, them, _ = table(you="Book of Tables", them="hand: 3 Grizzly Bears", third="")
    do(
        you,
        "Choose an opponent. At the beginning of the next end step, you gain life equal to the number of "
        "cards in that player's hand.",
        them,
    )
    them.concede()
    table.advance_to(Step.END)
    assert you.life == 23


def test_an_effect_lasts_until_the_turn_of_a_player_who_has_left_would_have_begun(table):
    """CR 800.4m."""
    you, _, third, _ = table(you="Grizzly Bears", them="", third="Book of Tables", fourth="")
    do(third, "Until your next turn, target creature gets +3/+3.")
    third.concede()
    table.next_turn()
    assert you.size("Grizzly Bears") == "5/5"
    table.next_turn()
    assert you.size("Grizzly Bears") == "2/2"


def test_an_effect_until_the_end_of_that_turn_ends_when_it_would_have_begun(table):
    """CR 800.4m."""
    you, _, third, _ = table(you="Grizzly Bears", them="", third="Book of Tables", fourth="")
    do(third, "Until the end of your next turn, target creature gets +3/+3.")
    third.concede()
    table.next_turn()
    assert you.size("Grizzly Bears") == "5/5"
    table.next_turn()
    assert you.size("Grizzly Bears") == "2/2"


def test_a_creature_that_has_left_combat_remembers_its_defending_player(table):
    """CR 802.2a."""
    you, them, third = table(you="Book of Tables; Plundering Ox", them="", third="")
    you.attack("Plundering Ox", at=third)
    do(you, "Remove target attacking creature from combat.")
    table.resolve()
    assert (them.life, third.life) == (20, 15)


def test_the_defending_player_is_the_controller_that_the_planeswalker_had(table):
    """CR 802.2a."""
    you, them, third = table(you="Book of Tables; Plundering Ox", them="", third="Garruk Wildspeaker")
    you.attack("Plundering Ox", at="Garruk Wildspeaker")
    do(you, "Destroy target permanent.", "Garruk Wildspeaker")
    table.resolve()
    assert (them.life, third.life) == (20, 15)


def test_each_commander_has_its_own_tax_and_its_own_damage(table):
    """CR 702.124d."""
    you, them = table(you="command: Free General; Other General", them="", life=40, format=Format.COMMANDER)
    resolve(you, "Free General")
    resolve(you, "Other General")
    you.attack("Free General", "Other General")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, them.state.lost) == (18, False)


def test_a_face_down_commander_is_a_commander_and_a_copy_is_not(table):
    """CR 903.3."""
    you, _ = table(you="Book of Tables; Loyal Ox; command: Free General", them="", format=Format.COMMANDER)
    resolve(you, "Free General")
    general = newest(you)
    do(you, "Turn target creature face down.", general)
    assert you.size("Loyal Ox") == "2/2"
    do(you, "Create a token that's a copy of target permanent.", general)
    do(you, "Destroy target permanent.", general)
    assert you.size("Loyal Ox") == "1/1"


def test_another_players_commander_is_not_your_commander(table):
    """CR 903.3d."""
    you, them = table(you="Book of Tables; Loyal Ox", them="command: Free General", format=Format.COMMANDER)
    table.next_turn()
    resolve(them, "Free General")
    do(you, "Gain control of target permanent.", "Free General")
    assert you.size("Loyal Ox") == "1/1"


def test_a_player_with_no_commander_has_no_color_identity(table):
    """CR 903.4f."""
    you, _ = table(you="Arcane Signet; hand: Llanowar Elves", them="")
    assert not you.can_cast("Llanowar Elves")


def test_a_commander_cast_from_the_hand_pays_no_tax_and_adds_none(table):
    """CR 903.8."""
    you, _ = table(you="Book of Tables; 2 Plains; command: Free General", them="", format=Format.COMMANDER)
    resolve(you, "Free General")
    you.will(False)
    do(you, "Return target permanent to its owner's hand.", "Free General")
    resolve(you, "Free General")
    you.will(True)
    do(you, "Destroy target permanent.", "Free General")
    assert you.can_cast("Free General")


def test_a_commander_dies_before_it_goes_home(table):
    """CR 903.9a."""
    you, _ = table(you="Book of Tables; Exile Mourner; command: Free General", them="", format=Format.COMMANDER)
    resolve(you, "Free General")
    you.will(True)
    do(you, "Destroy target permanent.", "Free General")
    assert (you.life, you.command) == (21, ["Free General"])


def test_a_commander_that_returns_at_once_is_not_asked_about(table):
    """CR 903.9a."""
    you, _ = table(you="Book of Tables; command: Free General", them="", format=Format.COMMANDER)
    resolve(you, "Free General")
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Free General")
    assert newest(you).commander


def test_a_commander_left_in_a_graveyard_is_asked_about_again_when_it_is_exiled(table):
    """CR 903.9a."""
    you, _ = table(you="Book of Tables; command: Free General", them="", format=Format.COMMANDER)
    resolve(you, "Free General")
    you.will(False, True)
    do(you, "Destroy target permanent.", "Free General")
    do(you, "Exile all graveyards.")
    assert you.command == ["Free General"]


def test_the_owner_of_a_stolen_commander_chooses_where_it_goes(table):
    """CR 903.9b."""
    you, them = table(you="command: Free General", them="Book of Tables", format=Format.COMMANDER)
    resolve(you, "Free General")
    do(them, "Gain control of target permanent.", "Free General")
    you.will(True)
    do(them, "Return target permanent to its owner's hand.", "Free General")
    assert you.command == ["Free General"]


def test_a_commander_that_would_be_drawn_may_go_home(table):
    """CR 903.9b."""
    you, _ = table(you="Book of Tables; command: Free General", them="", format=Format.COMMANDER)
    resolve(you, "Free General")
    you.will(False, True)
    do(you, "Put target creature on top of its owner's library.")
    do(you, "Draw a card.")
    assert you.command == ["Free General"]


def test_a_commander_may_go_home_from_a_hand_that_is_shuffled_away(table):
    """CR 903.9b."""
    you, _ = table(you="Book of Tables; command: Free General", them="", format=Format.COMMANDER)
    resolve(you, "Free General")
    you.will(False, True)
    do(you, "Return target permanent to its owner's hand.", "Free General")
    do(you, "Shuffle your hand into your library.")
    assert you.command == ["Free General"]


def test_commander_damage_counts_whoever_controls_the_commander_and_whatever_it_looks_like(table):
    """CR 903.10a."""
    you, them, third = table(
        you="command: Free General", them="Book of Tables", third="", life=40, format=Format.COMMANDER
    )
    resolve(you, "Free General")
    you.attack("Free General", at=third)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    do(them, "Gain control of target permanent.", "Free General")
    table.next_turn()
    do(them, "Turn target creature face down.")
    do(them, "Target creature gets +8/+8 until end of turn.")
    them.attack("", at=third)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert third.state.lost


def test_damage_that_is_not_combat_damage_does_not_count(table):
    """CR 903.10a."""
    you, them = table(you="Book of Tables; command: Free General", them="", life=40, format=Format.COMMANDER)
    resolve(you, "Free General")
    do(you, "Target creature deals 21 damage to each opponent.")
    assert (them.life, them.state.lost) == (19, False)


def test_another_opponent_takes_over_a_choice_from_one_who_concedes_while_making_it(table):
    """CR 800.4g."""
    you, them, third = table(you="Book of Tables; library: Forest; Grizzly Bears; Serra Angel", them="", third="")
    begin(
        you,
        "Reveal the top two cards of your library. Target opponent chooses one of them. Put that card into your hand.",
        them,
    )
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    them.concede()
    third.will("Serra Angel")
    table.resolve()
    assert you.hand == ["Forest", "Serra Angel"]


def test_nobody_gets_priority_until_the_phase_after_an_ended_combat(table):
    """CR 724.2d, 724.2f."""
    you, _ = table(you="Book of Tables; Grizzly Bears", them="")
    you.attack("Grizzly Bears")
    begin(you, "End the combat phase.")
    table.resolve()
    assert table.state.step is Step.POSTCOMBAT_MAIN


def test_every_draw_looks_alike_while_a_commander_is_in_the_library(table):
    """CR 903.9b."""
    you, _ = table(you="Book of Tables; command: Free General", them="", format=Format.COMMANDER)
    resolve(you, "Free General")
    you.will(False)
    do(you, "Put target creature on the bottom of its owner's library.")
    begin(you, "Draw a card.")
    table.run(lambda: table.prompt.purpose is Purpose.YES_OR_NO)
    assert (table.prompt.player, table.prompt.options, you.hand) == (you.seat, (), [])


def test_one_replacement_effect_replaces_two_reasons_to_lose(table):
    """CR 704.7."""
    you, _ = table(you="Book of Tables; Second Chance Idol", them="")
    do(you, "Draw eleven cards and you lose 20 life.")
    assert (you.life, you.state.lost) == (20, False)


def test_a_commander_that_is_exiled_as_the_turn_is_ended_may_go_home(table):
    """CR 724.1b, 903.9a."""
    you, them = table(you="command: Free General", them="Book of Tables", format=Format.COMMANDER)
    you.cast("Free General")
    begin(them, "End the turn.")
    you.will(True)
    table.next_turn()
    assert you.command == ["Free General"]


def test_an_effect_about_the_monarch_waits_for_there_to_be_one(table):
    """CR 725.5."""
    you, them = table(you="Book of Tables; hand: Crown Leash", them="Grizzly Bears")
    resolve(you, "Crown Leash")
    assert them.battlefield == ["Grizzly Bears"]
    do(you, "You become the monarch.")
    assert "Grizzly Bears" in you.battlefield


def test_a_stolen_spell_goes_back_to_its_caster_when_the_thief_leaves(table):
    """CR 800.4a."""
    you, them, _ = table(you="hand: Plain Blessing", them="Book of Tables", third="")
    you.cast("Plain Blessing")
    do(them, "Gain control of target spell.")
    them.concede()
    table.resolve()
    assert you.life == 21


def test_the_extra_turn_of_a_player_who_has_left_does_not_begin(table):
    """CR 800.4k."""
    _, them, third = table(you="", them="", third="Book of Tables")
    do(third, "Take an extra turn after this one.")
    third.concede()
    table.next_turn()
    assert table.state.active == them.seat


def test_a_limit_on_attacking_one_player_leaves_the_others_open(table):
    """CR 802.3a."""
    you, them, third = table(you="3 Grizzly Bears", them="Small Gate", third="")
    you.possible_attackers()
    table.answer((0, 0, 1, 1, 2, 1))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, third.life) == (18, 16)


def test_a_player_who_has_left_pays_nothing(table):
    """CR 800.4f."""
    you, them, _ = table(you="Studious Idol", them="hand: Plain Blessing", third="")
    them.cast("Plain Blessing")
    them.concede()
    table.resolve()
    assert you.life == 25


def test_ending_combat_exiles_the_stack_and_skips_what_would_trigger(table):
    """CR 724.2a-b, 724.2e."""
    you, _ = table(you="Book of Tables; Combat Mourner; Grizzly Bears; hand: Plain Blessing", them="")
    you.attack("Grizzly Bears")
    you.cast("Plain Blessing")
    begin(you, "Destroy all creatures. End the combat phase.")
    table.resolve()
    assert (you.life, you.exile) == (20, ["Plain Blessing"])


def test_creatures_that_attack_different_players_cannot_band(table):
    """CR 802.3b."""
    you, _, _ = table(you="Banded Scout; Grizzly Bears", them="", third="")
    you.possible_attackers()
    you.will(["Banded Scout"], ["Grizzly Bears"])
    table.answer((0, 0, 1, 1))
    table.settle()
    you.answers.clear()
    assert you["Grizzly Bears"].band == ()


def test_a_player_with_two_commanders_chooses_which_one_is_meant(table):
    """CR 702.124e."""
    you, _ = table(you="Book of Tables; command: Free General; Other General", them="", format=Format.COMMANDER)
    you.will("Other General", False)
    do(you, "Put your commander into your hand from the command zone.")
    assert (you.hand, you.command) == (["Other General"], ["Free General"])


def test_only_the_commander_of_two_melded_cards_goes_home(table):
    """CR 903.3b, 903.9c."""
    you, _ = table(you="Book of Tables; 2 Plains; Lower Half; command: Upper Half", them="", format=Format.COMMANDER)
    resolve(you, "Upper Half")
    you.activate("Upper Half")
    table.resolve()
    assert newest(you).commander
    you.will(True)
    do(you, "Return target permanent to its owner's hand.", "Whole Horror")
    assert (you.command, you.hand) == (["Upper Half"], ["Lower Half"])
