"""Mana of an undefined type (CR 106.5), and what a permanent could produce (CR 106.7)."""

import pytest

from domain.engine.prompts import ActionKind
from domain.events.players import ManaAdded
from domain.events.terms import Format, Purpose


def offered_by(player, card):
    """Taps the card for mana, and returns everything that it let the player add."""
    table, actions = player.table, player.actions()
    table.answer([next(i for i, a in enumerate(actions) if a.kind is ActionKind.MANA and a.object == player[card].id)])
    asked = table.prompt.purpose is not Purpose.PRIORITY
    offered = "".join(option.label for option in table.prompt.options) if asked else player.mana
    table.settle()
    return offered


@pytest.mark.parametrize(
    "card",
    ["Meteor Crater", "Chrome Mox", "Mox Amber", "Reflecting Pool", "Exotic Orchard", "Fellwar Stone", "Command Tower"],
)
def test_mana_of_an_undefined_type_is_no_mana(table, card):
    you, _ = table(you=f"{card}; Ornithopter", them="Serra Angel")
    you.activate(card)
    assert you[card].tapped
    assert (you.mana, table.events(ManaAdded)) == ("", [])


@pytest.mark.parametrize("card", ["Meteor Crater", "Chrome Mox", "Mox Amber", "Reflecting Pool", "Gaea's Cradle"])
def test_a_source_that_would_add_nothing_does_not_pay_for_a_spell(table, card):
    you, _ = table(you=f"{card}; hand: Bonesplitter", them="")
    assert not you.can_cast("Bonesplitter")


def test_meteor_crater_offers_the_colors_of_your_permanents(table):
    you, _ = table(you="Meteor Crater; Stormchaser Mage", them="Serra Angel")
    assert offered_by(you, "Meteor Crater") == "{U}{R}"


def test_chrome_mox_offers_the_colors_of_the_card_that_it_exiled(table):
    you, _ = table(you="hand: Chrome Mox; Izzet Charm; Doom Blade", them="")
    you.cast("Chrome Mox", True, "Izzet Charm")
    table.resolve()
    assert offered_by(you, "Chrome Mox") == "{U}{R}"


def test_a_second_chrome_mox_does_not_share_the_first_ones_card(table):
    you, _ = table(you="Chrome Mox; hand: Chrome Mox; Doom Blade", them="")
    you.cast("Chrome Mox", True)
    table.resolve()
    assert (you.exile, offered_by(you, "Chrome Mox")) == (["Doom Blade"], "")


@pytest.mark.parametrize("card", ["Command Tower", "Arcane Signet"])
@pytest.mark.parametrize(("commander", "mana"), [("Stormchaser Mage", "{U}{R}"), ("Forsaken Monument", "")])
def test_a_colorless_commander_defines_no_color(table, card, commander, mana):
    you, _ = table(you=f"{card}; command: {commander}", them="command: Serra Angel", format=Format.COMMANDER)
    assert offered_by(you, card) == mana


@pytest.mark.parametrize("card", ["Exotic Orchard", "Fellwar Stone", "Sylvok Explorer"])
def test_could_produce_offers_the_colors_of_every_ability_of_opposing_lands(table, card):
    you, _, _ = table(you=f"{card}; Forest", them="Shivan Reef; Llanowar Elves", third="Plains")
    assert offered_by(you, card) == "{W}{U}{R}"


def test_colorless_is_a_type_but_not_a_color(table):
    you, _ = table(you="Reflecting Pool; Harvester Druid; Ancient Tomb", them="")
    assert offered_by(you, "Harvester Druid") == ""
    assert (offered_by(you, "Reflecting Pool"), you.life) == ("{C}", 20)


@pytest.mark.parametrize("card", ["Exotic Orchard", "Fellwar Stone"])
@pytest.mark.parametrize(("land", "mana"), [("tapped Swamp", "{B}"), ("Cascading Cataracts", "{W}{U}{B}{R}{G}")])
def test_could_produce_ignores_costs(table, card, land, mana):
    you, _ = table(you=card, them=land)
    assert offered_by(you, card) == mana


