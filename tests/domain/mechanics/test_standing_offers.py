from domain.engine.prompts import ActionKind


def test_an_offer_may_be_taken_again_and_again(table):
    you, them = table(you="2 Plains; hand: Paid Shields", them="Mountain; hand: Lightning Bolt")
    you.cast("Paid Shields", at=you)
    table.resolve()
    for _ in range(2):
        table.answer(([action.kind for action in you.actions()].index(ActionKind.ACTIVATE),))
    assert not you.actions(ActionKind.ACTIVATE)
    them.cast("Lightning Bolt", at=you)
    table.resolve()
    assert you.life == 19


def test_a_cost_may_be_that_of_the_card_exiled_for_it(table):
    you, _ = table(you="Grave Bargain; 3 Forest; graveyard: Serra Angel; Grizzly Bears", them="")
    you.activate("Grave Bargain")
    table.resolve()
    assert (you.exile, you.size("Grizzly Bears")) == (["Grizzly Bears"], "2/2")
    assert sum(land.tapped for land in table.state.objects.values()) == 2
    assert not you.can_activate("Grave Bargain")


def test_only_what_was_played_enters_tapped(table):
    you, _ = table(you="Slow Arrivals; 2 Forest; hand: Grizzly Bears", them="")
    you.cast("Grizzly Bears")
    you.activate("Slow Arrivals")
    table.resolve()
    assert (you["Grizzly Bears"].tapped, you["Soldier Token"].tapped) == (True, False)


def test_one_more_loyalty_activation(table):
    you, _ = table(you="Eager Walker", them="")
    for words in ("one more", "one more", "gain"):
        you.activate("Eager Walker", words)
        table.resolve()
    assert (you.life, you.can_activate("Eager Walker")) == (21, False)
