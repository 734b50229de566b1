"""`tapedeck simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from domain.cards.formats import DeckFormat
from server.bots.policy import Policy
from server.cli.terminal import JsonOption, Status, progress, say, say_json
from server.system.errors import Unusable


def simulate(
    decks: Annotated[
        list[str] | None, typer.Argument(metavar="[DECK]...", help="Deck files or starter deck ids, one for each seat.")
    ] = None,
    games: Annotated[int, typer.Option(min=1)] = 10,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    policy: Annotated[Policy, typer.Option(help="The bot in each seat that --bot does not fill.")] = Policy.RANDOM,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="The next seat's bot: a policy, or MODULE:CLASS of your own."),
    ] = None,
    format: Annotated[DeckFormat | None, typer.Option(help="Refuse deck files that are not legal in it.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", file_okay=False, help="Write a .tape a game.")] = None,
    json: JsonOption = False,
) -> None:
    """Have bots play whole games, between the starter decks if none is named."""
    from server.bots.outside import bot_maker
    from server.tools import simulation

    tables, named = simulation.lineups(decks or (), format), bot or []
    if (unfilled := len(tables[0]) - len(named)) < 0:
        raise Unusable(f"{len(named)} bots were named for {len(tables[0])} seats")
    bots = [bot_maker(name) for name in (*named, *[policy] * unfilled)]
    if out:
        out.mkdir(parents=True, exist_ok=True)
    numbers = progress(range(games), "Playing")
    summary = simulation.simulate(tables, numbers, seed, bots, out, report=lambda text: say(text, err=True))
    if json:
        say_json(summary)
    else:
        say(f"Games: {summary.games:,} played, {summary.finished:,} finished, {summary.errors:,} with errors")
        for result in summary.decks:
            say(f"{result.wins:>7,} won by {result.name}")
        say(
            f"In {summary.cpu_seconds:.2f} CPU seconds: {summary.turns:,} turns, {summary.decisions:,} decisions, "
            f"{summary.events:,} events"
        )
    if summary.errors:
        raise typer.Exit(Status.NEGATIVE)
