"""The Two-Headed Giant variant (CR 810)."""

import pytest

from domain.engine.engine import Refused
from domain.events.game import Decision, GameEnded, PlayerLost
from domain.events.game_rules import GameRules
from domain.events.inputs import Decide
from domain.events.players import LifeGained, LifeLost
from domain.events.terms import Step
from domain.events.turn import StepBegan
from tests.domain.comprehensive.books import do
from tests.domain.comprehensive.giants import BOOK, giants, hands, lives

POISON = "Target player gets five poison counters"


def poison(table):
    return [player.counters.get("poison", 0) for player in table.state.players]


def losses(table):
    return {lost.player: lost.rule for lost in table.events(PlayerLost)}


def test_teammates_see_each_others_hands_but_share_neither_cards_nor_mana(table):
    """CR 810.5."""
    you, mate, *_ = giants(table, "hand: Lightning Bolt", "Mountain; hand: Warded Recruit")
    assert (you["Lightning Bolt"].seen_by, mate["Warded Recruit"].seen_by) == ((0, 1), (0, 1))
    assert you.actions() == []


def test_the_first_team_skips_its_first_draw_step(table):
    """CR 810.6."""
    giants(table)
    assert (hands(table), Step.DRAW in [began.step for began in table.events(StepBegan)]) == ([0] * 4, False)


def test_a_team_loses_if_one_player_does(table):
    """CR 104.2c, 810.8a."""
    you, _, _, other = giants(table, you=BOOK)
    with table.ending():
        do(you, "Target player loses the game", other)
    assert (table.state.winners, losses(table)) == ((0, 1), {3: "104.3e", 2: "810.8a"})


def test_a_team_loses_if_one_player_cannot_draw(table):
    """CR 810.8a."""
    you, _, _, other = giants(table, you=BOOK)
    do(you, "Target player mills", other)
    with table.ending():
        table.next_turn()
    assert table.state.winners == (0, 1)


def test_a_team_wins_if_one_player_does(table):
    """CR 810.8a."""
    *_, other = giants(table, other=BOOK)
    with table.ending():
        do(other, "You win the game")
    assert table.state.winners == (2, 3)


def test_a_team_cannot_lose_or_win_if_one_player_cannot(table):
    """CR 810.8a."""
    you, _, foe, _ = giants(table, you=BOOK, other="Banner of the Undying")
    do(you, "Target player loses the game", foe)
    do(you, "Target player loses 30 life", foe)
    do(you, "You win the game")
    assert (table.state.winners, foe.life) == (None, 0)


@pytest.mark.parametrize(("banner", "life"), [("No Life", 0), ("Second Chances", 20)])
def test_one_player_keeps_a_team_without_life_in_the_game(table, banner, life):
    """CR 810.8a."""
    you, _, foe, _ = giants(table, you=BOOK, other=f"Banner of {banner}")
    do(you, "Target player loses 30 life", foe)
    assert lives(table) == [30, 30, life, life]


def test_a_team_leaves_with_a_player_who_concedes(table):
    """CR 810.8b."""
    _, mate, *_ = giants(table, you="Banner of the Undying")
    mate.concede()
    assert (table.state.winners, losses(table)) == ((2, 3), {1: "104.3a", 0: "810.8b"})


def test_a_judge_awards_the_game_to_a_whole_team(table):
    giants(table)
    with pytest.raises(Refused, match="only as a team"):
        table.apply(Decide((0,), Decision.AWARD, "Judge"))


def test_a_team_without_life_loses(table):
    """CR 810.8c."""
    you, _, foe, _ = giants(table, you=BOOK)
    with table.ending():
        do(you, "Target player loses 30 life", foe)
    assert losses(table) == {2: "704.6a", 3: "704.6a"}


def test_teams_that_lose_at_once_draw(table):
    """CR 104.4d."""
    you, *_ = giants(table, you=BOOK)
    with table.ending():
        for _ in range(4):
            do(you, "~ deals 4 damage")
    assert (table.state.winners, table.events(GameEnded)[0].rule) == ((), "104.4d")


def test_a_team_loses_with_fifteen_poison_counters_between_them(table):
    """CR 810.8d, 810.10."""
    you, _, foe, other = giants(table, you=BOOK)
    do(you, POISON, foe)
    do(you, POISON, foe)
    assert poison(table) == [0, 0, 10, 10]
    with table.ending():
        do(you, POISON, other)
    assert losses(table) == {2: "704.6b", 3: "704.6b"}


