"""CR 101-122: choices, numbers, who owns what, and the finer points of costs and counters."""

import pytest

from domain.abilities.mana_cost import mana_value
from domain.engine.prompts import ActionKind
from domain.events.objects import Revealed
from domain.events.terms import Purpose, Step, Zone
from projections.viewer import Viewer
from tests.domain.comprehensive.books import begin, do, newest, resolve, tokens
from tests.domain.engine.test_mulligans import deal
from tests.story import CANCEL

BOOK = "Book of Numbers"


def test_a_card_chosen_from_a_hand_stays_hidden_until_everybody_has_chosen(table):
    """CR 101.4a."""
    you, them = table(you=f"{BOOK}; hand: Fog; Murder", them="hand: Forest; Island")
    begin(you, "Each player exiles")
    you.will("Murder")
    table.run(lambda: table.prompt.seat == them.seat and table.prompt.purpose is Purpose.OBJECTS)
    assert "Murder" not in str(Viewer.after(them.seat, table.moves).view)
    table.resolve()
    assert (you.exile, them.exile) == (["Murder"], ["Forest"])


def test_each_card_is_revealed_from_an_opening_hand_once(table):
    """CR 103.6b."""
    deal(table, deck=("Chancellor of the Dross",) * 10)
    table.advance_to(Step.UPKEEP, resolve=False)
    shown = [id for event in table.events(Revealed) for id in event.objects]
    assert (len(shown), len(set(shown)), len(table.stack)) == (14, 14, 14)


def test_a_color_pair_is_exactly_two_colors(table):
    """CR 105.5."""
    you, _ = table(you=f"{BOOK}; 2 Putrid Leech; Mixed Costs; Grizzly Bears", them="")
    do(you, "You gain X life")
    assert you.life == 21


@pytest.mark.parametrize(("half", "colorless"), [("{B}{U}", 0), ("{C}{C}{U}", 2)])
def test_a_player_chooses_the_half_of_a_hybrid_symbol_that_is_added(table, half, colorless):
    """CR 106.8."""
    you, _ = table(you="Cost Reader; Mixed Costs", them="")
    you.activate("Cost Reader", at="Mixed Costs")
    you.will(half)
    table.resolve()
    assert (you.mana.count("{C}"), "{B}" in you.mana, "{U}" in you.mana) == (colorless, not colorless, True)


def test_mana_that_changes_hands_keeps_its_restriction(table):
    """CR 106.13."""
    you, them = table(you="hand: Take Their Mana; Walking Boar; Fog", them="Ancient Ziggurat")
    them.will("{G}")
    resolve(you, "Take Their Mana", them)
    assert (you.mana, you.can_cast("Walking Boar"), you.can_cast("Fog")) == ("{G}", True, False)


def test_any_number_may_be_none(table):
    """CR 107.1c."""
    you, _ = table(you=f"{BOOK}; Memnite", them="")
    you.will([])
    do(you, "Sacrifice any number")
    assert (you.life, you.graveyard) == (20, [])


def test_an_x_that_nothing_defines_is_chosen_on_resolution(table):
    """CR 107.3f."""
    you, _ = table(you=f"{BOOK}; 3 Forest", them="")
    begin(you, "You may pay {X}")
    you.will(True, 2)
    table.resolve()
    assert you.life == 22


def test_x_counts_toward_mana_value_only_on_the_stack(table):
    """CR 107.3g."""
    you, _ = table(you="4 Forest; hand: Gain X Life", them="")
    values = [mana_value(you["Gain X Life"])]
    you.cast("Gain X Life", 3)
    values.append(mana_value(you["Gain X Life"]))
    table.resolve()
    assert [*values, mana_value(you["Gain X Life"])] == [1, 4, 1]


def test_a_mana_cost_that_is_paid_again_has_its_x_only_for_a_spell(table):
    """CR 107.3h."""
    you, _ = table(you=f"{BOOK}; 8 Forest; hand: Variable Cub", them="")
    you.cast("Variable Cub", 2)
    you.will(True)
    do(you, "Counter target spell unless")
    table.resolve()
    assert sum(land.tapped for land in you.objects(Zone.BATTLEFIELD)) == 6
    you.will(True)
    do(you, "Sacrifice target creature")
    assert (sum(land.tapped for land in you.objects(Zone.BATTLEFIELD)), you.graveyard) == (7, [])


