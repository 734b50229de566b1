"""Properties over random games, with mulligans, cancelled casts, changes of stops and concessions."""

import re
from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from domain.cards.starter import starter_decks
from domain.events.inputs import Answer, Concede, SetStops
from domain.events.terms import Purpose, Zone
from domain.events.values import EVERY_STOP
from projections.commanders import commanders
from projections.replay.builder import ReplayBuilder
from projections.totals import totals
from projections.view import Onlooker, Status, TableView, Update
from projections.viewer import Viewer, states, up_to
from projections.why.explanation import explain_line
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.tools.simulation import begin, load_deck

LAST_TURN = 22


@pytest.fixture(scope="module", params=range(12))
def moves(request):
    rng = Random(request.param)
    decks = rng.sample(sorted(starter_decks()), 4 if request.param % 4 == 3 else 2)
    recording, policy = begin([load_deck(deck) for deck in decks], request.param), RandomPolicy(rng)
    engine, state = recording.engine, recording.engine.state
    while (prompt := engine.prompt) and state.turn <= LAST_TURN:
        roll, anyone = rng.random(), rng.choice(state.in_turn_order())
        if roll < 0.003:
            recording.apply(Concede(anyone))
        elif roll < 0.01:
            recording.apply(SetStops(anyone, EVERY_STOP))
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


def spelled_out(view):
    """With faces in place of their indices, of which a replay has more."""
    text = msgspec.json.encode(replace(view, faces=[])).decode()
    return re.sub(r'"(face|printed|top)":(\d+)', lambda found: repr(view.faces[int(found[2])]), text)


@pytest.mark.parametrize("viewpoint", [0, Onlooker.SPECTATOR])
def test_a_replay_has_the_lines_moments_and_ids_that_were_seen_live(moves, viewpoint):
    replay, viewer = ReplayBuilder.after(viewpoint, moves).replay, Viewer(viewpoint)
    ends = {stop.moment: position for position, stop in enumerate(replay.stops, 1)}
    for state in states(moves):
        if viewer.advance(state) and viewer.moment % 5 == 1:
            seen = replay.at(ends[viewer.moment]).view
            seen.objects = {id: seen.objects[id] for id in {**viewer.view.objects, **seen.objects}}
            assert spelled_out(seen) == spelled_out(viewer.view)
    assert list(ends) == list(range(1, viewer.moment + 1))
    told = [replace(caption.line, words=caption.line.text) for caption in replay.captions]
    assert told == [replace(line, words=line.text) for line in viewer.history]


def test_each_position_of_a_replay_is_the_table_after_its_event(moves):
    builder = ReplayBuilder.after(Onlooker.EVERYTHING, moves)
    for position in Random(len(moves)).sample(range(1, len(builder.replay) + 1), 4):
        *_, state = states(up_to(moves, builder.replay.stops[position - 1].event))
        full_view = builder.replay.at(position)
        name = lambda face, faces=full_view.view.faces: faces[face].name  # noqa: E731
        shown = Counter((each.zone, each.tapped, name(each.face)) for each in full_view.view.objects.values())
        held = (each for each in state.objects.values() if each.zone is not Zone.LIBRARY)
        assert shown == Counter((each.zone, each.tapped, each.now.name) for each in held)
        for player in state.players:
            assert list(map(name, full_view.libraries[player.seat])) == list(map(state.name, player.library[::-1]))


def test_every_line_has_an_explanation_that_begins_with_it_and_names_no_event_to_a_seat(moves):
    replay = ReplayBuilder.after(1, moves).replay
    for line in range(1, len(replay.captions) + 1):
        explanation = explain_line(replay, line)
        assert {chain.reasons[0].line for chain in explanation.chains} == {line}
        assert all(0 <= reason.line <= line for chain in explanation.chains for reason in chain.reasons)
    assert b'"event"' not in msgspec.json.encode([replay.positions, replay.stops])
    assert not replay.last.libraries


def test_a_game_can_be_cut_short_in_the_middle_of_a_move(moves):
    events = [event for move in moves for event in move.events]
    for last in (1, 2, *Random(len(events)).sample(range(1, len(events)), 4)):
        *_, state = states(up_to(moves, last))
        viewer = Viewer.after(Onlooker.EVERYTHING, up_to(moves, last))
        assert state.log == events[:last]
        assert viewer.view == fresh_view(state, viewer.sight)
