"""Finding cards in libraries, and casting them from graveyards and from exile."""

from domain.events.terms import Purpose


def test_a_search_can_be_limited_to_the_top_of_the_library(table):
    you, _ = table(you="hand: Free Tutor; library: Grizzly Bears; 3 Forest; Serra Angel", them="Aven Mindcensor")
    you.cast("Free Tutor")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert [option.label for option in table.prompt.options] == ["Grizzly Bears"]


def test_each_destroyed_permanent_is_replaced_from_its_controllers_library(table):
    you, them = table(
        you="3 Island; 2 Ornithopter; hand: Indomitable Creativity; library: Forest; Serra Angel; Hill Giant; Atog",
        them="Lotus Petal; library: Grizzly Bears; Atog",
    )
    you.cast("Indomitable Creativity", 3, at=["Ornithopter", "Ornithopter", "Lotus Petal"])
    table.resolve()
    assert (you.battlefield[3:], them.battlefield) == (["Serra Angel", "Hill Giant"], ["Grizzly Bears"])


def test_cards_are_exiled_until_their_mana_values_reach_a_total(table):
    you, them = table(you="hand: Hideous Laughter", them="library: Serra Angel; Forest; Atog; Hill Giant")
    you.cast("Hideous Laughter")
    table.resolve()
    assert sorted(them.exile) == ["Atog", "Forest", "Serra Angel"]


def test_plotting_can_be_cheaper_and_can_trigger(table):
    you, them = table(you="Doc Aurlock, Grizzled Genius; 2 Mountain; hand: Longhorn Sharpshooter", them="")
    you.activate("Longhorn Sharpshooter", "Plot", at=them)
    table.resolve()
    assert them.life == 18


def test_a_permission_can_be_for_one_alternative_cost_only(table):
    you, _ = table(you="2 Swamp; graveyard: Tenacious Underdog", them="")
    assert (you.can_cast("Tenacious Underdog"), you.can_cast("Tenacious Underdog", "blitz")) == (False, True)


def test_an_exiled_card_is_dearer_only_for_an_opponent(table):
    you, them = table(you="Ornithopter; hand: 2 Soul Partition", them="Lotus Petal; Island")
    for target in ("Ornithopter", "Lotus Petal"):
        you.cast("Soul Partition", at=target)
        table.resolve()
    assert you.can_cast("Ornithopter")
    table.next_turn()
    assert not them.can_cast("Lotus Petal")


def test_a_copy_is_cast_for_each_exiled_card(table):
    you, _ = table(you="hand: Mizzix's Mastery; graveyard: Divination", them="")
    you.cast("Mizzix's Mastery")
    you.will("Divination")
    table.resolve()
    assert (len(you.hand), you.exile) == (2, ["Divination"])


def test_its_controller_is_that_of_each_possible_target(table):
    you, _ = table(you="hand: Drown in the Loch; graveyard: 2 Forest", them="Grizzly Bears; graveyard: Forest")
    assert not you.can_cast("Drown in the Loch")
    you, _ = table(you="hand: Drown in the Loch", them="Grizzly Bears; graveyard: 2 Forest")
    assert you.can_cast("Drown in the Loch")


def test_a_card_triggers_on_leaving_the_graveyard_for_the_hand(table):
    you, _ = table(you="graveyard: Golgari Brownscale", them="")
    you.activate("Golgari Brownscale")
    table.resolve()
    assert you.life == 22


def test_a_spell_can_be_airbent(table):
    you, _ = table(you="hand: Ornithopter; Swift Savior", them="")
    you.cast("Ornithopter")
    you.cast("Swift Savior")
    you.will("Ornithopter")
    table.resolve()
    assert you.exile == ["Ornithopter"]


def test_a_card_has_a_keyword_that_is_an_alternative_cost(table):
    you, _ = table(you="hand: Tidecaller's Call; graveyard: Murder; Clutch of Currents", them="")
    you.cast("Tidecaller's Call")
    table.resolve()
    assert you.hand == ["Clutch of Currents"]