def test_the_plain_phyrexian_symbol_stands_for_any(table):
    """CR 107.4g."""
    you, them = table(you="Phyrexian Watcher; 2 Mountain; hand: Gut Shot; Lightning Bolt", them="")
    resolve(you, "Lightning Bolt", them)
    assert you.life == 20
    resolve(you, "Gut Shot", them)
    assert you.life == 21


def test_a_generic_reduction_leaves_the_snow_symbol(table):
    """CR 107.4h."""
    you, _ = table(you="Generic Discount; Forest; hand: Icehide Golem", them="")
    assert not you.can_cast("Icehide Golem")


def test_a_token_is_no_card(table):
    """CR 108.2b."""
    you, _ = table(you="Card Mourner's Bell; 6 Plains; Memnite; hand: Raise the Alarm; Day of Judgment", them="")
    resolve(you, "Raise the Alarm")
    resolve(you, "Day of Judgment")
    assert you.life == 21


def test_the_controller_of_a_card_in_a_graveyard_is_its_owner(table):
    """CR 108.4a."""
    you, them = table(you=BOOK, them="Memnite")
    do(you, "Gain control", "Memnite")
    do(you, "Destroy", "Memnite")
    do(you, "Exile target card from a graveyard. Its")
    assert (you.life, them.life) == (20, 19)


def test_an_emblem_belongs_to_the_player_who_gets_it(table):
    """CR 109.4c, 114.2."""
    you, them = table(you=f"{BOOK}; Memnite", them="Memnite")
    do(you, "Target opponent gets")
    assert (you.size("Memnite"), them.size("Memnite")) == ("1/1", "2/2")


def test_a_token_is_owned_by_the_player_who_creates_it(table):
    """CR 111.2."""
    you, them = table(you=BOOK, them="")
    do(you, "Target opponent creates")
    assert [token.owner for token in tokens(them)] == [them.seat]


def pressed(table, kind):
    you, _ = table(you="Token Press; Memnite; 2 Plains; library: Forest", them="")
    you.activate("Token Press", kind)
    table.resolve()
    return you


def test_a_walker_is_a_zombie(table):
    """CR 111.10d."""
    you = pressed(table, "Walker")
    assert (you.size("Walker"), you["Walker"].now.colors, you["Walker"].now.subtypes) == ("2/2", "B", ("Zombie",))


@pytest.mark.parametrize(
    ("kind", "done"),
    [
        ("Junk", lambda you: you.exile == ["Forest"] and you.actions(ActionKind.PLAY_LAND)),
        ("Lander", lambda you: you["Forest"].tapped),
        ("Mutagen", lambda you: you.size("Memnite") == "2/2"),
    ],
)
def test_the_newer_predefined_tokens_do_what_the_rules_say(table, kind, done):
    """CR 111.10t-v."""
    you = pressed(table, kind)
    you.will(*["Forest"] * (kind == "Lander")).activate(f"{kind} Token")
    table.resolve()
    assert done(you)
    assert not tokens(you)


def test_a_copy_of_a_spell_is_owned_by_whoever_made_it(table):
    """CR 112.2."""
    you, them = table(you="hand: Bonded Ox", them=BOOK)
    you.cast("Bonded Ox")
    do(them, "Copy target spell")
    assert [token.owner for token in tokens(them)] == [them.seat]


def test_an_ability_is_granted_with_its_restriction(table):
    """CR 113.10a."""
    you, _ = table(you=f"{BOOK}; Forest", them="")
    do(you, "Target land gains")
    assert you.can_activate("Forest", "You gain")
    table.advance_to(Step.END)
    assert not you.can_activate("Forest", "You gain")


def test_a_battle_is_any_target(table):
    """CR 115.4."""
    you, _ = table(you="Plain Siege; Mountain; hand: Lightning Bolt", them="")
    resolve(you, "Lightning Bolt", "Plain Siege")
    assert you["Plain Siege"].counters == {"defense": 1}


