"""Starting a game from decks (CR 103)."""

import pytest

from domain.engine.engine import Engine, Refused
from domain.events.game_rules import GameRules
from domain.events.inputs import SeatSetup, Start
from domain.events.terms import Purpose, Step
from domain.events.values import EVERY_STOP
from tests.story import KEY, Player, pinned

DECK = ("Plains", "Island", "Swamp", "Mountain", "Forest", "Serra Angel") * 10


def deal(table, players=2, deck=DECK, first=0, rules=None):
    table.engine = Engine(KEY, [pinned(name) for name in sorted(set(deck))])
    table.state, table.moves = table.engine.state, []
    table.players = [Player(table, seat) for seat in range(players)]
    table.apply(
        Start(tuple(SeatSetup(f"P{seat}", deck, stops=EVERY_STOP) for seat in range(players)), first=first, rules=rules)
    )
    return table.players


@pytest.mark.parametrize("mulligans", range(8))
def test_each_mulligan_costs_one_card(table, mulligans):
    you, them = deal(table)
    you.will(*["Mulligan"] * mulligans)
    table.settle()
    assert (len(you.hand), len(you.library), len(them.hand)) == (7 - mulligans, 53 + mulligans, 7)


def test_a_mulligan_draws_a_new_seven_and_the_chosen_card_goes_to_the_bottom(table):
    you, _ = deal(table)
    first_hand = you.hand
    you.will("Mulligan")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert len(you.hand) == 7
    assert you.hand != first_hand
    with pytest.raises(Refused):
        table.answer(())
    chosen = table.prompt.options[3].label
    table.answer((3,))
    assert (you.library[0], len(you.hand)) == (chosen, 6)


@pytest.mark.parametrize(("mulligans", "cards"), [(1, 7), (2, 6)])
def test_the_first_mulligan_is_free_with_three_players(table, mulligans, cards):
    you, _, _ = deal(table, players=3)
    you.will(*["Mulligan"] * mulligans)
    table.settle()
    assert len(you.hand) == cards


@pytest.mark.parametrize(
    ("players", "free", "mulligans", "cards"), [(2, 2, 1, 7), (2, 2, 3, 6), (3, 1, 2, 6), (3, 0, 1, 6)]
)
def test_a_games_own_free_mulligans_take_the_place_of_the_usual_one(table, players, free, mulligans, cards):
    you, *_ = deal(table, players, rules=GameRules(free_mulligans=free))
    you.will(*["Mulligan"] * mulligans)
    table.settle()
    assert len(you.hand) == cards


def test_players_decide_in_turn_order_and_one_who_keeps_is_not_asked_again(table):
    players = deal(table, players=3, first=1)
    players[0].will("Mulligan")
    players[2].will("Mulligan", "Mulligan")
    asked = []
    while table.prompt.purpose is not Purpose.PRIORITY:
        asked += [table.prompt.seat] * (table.prompt.purpose is Purpose.MULLIGAN)
        table.decide()
    assert asked == [1, 2, 0, 2, 0, 2]


def test_a_player_drawn_at_random_chooses_who_starts_before_any_hand_is_drawn(table):
    players = deal(table, first=None)
    chooser, other = players[table.prompt.seat], players[1 - table.prompt.seat]
    assert (table.prompt.purpose, chooser.hand) == (Purpose.STARTING_PLAYER, [])
    chooser.will(other)
    table.settle()
    assert (table.state.active, table.state.step) == (other.seat, Step.UPKEEP)


@pytest.mark.parametrize("leyline", ["Leyline of Anticipation", "Leyline of Sanctity"])
def test_opening_hand_actions_come_after_mulligans_and_each_is_optional(table, leyline):
    you, them = deal(table, deck=(leyline,) * 60)
    you.will("Mulligan", "begin with")
    them.will("later", True, False, True)
    table.settle()
    assert (len(you.battlefield), len(you.hand), len(them.battlefield), len(them.hand)) == (6, 0, 2, 5)


def test_a_deck_too_small_for_a_hand_loses_in_the_first_upkeep(table):
    deal(table, deck=("Plains",) * 6)
    with table.ending():
        table.settle()
    assert (table.state.winners, table.state.turn) == ((), 1)


def test_a_player_can_concede_during_mulligans(table):
    you, them, third = deal(table, players=3)
    you.concede()
    table.advance_to(Step.PRECOMBAT_MAIN)
    assert (you.state.lost, table.state.active, len(them.hand), len(third.hand)) == (True, them.seat, 8, 7)


def test_a_card_may_offer_a_new_hand_that_is_not_a_mulligan(table):
    you, _ = deal(table, deck=("Second Look",) * 60)
    you.will("Second Look")
    table.advance_to(Step.UPKEEP)
    assert (len(you.hand), len(you.exile), len(you.library)) == (7, 7, 46)


@pytest.mark.parametrize("picks", [(0, 6), (6, 0), (3, 6, 0), (2, 0, 4, 6, 1, 5, 3)])
def test_the_cards_go_to_the_bottom_in_the_order_picked(table, picks):
    """CR 103.5."""
    you, _ = deal(table)
    you.will(*["Mulligan"] * len(picks))
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS and table.prompt.least == len(picks))
    names = [table.prompt.options[pick].label for pick in picks]
    table.answer(picks)
    assert you.library[: len(picks)][::-1] == names


def test_by_default_the_order_of_the_cards_that_go_to_the_bottom_says_nothing_of_their_names(table):
    you, _ = deal(table)
    you.will(*["Mulligan"] * 6)
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS and table.prompt.least == 6)
    names = [option.label for option in table.prompt.options[:6]]
    as_drawn = [option.label for option in sorted(table.prompt.options[:6], key=lambda option: option.entity)]
    table.decide()
    assert you.library[:6][::-1] == as_drawn != names
