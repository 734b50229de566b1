"""The `tapedeck` command, with an engine that fails on every answer in a game of players called Jinx."""

from domain.events.inputs import Answer
from domain.rules.engine import Engine
from server.cli import main

run = Engine.run


def run_and_fail(engine, input):
    yield from run(engine, input)
    if isinstance(input, Answer) and engine.state.players[0].name == "Jinx":
        raise ZeroDivisionError


if __name__ == "__main__":
    Engine.run = run_and_fail
    main()
