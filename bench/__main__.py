"""`python -m bench`: every figure of docs/performance.md that is Tapedeck's own."""

import inspect
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bench import (  # noqa: F401 (they register their parts)
    big_turns,
    branching,
    browser,
    builder,
    cards,
    crowds,
    engine,
    event_stalls,
    history,
    kills,
    partition,
    phone,
    populations,
    serving,
    stalls,
    storage,
    thinking,
)
from bench.parts import PARTS, Bench, Skipped
from server.cli.terminal import JsonOption, say, say_json
from server.net.runtime import runner

Part = StrEnum("Part", list(PARTS))


def bench(
    decks: Annotated[
        list[str] | None, typer.Argument(help="Deck files or starter deck ids, two for each pairing in `turns`.")
    ] = None,
    only: Annotated[list[Part] | None, typer.Option(help="Run just this part; may be repeated.")] = None,
    skip: Annotated[list[Part] | None, typer.Option(help="Leave out this part; may be repeated.")] = None,
    scale: Annotated[float, typer.Option(min=0.001, help="Multiplies every size and duration.")] = 1,
    card_file: Annotated[Path | None, typer.Option(exists=True, help="Card data, for `card_import`.")] = None,
    lists: Annotated[Path | None, typer.Option(exists=True, help="A folder of deck lists, for `deck_check`.")] = None,
    json: JsonOption = False,
) -> None:
    """Parts that use cards take a copy of those imported in TAPEDECK_HOME. Nothing there is changed."""
    named = [str(Path(deck).resolve()) if Path(deck).is_file() else deck for deck in decks or ()]
    if len(named) % 2:
        raise typer.BadParameter("decks come in pairs")
    results = {}
    for name in [name for name in only or Part if name not in (skip or ())]:
        say(f"{name}: {inspect.getdoc(PARTS[name])}", err=json)
        with tempfile.TemporaryDirectory() as folder, runner() as loop:
            setting = Bench(Path(folder), scale, named, card_file and card_file.resolve(), lists and lists.resolve())
            try:
                figures = PARTS[name](setting)
                results[name] = loop.run(figures) if inspect.iscoroutine(figures) else figures
            except Skipped as reason:
                say(f"{'skipped':>14}  {reason}", err=json)
                continue
        for label, figure in results[name].items():
            say(f"{figure:>14,.{0 if figure >= 100 or figure % 1 == 0 else 2}f}  {label}", err=json)
    if json:
        say_json(results)


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(bench)
    app()
