"""`python -m bench.regressions`. The cards are those imported in TAPEDECK_HOME."""

from pathlib import Path
from typing import Annotated

import typer

from bench.regressions import games, scenarios
from server.cli.terminal import say

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True)
Record = Annotated[bool, typer.Option("--record", help="Keep today's results as the ones to compare with.")]


def _report(problems: list[str], checked: str) -> None:
    for problem in problems:
        say(problem)
    say(f"{checked}: {len(problems)} problems")
    raise typer.Exit(bool(problems))


@app.command("scenarios")
def check_scenarios(files: list[Path], record: Record = False) -> None:
    """Fail if a scenario that has passed no longer does."""
    results = scenarios.results(files)
    if record:
        scenarios.record(results)
    _report(scenarios.regressions(results), f"{len(results)} scenarios")


@app.command("games")
def check_games(
    lists: Annotated[Path, typer.Argument(help="A folder with deck lists in it or below it.")],
    every: Annotated[int, typer.Option(min=1, help="Play only one game in so many.")] = 1,
    record: Record = False,
) -> None:
    """Fail if a seeded game between random bots is played or shown otherwise than it was."""
    if record:
        games.record(lists)
    recorded = games.recorded()[::every]
    _report(games.differences(lists, recorded), f"{len(recorded)} games")


if __name__ == "__main__":
    app()
