"""Tapping a permanent for mana (CR 106.12), and mana that stays."""

import pytest

from domain.events.terms import Format, Step

FLARES = ["Mana Flare", "Heartbeat of Spring"]
MULTIPLIERS = [("Mana Reflection", 2), ("Nyxbloom Ancient", 3)]


@pytest.mark.parametrize(("watcher", "times"), [*MULTIPLIERS, ("Kinnan, Bonder Prodigy", 2)])
class TestOnlyAManaAbilityWithTheTapSymbolTapsForMana:
    def test_a_creature_with_the_tap_symbol_does(self, table, watcher, times):
        you, _ = table(you=f"{watcher}; Llanowar Elves", them="")
        you.activate("Llanowar Elves")
        assert you.mana == "{G}" * times

    def test_a_source_that_is_also_sacrificed_does(self, table, watcher, times):
        you, _ = table(you=f"{watcher}; Lotus Petal", them="")
        you.activate("Lotus Petal", "", "{R}")
        assert you.mana == "{R}" * times

    def test_a_creature_tapped_for_another_permanents_cost_is_not(self, table, watcher, times):
        you, _ = table(you=f"Grizzly Bears; {watcher}; Springleaf Drum", them="")
        you.activate("Springleaf Drum")
        assert (you["Grizzly Bears"].tapped, you.mana) == (True, "{W}" * times)

    def test_a_sacrifice_does_not(self, table, watcher, times):
        you, _ = table(you=f"{watcher}; Blood Pet", them="")
        you.activate("Blood Pet")
        assert you.mana == "{B}"

    def test_tapping_without_the_symbol_does_not(self, table, watcher, times):
        you, _ = table(you=f"{watcher}; 3 Heritage Druid", them="")
        you.activate("Heritage Druid")
        assert you.mana == "{G}{G}{G}"

    def test_an_ability_with_a_target_does_not(self, table, watcher, times):
        you, _ = table(you=f"{watcher}; Deathrite Shaman; graveyard: Forest", them="")
        you.activate("Deathrite Shaman", "land card")
        assert (table.stack, you.mana) == (["Deathrite Shaman"], "")
        you.will("{U}")
        table.resolve()
        assert you.mana == "{U}"


def test_the_untap_symbol_does_not_tap_for_mana(table):
    you, _ = table(you="Mana Reflection; Pili-Pala; Forest", them="")
    you.attack("Pili-Pala")
    you.activate("Pili-Pala", "", "{U}")
    assert you.mana == "{U}"


def test_tapping_a_land_for_another_ability_is_not_tapping_it_for_mana(table):
    you, _ = table(you="Evolving Wilds; Manabarbs; Mana Flare", them="")
    you.activate("Evolving Wilds")
    table.resolve()
    assert (you.life, you.mana, you.graveyard) == (20, "", ["Evolving Wilds"])


@pytest.mark.parametrize("flare", FLARES)
def test_a_trigger_that_adds_mana_does_so_at_once_for_whoever_tapped(table, flare):
    you, them = table(you=flare, them="Island")
    them.activate("Island")
    assert (you.mana, them.mana, table.stack) == ("", "{U}{U}", [])


@pytest.mark.parametrize(("aura", "mana"), [("Wild Growth", "{U}{G}"), ("Overgrowth", "{U}{G}{G}")])
def test_an_aura_adds_mana_for_the_controller_of_its_land_alone(table, aura, mana):
    you, them = table(you=f"4 Forest; hand: {aura}", them="Island")
    you.cast(aura, at="Island")
    table.resolve()
    you.activate("Forest")
    them.activate("Island")
    assert (you.mana, them.mana) == ("{G}", mana)


def test_a_trigger_that_adds_no_mana_uses_the_stack(table):
    you, them = table(you="Forbidden Orchard", them="Manabarbs")
    you.activate("Forbidden Orchard")
    assert (table.stack, you.life) == (["Manabarbs", "Forbidden Orchard"], 20)
    table.resolve()
    assert (you.life, them["Spirit Token"].is_creature) == (19, True)


def test_triggers_from_paying_for_a_spell_go_on_the_stack_above_it(table):
    you, _ = table(you="2 Forest; Manabarbs; hand: Grizzly Bears", them="")
    you.cast("Grizzly Bears")
    assert table.stack == ["Manabarbs", "Manabarbs", "Grizzly Bears"]


@pytest.mark.parametrize("land", ["Gaea's Cradle", "Meteor Crater", "Reflecting Pool"])
def test_nothing_triggers_when_no_mana_is_produced(table, land):
    you, _ = table(you=land, them="Manabarbs; Mana Flare; Wild Growth")
    you.activate(land)
    assert (table.stack, you.mana) == ([], "")


@pytest.mark.parametrize(
    ("ability", "theirs", "mana"), [("{C}", "", "{C}{C}"), ("{U}", "", "{U}"), ("{C}", "Contamination", "{B}")]
)
def test_a_trigger_for_one_type_needs_that_type_to_be_produced(table, ability, theirs, mana):
    you, _ = table(you="Forsaken Monument; Shivan Reef", them=theirs)
    you.activate("Shivan Reef", ability)
    assert you.mana == mana


