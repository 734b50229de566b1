import pytest

from server.bots import levels
from tests.server.bots.playing import let_bot_play, play_turn

BETTER_ALONE = "Serra Angel; Hill Giant; Vampire Nighthawk; Giant Spider; Doom Blade"


@pytest.mark.parametrize("level", [levels.FAST, levels.NORMAL], ids=["fast", "smart"])
def test_it_searches_for_the_card_that_brings_back_what_is_in_its_graveyard(table, level):
    side = f"Swamp; hand: Seek Anything; 2 Plains; graveyard: Great Barge; library: {BETTER_ALONE}; Wagon Thief"
    bot, _ = table(bot=side, them="")
    play_turn(table, bot, level)
    assert "Wagon Thief" in bot.hand


def test_it_discards_what_it_will_bring_back(table):
    bot, _ = table(bot="Plains; hand: Idle Sifting; Wagon Thief; Great Barge; Pelakka Wurm", them="")
    play_turn(table, bot)
    assert "Great Barge" in bot.graveyard


def test_it_crews_a_vehicle_that_has_just_come_with_haste(table):
    bot, them = table(bot="Plains; 2 Swamp; hand: Wagon Thief; graveyard: Great Barge", them="")
    play_turn(table, bot, levels.FAST.scaled(0))
    assert table.state.players[them.seat].life == 11


@pytest.mark.parametrize(("has", "lacks"), [("Dyer", "Slow Millstone"), ("Slow Millstone", "Dyer")])
def test_it_searches_for_a_card_that_is_worth_little_alone_but_wins_next_turn(table, has, lacks):
    side = f"Swamp; 3 Plains; {has}; hand: Seek Anything; library: 3 Plains; {BETTER_ALONE}; {lacks}"
    bot, _ = table(bot=side, them="library: 30 Island")
    bot.cast("Seek Anything")
    let_bot_play(table, bot, until=lambda: table.state.turn > 4)
    assert table.state.winners == (bot.seat,)


def test_with_no_hand_left_it_searches_for_a_card_that_works_from_the_graveyard(table):
    bot, _ = table(bot=f"Mountain; Costly Gem; hand: Reckless Search; library: {BETTER_ALONE}; Second Dawn", them="")
    let_bot_play(table, bot, until=lambda: len(bot.hand) == 7 or table.state.turn > 1)
    assert len(bot.hand) == 7


def test_a_storm_deck_keeps_its_cards_for_a_turn_that_wins(table):
    library = "library: 4 Dark Ritual; 4 Lotus Petal; Draining Storm"
    bot, _ = table(bot=f"2 Swamp; hand: Seek Anything; Lotus Petal; Dark Ritual; {library}", them="")
    play_turn(table, bot)
    assert "Draining Storm" not in bot.graveyard
    assert "Dark Ritual" in bot.hand
