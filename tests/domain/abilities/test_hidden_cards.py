from domain.events.objects import ObjectMoved
from domain.events.players import ActionPerformed
from domain.events.terms import Purpose, Zone


def test_a_hand_is_revealed_for_as_long_as_the_effect_lasts(table):
    you, them = table(you="Open Book; 2 Plains; hand: Disenchant", them="hand: Hill Giant")
    assert (them["Hill Giant"].seen_by, you["Disenchant"].seen_by) == (None, (you.seat,))
    you.cast("Disenchant", at="Open Book")
    table.resolve()
    assert them["Hill Giant"].seen_by == (them.seat,)


def test_secret_numbers_are_told_only_when_all_have_been_chosen(table):
    you, them = table(you="hand: Sealed Bids", them="")
    you.will(3).cast("Sealed Bids")
    table.run(lambda: table.prompt.purpose is Purpose.NUMBER and table.prompt.seat == them.seat)
    assert not table.events(ActionPerformed)
    them.will(5)
    table.resolve()
    assert (you.life, them.life) == (17, 15)


def test_only_the_face_up_pile_is_shown_to_the_chooser(table):
    you, them = table(you="hand: Blind Split; library: Hill Giant; Forest; Island", them="")
    them.will(["Hill Giant"])
    you.cast("Blind Split")
    table.run(lambda: table.prompt.purpose is Purpose.OPTION)
    assert [option.label for option in table.prompt.options] == ["a face-down card", "Forest, Island"]
    table.resolve()
    assert you.hand == ["Hill Giant"]


def test_a_card_can_go_beneath_the_top_of_a_library(table):
    you, them = table(you="hand: Deep Burial", them="Hill Giant")
    you.cast("Deep Burial")
    table.resolve()
    assert them.library[-3:] == ["Hill Giant", "Plains", "Plains"]


def test_a_cost_can_ask_for_a_total(table):
    you, _ = table(you="Mixed Offering; graveyard: 2 Forest; Hill Giant", them="")
    you.activate("Mixed Offering", "", ["Forest"], ["Hill Giant"])
    assert sorted(you.exile) == ["Forest", "Hill Giant"]
    assert not you.can_activate("Mixed Offering")


def test_each_player_draws_as_many_as_they_shuffled_away(table):
    you, them = table(you="hand: Fresh Start; Forest", them="hand: 3 Island")
    you.cast("Fresh Start")
    table.resolve()
    assert (len(you.hand), len(them.hand)) == (1, 3)
    assert "Plains" in them.hand


def test_two_zones_are_exchanged(table):
    you, _ = table(you="hand: Turnabout of Memory; Forest; graveyard: 2 Island", them="")
    you.cast("Turnabout of Memory")
    table.resolve()
    assert (you.hand, you["Forest"].zone) == (["Island", "Island"], Zone.GRAVEYARD)


def test_players_can_receive_votes(table):
    you, them, third = table(you="hand: Popular Choice", them="", third="")
    them.will(third)
    third.will(you)
    you.will(third).cast("Popular Choice")
    held = len(you.hand)
    table.resolve()
    assert [len(you.hand) - held, len(them.hand), len(third.hand)] == [1, 0, 2]


def test_a_guess_is_right_or_wrong(table):
    you, them = table(you="hand: 2 Hunch", them="")
    for guess, life in ((True, 20), (False, 23)):
        them.will(guess)
        you.cast("Hunch")
        table.resolve()
        assert you.life == life


def test_known_cards_do_not_show_the_order_that_they_are_given_in_a_library(table):
    orders = []
    for top_down in (["Forest", "Island"], ["Island", "Forest"]):
        you, _ = table(you="hand: Restock the Shelf; graveyard: Forest; Island", them="")
        you.will(top_down).cast("Restock the Shelf")
        table.resolve()
        assert you.library[-2:] == top_down[::-1]
        moves = [move for move in table.events(ObjectMoved) if move.zone is Zone.LIBRARY]
        orders.append([table.state.object(move.object).card for move in moves])
    assert orders[0] == orders[1]
