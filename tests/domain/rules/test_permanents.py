"""Tokens (CR 111), counters (CR 122), Auras (CR 303), Equipment (CR 301.5) and planeswalkers (CR 306, 606)."""

import pytest

from domain.events.by_hand import Counters
from domain.events.inputs import Correct
from domain.events.terms import Step

GARRUK, ELSPETH = "Garruk Wildspeaker", "Elspeth, Sun's Champion"


def test_a_token_has_what_its_effect_gives_it_and_is_summoning_sick(table):
    you, _ = table(you="3 Forest; hand: Call of the Herd", them="")
    you.cast("Call of the Herd")
    table.resolve()
    token = you["Elephant Token"].now
    assert (you.size("Elephant Token"), token.colors, token.subtypes, token.mana_cost) == (
        "3/3",
        "G",
        ("Elephant",),
        "",
    )
    assert you.possible_attackers() == []


@pytest.mark.parametrize(
    ("spell", "triggers"), [("Doom Blade", ["Blood Artist"]), ("Unsummon", []), ("Cloudshift", [])]
)
def test_a_token_that_leaves_the_battlefield_ceases_to_exist(table, spell, triggers):
    you, _ = table(you=f"{GARRUK}; Swamp; Island; Plains; hand: {spell}", them="Blood Artist")
    you.activate(GARRUK, "Beast")
    table.resolve()
    you.cast(spell, at="Beast Token")
    table.resolve_top()
    assert table.stack == triggers
    assert "Beast Token" not in [obj.now.name for obj in table.state.objects.values()]


def test_doubling_season_doubles_tokens_and_starting_loyalty_but_not_a_loyalty_cost(table):
    you, _ = table(you=f"Doubling Season; 6 Plains; hand: {ELSPETH}", them="")
    you.cast(ELSPETH)
    table.resolve()
    you.activate(ELSPETH, "Soldier")
    table.resolve()
    assert (you[ELSPETH].counters, you.battlefield.count("Soldier Token")) == ({"loyalty": 9}, 6)


def test_counters_outlast_the_turn_but_not_a_change_of_zone(table):
    you, _ = table(you="Hill Giant; Forest; Plains; hand: Battlegrowth; Cloudshift", them="")
    you.cast("Battlegrowth")
    table.next_turn()
    assert you.size("Hill Giant") == "4/4"
    you.cast("Cloudshift")
    table.resolve()
    assert you.size("Hill Giant") == "3/3"


def test_removing_the_last_counter_as_a_cost_still_gives_the_effect(table):
    you, _ = table(you="Spike Feeder", them="")
    for _ in range(2):
        you.activate("Spike Feeder", "gain 2")
    assert you.graveyard == ["Spike Feeder"]
    table.resolve()
    assert you.life == 24


@pytest.mark.parametrize(("card", "size"), [("Young Wolf", "2/2"), ("Kitchen Finks", "2/1")])
def test_undying_and_persist_return_a_creature_once(table, card, size):
    you, _ = table(you=f"{card}; 2 Mountain; hand: 2 Lightning Bolt", them="")
    you.cast("Lightning Bolt", at=card)
    table.resolve()
    assert you.size(card) == size
    you.cast("Lightning Bolt", at=card)
    table.resolve()
    assert card in you.graveyard


def test_a_keyword_counter_gives_its_keyword(table):
    you, them = table(you="Hill Giant", them="Grizzly Bears")
    table.apply(Correct("scenario", you.seat, Counters("flying", 1), (you["Hill Giant"].id,)))
    you.attack("Hill Giant")
    assert them.possible_blockers() == []


def test_a_keyword_counter_has_a_timestamp(table):
    you, _ = table(you="Hill Giant; 2 Island; hand: Turn to Frog", them="")
    table.apply(Correct("scenario", you.seat, Counters("flying", 1), (you["Hill Giant"].id,)))
    you.cast("Turn to Frog")
    table.resolve()
    assert you["Hill Giant"].now.abilities == ()


def test_an_aura_whose_target_has_gone_never_enters(table):
    you, them = table(you="Forest; hand: Rancor", them="Hill Giant; Island; hand: Unsummon")
    you.cast("Rancor")
    them.cast("Unsummon")
    table.resolve()
    assert (you.graveyard, you.hand) == (["Rancor"], [])


def test_an_aura_stays_its_casters_and_goes_to_the_graveyard_with_its_creature(table):
    you, them = table(you="2 Plains; hand: Pacifism", them="Hill Giant; Plains; hand: Cloudshift")
    you.cast("Pacifism")
    table.resolve()
    assert you["Pacifism"].attached_to == them["Hill Giant"].id
    them.cast("Cloudshift")
    table.resolve()
    assert you.graveyard == ["Pacifism"]


