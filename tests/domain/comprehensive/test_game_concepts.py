"""CR 100-117."""

import pytest

from domain.engine.prompts import ActionKind
from domain.events.stack import Fizzled, ResolutionBegan
from domain.events.terms import Purpose, Step, Zone
from tests.domain.comprehensive.workbench import cast, newest, use


def test_an_effect_that_forbids_beats_one_that_allows(table):
    """CR 101.2."""
    you, _ = table(you="Workbench; Exploration; hand: Forest", them="")
    assert you.actions(ActionKind.PLAY_LAND)
    use(you, "can't play lands", at=you)
    assert not you.actions(ActionKind.PLAY_LAND)


def test_the_last_player_wins_even_if_an_effect_says_that_they_cannot(table):
    """CR 104.2a."""
    _, them = table(you="", them="Platinum Angel")
    them.concede()
    assert table.state.winners == (0,)


def test_an_effect_can_make_the_game_a_draw(table):
    """CR 104.4c."""
    you, _ = table(you="Second Workbench", them="")
    with table.ending():
        use(you, "is a draw")
    assert table.state.winners == ()


@pytest.mark.parametrize(("creature", "fits"), [("Putrid Leech", False), ("Memnite", False), ("Grizzly Bears", True)])
def test_neither_two_colors_nor_none_is_monocolored(table, creature, fits):
    """CR 105.2a-c."""
    you, _ = table(you=f"Second Workbench; {creature}", them="")
    assert you.can_activate("Second Workbench", "monocolored") == fits


def test_a_new_color_replaces_the_old_ones(table):
    """CR 105.3."""
    you, _ = table(you="Workbench; Putrid Leech", them="")
    use(you, "becomes white", at="Putrid Leech")
    assert you["Putrid Leech"].now.colors == "W"


def test_a_color_is_one_of_five(table):
    """CR 105.4."""
    you, _ = table(you="hand: Prism Elf", them="")
    you.cast("Prism Elf")
    table.run(lambda: table.prompt.purpose is Purpose.COLOR)
    assert [option.label for option in table.prompt.options] == ["white", "blue", "black", "red", "green"]


def test_doubled_mana_has_no_restriction(table):
    """CR 106.6."""
    you, _ = table(you="Workbench; Ancient Ziggurat; hand: Whitesun's Passage; Swords to Plowshares", them="Memnite")
    you.activate("Ancient Ziggurat")
    assert not you.can_cast("Swords to Plowshares")
    you.activate("Workbench", "Double the amount")
    assert you.can_cast("Swords to Plowshares")
    assert not you.can_cast("Whitesun's Passage")


@pytest.mark.parametrize(("cost", "mana"), [("Mixed Costs", "{G}"), ("Icehide Golem", "{C}"), ("Mind Stone", "{C}{C}")])
def test_a_symbol_is_added_as_its_color_or_as_colorless_mana(table, cost, mana):
    """CR 106.9-11."""
    you, _ = table(you=f"Cost Reader; {cost}", them="")
    you.activate("Cost Reader", at=cost)
    table.resolve()
    assert mana in you.mana


def test_a_negative_power_gives_a_bonus_of_nothing(table):
    """CR 107.1b."""
    you, _ = table(you="Workbench; Self-Made Giant", them="")
    use(you, "-5/-0")
    you.activate("Self-Made Giant")
    table.resolve()
    assert you.size("Self-Made Giant") == "-1/4"


def test_a_negative_life_total_is_doubled(table):
    """CR 107.1b."""
    you, _ = table(you="Workbench; Platinum Angel; Mountain; hand: Lightning Bolt", them="", life=1)
    cast(you, "Lightning Bolt", at=you)
    use(you, "Double your life")
    assert you.life == -4


def test_an_abilitys_x_is_not_the_spells(table):
    """CR 107.3k."""
    you, _ = table(you="5 Plains; hand: Charging Dynamo", them="")
    cast(you, "Charging Dynamo", 3)
    you.activate("Charging Dynamo", "", 1)
    table.resolve()
    assert (you["Charging Dynamo"].counters, you.life) == ({"charge": 3}, 21)


def test_a_delayed_trigger_knows_the_spells_x(table):
    """CR 107.3n."""
    you, _ = table(you="3 Plains; hand: Slow Blessing", them="")
    cast(you, "Slow Blessing", 2)
    table.advance_to(Step.END)
    assert you.life == 22


def test_colored_mana_does_not_pay_the_colorless_symbol(table):
    """CR 107.4c."""
    you, _ = table(you="2 Plains; Memnite; hand: Spatial Contortion", them="")
    assert not you.can_cast("Spatial Contortion")


def test_a_stolen_permanent_spell_goes_to_its_caster_when_the_thief_leaves(table):
    """CR 110.2b."""
    you, them, _ = table(you="hand: Memnite", them="Workbench", third="")
    you.cast("Memnite")
    use(them, "control of target spell")
    table.resolve()
    assert "Memnite" in them.battlefield
    them.concede()
    assert you.battlefield == ["Memnite"]


