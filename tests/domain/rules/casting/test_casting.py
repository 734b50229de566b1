"""Casting spells (CR 601), resolving them (CR 608), and reversing a cast (CR 733)."""

import pytest

from domain.engine.engine import Refused
from domain.events.game import Returned
from domain.events.stack import SpellCast
from domain.events.terms import Purpose
from tests.story import CANCEL

COMMAND = "Kolaghan's Command"


def begin(player, card):
    """Starts to cast the card, and leaves its first question open."""
    player.table.answer([next(i for i, action in enumerate(player.actions()) if action.object == player[card].id)])
    return player.table.prompt


def test_a_spell_with_no_legal_target_cannot_be_cast(table):
    you, _ = table(you="2 Swamp; hand: Doom Blade", them="Typhoid Rats; Gladecover Scout; White Knight")
    assert not you.can_cast("Doom Blade")


def test_any_target_is_a_creature_planeswalker_or_player_that_can_be_targeted(table):
    you, _ = table(
        you="Mountain; Gladecover Scout; Bonesplitter; hand: Lightning Bolt",
        them="Garruk Wildspeaker; Gladecover Scout; Leyline of Sanctity",
    )
    labels = [option.label for option in begin(you, "Lightning Bolt").options]
    assert sorted(labels) == ["Garruk Wildspeaker", "Gladecover Scout", "you"]


def test_a_spell_cannot_target_itself(table):
    you, _ = table(you="2 Island; hand: Counterspell", them="")
    assert not you.can_cast("Counterspell")


def test_a_spell_whose_only_target_is_gone_does_nothing(table):
    you, them = table(you="Mountain; Plains; hand: Lightning Helix", them="Grizzly Bears; Plains; hand: Cloudshift")
    you.cast("Lightning Helix", at="Grizzly Bears")
    them.cast("Cloudshift")
    table.resolve()
    assert (you.life, you.graveyard, them["Grizzly Bears"].damage) == (20, ["Lightning Helix"], 0)


def test_a_target_that_no_longer_fits_is_illegal(table):
    you, them = table(
        you="Forest; Grizzly Bears; hand: Prey Upon",
        them="Hill Giant; Vedalken Orrery; 3 Mountain; hand: Act of Treason",
    )
    you.cast("Prey Upon")
    them.cast("Act of Treason", at="Grizzly Bears")
    table.resolve()
    assert (them["Grizzly Bears"].damage, them["Hill Giant"].damage) == (0, 0)


def test_damage_is_divided_on_casting_and_an_illegal_targets_share_is_lost(table):
    you, them = table(you="3 Mountain; hand: Arc Lightning", them="Grizzly Bears; Island; hand: Unsummon")
    you.cast("Arc Lightning", [them, "Grizzly Bears"])
    shares = dict(zip(*you["Arc Lightning"].bindings.targets, you["Arc Lightning"].bindings.shares, strict=True))
    them.cast("Unsummon")
    table.resolve()
    assert (sorted(shares.values()), them.life) == ([1, 2], 20 - shares[them.seat])


def test_each_target_gets_at_least_one_of_what_is_divided(table):
    you, them = table(you="3 Mountain; hand: Arc Lightning", them="")
    begin(you, "Arc Lightning")
    table.answer((0, 1))
    with pytest.raises(Refused):
        table.answer((3, 0))
    table.answer((1, 2))
    table.resolve()
    assert sorted([you.life, them.life]) == [18, 19]


def test_only_modes_with_legal_targets_can_be_chosen(table):
    you, _ = table(you="Island; Mountain; hand: Izzet Charm", them="Grizzly Bears")
    assert [option.label.split()[0] for option in begin(you, "Izzet Charm").options] == ["~", "Draw"]


def test_two_modes_are_followed_in_printed_order_and_may_share_a_target(table):
    you, them = table(you=f"2 Swamp; Mountain; hand: {COMMAND}; graveyard: Hill Giant", them="Ornithopter")
    you.cast(COMMAND, ["Target player discards", "Return target"], at=you)
    table.resolve()
    assert (you.hand, you.graveyard, them.graveyard) == ([], ["Hill Giant", COMMAND], [])


def test_one_object_can_be_the_target_of_two_modes(table):
    you, them = table(you=f"2 Swamp; Mountain; hand: {COMMAND}", them="Darksteel Colossus")
    you.cast(COMMAND, ["Destroy", "deals 2"], at="Darksteel Colossus")
    table.resolve()
    assert them["Darksteel Colossus"].damage == 2


def test_x_goes_from_zero_to_what_can_be_paid(table):
    you, them = table(you="Mountain; Sol Ring; Forest; hand: Blaze", them="")
    prompt = begin(you, "Blaze")
    assert (prompt.least, prompt.most) == (0, 3)
    you.will(3, them)
    table.resolve()
    assert them.life == 17


