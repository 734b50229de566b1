"""The `tapedeck` command.

`--help` imports every command's module, so each imports the engine, the store and other slow things inside its
function. A command raises `Unusable` for bad input, and `typer.Exit(Status.NEGATIVE)` for a negative verdict.
"""

import sys
from pkgutil import resolve_name
from typing import Annotated

import typer

from server.cli.terminal import Status, say
from server.system.errors import Unusable
from server.system.garbage import collect_seldom
from server.version import VERSION

_COMMANDS = {
    "serve": "serve:serve",
    "simulate": "simulate:simulate",
    "lab": "lab:lab",
    "goldfish": "goldfish:goldfish",
    "loadtest": "loadtest:loadtest",
    "packs": "packs:packs",
    "cube": "packs:cube",
    "replay": "replay:replay",
    "why": "why:why",
    "review": "review:review",
    "what-if": "review:what_if",
    "export": "export:export",
    "backup": "backup:backup",
    "audit": "audit:audit",
    "key": "key:key",
    "store": "store:app",
    "judges": "judges:app",
    "moderators": "moderators:app",
    "access": "moderators:access",
    "tournament": "tournament:app",
    "games": "games:app",
    "cards": "cards:app",
    "deck": "deck:app",
    "scenario": "scenario:app",
}
"""Where each command, or group of commands, is in this package."""


def application(wanted: str = "") -> typer.Typer:
    """With only the command that is wanted, or with all if there is none of that name."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(tapedeck)
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:
        if isinstance(found := resolve_name(f"server.cli.{_COMMANDS[name]}"), typer.Typer):
            app.add_typer(found, name=name)
        else:
            app.command(name)(found)
    return app


def _say_version(asked: bool) -> None:
    if asked:
        say(f"tapedeck {VERSION}")
        raise typer.Exit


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
        application(*sys.argv[1:2])(prog_name="tapedeck")
    except (Unusable, OSError) as error:
        say(f"tapedeck: {error}", err=True)
        sys.exit(Status.UNUSABLE)
