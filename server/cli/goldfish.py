"""`tapedeck goldfish`."""

from collections import Counter
from statistics import fmean
from typing import Annotated

import typer

from server.bots.policy import Policy
from server.cli.terminal import JsonOption, progress, say, say_json


def goldfish(
    deck: Annotated[str, typer.Argument(help="A deck file or a starter deck's id.")],
    games: Annotated[int, typer.Option(min=1)] = 20,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    policy: Policy = Policy.SMART,
    json: JsonOption = False,
) -> None:
    """Find the turn on which a deck wins against an opponent who does nothing."""
    from server.tools.goldfish import LAST_TURN, winning_turn
    from server.tools.simulation import load_deck

    loaded = load_deck(deck)
    turns = [winning_turn(loaded, seed + index, policy) for index in progress(range(games), "Playing")]
    if json:
        say_json({"games": games, "mean_turn": round(fmean(turns), 3), "turns": turns})
        return
    say(f"{loaded.name} wins on turn {fmean(turns):.1f} on average.")
    for turn, count in sorted(Counter(turns).items()):
        say(f"{'No win' if turn > LAST_TURN else f'Turn {turn}':>8}  {count}")
