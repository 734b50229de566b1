"""Everything on the port that is not the socket, and the check of who may open that."""

import re
from collections.abc import Collection
from functools import cache
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from server.archives import stored_tape
from server.store.store import Store

WEB = Path(__file__).parent.parent / "web"
# Not the `mimetypes` module, whose answers depend on the machine.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_ARCHIVE = re.compile(r"/games/(?P<game>(?P<table>[0-9a-f]+)-\d+)\.tape")


class Routes:
    def __init__(self, store: Store, origins: Collection[str]) -> None:
        self._store = store
        self._origins = {origin.lower().rstrip("/") for origin in origins}

    def __call__(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the socket's handshake go on."""
        path = request.path.partition("?")[0]
        if request.method != "GET":
            return _text(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET is served.", {"Allow": "GET"})
        if path == "/ws":
            return self._check_origin(request.headers)
        if path == "/healthz":
            return _text(HTTPStatus.OK, "ok")
        if archive := _ARCHIVE.fullmatch(path):
            return self._archive(archive["table"], archive["game"], request.headers)
        if file := _web_files().get("/index.html" if path == "/" else path):
            return _respond(HTTPStatus.OK, file.read_bytes(), _CONTENT_TYPES[file.suffix])
        return _text(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _check_origin(self, headers: Headers) -> Response | None:
        """Only browsers send an Origin, and only they can be made to connect by somebody else's page."""
        own = {f"{scheme}://{host.lower()}" for scheme in ("http", "https") for host in headers.get_all("Host")}
        if {origin.lower() for origin in headers.get_all("Origin")} <= own | self._origins:
            return None
        return _text(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect. See `tapedeck serve --origin`.")

    def _archive(self, table_id: str, game: str, headers: Headers) -> Response:
        table = self._store.table(table_id)
        if table is None or all(entry.id != game for entry in table.games):
            return _text(HTTPStatus.NOT_FOUND, "There is no such game.")
        tokens = (value.removeprefix("Bearer ") for value in headers.get_all("Authorization"))
        if all(not token.isascii() or table.seat_of(token) is None for token in tokens):
            message = "The archive is for the match's players: send `Authorization: Bearer SEAT_TOKEN`."
            return _text(HTTPStatus.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})
        if not table.match_over:
            return _text(HTTPStatus.FORBIDDEN, "The archive shows every card, so it waits until the match is over.")
        extra = {"Content-Disposition": f'attachment; filename="{game}.tape"', "Cache-Control": "no-store"}
        return _respond(HTTPStatus.OK, stored_tape(self._store, game).pack(), "application/gzip", extra)


@cache
def _web_files() -> dict[str, Path]:
    """A request's path is only ever a key here, so it cannot lead outside the folder."""
    return {f"/{file.relative_to(WEB).as_posix()}": file for file in WEB.rglob("*") if file.suffix in _CONTENT_TYPES}


def _text(status: HTTPStatus, text: str, extra: dict[str, str] | None = None) -> Response:
    return _respond(status, f"{text}\n".encode(), "text/plain; charset=utf-8", extra)


def _respond(status: HTTPStatus, body: bytes, content_type: str, extra: dict[str, str] | None = None) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers | _SECURITY_HEADERS | (extra or {})), body)
