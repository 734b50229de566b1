"""`python -m bench`: prints turns per CPU second, events folded per second and moves per server CPU second."""

from enum import StrEnum
from typing import Annotated

import typer

from bench.engine import folding, playouts
from bench.serving import serving
from domain.events.values import EVERY_STOP
from server.bots.bot import BOT_STOPS
from server.cli.terminal import JsonOption, say, say_json
from server.errors import Unusable
from server.simulation import lineups


class Part(StrEnum):
    ENGINE = "engine"
    FOLD = "fold"
    SERVER = "server"


def bench(
    decks: Annotated[
        list[str] | None, typer.Argument(help="Deck files or starter deck ids, for the engine and the fold.")
    ] = None,
    only: Annotated[list[Part] | None, typer.Option(help="Run just this part.")] = None,
    seconds: Annotated[float, typer.Option(min=0.1, help="CPU seconds for the engine; the fold gets a fifth.")] = 10,
    games: Annotated[int, typer.Option(min=1, help="Games at once on the server, between starter decks.")] = 500,
    every_pass: Annotated[
        bool, typer.Option("--every-pass", help="Send even forced passes over the socket: more and lighter moves.")
    ] = False,
    json: JsonOption = False,
) -> None:
    try:
        tables = lineups(decks or ())
    except Unusable as error:
        raise typer.BadParameter(str(error)) from None
    parts = {
        Part.ENGINE: lambda: playouts(tables, seconds),
        Part.FOLD: lambda: folding(tables, seconds / 5),
        Part.SERVER: lambda: serving(games, EVERY_STOP if every_pass else BOT_STOPS),
    }
    results = {}
    for part in only or Part:
        say(f"Measuring the {part}…", err=True)
        results[part] = parts[part]()
        if not json:
            for name, figure in results[part].items():
                say(f"{figure:>14,.{0 if figure >= 100 or figure % 1 == 0 else 1}f}  {name.replace('_', ' ')}")
    if json:
        say_json(results)


if __name__ == "__main__":
    typer.run(bench)