def test_a_token_is_named_for_its_subtypes_and_has_no_mana_cost(table):
    """CR 111.3-4."""
    you, _ = table(you="Workbench", them="")
    use(you, "Dwarf")
    token = newest(you).now
    assert (token.name, token.mana_cost, token.abilities) == ("Dwarf Berserker Token", "", ())


def test_no_token_copies_an_instant(table):
    """CR 111.5."""
    you, _ = table(you="Second Workbench; graveyard: Fog", them="")
    use(you, "card in a graveyard")
    assert you.battlefield == ["Second Workbench"]


def test_a_token_that_was_exiled_does_not_come_back(table):
    """CR 111.8."""
    you, _ = table(you="Workbench", them="")
    use(you, "Dwarf")
    use(you, "then return it", at=newest(you))
    assert you.battlefield == ["Workbench"]
    assert you.exile == []


def test_a_legendary_token_has_only_the_name_that_it_is_given(table):
    """CR 111.9."""
    you, _ = table(you="Token Press", them="")
    you.activate("Token Press", "Pip")
    table.resolve()
    assert (you["Pip"].now.supertypes, you["Pip"].now.subtypes) == (("Legendary",), ("Hamster",))


@pytest.mark.parametrize(
    ("kind", "life", "cards", "mana"),
    [
        ("Treasure", 20, 1, True),
        ("Gold", 20, 1, True),
        ("Food", 23, 1, False),
        ("Clue", 20, 2, False),
        ("Shard", 20, 2, False),
        ("Blood", 20, 1, False),
        ("Map", 20, 2, False),
    ],
)
def test_a_predefined_token_can_be_sacrificed_for_what_it_gives(table, kind, life, cards, mana):
    """CR 111.10."""
    you, _ = table(you="Token Press; Memnite; 2 Plains; hand: Fog", them="")
    you.activate("Token Press", kind)
    table.resolve()
    you.activate(f"{kind} Token")
    table.resolve()
    assert (you.life, len(you.hand), bool(you.mana)) == (life, cards, mana)
    assert f"{kind} Token" not in you.battlefield


def test_a_powerstone_pays_only_for_artifact_spells(table):
    """CR 111.10h."""
    you, _ = table(you="Token Press; Forest; hand: Mind Stone; Grizzly Bears", them="")
    you.activate("Token Press", "Powerstone")
    table.resolve()
    assert you.can_cast("Mind Stone")
    assert not you.can_cast("Grizzly Bears")


@pytest.mark.parametrize(
    ("role", "size"),
    [
        ("Cursed", "1/1"),
        ("Monster", "3/3"),
        ("Royal", "3/3"),
        ("Sorcerer", "3/3"),
        ("Virtuous", "4/4"),
        ("Wicked", "3/3"),
        ("Young Hero", "2/2"),
    ],
)
def test_a_role_changes_its_creatures_size(table, role, size):
    """CR 111.10j-r."""
    you, _ = table(you="Token Press; Grizzly Bears", them="")
    you.activate("Token Press", role)
    table.resolve()
    assert (you.size("Grizzly Bears"), newest(you).now.name) == (size, role)


def test_no_token_copies_a_card_that_was_never_exiled(table):
    """CR 111.12."""
    you, _ = table(you="Imprinting Mold", them="")
    you.activate("Imprinting Mold", "Create")
    table.resolve()
    assert you.battlefield == ["Imprinting Mold"]


def test_a_copy_of_a_permanent_spell_is_not_created(table):
    """CR 111.13."""
    you, _ = table(you="Workbench; Doubling Season; hand: Memnite", them="")
    you.cast("Memnite")
    use(you, "Copy target")
    table.resolve()
    assert you.battlefield.count("Memnite") == 2


def test_a_permanent_keeps_the_color_that_its_spell_was_given(table):
    """CR 112.4."""
    you, _ = table(you="Workbench; hand: Memnite", them="")
    you.cast("Memnite")
    use(you, "becomes white", at="Memnite")
    table.resolve()
    assert you["Memnite"].now.colors == "W"


def test_an_ability_works_everywhere_but_where_it_says_that_it_does_not(table):
    """CR 113.6c."""
    you, _ = table(you="Sometimes a Bug; graveyard: Sometimes a Bug", them="")
    assert you.objects(Zone.GRAVEYARD)[0].is_creature
    assert not you["Sometimes a Bug"].is_creature


def test_cant_be_countered_works_on_the_stack(table):
    """CR 113.6g."""
    you, them = table(you="Humility; hand: Stubborn Beast", them="Workbench")
    you.cast("Stubborn Beast")
    use(them, "Counter target spell")
    assert table.stack == ["Stubborn Beast"]


def test_a_permanent_that_cannot_have_counters_enters_without_them(table):
    """CR 113.6i."""
    you, _ = table(you="Counter Nursery; hand: Countless Kite", them="")
    cast(you, "Countless Kite")
    assert you["Countless Kite"].counters == {}