@pytest.mark.parametrize(("lands", "kicked", "life"), [(5, [True], 16), (5, [False], 18), (4, [], 18)])
def test_kicker_is_optional_and_offered_only_if_it_can_be_paid(table, lands, kicked, life):
    you, them = table(you=f"{lands} Mountain; hand: Burst Lightning", them="")
    you.cast("Burst Lightning", *kicked, at=them)
    table.resolve()
    assert them.life == life


def test_an_additional_cost_is_paid_on_casting_and_not_given_back_if_the_spell_is_countered(table):
    you, them = table(you="3 Forest; hand: Harrow", them="2 Island; hand: Counterspell")
    you.cast("Harrow")
    assert you.graveyard == ["Forest"]
    them.cast("Counterspell")
    table.resolve()
    assert (you.graveyard, you.battlefield) == (["Forest", "Harrow"], ["Forest", "Forest"])


def test_a_card_cannot_be_discarded_to_pay_for_itself(table):
    you, _ = table(you="Mountain; hand: Lightning Axe", them="Hill Giant")
    assert not you.can_cast("Lightning Axe")


def test_a_creature_can_tap_for_mana_and_be_sacrificed_for_the_same_spell(table):
    you, them = table(you="Mountain; Llanowar Elves; hand: Fling", them="")
    you.cast("Fling", at=them)
    table.resolve()
    assert them.life == 19


def test_a_creature_cannot_be_sacrificed_both_for_mana_and_for_the_spell(table):
    you, _ = table(you="Blood Pet; hand: Bone Splinters", them="Hill Giant")
    if you.can_cast("Bone Splinters"):
        you.cast("Bone Splinters", at="Hill Giant")
    assert (you.battlefield, you.hand, you.mana) == (["Blood Pet"], ["Bone Splinters"], "")


def test_the_cost_is_locked_in_before_a_cost_reducer_is_sacrificed(table):
    you, them = table(you="Mountain; Goblin Electromancer; hand: Fling", them="")
    you.cast("Fling", at=them)
    table.resolve()
    assert them.life == 18


@pytest.mark.parametrize(
    ("lands", "card", "castable"), [("Mountain", "Lightning Bolt", True), ("Island", "Counterspell", False)]
)
def test_increases_come_before_reductions_which_leave_colored_mana_alone(table, lands, card, castable):
    you, _ = table(
        you=f"{lands}; 2 Goblin Electromancer; hand: {card}; Ornithopter", them="Thalia, Guardian of Thraben"
    )
    you.cast("Ornithopter")
    assert you.can_cast(card) is castable


def test_a_cost_increase_applies_to_an_alternative_cost(table):
    you, them = table(you="2 Mountain; hand: Fireblast", them="Thalia, Guardian of Thraben")
    (way,) = [action.keyword for action in you.actions() if action.object == you["Fireblast"].id]
    you.cast("Fireblast", at=them, way=way)
    assert (you.graveyard, len(table.events(SpellCast))) == (["Mountain", "Mountain"], 1)
    assert sum(table.state.object(card.was).tapped for card in you.objects("graveyard")) == 1


def test_an_alternative_cost_can_take_life_and_a_card(table):
    you, them = table(you="hand: Ornithopter", them="hand: Force of Will; Preordain; Forest")
    you.cast("Ornithopter")
    (action,) = them.actions()
    them.cast("Force of Will", way=action.keyword)
    table.resolve()
    assert (them.life, them.exile, you.graveyard) == (19, ["Preordain"], ["Ornithopter"])


@pytest.mark.parametrize("countered", [False, True])
def test_a_spell_cast_with_flashback_is_exiled_however_it_leaves_the_stack(table, countered):
    you, them = table(you="3 Island; graveyard: Think Twice", them="2 Island; hand: Counterspell")
    assert not you.can_cast("Think Twice")
    you.cast("Think Twice", way="flashback")
    if countered:
        them.cast("Counterspell")
    table.resolve()
    assert (you.exile, len(you.hand)) == (["Think Twice"], 0 if countered else 1)


def test_an_evoked_creature_enters_and_is_sacrificed(table):
    you, _ = table(you="3 Island; hand: Mulldrifter", them="")
    you.cast("Mulldrifter", way="evoke")
    table.resolve()
    assert (len(you.hand), you.graveyard) == (2, ["Mulldrifter"])


def test_an_overloaded_spell_has_no_targets(table):
    you, them = table(you="2 Mountain; Blood Pet; hand: Electrickery", them="2 Gladecover Scout")
    assert not you.can_cast("Electrickery")
    you.cast("Electrickery", way="overload")
    table.resolve()
    assert (them.battlefield, you.graveyard) == ([], ["Electrickery"])


def test_awaken_adds_a_target_and_an_effect(table):
    you, them = table(you="5 Island; Forest; hand: Clutch of Currents", them="Hill Giant")
    you.cast("Clutch of Currents", at="Forest", way="awaken")
    table.resolve()
    assert (them.hand, you.size("Forest"), you["Forest"].is_land) == (["Hill Giant"], "3/3", True)


