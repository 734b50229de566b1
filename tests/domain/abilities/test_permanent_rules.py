"""Effects on what can be done to or with a permanent."""

from domain.events.terms import Purpose


def test_each_token_fights_a_different_creature(table):
    you, them = table(you="hand: Beast Hunt", them="Grizzly Bears; Serra Angel")
    you.cast("Beast Hunt")
    table.resolve()
    assert (them.battlefield, you.battlefield, you["Beast Token"].damage) == ([], ["Beast Token"], 2)


def test_a_spell_is_copied_for_what_was_sacrificed_to_cast_it(table):
    you, _ = table(you="2 Grizzly Bears; hand: Dark Study", them="")
    you.cast("Dark Study", True, ["Grizzly Bears", "Grizzly Bears"])
    table.resolve()
    assert you.life == 23


def test_own_triggers_cannot_take_tokens_but_costs_can(table):
    you, _ = table(you="hand: Token Keeper", them="")
    you.cast("Token Keeper")
    table.resolve()
    you.activate("Token Keeper")
    assert you.battlefield == ["Token Keeper", "Goblin Token"]


def test_returned_auras_can_be_limited_to_creatures(table):
    you, _ = table(you="Forest; Grizzly Bears; hand: Aura Recall; graveyard: Any Aura; Holy Ground", them="")
    you.cast("Aura Recall")
    table.resolve()
    assert (you["Any Aura"].attached_to, "Holy Ground" in you.graveyard) == (you["Grizzly Bears"].id, True)


def test_an_aura_spell_cannot_enter_on_what_cannot_be_enchanted(table):
    you, _ = table(you="Forest; hand: Holy Ground; Any Aura", them="")
    for aura in ("Holy Ground", "Any Aura"):
        you.cast(aura, at=you["Forest"])
        table.resolve()
    assert (you.battlefield, you.graveyard) == (["Forest", "Holy Ground"], ["Any Aura"])


def test_what_a_permanent_becomes_as_it_enters_is_seen_by_other_replacements(table):
    you, _ = table(you="Displacing Lizard; hand: Empty Station", them="")
    you.cast("Empty Station")
    table.resolve()
    assert you.size("Empty Station") == "8/8"


def test_a_land_may_enter_tapped_for_a_reward(table):
    you, _ = table(you="hand: Optional Base", them="")
    you.play("Optional Base", True)
    assert (you["Optional Base"].tapped, you.life) == (True, 22)


def test_a_creature_can_boast_twice(table):
    you, _ = table(you="Loud Skald", them="")
    you.attack("Loud Skald")
    for _ in range(2):
        you.activate("Loud Skald")
    assert not you.can_activate("Loud Skald")


def test_devotion_can_be_increased(table):
    you, _ = table(you="Shrine of All Gods", them="")
    you.activate("Shrine of All Gods", "devotion")
    table.resolve()
    assert you.life == 21


def test_a_player_may_surveil_more(table):
    you, _ = table(you="Shrine of All Gods", them="")
    you.activate("Shrine of All Gods", "Surveil", True)
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert len(table.prompt.options) == 3


def test_a_creature_can_station_with_its_toughness(table):
    you, _ = table(you="Sturdy Engineer; Empty Station", them="")
    you.activate("Empty Station")
    table.resolve()
    assert you["Empty Station"].counters == {"charge": 4}
