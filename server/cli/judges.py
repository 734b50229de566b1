"""`tapedeck judges`."""

from typing import Annotated, TypeAlias

import typer

from server.cli.rows import say_rows
from server.cli.terminal import DatabaseOption, JsonOption, say, say_json

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Issue and revoke judges' tokens.")

Name: TypeAlias = Annotated[str, typer.Argument(metavar="NAME", help="The judge's name, as players will see it.")]


@app.command()
def issue(
    name: Name,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="A player's or entrant's id of theirs, whose matches they cannot judge."),
    ] = None,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """Make somebody a judge, and print their token. It is shown only this once."""
    from server.services.judging import appointments
    from server.store.store import Store

    with Store(db, create=True) as store:
        name, token = appointments.appoint(store, name, player or ())
    if json:
        say_json({"judge": name, "token": token})
    else:
        say(f"{name} signs in at the server's page /#judge with this token, which shows every card:", err=True)
        say(token)


@app.command()
def revoke(name: Name, db: DatabaseOption = None) -> None:
    """End a judge's token, also at the tables where they are now."""
    from server.services.judging import appointments
    from server.store.store import Store

    with Store(db) as store:
        say(f"{appointments.revoke(store, name)} is no longer a judge.")


@app.command("list")
def list_judges(db: DatabaseOption = None, json: JsonOption = False) -> None:
    """List everybody who is or was a judge."""
    from server.services.judging.appointments import Appointment, appointments
    from server.store.store import Store

    with Store(db) as store:
        say_rows(Appointment, appointments(store), json, as_csv=False)
