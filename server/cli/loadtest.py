"""`tapedeck loadtest`."""

from contextlib import suppress
from typing import Annotated

import typer

from server.cli.terminal import JsonOption, Status, say, say_json


def loadtest(
    url: Annotated[str, typer.Argument(metavar="URL", help="The server's socket, such as ws://127.0.0.1:8000/ws.")],
    games: Annotated[int, typer.Option(min=1)] = 100,
    concurrent: Annotated[int | None, typer.Option(min=1, help="Games at once. Default: all of them.")] = None,
    rate: Annotated[float | None, typer.Option(min=0.01, help="The most moves a second, in all games.")] = None,
    seconds: Annotated[float | None, typer.Option(min=0.1, help="Leave the games after playing this long.")] = None,
    json: JsonOption = False,
) -> None:
    """Have random bots play on a server, and count the moves that it loses if it is interrupted."""
    from server.net.runtime import runner
    from server.tools.loadtest.load import Load
    from server.tools.loadtest.run import run

    load = Load(url, rate)
    with suppress(KeyboardInterrupt), runner() as loop:
        loop.run(run(load, games, concurrent or games, seconds))
    summary = load.summary()
    if json:
        say_json(summary)
    else:
        say(f"Games: {len(summary.games):,} begun, {summary.finished:,} finished")
        say(f"Moves: {summary.moves:,} made, {summary.lost_moves:,} lost in {summary.reconnections:,} reconnections")
        say(f"From answer to update: {summary.p50_ms:g} ms at the median, {summary.p99_ms:g} ms at the 99th percentile")
    for problem, count in summary.problems.items():
        say(f"{count:,} given up: {problem}", err=True)
    if summary.lost_moves or summary.problems:
        raise typer.Exit(Status.NEGATIVE)
