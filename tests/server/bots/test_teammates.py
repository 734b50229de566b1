"""The bot that looks ahead, as one of a team."""

import pytest

from domain.events.combat import Blocked
from domain.events.stack import Targeted
from domain.events.terms import Step
from server.bots import levels
from server.bots.valuing.chances import lead
from tests.domain.comprehensive.giants import giants
from tests.server.bots.playing import let_bot_play, play_turn


@pytest.mark.parametrize("level", [levels.EASY, levels.NORMAL])
def test_it_keeps_its_removal_while_only_its_teammate_has_creatures(table, level):
    _, bot, *_ = giants(table, "Serra Angel", "3 Swamp; 2 Plains; hand: Murder; Pacifism")
    play_turn(table, bot, level)
    assert (table.events(Targeted), len(bot.hand)) == ([], 2)


def test_it_destroys_an_opponents_creature_although_its_teammates_is_better(table):
    mate, bot, _, other = giants(table, "Serra Angel", "3 Swamp; hand: Murder", other="Vampire Nighthawk")
    play_turn(table, bot)
    assert (mate.graveyard, other.graveyard) == ([], ["Vampire Nighthawk"])


def test_a_teammates_creature_is_worth_as_much_to_it_as_to_them(table):
    giants(table, mate="Serra Angel")
    first, second, third, fourth = (lead(table.engine.game, seat) for seat in range(4))
    assert first == second == pytest.approx(-third) == pytest.approx(-fourth)
    assert first > 0.3


def test_it_adds_what_it_takes_to_its_teammates_attack(table):
    bot, mate, *_ = giants(table, "Hill Giant", "Hill Giant", "Giant Spider", life=3)
    mate.attack("Hill Giant")
    let_bot_play(table, bot, lambda: table.state.step is Step.END)
    assert table.state.winners == (0, 1)


def test_it_blocks_what_would_kill_its_teammate(table):
    you, _, foe, bot = giants(table, you="Hill Giant", other="Doomed Traveler", life=3)
    you.attack("Hill Giant", at=foe)
    let_bot_play(table, bot, lambda: table.state.step is Step.END)
    assert (len(table.events(Blocked)), foe.life) == (1, 3)
