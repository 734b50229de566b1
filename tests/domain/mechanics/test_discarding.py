def test_cards_discarded_onto_a_library_are_ordered_and_have_no_characteristics(table):
    you, _ = table(you="Shelf of Second Thoughts; hand: Clear the Mind's Desk; Hill Giant; Grizzly Bears", them="")
    you.will(True, True, ["Hill Giant", "Grizzly Bears"]).cast("Clear the Mind's Desk")
    table.resolve()
    assert (you.library[-2:], you.life) == (["Grizzly Bears", "Hill Giant"], 20)


def test_a_discard_that_pays_for_something_is_not_an_effect(table):
    you, _ = table(you="Shelf of Second Thoughts; hand: Rummage Once; Hill Giant", them="")
    you.will(True, True).cast("Rummage Once")
    table.resolve()
    assert ("Hill Giant" in you.graveyard, you.life) == (True, 21)
    assert you.answers.pop(), "the library was offered"


def test_only_an_opponents_spell_is_unable_to_make_a_player_discard(table):
    you, them = table(you="Steady Mind; hand: Forced Forgetting; Forest", them="Steady Mind; hand: Island")
    you.cast("Forced Forgetting")
    table.resolve()
    assert (you.hand, them.hand) == ([], ["Island"])


def test_the_first_discard_of_a_turn_counts_all_its_cards(table):
    you, _ = table(you="First Loss; hand: Clear the Mind's Desk; 2 Forest; library: Rummage Once", them="")
    you.cast("Clear the Mind's Desk")
    table.resolve()
    assert you.life == 22


def test_a_player_can_draw_from_the_bottom(table):
    you, _ = table(you="Underhand Dealer; hand: Rummage Once; Forest; library: Island", them="")
    you.will(True).cast("Rummage Once")
    table.resolve()
    assert you.hand == ["Plains"]


def test_how_a_land_enters_can_depend_on_what_was_just_revealed(table):
    for reveals in (True, False):
        you, _ = table(you="hand: Guarded Keep; Hill Giant", them="")
        you.play("Guarded Keep", reveals)
        assert you["Guarded Keep"].tapped is not reveals
