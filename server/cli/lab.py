"""`tapedeck lab`."""

from functools import partial
from math import ceil
from typing import Annotated

import typer
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from server.bots.policy import Policy
from server.cli import deck_tests as shared
from server.cli.rows import CsvOption
from server.cli.terminal import JsonOption, say
from server.system.errors import Unusable

_USUAL_GAMES = 100


def lab(
    deck: shared.DeckArgument,
    opponents: Annotated[
        list[str] | None,
        typer.Argument(metavar="[OPPONENT]...", help="Decks, or folders of them. Default: the starter decks."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=shared.MOST_ROUNDS, help="In all. Default: about 100, as many against each opponent."),
    ] = None,
    seed: shared.SeedOption = 0,
    policy: Annotated[Policy, typer.Option(help="The bot that plays both sides.")] = Policy.FAST,
    format: shared.FormatOption = None,
    best_of: shared.BestOfOption = 1,
    compare: shared.CompareOption = None,
    out: shared.OutOption = None,
    cores: shared.CoresOption = None,
    seconds: shared.SecondsOption = None,
    json: JsonOption = False,
    csv: CsvOption = False,
    html: shared.HtmlOption = None,
) -> None:
    """Test a deck against others: its win rates, mulligans and winning turn, and how each of its cards does."""
    from server.lab.opponents import load_opponents
    from server.lab.plan import deck_test
    from server.tools.simulation import load_deck

    if out and compare is not None:
        raise Unusable("--compare shuffles in a way that no audit accepts, so it cannot go with --out")
    sideboarding = shared.check_best_of(best_of)
    load = partial(load_deck, format=format, sideboarding=sideboarding)
    loaded, version = load(deck), None if compare is None else load(compare)
    field = load_opponents(opponents or (), format, sideboarding, partial(say, err=True))
    both_ways = 2 * len(field)
    plan = deck_test(loaded, version, field, games or both_ways * ceil(_USUAL_GAMES / both_ways), seed, policy)
    plan = replace(plan, best_of=best_of, format=format or DeckFormat.CASUAL, tapes=out)
    shared.run(plan, shared.Output(json, csv, html), cores, seconds)
