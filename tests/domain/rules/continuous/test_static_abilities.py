"""Where, in which layer and by what information a static ability works (CR 604, 611.3)."""

from domain.events.terms import Step


def test_an_ability_that_defines_subtypes_works_in_every_zone(table):
    """CR 604.3."""
    you, _ = table(you="graveyard: Mist Mimic; library: Every Crossroads", them="")
    assert ("Gate" in you["Every Crossroads"].now.subtypes, you["Mist Mimic"].now.every_creature_type) == (True, True)


def test_an_ability_with_a_condition_defines_nothing(table):
    """CR 604.3a."""
    you, _ = table(you="Darkest Hour; Mountain; Blushing Golem; graveyard: Blushing Golem", them="")
    assert [obj.now.colors for obj in (you["Blushing Golem"], *you.objects("graveyard"))] == ["R", ""]


def test_a_solved_ability_applies_in_its_own_layers(table):
    """CR 702.169b."""
    you, _ = table(you="Case of the Waking Statue; Mountain; Glorious Anthem", them="")
    assert not you["Case of the Waking Statue"].is_creature
    table.advance_to(Step.END)
    assert you.size("Case of the Waking Statue") == "5/5"
    assert "Deathtouch" in you["Case of the Waking Statue"].now.abilities


def test_a_static_ability_counts_nothing_on_a_permanent_that_has_left(table):
    """CR 611.3a."""
    you, _ = table(you="Glorious Anthem; hand: Spore Bed; Send Home", them="")
    you.cast("Spore Bed")
    table.resolve()
    you.activate("Spore Bed")
    table.resolve()
    token = you.battlefield[-1]
    assert you.size(token) == "4/4"
    you.cast("Send Home", at="Spore Bed")
    table.resolve()
    assert you.size(token) == "1/1"


def test_an_effect_that_asks_about_crimes_applies_as_soon_as_an_ability_targets(table):
    you, them = table(you="Slickshot Vault-Buster; Prodigal Pyromancer", them="")
    you.activate("Prodigal Pyromancer", at=them)
    assert you.size("Slickshot Vault-Buster") == "3/4"


def test_effects_that_ask_whose_turn_it_is_change_as_each_turn_begins(table):
    you, _ = table(you="Daylight Duelist; Night Sentries", them="")
    seen = []
    for _ in range(3):
        table.advance_to(Step.UPKEEP)
        seen.append((you.size("Daylight Duelist"), "First strike" in you["Daylight Duelist"].now.abilities))
    assert seen == [("2/3", False), ("2/1", True), ("2/3", False)]
