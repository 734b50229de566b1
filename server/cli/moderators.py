"""`tapedeck moderators` and `tapedeck access`."""

from typing import Annotated, TypeAlias

import typer

from server.cli.rows import CsvOption, say_rows
from server.cli.terminal import DatabaseOption, JsonOption, say, say_json

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Appoint moderators, and read what they have done.")
access = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Say who may use the server, also while it runs."
)

Player: TypeAlias = Annotated[str, typer.Argument(metavar="PLAYER", help="A claimed name, or a player's id.")]


@app.command()
def add(player: Player, db: DatabaseOption = None) -> None:
    """Make a player a moderator."""
    from server.services.moderation import operator
    from server.store.store import Store

    with Store(db) as store:
        say(f"{operator.appoint(store, player)} is a moderator, and has the page /#moderate.")


@app.command()
def remove(player: Player, db: DatabaseOption = None) -> None:
    """Dismiss a moderator."""
    from server.services.moderation import operator
    from server.store.store import Store

    with Store(db) as store:
        say(f"{operator.dismiss(store, player)} is no longer a moderator.")


@app.command("list")
def list_moderators(db: DatabaseOption = None, json: JsonOption = False) -> None:
    """List the moderators."""
    from server.services.moderation import operator
    from server.store.store import Store

    with Store(db) as store:
        say_rows(operator.Moderator, operator.moderators(store), json, as_csv=False)


@app.command()
def record(db: DatabaseOption = None, json: JsonOption = False, csv: CsvOption = False) -> None:
    """Print all that moderators and the operator have done, oldest first."""
    from server.services.moderation import operator
    from server.store.store import Store

    with Store(db) as store:
        say_rows(operator.RecordLine, operator.record(store), json, csv)


@access.command("invitation-only")
def invitation_only(db: DatabaseOption = None) -> None:
    """Let in only moderators and players who have accepted an invitation."""
    from server.services.moderation import operator
    from server.store.store import Store

    with Store(db, create=True) as store:
        operator.set_access(store, invitation_only=True)
    say("The server is by invitation only. `tapedeck access invite` makes an invitation.")


@access.command("open")
def open_to_all(db: DatabaseOption = None) -> None:
    """Let everybody in, as a new server does."""
    from server.services.moderation import operator
    from server.store.store import Store

    with Store(db) as store:
        operator.set_access(store, invitation_only=False)
    say("The server is open to everybody.")


@access.command()
def invite(
    uses: Annotated[int, typer.Option(help="How many players it lets in.")] = 1,
    days: Annotated[int, typer.Option(help="How long it can be accepted for.")] = 7,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """Print a new invitation's code. It is shown only this once."""
    from server.services.moderation import operator
    from server.store.store import Store

    with Store(db, create=True) as store:
        code = operator.invite(store, uses, days)
    if json:
        say_json({"code": code})
    else:
        say(f"Pass on this code, or the server's address with /#welcome={code} after it:", err=True)
        say(code)