def test_life_is_lost_and_gained_by_each_player_and_counted_for_the_team(table):
    """CR 810.4, 810.9."""
    you, mate, *_ = giants(table, you=BOOK)
    do(you, "~ deals 4 damage")
    do(you, "Target player gains 3 life", mate)
    assert (lives(table), [lost.amount for lost in table.events(LifeLost)]) == ([25, 25, 22, 22], [4] * 4)


def test_a_players_life_total_is_their_teams(table):
    """CR 810.9a."""
    _, mate, *_ = giants(table, mate=BOOK)
    do(mate, "Double your life total")
    assert lives(table)[:2] == [60, 60]
    do(mate, "Draw a card")
    assert lives(table)[:2] == [30, 30]


def test_teammates_cannot_pay_more_life_together_than_they_have(table):
    """CR 810.9b."""
    you, mate, _, other = giants(table, you=BOOK)
    for player in (you, mate, other):
        player.will(True)
    do(you, "Each player may pay 20 life")
    assert (lives(table), mate.answers.pop()) == ([10] * 4, True)


def test_to_set_one_players_life_total_sets_their_teams(table):
    """CR 810.9c."""
    you, _, _, other = giants(table, you=BOOK)
    do(you, "Target player's life total becomes 10", other)
    assert (lives(table), table.events(LifeLost)[0].player) == ([30, 30, 10, 10], other.seat)


def test_to_set_every_life_total_affects_the_one_player_that_each_team_chooses(table):
    """CR 810.9d."""
    you, mate, foe, _ = giants(table, you=BOOK)
    you.will(mate)
    foe.will(foe)
    do(you, "Each player's life total becomes 5")
    assert (lives(table), [lost.player for lost in table.events(LifeLost)]) == ([5] * 4, [1, 2])


def test_life_totals_are_exchanged_only_between_teams(table):
    """CR 810.9e."""
    you, mate, foe, _ = giants(table, you=BOOK)
    do(you, "Each opponent loses 1 life")
    do(you, "Two target players exchange", [you, mate])
    assert not table.events(LifeGained)
    do(you, "Two target players exchange", [mate, foe])
    assert lives(table) == [28, 28, 30, 30]


def test_life_totals_are_redistributed_among_one_player_of_each_team(table):
    """CR 810.9f."""
    you, mate, _, other = giants(table, you=BOOK)
    do(you, "Each opponent loses 1 life")
    you.will(mate, other, "28")
    do(you, "Redistribute")
    assert (lives(table), table.events(LifeGained)[0].player) == ([28, 28, 30, 30], other.seat)


def test_a_team_neither_gains_nor_loses_nor_pays_life_if_one_player_cannot(table):
    """CR 810.9g-h."""
    you, *_ = giants(table, BOOK, "Banner of Stillness")
    do(you, "Target player gains 3 life", you)
    do(you, "~ deals 4 damage")
    assert (lives(table), you.can_activate(BOOK, "Pay half")) == ([30, 30, 22, 22], False)


def test_a_limit_on_damage_to_one_player_counts_the_damage_to_their_teammate(table):
    you, _, foe, _ = giants(table, you=BOOK, foe="Banner of the Last Stand")
    do(you, "Target player's life total becomes 10", foe)
    do(you, "Each opponent loses 1 life")
    do(you, "~ deals 4 damage")
    assert foe.life == 1


def test_a_teams_poison_is_counted_once(table):
    """CR 810.10a."""
    you, _, foe, _ = giants(table, you=BOOK)
    do(you, POISON, foe)
    do(you, "You gain life equal to the number of poison")
    assert you.life == 35


def test_a_player_loses_their_teams_poison(table):
    """CR 810.10b."""
    you, _, foe, other = giants(table, you=BOOK)
    do(you, POISON, foe)
    do(you, "Target player loses all poison", other)
    assert poison(table) == [0] * 4


def test_a_team_gets_no_poison_if_one_player_cannot(table):
    """CR 810.10c."""
    you, _, foe, _ = giants(table, you=BOOK, other="Banner of Health")
    do(you, POISON, foe)
    assert poison(table) == [0] * 4


def test_both_teammates_have_poison_to_proliferate_but_only_one_gets_more(table):
    """CR 701.34b, 810.10d."""
    you, _, foe, other = giants(table, you=BOOK)
    do(you, POISON, foe)
    you.will([foe, other], other)
    do(you, "Proliferate")
    assert poison(table) == [0, 0, 6, 6]


def test_a_team_of_three_loses_with_twenty_poison_counters(table):
    """CR 810.11."""
    you, *_, last = table(life=45, rules=GameRules(team_size=3), a=BOOK, b="", c="", d="", e="", f="")
    for _ in range(3):
        do(you, POISON, last)
    with table.ending():
        do(you, POISON, last)
    assert table.state.winners == (0, 1, 2)
