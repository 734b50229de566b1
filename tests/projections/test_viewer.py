"""Properties over random games, with mulligans, cancelled casts, changes of stops and concessions."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from domain.cards.starter import starter_decks
from domain.events.inputs import Answer, Concede, SetStops
from domain.events.terms import Purpose, Zone
from projections.commanders import commanders
from projections.totals import totals
from projections.view import Onlooker, Status, TableView, Update
from projections.viewer import Replay, Viewer, states, up_to
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.simulation import begin, contender

LAST_TURN = 22


@pytest.fixture(scope="module", params=range(12))
def moves(request):
    rng = Random(request.param)
    decks = rng.sample(sorted(starter_decks()), 4 if request.param % 4 == 3 else 2)
    recording, policy = begin([contender(deck) for deck in decks], request.param), RandomPolicy(rng)
    engine, state = recording.engine, recording.engine.state
    while (prompt := engine.prompt) and state.turn <= LAST_TURN:
        roll, anyone = rng.random(), rng.choice(state.in_turn_order())
        if roll < 0.003:
            recording.apply(Concede(anyone))
        elif roll < 0.05:
            recording.apply(SetStops(anyone, replace(BOT_STOPS, confirm_payment=rng.random() < 0.5)))
        elif roll < 0.25 and prompt.purpose is Purpose.MULLIGAN:
            recording.apply(Answer(prompt.seat, state.waiting.number, (1,)))
        else:
            cancel = roll < 0.25 and prompt.cancellable
            recording.apply(Answer(prompt.seat, state.waiting.number, policy.decide(prompt), cancel))
    return recording.moves


def fresh_view(state, sight):
    """The whole table, worked out from the state with no regard to what changed."""
    seen = [sight.object(state, each) for each in state.objects.values() if sight.follows(each)]
    return TableView(
        Status(
            state.turn, state.active, state.step, state.waiting and state.waiting.player, state.winners, state.night
        ),
        {player.seat: sight.player(state, player) for player in state.players},
        {each.id: each for each in seen},
        tuple(sight.ids[id] for id in state.stack),
        list(sight.faces),
        totals(state, sight, state.turn),
        commanders(state, sight),
    )


@pytest.mark.parametrize("viewpoint", [0, *Onlooker])
def test_a_client_that_applies_the_patches_holds_exactly_the_fresh_view(moves, viewpoint):
    viewer, held, history = Viewer(viewpoint), TableView.empty(), []
    for state in states(moves):
        if update := viewer.advance(state):
            received = msgspec.json.decode(msgspec.json.encode(update), type=Update)
            held.apply(received.patch)
            history += received.lines
        assert held == viewer.view == fresh_view(state, viewer.sight)
    assert history == viewer.history


def test_ids_run_in_the_order_of_hand_and_graveyard(moves):
    viewer = Viewer(0)
    for state in states(moves):
        viewer.advance(state)
        for zone in (Zone.HAND, Zone.GRAVEYARD):
            ids = viewer.sight.known_ids(state.zone(zone, 0))
            assert list(ids) == sorted(ids)


def test_a_viewer_rebuilt_after_a_restart_goes_on_identically(moves):
    restart = len(moves) // 2
    steady, rebuilt = Viewer(1), Viewer.after(1, moves[:restart])
    for done, state in enumerate(states(moves), 1):
        update = steady.advance(state)
        if done > restart:
            assert rebuilt.advance(state) == update
    assert (rebuilt.moment, rebuilt.view, rebuilt.history) == (steady.moment, steady.view, steady.history)


def test_a_replay_shows_each_moment_as_it_was_seen_live(moves):
    replay, viewer = Replay(0), Viewer(0)
    for move in moves:
        replay.add(move)
    for state in states(moves):
        viewer.advance(state)
        assert (replay.view(viewer.moment), replay.history(viewer.moment)) == (viewer.view, viewer.history)
    assert replay.moments == viewer.moment


def test_a_game_can_be_cut_short_in_the_middle_of_a_move(moves):
    events = [event for move in moves for event in move.events]
    for last in (1, 2, *Random(len(events)).sample(range(1, len(events)), 4)):
        *_, state = states(up_to(moves, last))
        viewer = Viewer.after(Onlooker.EVERYTHING, up_to(moves, last))
        assert state.log == events[:last]
        assert viewer.view == fresh_view(state, viewer.sight)
