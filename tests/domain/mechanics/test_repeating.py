"""Instructions that are followed for each of several things, or later."""

from domain.events.terms import Step


def test_a_repeated_search_finds_each_card_once(table):
    you, _ = table(you="2 Grizzly Bears; hand: Doubling Chant; library: 2 Grizzly Bears", them="")
    you.cast("Doubling Chant")
    you.will(True, "Grizzly Bears", True, "Grizzly Bears")
    table.resolve()
    assert you.battlefield == ["Grizzly Bears"] * 4


def test_an_offer_for_each_opponent_can_be_taken_for_some(table):
    you, them = table(you="hand: Sepulchral Primordial", them="graveyard: Serra Angel")
    you.cast("Sepulchral Primordial")
    you.will("Serra Angel", True)
    table.resolve()
    assert (you.battlefield[-1], them.graveyard) == ("Serra Angel", [])


def test_copies_for_each_card_are_cast_in_any_order(table):
    you, _ = table(you="hand: Free Recall; graveyard: Divination; Fog", them="")
    you.cast("Free Recall")
    you.will("Fog", "Divination")
    table.resolve_top()
    assert table.stack == ["Divination", "Fog"]


def test_what_a_returning_card_gains_waits_for_its_return(table):
    you, _ = table(you="Obzedat, Ghost Council", them="")
    you.will(True)
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert "Haste" in you.objects("battlefield")[0].now.abilities


def test_an_aura_returns_later_to_the_creature_that_it_brought_back(table):
    you, _ = table(you="Serra Angel; hand: Gift of Immortality; Free Removal", them="")
    for card in ("Gift of Immortality", "Free Removal"):
        you.cast(card, at="Serra Angel")
        table.resolve()
    table.next_turn()
    angel, gift = you.objects("battlefield")
    assert gift.attached_to == angel.id
