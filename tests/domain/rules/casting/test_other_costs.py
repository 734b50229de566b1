"""Permissions and costs that one object gives to other cards."""

from domain.events.terms import Step


def test_a_spell_is_cast_during_a_resolution_for_another_cost(table):
    you, _ = table(you="hand: Cast for Life; library: Serra Angel", them="")
    you.cast("Cast for Life", "Serra Angel")
    table.resolve()
    assert you.battlefield == ["Serra Angel"]
    assert you.life == 15


def test_a_total_limits_the_spells_together(table):
    you, _ = table(you="hand: Cast Up to Three; Grizzly Bears; Llanowar Elves; graveyard: Grizzly Bears", them="")
    you.cast("Cast Up to Three", "Grizzly Bears")
    table.run(lambda: "Grizzly Bears" in table.stack and table.prompt.text.startswith("You may cast"))
    assert [option.label for option in table.prompt.options] == ["Llanowar Elves"]


def test_an_alternative_cost_is_offered_once_each_turn(table):
    you, _ = table(you="Once for Nothing; hand: 2 Serra Angel", them="")
    you.cast("Serra Angel", way="offered")
    table.resolve()
    assert not you.can_cast("Serra Angel", "offered")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert you.can_cast("Serra Angel", "offered")


def test_a_granted_keyword_stays_with_the_permanent(table):
    you, _ = table(you="Blitz for All; 2 Forest; hand: Grizzly Bears", them="")
    you.cast("Grizzly Bears", way="blitz")
    table.resolve()
    assert "Haste" in you["Grizzly Bears"].now.abilities
    table.advance_to(Step.END)
    assert you.graveyard == ["Grizzly Bears"]
    assert you.hand == ["Plains"]


def test_a_granted_keyword_sees_the_permanent_enter(table):
    you, _ = table(you="Evoke for All; Forest; hand: Serra Angel", them="")
    you.cast("Serra Angel", way="evoke")
    table.resolve()
    assert you.graveyard == ["Serra Angel"]


def test_an_offered_additional_cost_takes_off_a_symbol(table):
    you, _ = table(you="Life for Green; Island; hand: Grizzly Bears", them="")
    you.cast("Grizzly Bears")
    table.resolve()
    assert "Grizzly Bears" in you.battlefield
    assert you.life == 18


def test_x_may_be_as_great_as_its_targets_make_affordable(table):
    you, them = table(you="Cheaper by the Target; Island; hand: Tap X Creatures", them="Grizzly Bears; Serra Angel")
    you.cast("Tap X Creatures", 2)
    table.resolve()
    assert them["Grizzly Bears"].tapped
    assert them["Serra Angel"].tapped


def test_flash_may_depend_on_the_target(table):
    you, _ = table(you="Forest; hand: Hasty on Your Own", them="Serra Angel", step=Step.UPKEEP)
    assert not you.can_cast("Hasty on Your Own", "flash")
    you, _ = table(you="Forest; Grizzly Bears; hand: Hasty on Your Own", them="Serra Angel", step=Step.UPKEEP)
    you.cast("Hasty on Your Own", at="Serra Angel", way="flash")
    assert not table.stack
    you.cast("Hasty on Your Own", at="Grizzly Bears", way="flash")
    assert table.stack == ["Hasty on Your Own"]


def test_a_permission_may_be_the_active_players(table):
    you, them = table(you="hand: Shared Exile; library: Forest; Island", them="")
    you.cast("Shared Exile")
    table.resolve()
    table.next_turn()
    them.play("Forest")
    table.resolve()
    assert them.battlefield == ["Forest"]
    assert (you.life, them.life) == (21, 20)


def test_a_permission_may_hold_only_in_some_turns(table):
    you, _ = table(you="Grizzly Bears; Forest; hand: Raid the Library; library: Llanowar Elves", them="")
    you.cast("Raid the Library")
    table.resolve()
    assert not you.can_cast("Llanowar Elves")
    you.attack("Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.can_cast("Llanowar Elves")


def test_lands_may_be_forbidden_from_one_zone_and_enter_tapped_from_another(table):
    you, _ = table(you="No Lands from Hand; hand: Forest; graveyard: Island", them="")
    assert [table.state.name(action.object) for action in you.actions()] == ["Island"]
    you.play("Island")
    assert you["Island"].tapped
