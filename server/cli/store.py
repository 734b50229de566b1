"""`tapedeck store`."""

import typer

from server.cli.terminal import DatabaseOption, say
from server.system.errors import Unusable

app = typer.Typer(no_args_is_help=True, help="Say where a copied database came from, before serving it.")


@app.command()
def restored(db: DatabaseOption = None) -> None:
    """The database has gone back to an earlier copy, such as a disk snapshot. Games under way will end."""
    from server.store.store import Store

    with Store(db) as store:
        store.record_restore(store.installation())
    say("When the server next starts, each game that is under way ends with no result.")


@app.command()
def moved(db: DatabaseOption = None) -> None:
    """The backup or dump was made after the old server had stopped for good. Games under way will go on."""
    from server.store.store import Store

    with Store(db) as store:
        if not store.database.is_copy():
            raise Unusable("this database is not a backup or a dump that waits to be served, so nothing was changed")
        store.database.mark_original()
    say("Games that are under way will go on. Never start the old server again.")
