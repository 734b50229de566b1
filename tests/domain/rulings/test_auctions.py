"""Players take turns to put exiled cards onto the battlefield."""

from domain.events.terms import Purpose


def test_an_aura_waits_until_it_has_something_to_enchant(table):
    you, them = table(you="Forest; hand: Rancor; Thieves' Auction", them="Hill Giant; Island")
    you.cast("Rancor", at="Hill Giant")
    table.resolve()
    you.cast("Thieves' Auction")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    offered = sorted(table.state.name(option.entity) for option in table.prompt.options)
    assert offered == ["Forest", "Hill Giant", "Island"]
    you.will("Hill Giant", "Forest")
    them.will("Rancor")
    table.resolve()
    assert (sorted(you.battlefield), sorted(them.battlefield)) == (["Forest", "Hill Giant"], ["Island", "Rancor"])
