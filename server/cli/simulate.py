"""`tapedeck simulate`."""

from typing import Annotated

import typer

from domain.cards.formats import DeckFormat
from server.bots.policy import Policy
from server.cli import deck_tests as shared
from server.cli.rows import CsvOption
from server.cli.terminal import JsonOption
from server.system.errors import Unusable


def simulate(
    decks: Annotated[
        list[str] | None, typer.Argument(metavar="[DECK]...", help="Deck files or starter deck ids, one for each seat.")
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=shared.MOST_ROUNDS)] = 10,
    seed: shared.SeedOption = 0,
    policy: Annotated[Policy, typer.Option(help="The bot in each seat that --bot does not fill.")] = Policy.RANDOM,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="The next seat's bot: a policy, or MODULE:CLASS of your own."),
    ] = None,
    format: shared.FormatOption = None,
    best_of: shared.BestOfOption = 1,
    out: shared.OutOption = None,
    cores: shared.CoresOption = None,
    seconds: shared.SecondsOption = None,
    json: JsonOption = False,
    csv: CsvOption = False,
    html: shared.HtmlOption = None,
) -> None:
    """Have bots play whole games, between the starter decks if none is named."""
    from server.bots.outside import bot_maker
    from server.lab.plan import Kind, Plan
    from server.tools.simulation import lineups

    tables, named = lineups(decks or (), format, sideboarding=shared.check_best_of(best_of)), bot or []
    if (unfilled := len(tables[0]) - len(named)) < 0:
        raise Unusable(f"{len(named)} bots were named for {len(tables[0])} seats")
    if best_of > 1 and len(tables[0]) > 2:
        raise Unusable("a best of three is for two decks")
    for name in named:
        bot_maker(name)
    if not set(named) <= set(Policy):
        cores = cores or 1  # Somebody's own bot may keep things from one game to the next.
    bots = (*named, *[policy] * unfilled)
    plan = Plan(Kind.SIMULATION, tuple(tables), games, seed, bots, best_of, format or DeckFormat.CASUAL, tapes=out)
    shared.run(plan, shared.Output(json, csv, html), cores, seconds)
