"""`tapedeck backup`."""

from pathlib import Path
from typing import Annotated

import typer

from server.cli.terminal import DatabaseOption, say


def backup(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder.")],
    db: DatabaseOption = None,
) -> None:
    """Copy the SQLite database and the signing key, even while the server runs."""
    from server.store.backup import back_up

    back_up(db, folder)
    say(f"Backed up to {folder}. To restore it, serve with TAPEDECK_HOME set to a copy of that folder.")
    say("A restore ends the games that are under way. To move a stopped server instead, see `tapedeck store moved`.")
