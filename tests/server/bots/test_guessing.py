"""A bot cannot cheat: games that differ only in what it may not know get the same lines and the same answers."""

from random import Random

import pytest

from domain.events.terms import Purpose, Zone
from projections.knowledge import Knowledge
from server.bots import levels
from server.bots.search.plans import Plan
from server.bots.search.worlds import Worlds
from server.bots.smart import SmartBot
from tests.projections.test_secrecy import KINDS, OTHERS, position
from tests.story import pinned
from tests.twins import Leak, check_secrecy


def thought(engine):
    """How a line goes is far more telling than the answer alone."""
    seat = engine.prompt.seat
    line = Worlds(engine, seat, Random(0))[0].play(Plan(), turns=3, most_steps=2000)
    return line.leads, SmartBot(seat, Random(0), levels.FAST.scaled(0.3)).answer(engine)


def play_twins(kind, seed):
    rng, names = Random(seed), KINDS[kind].split("; ")
    return check_secrecy(rng, seed % 2, position(rng, names), [*map(pinned, names + OTHERS)], turns=2, thought=thought)


@pytest.mark.parametrize("kind", KINDS)
def test_an_opponents_hidden_cards_change_nothing(kind):
    game = play_twins(kind, seed=len(kind))
    assert sum(frame.startswith("([") and not frame.startswith("([]") for frame in game.frames) > 3


def test_a_bot_that_peeked_would_be_caught(monkeypatch):
    monkeypatch.setattr(Knowledge, "knows", lambda *_: True)
    with pytest.raises(Leak):
        play_twins("reveal", seed=0)


def test_the_order_of_its_own_library_changes_nothing(table):
    def thinking(library):
        table(bot=f"3 Island; hand: Divination; library: {library}", them="")
        return thought(table.engine)

    assert thinking("Serra Angel; Island; Lightning Bolt") == thinking("Lightning Bolt; Island; Serra Angel")


def test_an_opponents_secret_vote_changes_nothing(table):
    def answer(vote):
        them, bot = table(them="Island; hand: Closed Ballot", bot="")
        them.will(vote).cast("Closed Ballot")
        table.run(lambda: table.prompt.seat == bot.seat and table.prompt.purpose is not Purpose.PRIORITY)
        return [SmartBot(bot.seat, Random(seed), levels.NORMAL).answer(table.engine) for seed in range(3)]

    assert answer("time") == answer("money")


def guessed(table, player, zone, owner):
    """In each of several guesses."""
    worlds = Worlds(table.engine, player.seat, Random(0))
    states = (worlds[number].engine.state for number in range(12))
    return [[state.name(id) for id in reversed(state.zone(zone, owner.seat))] for state in states]


def test_it_remembers_the_cards_that_it_has_looked_at(table):
    bot, them = table(bot="hand: Top Glance", them="library: Serra Angel; Hill Giant; Giant Spider")
    bot.cast("Top Glance", at=them)
    table.resolve()
    libraries = guessed(table, bot, Zone.LIBRARY, them)
    assert {tuple(library[:2]) for library in libraries} == {("Serra Angel", "Hill Giant")}
    assert not any("Giant Spider" in library for library in libraries)


def test_it_remembers_a_card_that_went_back_to_a_hand(table):
    bot, them = table(bot="Island; hand: Unsummon", them="Serra Angel; hand: Hill Giant")
    bot.cast("Unsummon")
    table.resolve()
    hands = guessed(table, bot, Zone.HAND, them)
    assert all("Serra Angel" in hand and "Hill Giant" not in hand for hand in hands)


def test_it_knows_what_its_own_library_holds_but_not_the_order(table):
    bot, _ = table(bot="library: Serra Angel; Hill Giant", them="")
    libraries = guessed(table, bot, Zone.LIBRARY, bot)
    assert all(sorted(library) == ["Hill Giant", *["Plains"] * 10, "Serra Angel"] for library in libraries)
    assert len({library.index("Serra Angel") for library in libraries}) > 3


def test_thinking_leaves_the_real_game_as_it_was(table):
    bot, _ = table(bot="3 Island; hand: Divination; Preordain", them="hand: Hill Giant")
    before = table.state.position()
    SmartBot(bot.seat, Random(0), levels.NORMAL).answer(table.engine)
    assert table.state.position() == before
