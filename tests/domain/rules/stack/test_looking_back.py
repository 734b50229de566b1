"""When a reflexive ability triggers (CR 603.4, 603.12), and which abilities look back in time (CR 603.10)."""


def test_a_reflexive_ability_does_not_trigger_while_its_condition_is_false(table):
    you, them = table(you="Patient Quest", them="Grizzly Bears")
    you.activate("Patient Quest")
    table.resolve_top()
    assert table.stack == []
    you.activate("Patient Quest")
    table.resolve_top()
    assert table.stack == ["Patient Quest"]
    table.resolve()
    assert them["Grizzly Bears"].tapped


def test_a_permanent_sees_its_own_exile_from_the_battlefield(table):
    you, _ = table(you="Mourner of the Lost; Plains; hand: Swords to Plowshares", them="")
    you.cast("Swords to Plowshares")
    table.resolve()
    assert you.life == 22


def test_permanents_see_what_leaves_a_graveyard_as_they_are_exiled(table):
    you, _ = table(
        you="Mourner of the Lost; Keeper of the Crypt; hand: Clean Sweep; graveyard: 3 Forest", them="graveyard: Forest"
    )
    you.cast("Clean Sweep")
    table.resolve()
    assert you.life == 20 + 1 + 3