def test_what_counters_spells_cannot_counter_an_ability(table):
    """CR 113.9."""
    you, them = table(you="Workbench", them="2 Island; hand: Counterspell")
    you.activate("Workbench", "gain 2")
    assert not them.can_cast("Counterspell")


def test_every_instance_of_an_ability_is_lost(table):
    """CR 113.10b."""
    you, _ = table(you="Second Workbench; Serra Angel; Levitation", them="")
    use(you, "loses flying")
    assert "Flying" not in you["Serra Angel"].now.abilities


def test_being_unblockable_by_an_effect_is_not_an_ability(table):
    """CR 113.12."""
    you, _ = table(you="Workbench; Vanilla Banner; Memnite", them="")
    use(you, "can't be blocked")
    assert you.size("Memnite") == "3/3"
    use(you, "first strike")
    assert you.size("Memnite") == "1/1"


def test_an_emblem_has_only_its_abilities(table):
    """CR 114.3, 114.5."""
    you, _ = table(you="Second Workbench; Memnite", them="")
    use(you, "emblem")
    (emblem,) = you.objects(Zone.COMMAND)
    assert (emblem.now.types, emblem.now.colors, you.size("Memnite")) == ((), "", "2/2")


def test_an_aura_on_the_battlefield_does_not_target(table):
    """CR 115.1b."""
    you, _ = table(you="Memnite; Lightning Greaves; Forest; hand: Rancor", them="")
    cast(you, "Rancor")
    you.activate("Lightning Greaves")
    table.resolve()
    assert "Shroud" in you["Memnite"].now.abilities
    assert you.size("Memnite") == "3/1"


def test_one_use_of_the_word_target_cannot_pick_the_same_thing_twice(table):
    """CR 115.3."""
    you, _ = table(you="3 Mountain; Memnite; hand: Arc Lightning", them="")
    table.answer((next(n for n, action in enumerate(you.actions()) if action.kind is ActionKind.CAST),))
    assert table.prompt.fault((0, 0))
    assert not table.prompt.fault((0, 1))


def test_an_ability_with_no_targets_chosen_still_resolves(table):
    """CR 115.6."""
    you, _ = table(you="Second Workbench", them="")
    use(you, "up to two")
    assert table.events(ResolutionBegan)
    assert not table.events(Fizzled)


def test_a_target_stays_if_there_is_no_other(table):
    """CR 115.7a."""
    you, them = table(you="3 Swamp; hand: Murder", them="Workbench; Memnite")
    you.cast("Murder")
    use(them, "Change the target")
    table.resolve()
    assert them.graveyard == ["Memnite"]


def test_two_targets_may_trade_places(table):
    """CR 115.7e."""
    you, them = table(you="hand: Forked Spark", them="Workbench; Grizzly Bears; Memnite")
    you.cast("Forked Spark", "Grizzly Bears", "Memnite")
    them.activate("Workbench", "new targets")
    them.will(True, "Memnite", "Grizzly Bears")
    table.resolve()
    assert them.graveyard == ["Memnite"]


@pytest.mark.parametrize(("first", "damage", "life"), [(0, 2, 19), (1, 1, 18)])
def test_new_targets_take_the_old_shares_in_any_order(table, first, damage, life):
    """CR 115.7f."""
    you, them = table(you="3 Mountain; Hill Giant; hand: Arc Lightning", them="Workbench; Serra Angel")
    you.cast("Arc Lightning", ["Serra Angel", them], (2, 1))
    them.activate("Workbench", "new targets")
    them.will(True, ["Hill Giant", you], [you, "Hill Giant"] if first else ["Hill Giant", you])
    table.resolve()
    assert (you["Hill Giant"].damage, you.life) == (damage, life)


def test_a_new_target_leaves_the_mode_alone(table):
    """CR 115.8."""
    you, them = table(you="Grizzly Bears; hand: Two Edges", them="Workbench; Memnite")
    you.cast("Two Edges", "+2/+2", at="Grizzly Bears")
    use(them, "Change the target")
    table.resolve()
    assert them.size("Memnite") == "3/3"


def test_an_object_that_is_targeted_twice_is_two_targets(table):
    """CR 115.9a."""
    you, them = table(you="Memnite; hand: Double Blessing", them="Workbench")
    you.cast("Double Blessing")
    assert not them.can_activate("Workbench", "Change the target")


def test_a_spell_that_targets_one_thing_twice_targets_only_that(table):
    """CR 115.9c."""
    you, _ = table(you="Single-Minded Echo; hand: Double Blessing", them="")
    cast(you, "Double Blessing")
    assert you.life == 21


def test_a_player_keeps_priority_after_a_special_action(table):
    """CR 116.3."""
    you, _ = table(you="hand: Forest", them="")
    you.play("Forest")
    assert (table.prompt.seat, table.stack) == (you.seat, [])