def test_a_land_that_adds_two_mana_triggers_once(table):
    you, _ = table(you="Ancient Tomb; Mana Flare; Manabarbs", them="")
    you.activate("Ancient Tomb")
    assert (you.mana, table.stack) == ("{C}{C}{C}", ["Manabarbs"])


@pytest.mark.parametrize("flare", FLARES)
@pytest.mark.parametrize(
    ("commander", "mana"), [("command: Neheb, the Eternal", "{R}{R}"), ("command: Forsaken Monument", ""), ("", "")]
)
def test_command_tower_under_mana_flare_gives_two_or_none(table, flare, commander, mana):
    you, _ = table(you=f"Command Tower; {flare}; {commander}", them="", format=Format.COMMANDER)
    you.activate("Command Tower")
    assert you.mana == mana


@pytest.mark.parametrize(("effect", "times"), MULTIPLIERS)
def test_a_replacement_multiplies_only_your_own_mana(table, effect, times):
    you, them = table(you=f"{effect}; Sol Ring", them="Island")
    you.activate("Sol Ring")
    them.activate("Island")
    assert (you.mana, them.mana) == ("{C}{C}" * times, "{U}")


@pytest.mark.parametrize(
    ("effects", "amount"),
    [("3 Mana Reflection", 8), ("2 Nyxbloom Ancient", 9), ("Mana Reflection; Nyxbloom Ancient", 6)],
)
def test_three_mana_reflections_give_eight_mana(table, effects, amount):
    you, _ = table(you=f"Forest; {effects}", them="")
    you.activate("Forest")
    assert you.mana == "{G}" * amount


@pytest.mark.parametrize(("effect", "times"), MULTIPLIERS)
def test_a_replacement_does_not_multiply_what_a_trigger_adds(table, effect, times):
    you, _ = table(you=f"Island; {effect}; Mana Flare; Wild Growth", them="")
    you.activate("Island")
    assert (you.mana.count("U"), you.mana.count("G")) == (times + 1, 1)


def test_a_replacement_does_not_multiply_what_a_spell_adds(table):
    you, _ = table(you="Swamp; Mana Reflection; hand: Dark Ritual", them="")
    you.cast("Dark Ritual")
    table.resolve()
    assert you.mana == "{B}" * 4


@pytest.mark.parametrize(("creatures", "mana"), [("3 Grizzly Bears", "{B}"), ("", "")])
def test_contamination_replaces_type_and_amount_but_only_if_there_is_mana(table, creatures, mana):
    you, _ = table(you=f"Gaea's Cradle; {creatures}", them="Contamination")
    you.activate("Gaea's Cradle")
    assert you.mana == mana


def test_a_trigger_sees_the_mana_as_it_was_replaced(table):
    you, _ = table(you="Forest; Mana Flare; Wild Growth", them="Contamination")
    you.activate("Forest")
    assert (you.mana.count("B"), you.mana.count("G")) == (2, 1)


@pytest.mark.parametrize("mana", ["{B}", "{B}{B}"])
def test_the_player_orders_replacements_of_their_mana(table, mana):
    you, _ = table(you="Forest; Mana Reflection", them="Contamination")
    you.activate("Forest", "", mana)
    assert you.mana == mana


@pytest.mark.parametrize(
    ("yours", "mana"), [("Grizzly Bears", "{G}"), ("2 Grizzly Bears", "{C}"), ("Grizzly Bears; Mana Flare", "{G}{G}")]
)
def test_a_replacement_for_an_amount_needs_the_land_itself_to_produce_that_much(table, yours, mana):
    you, _ = table(you=f"Gaea's Cradle; {yours}", them="Damping Sphere")
    you.activate("Gaea's Cradle")
    assert you.mana == mana


def test_a_replacement_for_an_amount_applies_once_another_has_doubled_the_mana(table):
    you, _ = table(you="Forest; Mana Reflection", them="Damping Sphere")
    you.activate("Forest")
    assert you.mana == "{C}"


def test_automatic_payment_counts_on_replacements_and_triggers(table):
    you, _ = table(you="2 Forest; Nyxbloom Ancient; Mana Flare; hand: Pelakka Wurm; Darksteel Colossus", them="")
    assert not you.can_cast("Darksteel Colossus")
    you.cast("Pelakka Wurm")
    assert (table.stack, you.mana) == (["Pelakka Wurm"], "{G}")


@pytest.mark.parametrize(("keeper", "kept"), [("Leyline Tyrant", ("{R}", "")), ("Upwelling", ("{R}{G}", "{R}"))])
def test_mana_that_stays_outlasts_the_turn(table, keeper, kept):
    you, them = table(you=f"{keeper}; Mountain; Forest", them="Mountain")
    you.activate("Mountain")
    you.activate("Forest")
    them.activate("Mountain")
    table.next_turn()
    assert (you.mana, them.mana) == kept


def test_leyline_tyrants_mana_can_be_spent_on_its_death_and_is_lost_after_that_step(table):
    you, them = table(you="Leyline Tyrant; 3 Mountain", them="2 Swamp; hand: Doom Blade")
    for _ in range(3):
        you.activate("Mountain")
    table.advance_to(Step.END)
    them.cast("Doom Blade")
    you.will(True, 2, them)
    table.resolve()
    assert (them.life, you.mana) == (18, "{R}")
    table.advance_to(Step.UPKEEP)
    assert you.mana == ""