def test_changing_a_target_changes_only_one(table):
    """CR 115.7b."""
    you, them = table(you="hand: Their Choice Bolt", them="Spellskite; Island")
    them.will(you)
    you.cast("Their Choice Bolt", at=them)
    them.activate("Spellskite", at="Their Choice Bolt")
    table.resolve()
    assert (them["Spellskite"].damage, you.life, them.life) in [(1, 18, 20), (2, 20, 19)]


def test_you_and_each_opponent_are_no_targets(table):
    """CR 115.10a-b."""
    you, them = table(you=BOOK, them="Leyline of Sanctity")
    begin(you, "Each opponent loses")
    assert not any(table.state.objects[table.state.stack[-1]].bindings.targets)
    table.resolve()
    assert (you.life, them.life) == (21, 19)


def test_a_door_is_unlocked_only_as_a_sorcery(table):
    """CR 116.2m, 709.5e."""
    you, _ = table(you="hand: Attic; Plain Blessing", them="")
    resolve(you, "Loft")
    you.cast("Plain Blessing")
    assert not you.can_activate("Loft", "Unlock")
    table.resolve()
    assert you.can_activate("Loft", "Unlock")
    table.advance_to(Step.END)
    assert not you.can_activate("Loft", "Unlock")


def test_an_unpayable_cost_stays_unpayable_when_it_is_increased(table):
    """CR 118.6a."""
    you, _ = table(you="Spell Tax; Forest; hand: Costless Vision; Plain Blessing", them="")
    assert (you.can_cast("Costless Vision"), you.can_cast("Plain Blessing")) == (False, True)


def test_an_additional_cost_leaves_the_mana_value_alone(table):
    """CR 118.8d, 202.4."""
    you, them = table(you="Spell Tax; 6 Mountain; hand: Burst Lightning", them="")
    you.cast("Burst Lightning", True, at=them)
    assert mana_value(you["Burst Lightning"]) == 1


def test_one_sacrifice_pays_one_cost(table):
    """CR 118.10."""
    you, _ = table(you="2 Death's Dividend; Memnite", them="")
    you.activate("Death's Dividend")
    assert not you.can_activate("Death's Dividend")


def test_life_pays_a_phyrexian_symbol_on_resolution(table):
    """CR 118.13b."""
    you, _ = table(you="Hybrid Toll", them="")
    you.will(True).activate("Hybrid Toll")
    table.resolve()
    assert (you.life, you.hand) == (18, ["Plains"])


def test_life_pays_a_phyrexian_symbol_for_a_special_action(table):
    """CR 118.13c."""
    you, _ = table(you="3 Plains; hand: Hybrid Mask", them="")
    resolve(you, "Hybrid Mask", way="morph")
    you.activate("", "Turn face up")
    assert (you.life, newest(you).now.name) == (18, "Hybrid Mask")


def test_mana_of_any_type_pays_the_colorless_symbol_for_that_card_alone(table):
    """CR 118.14."""
    you, _ = table(you=f"{BOOK}; 2 Forest; Memnite; hand: Spatial Contortion; graveyard: Spatial Contortion", them="")
    do(you, "Exile target card from a graveyard. You")
    assert [table.state.objects[action.object].zone for action in you.actions(ActionKind.CAST)] == [Zone.EXILE]


def test_life_totals_are_not_exchanged_if_a_player_cannot_lose_life(table):
    """CR 119.8."""
    you, them = table(you=f"{BOOK}; Steady Pulse", them="")
    do(you, "Each opponent loses")
    do(you, "Exchange life")
    assert (you.life, them.life) == (21, 19)


def test_gaining_no_life_is_not_replaced(table):
    """CR 119.10."""
    you, _ = table(you=f"{BOOK}; Extra Life", them="")
    do(you, "You gain 0")
    assert you.life == 20


def test_an_artifact_is_dealt_no_damage(table):
    """CR 120.1a."""
    you, _ = table(you=f"{BOOK}; Sol Ring", them="")
    do(you, "~ deals 3", "Sol Ring")
    assert you["Sol Ring"].damage == 0