@pytest.mark.parametrize(("land", "mana"), [("Meteor Crater", "{R}"), ("Command Tower", "{W}")])
def test_could_produce_reads_the_ability_as_its_own_controller_would(table, land, mana):
    yours, theirs = "Exotic Orchard; Blood Pet; command: Tarmogoyf", f"{land}; Hill Giant; command: Serra Angel"
    you, _ = table(you=yours, them=theirs, format=Format.COMMANDER)
    assert offered_by(you, "Exotic Orchard") == mana


def test_could_produce_counts_a_triggered_ability(table):
    you, _ = table(you="Exotic Orchard", them="Crumbling Vestige")
    assert offered_by(you, "Exotic Orchard") == "{W}{U}{B}{R}{G}"


def test_could_produce_does_not_count_what_an_aura_adds(table):
    you, _ = table(you="Reflecting Pool; Island; Wild Growth", them="", step=None)
    you.will("Island")
    table.settle()
    assert offered_by(you, "Reflecting Pool") == "{U}"


def test_could_produce_does_not_pass_on_a_spending_restriction(table):
    you, them = table(you="Reflecting Pool; tapped Ancient Ziggurat; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at=them)
    assert you["Reflecting Pool"].tapped


@pytest.mark.parametrize("card", ["Exotic Orchard", "Fellwar Stone"])
@pytest.mark.parametrize(("creatures", "mana"), [("", ""), ("3 Grizzly Bears", "{G}")])
def test_a_land_that_would_add_nothing_now_could_produce_nothing(table, card, creatures, mana):
    you, _ = table(you=f"{card}; Hill Giant", them=f"Gaea's Cradle; {creatures}")
    assert offered_by(you, card) == mana


def test_what_could_be_produced_changes_with_the_board(table):
    you, _ = table(you="Exotic Orchard; Mountain; hand: Lightning Bolt; Fog", them="Gaea's Cradle; Grizzly Bears")
    assert you.can_cast("Fog")
    you.cast("Lightning Bolt", at="Grizzly Bears")
    table.resolve()
    assert not you.can_cast("Fog")


@pytest.mark.parametrize(("effect", "mana"), [("Contamination", "{B}"), ("Blood Moon", "{R}")])
def test_could_produce_sees_effects_on_the_land(table, effect, mana):
    you, _ = table(you="Fellwar Stone", them=f"Jungle Hollow; {effect}")
    assert offered_by(you, "Fellwar Stone") == mana


def test_could_produce_tries_replacement_effects_in_every_order(table):
    you, _ = table(you="Harvester Druid; Forest; Deep Water; Mox Sapphire", them="Contamination")
    you.activate("Deep Water")
    table.resolve()
    assert offered_by(you, "Harvester Druid") == "{U}{B}"


@pytest.mark.parametrize(
    ("yours", "theirs", "mana"),
    [
        ("", "Exotic Orchard", ""),
        ("", "2 Reflecting Pool", ""),
        ("Reflecting Pool", "Exotic Orchard; Reflecting Pool", ""),
        ("Forest", "Exotic Orchard", "{G}"),
        ("Island", "Exotic Orchard; Reflecting Pool; Swamp", "{U}{B}"),
    ],
)
def test_lands_that_ask_each_other_produce_only_what_another_land_defines(table, yours, theirs, mana):
    you, _ = table(you=f"Exotic Orchard; {yours}", them=theirs)
    assert offered_by(you, "Exotic Orchard") == mana


def test_a_dozen_lands_that_ask_each_other_still_give_an_answer(table):
    you, _ = table(you="6 Reflecting Pool; Exotic Orchard", them="4 Reflecting Pool; Exotic Orchard; Swamp")
    assert offered_by(you, "Reflecting Pool") == "{B}"


def test_looking_at_available_mana_asks_nothing_and_emits_nothing(table):
    yours = "Reflecting Pool; Meteor Crater; Cascading Cataracts; Mana Reflection; Mana Flare; Manabarbs"
    you, _ = table(you=f"{yours}; hand: Pelakka Wurm", them="")
    before = len(table.state.log)
    table.answer()
    assert [type(event).__name__ for event in table.state.log[before:]] == ["PriorityPassed", "Asked"]
    table.next_turn()
    table.next_turn()
    assert you.can_cast("Pelakka Wurm")
    assert (table.events(ManaAdded), you.life) == ([], 20)
    assert {asked.purpose for asked in table.state.log if hasattr(asked, "purpose")} == {Purpose.PRIORITY}
