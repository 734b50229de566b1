"""The requests of somebody who is looking back at a game."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any
from weakref import WeakKeyDictionary

from projections.why.explanation import explain_line, explain_objects
from server.protocol.endpoints import Client
from server.protocol.frames import Reply, encode
from server.protocol.replay import (
    AskEffects,
    AskWhy,
    Explained,
    ExportPosition,
    ExportView,
    File,
    FileReceived,
    OpenReplay,
    Outline,
    PlayOn,
    Position,
    Seek,
    SendFile,
)
from server.protocol.table import TableCreated
from server.rooms.handlers import Handler
from server.services.host import Host, in_lobby
from server.services.replays import files, uploads
from server.services.replays.forking import open_fork
from server.services.replays.library import Library, Showing
from server.services.replays.scenario import scenario_file
from server.services.replays.sources import check_line
from server.system.errors import Unusable
from server.system.rejections import ErrorCode, Rejected
from server.work.long_json import TooLong, encode_in_parts
from server.work.loop import in_thread
from server.work.suspending import in_slices

MOST_STOPS = 2000
"""In one `outline`."""
MOST_FROM_A_FILE = 4 * 2**20
"""Bytes in one reply about a file, which anybody can have written to be costly."""
_LONG_GAME = 2**20
"""Bytes of moves, from which a reply could take long to write."""
_libraries = WeakKeyDictionary[Host, Library]()


def library_of(host: Host) -> Library:
    if host not in _libraries:
        _libraries[host] = Library(host.store)
    return _libraries[host]


def _about_a_game(answer: Callable[[Showing, Any], Awaitable[Reply]]) -> Handler[Host]:
    """Registers a function that is given what its request's `source` names, and returns the reply."""

    @wraps(answer)
    async def handle(host: Host, client: Client, request: Any) -> None:
        library = library_of(host)
        showing = await library.find(client, request.source)
        try:
            # The reel of a live game must not grow while an answer is suspended.
            async with showing.footage.turn:
                with nullcontext() if showing.table else files.adding_up(uploads.NAME):
                    frame = await _frame(await answer(showing, request), showing)
        except Unusable as error:
            raise Rejected(ErrorCode.MALFORMED, str(error)) from None
        except TooLong:
            library.forget(client)
            raise Rejected(ErrorCode.MALFORMED, uploads.TOO_MUCH) from None
        client.send(frame)
        # Requests that have already arrived are read without waiting, so a run of seeks would hold the loop.
        await asyncio.sleep(0)

    return in_lobby(handle)


async def _frame(reply: Reply, showing: Showing) -> bytes:
    if not showing.table:
        return await in_slices(lambda: encode_in_parts(reply, MOST_FROM_A_FILE))
    return await in_slices(lambda: encode_in_parts(reply)) if showing.footage.size > _LONG_GAME else encode(reply)


@_about_a_game
async def open_replay(showing: Showing, request: OpenReplay) -> Outline:
    reel, table, after = showing.reel, showing.table, min(request.after, len(showing.reel))
    page = reel.positions[after : after + MOST_STOPS]
    return Outline(
        showing.game,
        showing.viewpoint,
        showing.viewpoints,
        tuple(player.name for player in reel.last.view.players.values()),
        len(reel),
        after,
        reel.stops[after : after + MOST_STOPS],
        [caption.line for position in page for caption in position.captions],
        [face for position in page for face in position.patch.faces],
        tuple(entry.id for entry in table.games if entry.started is not None) if table else (),
        showing.footage.camera is not None,
        showing.withheld,
        not showing.unforkable,
        showing.own if isinstance(showing.own, int) else None,
        showing.marks.assisted,
        showing.marks.forked_from,
    )


@_about_a_game
async def seek(showing: Showing, request: Seek) -> Position:
    position = min(request.position, len(showing.reel))
    tableau = await in_slices(lambda: showing.reel.at(position))
    del tableau.view.faces[: request.faces]
    return Position(position, tableau.view, tableau.effects, tableau.libraries)


@_about_a_game
async def why(showing: Showing, request: AskWhy) -> Explained:
    check_line(showing.reel, request.line)
    return Explained(await in_slices(lambda: explain_line(showing.reel, request.line)))


@_about_a_game
async def effects(showing: Showing, request: AskEffects) -> Explained:
    reel = showing.reel
    position = min(request.position or len(reel), len(reel))
    if explanation := await in_slices(lambda: explain_objects(reel, position, [request.object])):
        return Explained(explanation)
    raise Rejected(ErrorCode.MALFORMED, f"there is no object {request.object} for you to read at that position")


@_about_a_game
async def export_position(showing: Showing, request: ExportPosition) -> File:
    position = min(request.position, len(showing.reel))
    name = f"{_stem(showing)}-position-{position}"
    content, left_out = await in_slices(lambda: scenario_file(showing.reel.at(position), name))
    return File(f"{name}.json", content, tuple(left_out))


@_about_a_game
async def export_view(showing: Showing, request: ExportView) -> File:
    footage, positions = showing.footage, showing.reel.positions
    if footage.packed[0] != len(positions):
        encoded = files.view_lines(showing.game, showing.viewpoint, showing.marks, positions)
        lines = await in_slices(lambda: list(encoded))
        footage.packed = len(positions), await in_thread(lambda: files.pack(lines))
    return File(_stem(showing) + files.SUFFIX, footage.packed[1])


@in_lobby
async def fork(host: Host, client: Client, request: PlayOn) -> None:
    showing = await library_of(host).find(client, request.source)
    table = await open_fork(host.store, showing, request)
    await host.committer.commit(table)
    client.send(encode(TableCreated(table.id, table.reserved[request.seat].invitation)))


@in_lobby
async def send_file(host: Host, client: Client, request: SendFile) -> None:
    client.send(encode(FileReceived(library_of(host).receive(client, request))))


def _stem(showing: Showing) -> str:
    """A file's own name for its game is anybody's text."""
    return f"{re.sub(r'[^A-Za-z0-9-]', '_', showing.game)}-as-{showing.viewpoint}"
