"""The `tapedeck` command, with an engine that fails on every answer in a game of players called Jinx."""

from domain.engine.engine import Engine
from domain.events.inputs import Answer
from server.cli import main

apply = Engine.apply


def apply_and_fail(engine, input):
    events = apply(engine, input)
    if isinstance(input, Answer) and engine.state.players[0].name == "Jinx":
        raise ZeroDivisionError
    return events


if __name__ == "__main__":
    Engine.apply = apply_and_fail
    main()
