"""Finding cards in libraries."""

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
