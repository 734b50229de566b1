"""`tapedeck serve`."""

from typing import Annotated

import typer

from server.cli.terminal import DatabaseOption, say
from server.errors import Unusable


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    db: DatabaseOption = None,
    workers: Annotated[int, typer.Option(min=1, help="Processes. SQLite allows one.")] = 1,
    origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Also accept sockets from this site's pages, as behind some proxies."),
    ] = None,
) -> None:
    """Run the server, with the browser client, until it is interrupted."""
    from server.net.process import run_server

    if workers > 1:
        raise Unusable("--workers must be 1: a game's owner cannot be shared between processes on SQLite")
    run_server(host, port, db, origin or (), announce=lambda url: say(f"Tapedeck is at {url}"))
