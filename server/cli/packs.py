"""`tapedeck packs` and `tapedeck cube`."""

import hashlib
import os
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from server.cli.terminal import JsonOption, Status, say, say_json
from server.system.home import home


def packs(
    code: Annotated[str, typer.Argument(metavar="SET", help="A set's code, such as FDN.")],
    count: Annotated[int, typer.Option(min=0, help="How many boosters to open.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same boosters.")] = None,
    kind: Annotated[
        str | None, typer.Option(help="MTGJSON's name for another kind of pack than the one for drafting.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Open boosters of a set, which is downloaded if it has not been imported."""
    from domain.engine.randomness import Stream
    from server.cards.sets import Sets

    booster = Sets(home()).booster(code, kind)
    stream = Stream(os.urandom(32) if seed is None else hashlib.sha256(f"packs {seed}".encode()).digest())
    for number in range(count):
        cards = booster.open(stream)
        if json:
            say_json({"cards": cards})
        else:
            say(("\n" if number else "") + "\n".join(cards))


def cube(file: Annotated[Path, typer.Argument(help="A list, or CubeCobra's CSV.")], json: JsonOption = False) -> None:
    """Check a cube. The exit status is 1 if a card is unknown or unsupported."""
    from domain.limited.packs import Cube
    from server.cards.supplies import named_supply

    checked = named_supply(str(file.absolute()), home())
    assert isinstance(checked.supply, Cube)
    if json:
        say_json({"cards": Counter(checked.supply.cards), "left_out": checked.faults})
    else:
        say("\n".join([f"Cards that can be drafted: {len(checked.supply.cards):,}.", *checked.faults]))
    if checked.faults:
        raise typer.Exit(Status.NEGATIVE)
