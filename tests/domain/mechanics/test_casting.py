from domain.events.terms import Step


def tapped(player):
    return sorted(obj.now.name for obj in player.objects("battlefield") if obj.tapped)


def test_phyrexian_mana_can_be_paid_with_life(table):
    you, _ = table(you="Fencing Ace; Forest; hand: Mutagenic Growth", them="")
    you.cast("Mutagenic Growth", True)
    assert (you.life, tapped(you)) == (18, [])


def test_snow_mana_needs_a_snow_source(table):
    you, them = table(you="Boreal Druid; hand: Icehide Golem", them="Forest; hand: Icehide Golem")
    assert you.can_cast("Icehide Golem")
    table.next_turn()
    assert not them.can_cast("Icehide Golem")


def test_convoke_pays_colored_mana_only_with_creatures_of_that_color(table):
    you, them = table(
        you="2 Giant Spider; Fencing Ace; 4 Plains; hand: Siege Wurm", them="3 Fencing Ace; 4 Plains; hand: Siege Wurm"
    )
    you.cast("Siege Wurm")
    assert len(tapped(you)) == 7
    table.next_turn()
    assert not them.can_cast("Siege Wurm")


def test_delve_exiles_the_cards_picked(table):
    you, _ = table(you="7 Island; hand: Treasure Cruise; graveyard: Duress; Blaze; Rancor", them="")
    you.cast("Treasure Cruise", ["Duress", "Blaze"])
    assert (len(tapped(you)), you.graveyard) == (6, ["Rancor"])


def test_a_suspended_card_is_cast_free_when_its_last_counter_goes(table):
    you, them = table(you="Mountain; hand: Rift Bolt", them="")
    you.activate("Rift Bolt", "Suspend")
    assert you["Rift Bolt"].counters == {"time": 1}
    you.will(True, them)
    table.advance_to(Step.DRAW, turn=3)
    assert (them.life, you.graveyard) == (17, ["Rift Bolt"])


def test_madness_casts_a_discarded_card_or_lets_it_fall(table):
    you, them = table(you="4 Mountain; 2 Serra Angel; hand: 2 Lightning Axe; 2 Fiery Temper", them="")
    for casts in (True, False):
        you.cast("Lightning Axe", you["Serra Angel"], *["Fiery Temper"] * casts)
        assert you.exile == ["Fiery Temper"]
        you.will(casts, *[them] * casts)
        table.resolve()
    assert (them.life, you.exile, you.graveyard.count("Fiery Temper")) == (17, [], 2)


def test_a_foretold_card_is_hidden_and_castable_only_on_a_later_turn(table):
    you, _ = table(you="4 Island; hand: Behold the Multiverse", them="")
    you.activate("Behold the Multiverse", "Foretell")
    assert you["Behold the Multiverse"].seen_by == (you.seat,)
    assert not you.can_cast("Behold the Multiverse", way="foretell")
    table.next_turn()
    assert you.can_cast("Behold the Multiverse", way="foretell")


def test_a_plotted_card_is_free_on_a_later_turn(table):
    you, _ = table(you="4 Island; hand: Djinn of Fool's Fall", them="")
    you.activate("Djinn of Fool's Fall", "Plot")
    assert not you.can_cast("Djinn of Fool's Fall", way="plot")
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    you.cast("Djinn of Fool's Fall", way="plot")
    assert tapped(you) == []


def test_cascade_finds_the_first_cheaper_nonland_card(table):
    you, them = table(
        you="2 Mountain; 2 Forest; hand: Bloodbraid Elf; library: Forest; Giant Spider; Firebolt", them=""
    )
    you.cast("Bloodbraid Elf")
    you.will(True, them)
    table.resolve()
    assert (them.life, you.exile, sorted(you.library[:2])) == (18, [], ["Forest", "Giant Spider"])


def test_a_bestowed_aura_becomes_a_creature_when_its_creature_goes(table):
    you, them = table(you="2 Mountain; Fencing Ace; hand: Nyxborn Rollicker", them="2 Swamp; hand: Doom Blade")
    you.cast("Nyxborn Rollicker", way="bestow")
    table.resolve()
    assert (you.size("Fencing Ace"), you["Nyxborn Rollicker"].is_creature) == ("2/2", False)
    them.cast("Doom Blade")
    table.resolve()
    assert (you.size("Nyxborn Rollicker"), you["Nyxborn Rollicker"].attached_to) == ("1/1", None)


def test_a_bestowed_spell_whose_target_is_gone_resolves_as_a_creature(table):
    you, them = table(you="2 Mountain; Fencing Ace; hand: Nyxborn Rollicker", them="2 Swamp; hand: Doom Blade")
    you.cast("Nyxborn Rollicker", way="bestow")
    them.cast("Doom Blade")
    table.resolve()
    assert you["Nyxborn Rollicker"].is_creature


def test_a_ninja_takes_the_place_of_an_unblocked_attacker(table):
    you, _, third = table(you="2 Island; Llanowar Elves; hand: Ninja of the Deep Hours", them="", third="")
    you.attack("Llanowar Elves", at=third)
    assert not you.can_activate("Ninja of the Deep Hours")
    table.advance_to(Step.DECLARE_BLOCKERS)
    you.activate("Ninja of the Deep Hours")
    table.advance_to(Step.END_COMBAT)
    assert (third.life, you.hand[-1]) == (18, "Llanowar Elves")


def test_rebound_casts_the_spell_once_more(table):
    you, them = table(you="3 Mountain; hand: Staggershock", them="")
    you.cast("Staggershock", at=them)
    you.will(["Staggershock"], them)
    table.advance_to(Step.DRAW, turn=5)
    assert (them.life, you.graveyard) == (16, ["Staggershock"])


def test_buyback_returns_the_spell(table):
    you, them = table(you="6 Island; hand: Capsize", them="Serra Angel")
    you.cast("Capsize", True, at="Serra Angel")
    table.resolve()
    assert (you.hand, them.hand) == (["Capsize"], ["Serra Angel"])


def test_a_dashed_creature_attacks_and_goes_home(table):
    you, them = table(you="2 Mountain; hand: Mardu Scout", them="")
    you.cast("Mardu Scout", way="dash")
    you.attack("Mardu Scout")
    table.next_turn()
    assert (them.life, you.hand) == (17, ["Mardu Scout"])


def test_split_second_leaves_only_mana_abilities(table):
    you, them = table(you="2 Mountain; hand: Sudden Shock", them="Shivan Dragon; Mountain; hand: Lightning Bolt")
    you.cast("Sudden Shock", at=them)
    assert [action.kind for action in them.actions()] == ["mana"]


def test_dredge_replaces_a_draw(table):
    you, _ = table(you="2 Island; hand: Think Twice; graveyard: Stinkweed Imp", them="")
    you.will(True).cast("Think Twice")
    table.resolve()
    assert (you.hand, you.graveyard.count("Plains")) == (["Stinkweed Imp"], 5)


def test_a_spree_costs_the_modes_chosen(table):
    you, them = table(you="6 Swamp; hand: Unfortunate Accident", them="Serra Angel")
    you.cast("Unfortunate Accident", ["Destroy", "Create"])
    table.resolve()
    assert (len(tapped(you)), them.battlefield, you.battlefield[-1]) == (5, [], "Mercenary Token")
