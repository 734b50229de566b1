"""Copying a game, and going back in one."""

import time
from collections.abc import Callable
from random import Random
from statistics import median

from bench.parts import Bench, Figures, part
from domain.engine.engine import Engine
from domain.events.game import Returned
from domain.events.inputs import Answer, Notice, Rewind
from domain.events.table import Disconnected
from domain.events.terms import Purpose
from server.bots.random_policy import RandomPolicy
from server.tools.simulation import begin, lineups


@part
def branch(bench: Bench) -> Figures:
    """Medians over five pairs of starter decks, each at a question of priority in turn 10.

    Takebacks of one answer then lengthen the log and leave the board as it is.
    """
    found: dict[str, list[float]] = {}
    for seed, lineup in enumerate(lineups(())[: bench.sized(5)]):
        engine, policy = begin(lineup, seed).engine, RandomPolicy(Random(seed))
        while engine.prompt and not (engine.state.turn >= 10 and _is_about_to_cast(engine)):
            engine.apply(_answer(engine, policy.decide(engine.prompt)))
        for events in (0, bench.sized(20_000)) if engine.prompt else ():
            while len(engine.state.log) < events:
                checkpoint = engine.state.waiting.n
                engine.apply(_answer(engine, ()))
                engine.apply(Rewind(checkpoint, 0))
            for label, figure in _measure(engine, bench.sized(40)).items():
                found.setdefault(f"{f'{events:,} events' if events else 'turn 10'}: {label}", []).append(figure)
    return {label: median(figures) for label, figures in found.items()}


def _answer(engine: Engine, picks: tuple[int, ...] = (), *, cancel: bool = False) -> Answer:
    return Answer(engine.prompt.seat, engine.state.waiting.number, picks, cancel)


def _begin_casting(engine: Engine) -> Engine | None:
    """A branch at a question in the middle of an action, if there is such an action."""
    for pick in range(len(engine.prompt.actions)):
        (branch := engine.branch()).apply(_answer(engine, (pick,)))
        if branch.prompt and branch.prompt.cancellable:
            return branch
    return None


def _is_about_to_cast(engine: Engine) -> bool:
    return engine.prompt.purpose is Purpose.PRIORITY and _begin_casting(engine) is not None


def _measure(engine: Engine, times: int) -> Figures:
    def microseconds(work: Callable[[Engine], object], prepare: Callable[[], Engine] = lambda: engine) -> float:
        spent = []
        for _ in range(times):
            subject, began = prepare(), time.process_time()
            work(subject)
            spent.append(time.process_time() - began)
        return 1e6 * median(spent)

    def moved_on() -> Engine:
        engine.apply(Notice(Disconnected(0)))
        return engine

    def cancel(casting: Engine) -> None:
        events = casting.apply(_answer(casting, cancel=True))
        assert any(isinstance(event, Returned) for event in events)

    casting = _begin_casting(engine)
    return {
        "events": len(engine.state.log),
        "a copy of the state, CPU µs": microseconds(lambda engine: engine.state.copy()),
        "a branch, CPU µs": microseconds(Engine.branch),
        "the first branch after a move, CPU µs": microseconds(Engine.branch, moved_on),
        "a branch in the middle of an action, CPU µs": microseconds(Engine.branch, lambda: casting),
        "cancelling that action, CPU µs": microseconds(cancel, casting.branch),
    }
