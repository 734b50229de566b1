"""The `tapedeck` command.

Every command's module is imported at start-up, so each imports the engine, the store and other slow things inside its
function. A command raises `Unusable` for bad input, and `typer.Exit(Status.NEGATIVE)` for a negative verdict.
"""

import sys
from typing import Annotated

import typer

from server.cli import (
    audit,
    backup,
    cards,
    deck,
    export,
    games,
    goldfish,
    judges,
    key,
    lab,
    loadtest,
    moderators,
    packs,
    replay,
    review,
    scenario,
    serve,
    simulate,
    store,
    tournament,
    why,
)
from server.cli.terminal import Status, say
from server.system.errors import Unusable
from server.system.garbage import collect_seldom
from server.version import VERSION

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serve.serve)
app.command()(simulate.simulate)
app.command()(lab.lab)
app.command()(goldfish.goldfish)
app.command()(loadtest.loadtest)
app.command()(packs.packs)
app.command()(packs.cube)
app.command()(replay.replay)
app.command()(why.why)
app.command()(review.review)
app.command()(review.what_if)
app.command()(export.export)
app.command()(backup.backup)
app.command()(audit.audit)
app.command()(key.key)
app.add_typer(store.app, name="store")
app.add_typer(judges.app, name="judges")
app.add_typer(moderators.app, name="moderators")
app.add_typer(moderators.access, name="access")
app.add_typer(tournament.app, name="tournament")
app.add_typer(games.app, name="games")
app.add_typer(cards.app, name="cards")
app.add_typer(deck.app, name="deck")
app.add_typer(scenario.app, name="scenario")


def _say_version(asked: bool) -> None:
    if asked:
        say(f"tapedeck {VERSION}")
        raise typer.Exit


@app.callback()
def tapedeck(
    version: Annotated[
        bool, typer.Option("--version", callback=_say_version, is_eager=True, help="Print the version, and exit.")
    ] = False,
) -> None:
    """Play Magic: The Gathering online, replay games and audit them.

    TAPEDECK_HOME names the folder for the database, cards and keys.
    """


def main() -> None:
    collect_seldom()
    try:
        app(prog_name="tapedeck")
    except (Unusable, OSError) as error:
        say(f"tapedeck: {error}", err=True)
        sys.exit(Status.UNUSABLE)