def test_an_aura_that_was_not_cast_does_not_target_but_heeds_protection(table):
    yours = "5 Plains; hand: Oblivion Ring; Disenchant"
    you, them = table(you=f"Gladecover Scout; Voice of All; {yours}", them="Hill Giant; Pacifism", step=None)
    them.will("Hill Giant")
    table.advance_to(Step.PRECOMBAT_MAIN)
    you.cast("Oblivion Ring", "Pacifism")
    table.resolve()
    you.cast("Disenchant")
    table.run(lambda: hasattr(table.prompt, "options"))
    assert (table.prompt.seat, [o.label for o in table.prompt.options]) == (
        them.seat,
        ["Gladecover Scout", "Hill Giant"],
    )


def test_an_aura_falls_off_and_equipment_comes_loose_when_the_land_stops_being_a_creature(table):
    you, _ = table(you="Bonesplitter; 4 Plains; Mutavault; hand: Pacifism", them="")
    you.activate("Mutavault", "becomes")
    table.resolve()
    you.activate("Bonesplitter")
    table.resolve()
    you.cast("Pacifism")
    table.resolve()
    assert you.size("Mutavault") == "4/2"
    table.next_turn()
    assert (you.graveyard, you["Bonesplitter"].attached_to) == (["Pacifism"], None)


def test_equip_moves_the_equipment_between_your_creatures_as_a_sorcery(table):
    you, _ = table(you="Bonesplitter; Hill Giant; Grizzly Bears; 3 Plains", them="")
    for creature in ("Hill Giant", "Grizzly Bears"):
        you.activate("Bonesplitter", at=creature)
        assert not you.can_activate("Bonesplitter")
        table.resolve()
    assert (you.size("Hill Giant"), you.size("Grizzly Bears")) == ("3/3", "4/2")


def test_equip_needs_a_creature_of_your_own(table):
    you, _ = table(you="Bonesplitter; Plains", them="Hill Giant")
    assert not you.can_activate("Bonesplitter")


def test_equipment_stays_on_a_stolen_creature_and_under_its_own_controller(table):
    you, them = table(you="Bonesplitter; Hill Giant; Plains", them="3 Mountain; hand: Act of Treason")
    you.activate("Bonesplitter")
    table.next_turn()
    them.cast("Act of Treason")
    table.resolve()
    assert (them.size("Hill Giant"), "Bonesplitter" in you.battlefield) == ("5/3", True)


def test_equipment_that_becomes_a_creature_comes_loose(table):
    you, _ = table(you="Bonesplitter; Hill Giant; 5 Island; hand: March of the Machines", them="")
    you.activate("Bonesplitter")
    table.resolve()
    you.cast("March of the Machines")
    table.resolve()
    assert (you["Bonesplitter"].attached_to, you.size("Hill Giant")) == (None, "3/3")


def test_a_planeswalker_uses_one_affordable_ability_a_turn_as_a_sorcery(table):
    you, _ = table(you=f"4 Forest; hand: {GARRUK}", them="")
    you.cast(GARRUK)
    table.resolve()
    assert not you.can_activate(GARRUK, "trample")
    you.activate(GARRUK, "Beast")
    assert you[GARRUK].counters == {"loyalty": 2}
    table.resolve()
    assert not you.can_activate(GARRUK)
    table.next_turn()
    assert not you.can_activate(GARRUK)
    table.next_turn()
    assert you.can_activate(GARRUK)


def test_an_emblem_outlives_the_planeswalker_that_spent_its_last_loyalty(table):
    you, _ = table(you=f"{ELSPETH}; Hill Giant", them="")
    table.apply(Correct("scenario", you.seat, Counters("loyalty", 3), (you[ELSPETH].id,)))
    you.activate(ELSPETH, "emblem")
    assert you.graveyard == [ELSPETH]
    table.next_turn()
    assert (you.size("Hill Giant"), you["Hill Giant"].now.abilities) == ("5/5", ("Flying",))


@pytest.mark.parametrize(("attacker", "left"), [("Grizzly Bears", {"loyalty": 1}), ("Pelakka Wurm", {})])
def test_damage_to_a_planeswalker_removes_loyalty_and_never_reaches_its_controller(table, attacker, left):
    you, them = table(you=attacker, them=GARRUK)
    you.attack(attacker, at=GARRUK)
    table.advance_to(Step.END_COMBAT)
    assert (them[GARRUK].counters, them.life, bool(them.graveyard)) == (left, 20, not left)


def test_a_creature_attacking_a_planeswalker_that_has_left_deals_no_damage(table):
    you, them = table(you="Vampire Nighthawk; Mountain; hand: Lightning Bolt", them=GARRUK)
    you.attack("Vampire Nighthawk", at=GARRUK)
    you.cast("Lightning Bolt", at=GARRUK)
    table.advance_to(Step.END_COMBAT)
    assert (you.life, them.life) == (20, 20)