def test_the_controller_of_a_source_with_infect_puts_the_counters(table):
    """CR 120.3d."""
    you, them = table(you="Infecting Pinger; Counter Clerk", them="Hill Giant; Counter Clerk")
    you.activate("Infecting Pinger", at="Hill Giant")
    table.resolve()
    assert (you.life, them.life) == (21, 20)


def test_a_player_who_cannot_draw_is_not_offered_a_card(table):
    """CR 121.3a."""
    you, them = table(you=f"{BOOK}; Spirit of the Labyrinth", them="")
    them.will(True)
    do(you, "Target opponent may draw")
    them.will(True)
    do(you, "Target opponent may draw")
    assert (them.hand, them.answers.pop()) == (["Plains"], True)


def test_a_replaced_draw_is_finished_before_the_next(table):
    """CR 121.6b, 614.11a."""
    you, _ = table(you=f"{BOOK}; graveyard: Stinkweed Imp; library: Stinkweed Imp", them="")
    you.will(True, True)
    do(you, "Draw two")
    assert you.hand == ["Stinkweed Imp"] * 2


def test_counters_beyond_a_permanents_limit_are_removed(table):
    """CR 122.4, 704.5r."""
    you, _ = table(you=f"{BOOK}; Capped Battery", them="")
    do(you, "Put five", "Capped Battery")
    assert you["Capped Battery"].counters == {"charge": 3}


def test_a_permanents_controller_puts_the_counters_that_it_enters_with(table):
    """CR 122.6a."""
    you, them = table(you="Counter Clerk; Swamp; hand: Reanimate", them="Counter Clerk; graveyard: Arcbound Worker")
    resolve(you, "Reanimate")
    assert (you.life, them.life) == (20 - 1 + 1, 20)


def test_a_permanent_stays_flipped_while_it_is_a_copy_of_what_cannot_flip(table):
    """CR 110.5c."""
    you, _ = table(you="Book of Leftovers; Flipping Monk; Memnite", them="")
    you.activate("Flipping Monk")
    table.resolve()
    do(you, "Target permanent becomes a copy", "Flipped Sage", "Memnite")
    assert you.battlefield[1] == "Memnite"
    table.next_turn()
    assert you.battlefield[1] == "Flipped Sage"


def test_a_copy_of_a_card_is_owned_by_whoever_may_cast_it(table):
    """CR 112.2a."""
    you, _ = table(you="Book of Leftovers", them="graveyard: Memnite")
    you.will("Memnite")
    do(you, "Exile target card from an opponent's")
    you.answers.clear()
    assert [token.owner for token in tokens(you)] == [you.seat]


@pytest.mark.parametrize("zone", ["hand", "battlefield"])
def test_each_condition_of_one_ability_works_in_its_own_zone(table, zone):
    """CR 113.6k."""
    you, _ = table(you=f"{BOOK}; {zone}: Wandering Trigger", them="")
    if zone == "hand":
        you.activate("Wandering Trigger")
    else:
        begin(you, "Destroy", "Wandering Trigger")
    table.resolve()
    assert you.life == 21


def test_a_spell_that_must_be_cast_need_not_be_if_its_cost_is_a_hidden_card_of_a_kind(table):
    """CR 118.8c."""
    you, _ = table(you="Book of Leftovers; hand: Memnite; Ornithopter; graveyard: Green Discard", them="")
    you.will(CANCEL)
    do(you, "Exile target card from your graveyard. Copy")
    assert (you.hand, you.life) == (["Memnite", "Ornithopter"], 20)


def test_a_counter_on_a_card_outside_the_battlefield_changes_its_size(table):
    """CR 122.1a."""
    you, _ = table(you="Scarred Wanderer", them="")
    for words in ("Put a +1/+1 counter", "Sacrifice"):
        you.activate("Scarred Wanderer", words)
        table.resolve()
    assert (you.graveyard, you.size("Scarred Wanderer")) == (["Scarred Wanderer"], "2/2")
