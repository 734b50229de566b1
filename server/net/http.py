"""Everything on the port that is not the socket, and the check of who may open that."""

import math
import re
from contextlib import suppress
from http import HTTPStatus

from eventsourcing.persistence import PersistenceError
from prometheus_client import CONTENT_TYPE_LATEST
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from server.model.table import Table
from server.net import limits
from server.net.connection import Connection
from server.net.runtime import most_descriptors
from server.net.static import File, StaticFiles
from server.net.visitors import Access
from server.services.host import Host
from server.services.people import sign_in
from server.services.tables.rights import full_log_refusal, seat_of_token
from server.store.archives import packed_tape
from server.system import metrics
from server.system.rejections import Rejected
from server.work.accounts import work_for
from server.work.loop import on_loop

_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' https://cards.scryfall.io; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_ARCHIVE = re.compile(r"/games/(?P<game>(?P<table>[0-9a-f]+)-\d+(?:-[0-9a-f]+)?)\.tape")
_SPARE_DESCRIPTORS = 128
"""For the store, the deck checker and health checks, which must go on working on a full server."""


class Routes:
    def __init__(self, host: Host, access: Access) -> None:
        self._host = host
        self._origins = access.origins
        self._alone = access.local and not access.origins
        """Another origin is a sign of a proxy, which may pass its visitors off as this machine's programs."""
        self._files = StaticFiles()
        self._most_connections = most_descriptors() - _SPARE_DESCRIPTORS

    async def respond(self, connection: Connection, request: Request) -> Response | None:
        """None lets the socket's handshake go on."""
        path, headers = request.path.partition("?")[0], request.headers
        connection.look_behind_proxy(headers)
        connection.is_local = self._alone and connection.visitor is None
        work_for(connection.account)
        if connection.visitor:
            await connection.visitor.pace.wait()
        if request.method != "GET":
            return _text(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET is served.", {"Allow": "GET"})
        if path == "/ws":
            return self._check_origin(headers) or _charge(connection, limits.SOCKET_COST) or self._admit(connection)
        if path == "/healthz":
            return _charge(connection, limits.HEALTH_COST) or self._health()
        if path == "/metrics":
            return _metrics(connection)
        if archive := _ARCHIVE.fullmatch(path):
            try:
                return _charge(connection, limits.ARCHIVE_COST) or await self._archive(
                    archive["table"], archive["game"], headers
                )
            except PersistenceError:
                return _text(HTTPStatus.SERVICE_UNAVAILABLE, "The store cannot be read: try again in a moment.")
        if found := self._files.find(path):
            return await _file(*found, headers)
        return _text(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _check_origin(self, headers: Headers) -> Response | None:
        """Only browsers send an Origin, and only they can be made to connect by somebody else's page."""
        own = {f"{scheme}://{host.lower()}" for scheme in ("http", "https") for host in headers.get_all("Host")}
        if {origin.lower() for origin in headers.get_all("Origin")} <= own | self._origins:
            return None
        return _text(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect. See `tapedeck serve --origin`.")

    def _admit(self, connection: Connection) -> Response | None:
        if len(connection.server.handler_tasks) > self._most_connections:
            connection.note_limit("server_full")
            return _text(HTTPStatus.SERVICE_UNAVAILABLE, "This server is full.", {"Retry-After": "10"})
        if (visitor := connection.visitor) and connection in visitor.connections:
            if len(visitor.sockets) >= limits.MAX_CLIENT_SOCKETS:
                connection.note_limit("sockets")
                message = f"One address may have {limits.MAX_CLIENT_SOCKETS} sockets. See `tapedeck serve --trust`."
                return _text(HTTPStatus.TOO_MANY_REQUESTS, message)
            visitor.sockets.add(connection)
        return None

    def _health(self) -> Response:
        if self._host.outage.since is None:
            return _text(HTTPStatus.OK, "ok")
        return _text(HTTPStatus.SERVICE_UNAVAILABLE, "Moves cannot be stored.")

    async def _archive(self, table_id: str, game: str, headers: Headers) -> Response:
        store = self._host.store
        table = await on_loop(store.reading(Table, table_id))
        if table is None or all(entry.id != game or not entry.started for entry in table.games):
            return _text(HTTPStatus.NOT_FOUND, "There is no such game.")
        token = next(iter(headers.get_all("Authorization")), "").removeprefix("Bearer ")
        own = seat_of_token(store, table, token) if token.isascii() else None
        if own is None:
            with suppress(Rejected):
                own = table.seat_of_player((await sign_in(store, token))[0].id)
        if own is None:
            message = "The archive is for the match's players: send `Authorization: Bearer` with a seat's token or key."
            return _text(HTTPStatus.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})
        if refusal := full_log_refusal(store, table, own):
            return _text(HTTPStatus.FORBIDDEN, f"The archive shows every card: {refusal}.")
        extra = {"Content-Disposition": f'attachment; filename="{game}.tape"'}
        return _respond(HTTPStatus.OK, await packed_tape(store, table, game), "application/gzip", extra)


def _charge(connection: Connection, points: int) -> Response | None:
    if visitor := connection.visitor:
        if wait := math.ceil(visitor.wait()):
            connection.note_limit("points")
            message = f"Too many requests from this address: try again in {wait} s."
            return _text(HTTPStatus.TOO_MANY_REQUESTS, message, {"Retry-After": str(wait)})
        visitor.spend(points)
        connection.account.prepaid(points)
    return None


def _metrics(connection: Connection) -> Response:
    if connection.visitor:
        return _text(
            HTTPStatus.FORBIDDEN, "Metrics are for the addresses that the host trusts. See `tapedeck serve --trust`."
        )
    return _respond(HTTPStatus.OK, metrics.exposition(), CONTENT_TYPE_LATEST)


async def _file(file: File, lasting: bool, headers: Headers) -> Response:
    extra = {
        "Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache",
        "ETag": file.etag,
        "Vary": "Accept-Encoding",
    }
    if file.etag in headers.get_all("If-None-Match"):
        return Response(HTTPStatus.NOT_MODIFIED, "Not Modified", Headers(extra | {"Connection": "close"}))
    if "gzip" in map(str.strip, ",".join(headers.get_all("Accept-Encoding")).split(",")):
        return _respond(HTTPStatus.OK, await file.gzipped(), file.content_type, extra | {"Content-Encoding": "gzip"})
    return _respond(HTTPStatus.OK, file.body, file.content_type, extra)


def _text(status: HTTPStatus, text: str, extra: dict[str, str] | None = None) -> Response:
    return _respond(status, f"{text}\n".encode(), "text/plain; charset=utf-8", extra)


def _respond(status: HTTPStatus, body: bytes, content_type: str, extra: dict[str, str] | None = None) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers | _SECURITY_HEADERS | (extra or {})), body)
