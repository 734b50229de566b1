from domain.events.game import GameEnded
from domain.events.terms import Step


def test_an_action_that_is_done_twice_instead_is_not_replaced_again(table):
    you, _ = table(you="Twofold Prism; hand: Free Proliferation", them="")
    you.cast("Free Proliferation", at="Twofold Prism")
    you.will(["Twofold Prism"], ["Twofold Prism"])
    table.resolve()
    assert you["Twofold Prism"].counters == {"charge": 3}


def test_the_extra_cards_are_milled_by_the_same_instruction(table):
    you, them = table(you="Twofold Prism; hand: Free Milling", them="")
    you.cast("Free Milling")
    table.resolve()
    assert (len(them.graveyard), you.life) == (4, 26)


def test_what_is_done_instead_knows_the_amount(table):
    you, _ = table(you="Twofold Prism; hand: Free Scrying", them="")
    you.cast("Free Scrying")
    table.resolve()
    assert len(you.hand) == 2


def test_an_instruction_to_draw_several_cards_is_replaced_whole(table):
    you, them = table(you="hand: Free Pair of Cards", them="Tithe Taker")
    you.cast("Free Pair of Cards", at=you)
    table.resolve()
    assert (len(you.hand), len(them.hand)) == (1, 1)


def test_losing_the_game_can_be_replaced(table):
    you, them = table(you="hand: Free Blast", them="Spare Life", life=2)
    you.cast("Free Blast", at=them)
    table.resolve()
    assert (them.life, them.exile) == (1, ["Spare Life"])


def test_a_loss_that_is_replaced_for_ever_is_a_draw(table):
    you, them = table(you="hand: Free Blast", them="Endless Reprieve", life=2)
    you.cast("Free Blast", at=them)
    with table.ending():
        table.resolve()
    assert table.events(GameEnded)[0].winners == ()


def test_a_replaced_payment_still_pays_the_cost(table):
    you, _ = table(you="Paper Purse", them="")
    you.activate("Paper Purse")
    table.resolve()
    assert (you.life, len(you.exile), you["Paper Purse"].counters) == (20, 3, {"charge": 1})


def test_a_turn_may_be_skipped_as_it_would_begin(table):
    _, them = table(you="", them="tapped Idle Vault")
    them.will(True)
    table.next_turn()
    assert (table.state.active, them["Idle Vault"].tapped) == (0, False)


def test_a_static_replacement_can_leave_a_lasting_effect(table):
    you, them = table(you="Grizzly Bears", them="Hidden Haven")
    them.will(True)
    table.next_turn()
    table.next_turn()
    assert not them.hand
    assert not you.possible_attackers()


def test_other_tokens_are_chosen_once_for_all_the_kinds(table):
    you, _ = table(you="Cat Fancier; hand: Free Provisions", them="")
    you.cast("Free Provisions")
    you.will("Dog")
    table.resolve()
    assert you.battlefield == ["Cat Fancier", *["Dog Token"] * 3]


def test_tokens_change_hands_before_their_would_be_controller_s_effects_apply(table):
    you, them = table(you="Cat Fancier; hand: Free Provisions", them="hand: Free Cutpurse")
    you.cast("Free Provisions")
    them.cast("Free Cutpurse")
    table.resolve()
    assert sorted(them.battlefield) == ["Food Token", "Treasure Token", "Treasure Token"]


def test_an_additional_copy_may_have_new_targets(table):
    you, them = table(you="Echoing Staff; hand: Free Blast", them="")
    you.cast("Free Blast", at=them)
    you.activate("Echoing Staff")
    you.will(True, you)
    table.resolve()
    assert (you.life, them.life) == (15, 10)


def test_a_mana_ability_causes_life_gain_and_combat_damage_does_not(table):
    you, _ = table(you="Bitter Rain; Soothing Pebble; Vampire Nighthawk", them="")
    you.activate("Soothing Pebble")
    assert you.life == 19
    you.attack("Vampire Nighthawk")
    table.advance_to(Step.END_COMBAT)
    assert you.life == 21


def test_a_delayed_trigger_finds_what_was_exiled_instead(table):
    you, _ = table(you="Grizzly Bears; hand: Free Reprieve; Free Quake", them="")
    for spell in ("Free Reprieve", "Free Quake"):
        you.cast(spell)
        table.resolve()
    assert you.exile == ["Grizzly Bears"]
    table.advance_to(Step.END)
    assert you.battlefield == ["Grizzly Bears"]


def test_a_lasting_effect_on_spells_reaches_those_cast_later(table):
    you, them = table(you="hand: Free Cascading; Free Quake", them="Serra Angel")
    for spell in ("Free Cascading", "Free Quake"):
        you.cast(spell)
        table.resolve()
    assert them.size("Serra Angel") == "2/2"


def test_colored_mana_of_a_players_spells_and_abilities_may_be_made_white(table):
    you, _ = table(you="5 Forest; hand: Free Whitening; Free Mixed Ritual; Serra Angel", them="")
    for name in ("Free Whitening", "Serra Angel", "Free Mixed Ritual"):
        you.cast(name)
        table.resolve()
    assert "Serra Angel" in you.battlefield
    assert you.mana == "{W}{W}{C}"
