"""Multiplayer and Commander (CR 800, 802, 903)."""

import pytest

from domain.events.terms import Format, ObjectKind, Purpose, Step
from tests.domain.comprehensive.books import begin, do, newest, resolve, tokens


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


def test_a_player_who_has_left_pays_nothing(table):
    """CR 800.4f."""
    you, them, _ = table(you="Studious Idol", them="hand: Plain Blessing", third="")
    them.cast("Plain Blessing")
    them.concede()
    table.resolve()
    assert you.life == 25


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


def test_a_limit_on_attacking_one_player_leaves_the_others_open(table):
    """CR 802.3a."""
    you, them, third = table(you="3 Grizzly Bears", them="Small Gate", third="")
    you.possible_attackers()
    table.answer((0, 0, 1, 1, 2, 1))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, third.life) == (18, 16)


def test_creatures_that_attack_different_players_cannot_band(table):
    """CR 802.3b."""
    you, _, _ = table(you="Banded Scout; Grizzly Bears", them="", third="")
    you.possible_attackers()
    you.will(["Banded Scout"], ["Grizzly Bears"])
    table.answer((0, 0, 1, 1))
    table.settle()
    you.answers.clear()
    assert you["Grizzly Bears"].band == ()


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


def test_every_draw_looks_alike_while_a_commander_is_in_the_library(table):
    """CR 903.9b."""
    you, _ = table(you="Book of Tables; command: Free General", them="", format=Format.COMMANDER)
    resolve(you, "Free General")
    you.will(False)
    do(you, "Put target creature on the bottom of its owner's library.")
    begin(you, "Draw a card.")
    table.run(lambda: table.prompt.purpose is Purpose.YES_OR_NO)
    assert (table.prompt.player, table.prompt.options, you.hand) == (you.seat, (), [])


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


@pytest.mark.parametrize(
    ("text", "answer", "life", "cards"),
    [
        ("Target opponent chooses a number", 3, 23, 1),
        ("Target opponent guesses", True, 20, 1),
        ("Target opponent faces", "ou gain", 23, 1),
        ("Reveal the top two", "Plains", 20, 3),
    ],
)
def test_another_opponent_takes_over_any_kind_of_choice(table, text, answer, life, cards):
    """CR 800.4g."""
    you, them, third = table(you="Book of Choices", them="", third="")
    begin(you, text, them)
    table.run(lambda: table.prompt.seat == them.seat and table.prompt.purpose is not Purpose.PRIORITY)
    them.concede()
    third.will(answer)
    table.resolve()
    assert (you.life, len(you.hand)) == (life, cards)


def test_another_opponent_chooses_a_number_for_one_who_left_earlier(table):
    """CR 800.4g."""
    you, them, third = table(you="Book of Choices", them="", third="")
    do(you, "Choose an opponent", them)
    them.concede()
    third.will(4)
    table.advance_to(Step.END)
    assert you.life == 24