@pytest.mark.parametrize(("pays", "survives"), [(True, False), (False, True)])
def test_ward_counters_an_opposing_spell_unless_it_is_paid(table, pays, survives):
    you, them = table(you="3 Mountain; hand: Lightning Bolt", them="Tomakul Honor Guard")
    you.cast("Lightning Bolt", "Tomakul Honor Guard", pays)
    table.resolve()
    assert bool(them.battlefield) is survives


@pytest.mark.parametrize("answers", [[CANCEL], [1, CANCEL]])
def test_a_cancelled_cast_leaves_no_trace(table, answers):
    you, _ = table(you="2 Mountain; Young Pyromancer; hand: Blaze", them="")
    you.cast("Blaze", *answers)
    assert (you.hand, table.stack, you["Mountain"].tapped, table.events(SpellCast)) == (["Blaze"], [], False, [])
    assert (table.prompt.seat, you.can_cast("Blaze")) == (you.seat, True)


def test_cancelling_undoes_the_mana_abilities_used_and_what_they_triggered(table):
    you, _ = table(you="2 Shivan Reef; Manabarbs; hand: Stormchaser Mage", them="")
    prompt = begin(you, "Stormchaser Mage")
    table.answer([next(i for i, action in enumerate(prompt.actions) if "{U}" in action.text)])
    table.decide()
    assert (table.prompt.purpose, you.life, you.mana) == (Purpose.PAYMENT, 19, "{U}")
    table.answer(cancel=True)
    assert (you.life, you.mana, table.stack, you["Shivan Reef"].tapped) == (20, "", [], False)


def test_a_cast_that_can_no_longer_be_paid_for_is_reversed(table):
    you, _ = table(you="2 Shivan Reef; hand: Stormchaser Mage", them="")
    prompt = begin(you, "Stormchaser Mage")
    table.answer([next(i for i, action in enumerate(prompt.actions) if "{C}" in action.text)])
    assert [event.reason for event in table.state.log if isinstance(event, Returned)] == ["illegal"]
    assert (you.hand, you.mana, you["Shivan Reef"].tapped) == (["Stormchaser Mage"], "", False)


def test_cancelling_keeps_mana_that_was_made_beforehand(table):
    you, _ = table(you="Mountain; hand: Lightning Bolt", them="")
    you.activate("Mountain")
    you.cast("Lightning Bolt", CANCEL)
    assert (you.mana, you["Mountain"].tapped) == ("{R}", True)


def test_a_cancelled_activation_does_not_use_up_a_once_a_turn_ability(table):
    you, _ = table(you="Garruk Wildspeaker; 3 Forest", them="")
    you.activate("Garruk Wildspeaker", "Untap", CANCEL)
    assert you["Garruk Wildspeaker"].counters == {"loyalty": 3}
    assert you.can_activate("Garruk Wildspeaker", "Beast")


def test_cancelling_a_cast_during_a_resolution_offers_the_choice_again(table):
    you, them = table(you="Omnispell Adept; 3 Island; hand: Blaze; Lightning Bolt", them="")
    you.activate("Omnispell Adept")
    you.will("Blaze", CANCEL, "Lightning Bolt", them)
    table.resolve()
    assert (them.life, you.hand, len(table.events(SpellCast))) == (17, ["Blaze"], 1)


def test_a_cast_cannot_be_cancelled_once_it_has_drawn_a_card(table):
    you, _ = table(you="Chromatic Sphere; Plains; Shivan Reef; hand: Stormchaser Mage", them="")
    prompt = begin(you, "Stormchaser Mage")
    table.answer([next(i for i, action in enumerate(prompt.actions) if "Draw" in action.text)])
    you.will("{U}")
    table.run(lambda: you.hand)
    assert table.prompt.purpose is Purpose.PAYMENT
    with pytest.raises(Refused):
        table.answer(cancel=True)


def test_a_cast_that_has_drawn_a_card_cannot_be_undone_by_making_it_unpayable(table):
    you, _ = table(you="Chromatic Sphere; Plains; hand: Preordain; library: Forest", them="")
    prompt = begin(you, "Preordain")
    table.answer([next(i for i, action in enumerate(prompt.actions) if "Draw" in action.text)])
    you.will("{G}")
    table.settle()
    assert (sorted(you.hand), you.graveyard) == (["Forest", "Preordain"], ["Chromatic Sphere"])


def test_a_target_that_gains_hexproof_in_response_is_illegal(table):
    you, them = table(you="2 Swamp; hand: Doom Blade", them="Hill Giant; Forest; hand: Ranger's Guile")
    you.cast("Doom Blade")
    them.cast("Ranger's Guile")
    table.resolve()
    assert them.size("Hill Giant") == "4/4"
    assert "Hill Giant" in them.battlefield
