"""`tapedeck serve`."""

from contextlib import suppress
from typing import Annotated
from urllib.parse import urlsplit

import typer

from server.cli.terminal import DatabaseOption, say
from server.system.errors import Unusable

_USUAL_PORTS = {"http": 80, "https": 443}


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    db: DatabaseOption = None,
    workers: Annotated[
        int, typer.Option(min=1, help="Processes that share the port. More than one needs PostgreSQL.")
    ] = 1,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where others reach this server, as through a proxy. Invitations use it."),
    ] = None,
    origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Also accept sockets from this site's pages, as behind some proxies."),
    ] = None,
    trust: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NETWORK",
            help="Your proxies, monitors and load tests: no limits for each client apply to them, and their "
            "X-Forwarded-For is believed. Default: nobody, unless the server is for this machine alone.",
        ),
    ] = None,
    peer_address: Annotated[
        str | None,
        typer.Option(
            metavar="HOST[:PORT]",
            help="With PostgreSQL, where the other servers reach this one. Each worker takes the next port. "
            "Default: the address from which it reaches the database, and any free port.",
        ),
    ] = None,
) -> None:
    """Run the server, with the browser client, until it is interrupted."""
    from server.net.process import Options, run_server

    def announce(url: str) -> None:
        say(f"Tapedeck is at {url}")

    public_url = None if public_url is None else site(public_url)
    options = Options(host, port, db, origin or (), trust or (), public_url, *_peer(peer_address, workers))
    if workers == 1:
        run_server(options, announce)
    else:
        from server.net.workers import run_workers

        run_workers(workers, options, announce)


def _peer(address: str | None, workers: int) -> tuple[str | None, int]:
    if address is None:
        return None, 0
    with suppress(ValueError):
        parts = urlsplit(f"//{address}")
        name, port = parts.hostname, parts.port or 0
        if name and name not in ("0.0.0.0", "::") and parts.netloc == address and port + workers <= 2**16:
            return name, port
    raise Unusable("--peer-address must be one address of this machine, such as 10.0.0.5, 10.0.0.5:7000 or [fd00::5]")


def site(url: str) -> str:
    """As a browser would write it in an Origin header."""
    refusal = Unusable("--public-url must be a site with no path, such as https://magic.example.org")
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise refusal from None
    extra = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc or " " in name
    if parts.scheme not in _USUAL_PORTS or not name or extra:
        raise refusal
    name = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{name}" + ("" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}")
