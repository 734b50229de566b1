"""Triggered abilities (CR 603), and last known information (CR 113.7a, 608.2h)."""

import pytest

from domain.events.terms import Step

JUDGMENT = "4 Plains; hand: Day of Judgment"


def test_triggers_go_on_the_stack_in_turn_order_from_the_active_player(table):
    players = table(you="Soul Warden", them="Soul Warden; hand: Ornithopter", third="Soul Warden")
    table.next_turn()
    players[1].cast("Ornithopter")
    table.resolve_top()
    assert [table.state.objects[id].controller for id in table.state.stack] == [1, 2, 0]


@pytest.mark.parametrize("order", [["Talrand", "Young Pyromancer"], ["Young Pyromancer", "Talrand"]])
def test_a_player_orders_their_own_triggers(table, order):
    you, _ = table(you="Talrand, Sky Summoner; Young Pyromancer; Forest; hand: Fog", them="")
    sources = [next(obj for obj in you.objects("battlefield") if name in obj.now.name) for name in order]
    you.cast("Fog", sources)
    assert table.stack == [sources[1].now.name, sources[0].now.name, "Fog"]


def test_a_trigger_waits_until_the_spell_has_resolved(table):
    you, them = table(you="Blood Artist; 2 Mountain; hand: Earthquake", them="", life=1)
    you.cast("Earthquake", 1)
    with table.ending():
        table.resolve()
    assert (table.state.winners, you.life, them.life) == ((), 0, 0)


def test_an_ability_triggers_once_for_each_creature_that_enters(table):
    you, _ = table(you="Soul Warden; 2 Plains; hand: Raise the Alarm", them="")
    you.cast("Raise the Alarm")
    table.resolve()
    assert you.life == 22


def test_a_trigger_with_no_legal_target_is_removed(table):
    you, _ = table(you="3 Plains; hand: Banisher Priest", them="Gladecover Scout")
    you.cast("Banisher Priest")
    table.resolve_top()
    assert table.stack == []


def test_a_trigger_must_take_its_own_source_as_a_target_if_nothing_else_is_legal(table):
    you, _ = table(you="4 Mountain; hand: Flametongue Kavu", them="")
    you.cast("Flametongue Kavu")
    table.resolve()
    assert you.graveyard == ["Flametongue Kavu"]


@pytest.mark.parametrize(("life", "triggers"), [(39, False), (40, True)])
def test_an_intervening_if_must_hold_for_the_ability_to_trigger(table, life, triggers):
    table(you="Felidar Sovereign", them="", life=life, step=None)
    assert bool(table.stack) is triggers
    with table.ending(triggers):
        table.resolve()
    assert table.state.winners == ((0,) if triggers else None)


def test_an_intervening_if_must_still_hold_on_resolution(table):
    you, them = table(you="Felidar Sovereign", them="Mountain; hand: Lightning Bolt", life=40, step=None)
    them.cast("Lightning Bolt", at=you)
    table.resolve()
    assert (table.state.winners, table.stack) == (None, [])


def test_a_dies_trigger_looks_back_and_sees_everything_that_died_with_it(table):
    you, them = table(you=f"Blood Artist; Grizzly Bears; {JUDGMENT}", them="Hill Giant")
    you.cast("Day of Judgment", them, them, them)
    table.resolve()
    assert (you.life, them.life) == (23, 17)


def test_a_creature_that_had_lost_its_abilities_has_no_dies_trigger(table):
    you, _ = table(you=f"Doomed Traveler; Humility; {JUDGMENT}", them="")
    you.cast("Day of Judgment")
    table.resolve_top()
    assert table.stack == []


def test_an_enters_trigger_sees_the_permanent_with_continuous_effects_applied(table):
    you, _ = table(you="Humility; 2 Plains; hand: Wall of Omens", them="")
    you.cast("Wall of Omens")
    table.resolve_top()
    assert table.stack == []


def test_a_land_that_died_as_a_creature_counts_as_a_creature_dying(table):
    you, them = table(you="Mutavault; Plains; Blood Artist", them="Mountain; hand: Lightning Bolt")
    you.activate("Mutavault", "becomes")
    table.resolve()
    them.cast("Lightning Bolt", at="Mutavault")
    table.resolve_top()
    assert table.stack == ["Blood Artist"]


def test_a_dies_trigger_belongs_to_whoever_controlled_the_creature(table):
    you, them = table(you="Carrion Feeder; 3 Mountain; hand: Act of Treason", them="Doomed Traveler")
    you.cast("Act of Treason", at="Doomed Traveler")
    table.resolve()
    you.activate("Carrion Feeder", "", "Doomed Traveler")
    table.resolve()
    assert ("Spirit Token" in you.battlefield, them.graveyard, them.battlefield) == (True, ["Doomed Traveler"], [])


