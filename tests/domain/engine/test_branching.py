"""Branches and returns, in random games with takebacks, cancelled casts, manual steps and shortcuts in them."""

from contextlib import suppress
from random import Random

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from bench.soak.checks import CheckedGame
from domain.engine.engine import Engine, Refused
from domain.engine.forks import fork_of
from domain.engine.takebacks import checkpoint_at
from domain.events.base import Irrevocable
from domain.events.game import Returned
from domain.events.inputs import Concede, Recover, Rewind, Start
from domain.events.terms import Purpose
from domain.state import sharing, state
from domain.state.fold import replay, returns
from domain.state.fold.registry import FOLDS
from tests import story
from tests.domain.engine.test_any_game import any_input, begin


@pytest.fixture(autouse=True)
def short_games_share_and_take_snapshots(monkeypatch):
    monkeypatch.setattr(sharing, "SHORT", 3)
    monkeypatch.setattr(returns, "SNAPSHOT_EVERY", 40)
    monkeypatch.setattr(returns, "EVENTS_PER_OBJECT", 0)


def play(rng, engine, moves):
    """The inputs that it took, each with its events."""
    made = []
    while engine.prompt and len(made) < moves:
        with suppress(Refused):
            made.append((input := any_input(rng, engine), engine.apply(input)))
    return made


def positions(seed, moves):
    rng = Random(seed)
    game = CheckedGame(story.KEY, *begin(rng, 2 + seed % 4 // 3))
    while game.engine.prompt and len(game.moves) < moves:
        yield game
        with suppress(Refused):
            game.apply(any_input(rng, game.engine))


@pytest.mark.parametrize("seed", range(4))
def test_a_branch_plays_as_the_game_resumed_from_its_log_does_and_leaves_the_game_alone(seed):
    rng, purposes = Random(seed), set()
    for game in positions(seed, 150):
        at_rest = game.engine.prompt.purpose is Purpose.PRIORITY
        if rng.random() < (0.1 if at_rest else 0.4):
            purposes.add(at_rest)
            branch, resumed = game.engine.branch(), Engine.resume(story.KEY, game.moves)
            assert (branch.prompt, branch.state) == (game.engine.prompt, game.engine.state)
            for input, events in play(rng, branch, 12):
                assert resumed.apply(input) == events
            assert (branch.prompt, branch.state) == (resumed.prompt, resumed.state)
            game.check_fold()
    unbranched = Engine.opening(story.KEY, game.moves[0])
    assert all(unbranched.apply(move.input) == move.events for move in game.moves)
    assert purposes == {True, False}


@pytest.mark.parametrize("seed", range(4))
def test_branches_of_branches_go_on_in_turns_and_each_is_the_fold_of_its_own_events(seed):
    rng = Random(seed)
    cards, start = begin(rng, 2)
    first = Engine(story.KEY, cards)
    lines = [(first, [(start, first.apply(start))])]
    for _ in range(60):
        engine, made = rng.choice(lines[-4:])
        if rng.random() < 0.2:
            lines.append((engine.branch(), made[:]))
        made += play(rng, engine, 6)
    assert len(lines) > 4
    for engine, made in lines:
        fresh = Engine(story.KEY, cards)
        assert all(fresh.apply(input) == events for input, events in made)
        assert (engine.prompt, engine.state) == (fresh.prompt, fresh.state)


def survivors_folded(log):
    """What a return means, with no snapshots."""
    standing = []
    for event in log:
        if isinstance(event, Returned):
            standing = [each for each in standing if each.n <= event.to or isinstance(each, Irrevocable)]
        standing.append(event)
    return standing, replay(event for event in standing if not isinstance(event, Returned))


@pytest.mark.parametrize("seed", range(6))
def test_a_return_gives_the_state_that_the_surviving_events_fold_to(seed):
    rng, compared = Random(seed), 0
    for game in positions(seed, 200):
        now = game.engine.state
        if rng.random() < 0.04 and (asked := [each for each in now.log if getattr(each, "purpose", 0) == "priority"]):
            with suppress(Refused):
                game.apply(Rewind(rng.choice(asked[-30:]).n, "Jo"))
        if any(isinstance(event, Returned) for event in game.moves[-1].events):
            standing, expected = survivors_folded(now.log)
            for name in {*state.State.__struct_fields__} - {*state.NEVER_GO_BACK, "snapshot_due"}:
                assert getattr(now, name) == getattr(expected, name), name
            indexed = [event for events in now.history.by_kind.values() for event in events]
            assert sorted(indexed, key=lambda event: event.n) == standing
            assert {*now.undone} == {event.n for event in now.log} - {event.n for event in standing}
            compared += 1
    assert compared > 2


def test_a_return_folds_only_what_came_after_the_last_snapshot(monkeypatch):
    game = next(game for game in positions(1, 1000) if len(game.engine.state.log) > 1300)
    now, folded = game.engine.state, []
    for kind, function in FOLDS.items():
        monkeypatch.setitem(FOLDS, kind, lambda state, event, f=function: (folded.append(event), f(state, event)))
    game.engine.apply(Rewind(checkpoint_at(now, len(now.log)), "Jo"))
    assert 0 < len(folded) < 150


def changeable(value):
    """The identities of all that could be written to."""
    if isinstance(value, list | dict | set) or (isinstance(value, Struct) and not value.__struct_config__.frozen):
        yield id(value)
        parts = astuple(value) if isinstance(value, Struct) else value.values() if isinstance(value, dict) else value
        for part in parts:
            yield from changeable(part)


def test_a_copy_of_the_state_has_its_own_of_everything_that_can_change():
    *_, game = positions(0, 100)
    original = game.engine.state
    copy = original.copy()
    assert copy == original
    assert {*changeable(copy)}.isdisjoint(changeable(original))


def test_a_game_can_be_branched_before_it_starts_and_once_it_is_over():
    cards, start = begin(Random(0), 2)
    engine = Engine(story.KEY, cards)
    assert engine.branch().apply(start) == engine.apply(start)
    engine.apply(Concede(0))
    over = engine.branch()
    assert (over.prompt, over.state.winners) == (None, (1,))


def test_a_fork_can_be_branched():
    *_, game = positions(0, 60)
    fork, past = fork_of("parent", game.moves, len(game.engine.state.log))
    engine, start = Engine(b"another", past=past), Start(game.moves[0].input.seats, fork=fork)
    assert engine.branch().apply(start) == engine.apply(start)
    assert play(Random(0), engine.branch(), 10) == play(Random(0), engine, 10)


def test_the_branch_of_a_diverged_game_must_be_recovered_too():
    *_, game = positions(0, 60)
    engine = Engine(story.KEY, (), game.folded, diverged=True)
    branch = engine.branch()
    assert branch.diverged
    assert branch.apply(Recover()) == engine.apply(Recover())
