"""What holds of any game, checked over random ones. The checks themselves are in bench/soak/checks.py."""

from random import Random

import pytest
from msgspec.structs import replace

from bench.soak.checks import Broken, CheckedGame
from domain.cards.starter import starter_decks
from domain.engine.engine import Engine, Refused
from domain.events.game import Reason, Returned
from domain.events.inputs import Answer, Recover, SeatSetup, SetStops, Start
from domain.events.terms import Purpose
from server.bots.bot import BOT_STOPS
from tests.story import KEY, pinned


def begin(seed, players=2):
    decks = Random(seed).sample(list(starter_decks().values()), players)
    cards = [pinned(name) for name in sorted({name for deck in decks for name in deck.cards})]
    return CheckedGame(b"%d" % seed, cards, Start(tuple(SeatSetup(d.id, d.cards, stops=BOT_STOPS) for d in decks)))


@pytest.mark.parametrize("seed", range(12))
def test_after_every_move_the_fold_is_the_state_the_game_resumes_and_no_card_is_lost(seed):
    game = begin(seed, players=(2, 2, 2, 3, 2, 6)[seed % 6])
    game.play(Random(seed), last_turn=18, thoroughness=1)
    assert len(game.moves) > 20


def test_the_checks_notice_a_state_that_was_written_to_directly():
    game = begin(0)
    game.engine.state.players[0].life += 1
    with pytest.raises(Broken, match="fold"):
        game.check()


def test_a_game_resumes_in_the_middle_of_a_resolution(table):
    you, _ = table(you="Island; hand: Preordain; library: Forest; Swamp", them="")
    you.cast("Preordain")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    resumed = Engine.resume(KEY, table.moves)
    assert resumed.prompt == table.prompt
    assert resumed.apply(answer := Answer(0, table.state.waiting.number, (0,))) == table.engine.apply(answer)


def test_moves_that_a_newer_engine_does_not_reproduce_are_returned_from(table):
    you, _ = table(you="Mountain; hand: Lightning Bolt", them="")
    checkpoint = table.state.waiting.n
    table.answer((0,))
    *earlier, last = table.moves
    resumed = Engine.resume(KEY, [*earlier, replace(last, events=tuple(replace(e, rule="1") for e in last.events))])
    assert resumed.diverged
    with pytest.raises(Refused, match="recovered"):
        resumed.apply(Answer(0, resumed.state.waiting.number, (0,)))
    returned, _ = resumed.apply(Recover())
    assert replace(returned, n=0) == Returned(checkpoint, Reason.ENGINE_CHANGED)
    assert [resumed.state.name(id) for id in resumed.state.players[you.seat].hand] == ["Lightning Bolt"]
    assert resumed.prompt.purpose is Purpose.PRIORITY


def test_another_players_change_of_stops_leaves_the_question_open(table):
    _, them = table(you="", them="")
    asked = table.state.waiting
    table.apply(SetStops(them.seat, BOT_STOPS))
    assert table.state.waiting == asked
    assert Engine.resume(KEY, table.moves).state == table.state