def test_a_delayed_trigger_fires_once_even_if_its_source_has_gone(table):
    you, _ = table(you="Sneak Attack; Mountain; 2 Plains; hand: Hill Giant; Disenchant", them="")
    you.activate("Sneak Attack", "", True)
    table.resolve()
    you.cast("Disenchant")
    table.advance_to(Step.END)
    assert you.graveyard == ["Sneak Attack", "Disenchant", "Hill Giant"]
    table.advance_to(Step.END, resolve=False)
    assert table.stack == []


def test_a_delayed_trigger_made_in_the_end_step_waits_for_the_next_one(table):
    you, _ = table(you="Sneak Attack; Mountain; hand: Hill Giant", them="", step=Step.END)
    you.activate("Sneak Attack", "", True)
    table.next_turn()
    assert "Hill Giant" in you.battlefield
    table.advance_to(Step.END)
    assert you.graveyard == ["Hill Giant"]


def test_a_delayed_trigger_loses_track_of_a_creature_that_left_and_came_back(table):
    you, _ = table(you="Sneak Attack; Mountain; Plains; hand: Hill Giant; Cloudshift", them="")
    you.activate("Sneak Attack", "", True)
    table.resolve()
    you.cast("Cloudshift")
    table.next_turn()
    assert "Hill Giant" in you.battlefield


def test_a_creature_cannot_be_sacrificed_by_a_player_who_no_longer_controls_it(table):
    _, them = table(you="Ball Lightning", them="Vedalken Orrery; 3 Mountain; hand: Act of Treason")
    table.advance_to(Step.END, resolve=False)
    them.cast("Act of Treason")
    table.resolve()
    assert "Ball Lightning" in them.battlefield


@pytest.mark.parametrize(("card", "exiled"), [("Oblivion Ring", ["Hill Giant"]), ("Banisher Priest", [])])
def test_removing_the_source_in_response_matters_by_how_the_exile_is_worded(table, card, exiled):
    you, them = table(you=f"3 Plains; hand: {card}", them="Hill Giant; 2 Island; hand: Into the Roil")
    you.cast(card)
    table.resolve_top()
    them.cast("Into the Roil", at=card)
    table.resolve()
    assert them.exile == exiled


@pytest.mark.parametrize("card", ["Oblivion Ring", "Banisher Priest"])
def test_an_exiled_card_returns_when_what_exiled_it_leaves(table, card):
    you, them = table(you=f"3 Plains; hand: {card}", them="Hill Giant; 2 Island; hand: Into the Roil")
    you.cast(card)
    table.resolve()
    assert them.exile == ["Hill Giant"]
    them.cast("Into the Roil")
    table.resolve()
    assert "Hill Giant" in them.battlefield


def test_an_ability_resolves_after_its_source_has_gone(table):
    you, them = table(you="Prodigal Pyromancer", them="Island; hand: Unsummon")
    you.activate("Prodigal Pyromancer", at=them)
    them.cast("Unsummon")
    table.resolve()
    assert them.life == 19


def test_a_source_that_has_gone_deals_damage_with_the_abilities_it_last_had(table):
    you, them = table(you="Mogg Fanatic; Basilisk Collar; 2 Plains", them="Shivan Dragon")
    you.activate("Basilisk Collar")
    table.resolve()
    you.activate("Mogg Fanatic", at="Shivan Dragon")
    table.resolve()
    assert (you.life, them.graveyard) == (21, ["Shivan Dragon"])


def test_a_sacrificed_creatures_power_is_what_it_last_was(table):
    you, them = table(you="Hill Giant; Glorious Anthem; 2 Mountain; hand: Fling", them="")
    you.cast("Fling", at=them)
    table.resolve()
    assert them.life == 16


def test_an_exiled_creatures_power_and_controller_are_what_they_last_were(table):
    you, them = table(
        you="Hill Giant", them="Glorious Anthem; 4 Mountain; Plains; hand: Act of Treason; Swords to Plowshares"
    )
    table.next_turn()
    them.cast("Act of Treason")
    table.resolve()
    them.cast("Swords to Plowshares")
    table.resolve()
    assert (you.life, them.life, you.exile) == (20, 24, ["Hill Giant"])


def test_a_trigger_does_not_affect_its_source_once_that_is_a_new_object(table):
    you, _ = table(you="Akoum Hellhound; hand: Plains; Cloudshift", them="")
    you.play("Plains")
    you.cast("Cloudshift")
    table.resolve()
    assert you.size("Akoum Hellhound") == "0/1"


def test_a_trigger_that_adds_mana_uses_the_stack_when_the_cost_of_a_mana_ability_set_it_off(table):
    you, _ = table(you="Ashnod's Altar; Cathodion", them="")
    you.activate("Ashnod's Altar")
    assert (you.mana, table.stack) == ("{C}{C}", ["Cathodion"])


def test_a_card_triggers_on_leaving_the_graveyard_for_the_hand(table):
    you, _ = table(you="graveyard: Golgari Brownscale", them="")
    you.activate("Golgari Brownscale")
    table.resolve()
    assert you.life == 22
