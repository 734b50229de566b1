"""`tapedeck goldfish`."""

from typing import Annotated

import typer

from server.bots.policy import Policy
from server.cli import deck_tests as shared
from server.cli.rows import CsvOption
from server.cli.terminal import JsonOption


def goldfish(
    deck: shared.DeckArgument,
    games: Annotated[int, typer.Option(min=1, max=shared.MOST_ROUNDS)] = 20,
    seed: shared.SeedOption = 0,
    policy: Policy = Policy.SMART,
    format: shared.FormatOption = None,
    compare: shared.CompareOption = None,
    cores: shared.CoresOption = None,
    seconds: shared.SecondsOption = None,
    json: JsonOption = False,
    csv: CsvOption = False,
    html: shared.HtmlOption = None,
) -> None:
    """Find the turn on which a deck wins against an opponent who does nothing."""
    from server.lab.plan import deck_test
    from server.tools.simulation import load_deck

    loaded, version = load_deck(deck, format), None if compare is None else load_deck(compare, format)
    shared.run(deck_test(loaded, version, [], games, seed, policy), shared.Output(json, csv, html), cores, seconds)
