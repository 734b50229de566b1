"""The requests of somebody who is looking back at a game."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any
from weakref import WeakKeyDictionary

from projections.why.explanation import explain_line, explain_objects
from server.protocol import replay as wire
from server.protocol.endpoints import Client
from server.protocol.frames import Reply, encode
from server.protocol.table import MatchResult, TableCreated
from server.rooms.handlers import Handler
from server.services.host import Host, in_lobby
from server.services.replays import files, uploads
from server.services.replays.finder import OpenedReplay, ReplayFinder
from server.services.replays.forking import open_fork
from server.services.replays.reviewer import Reviewer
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
_finders = WeakKeyDictionary[Host, ReplayFinder]()


def finder_of(host: Host) -> ReplayFinder:
    if host not in _finders:
        _finders[host] = ReplayFinder(host.store, Reviewer(host.reviews))
    return _finders[host]


def _about_a_game(answer: Callable[[OpenedReplay, Any], Awaitable[Reply]]) -> Handler[Host]:
    """Registers a function that is given what its request's `source` names, and returns the reply."""

    @wraps(answer)
    async def handle(host: Host, client: Client, request: Any) -> None:
        finder = finder_of(host)
        opened = await finder.find(client, request.source)
        try:
            # The replay of a live game must not grow while an answer is suspended.
            async with opened.cached.turn:
                with nullcontext() if opened.table else files.adding_up(uploads.NAME):
                    frame = await _frame(await answer(opened, request), opened)
        except Unusable as error:
            raise Rejected(ErrorCode.MALFORMED, str(error)) from None
        except TooLong:
            finder.forget(client)
            raise Rejected(ErrorCode.MALFORMED, uploads.TOO_MUCH) from None
        client.send(frame)
        # Requests that have already arrived are read without waiting, so a run of seeks would hold the loop.
        await asyncio.sleep(0)

    return in_lobby(handle)


async def _frame(reply: Reply, opened: OpenedReplay) -> bytes:
    if not opened.table:
        return await in_slices(lambda: encode_in_parts(reply, MOST_FROM_A_FILE))
    return await in_slices(lambda: encode_in_parts(reply)) if opened.cached.size > _LONG_GAME else encode(reply)


@_about_a_game
async def open_replay(opened: OpenedReplay, request: wire.OpenReplay) -> wire.Outline:
    replay, table, after = opened.replay, opened.table, min(request.after, len(opened.replay))
    page = replay.positions[after : after + MOST_STOPS]
    return wire.Outline(
        opened.game,
        opened.viewpoint,
        opened.viewpoints,
        tuple(player.name for player in replay.last.view.players.values()),
        len(replay),
        after,
        replay.stops[after : after + MOST_STOPS],
        [caption.line for position in page for caption in position.captions],
        [face for position in page for face in position.patch.faces],
        tuple(entry.id for entry in table.games if entry.started is not None) if table else (),
        opened.cached.builder is not None,
        opened.withheld,
        not opened.unforkable,
        opened.own if isinstance(opened.own, int) else None,
        opened.marks.assisted,
        opened.marks.forked_from,
        MatchResult(table.result.winners, table.result.ending) if table and table.result else None,
        not isinstance(opened.reviewable, str),
    )


@_about_a_game
async def seek(opened: OpenedReplay, request: wire.Seek) -> wire.Position:
    position = min(request.position, len(opened.replay))
    full_view = await in_slices(lambda: opened.replay.at(position))
    del full_view.view.faces[: request.faces]
    return wire.Position(position, full_view.view, full_view.effects, full_view.libraries)


@_about_a_game
async def why(opened: OpenedReplay, request: wire.AskWhy) -> wire.Explained:
    check_line(opened.replay, request.line)
    return wire.Explained(await in_slices(lambda: explain_line(opened.replay, request.line)))


@_about_a_game
async def effects(opened: OpenedReplay, request: wire.AskEffects) -> wire.Explained:
    replay = opened.replay
    position = min(request.position or len(replay), len(replay))
    if explanation := await in_slices(lambda: explain_objects(replay, position, [request.object])):
        return wire.Explained(explanation)
    raise Rejected(ErrorCode.MALFORMED, f"there is no object {request.object} for you to read at that position")


@_about_a_game
async def export_position(opened: OpenedReplay, request: wire.ExportPosition) -> wire.File:
    position = min(request.position, len(opened.replay))
    name = f"{_stem(opened)}-position-{position}"
    content, left_out = await in_slices(lambda: scenario_file(opened.replay.at(position), name))
    return wire.File(f"{name}.json", content, tuple(left_out))


@_about_a_game
async def export_view(opened: OpenedReplay, request: wire.ExportView) -> wire.File:
    cached, positions = opened.cached, opened.replay.positions
    if cached.packed[0] != len(positions):
        encoded = files.view_lines(opened.game, opened.viewpoint, opened.marks, positions)
        lines = await in_slices(lambda: list(encoded))
        cached.packed = len(positions), await in_thread(lambda: files.pack(lines))
    return wire.File(_stem(opened) + files.SUFFIX, cached.packed[1])


@in_lobby
async def fork(host: Host, client: Client, request: wire.PlayOn) -> None:
    opened = await finder_of(host).find(client, request.source)
    table = await open_fork(host.store, opened, request)
    await host.committer.commit(table)
    client.send(encode(TableCreated(table.id, table.reserved[request.seat].invitation)))


@in_lobby
async def send_file(host: Host, client: Client, request: wire.SendFile) -> None:
    client.send(encode(wire.FileReceived(finder_of(host).receive(client, request))))


def _stem(opened: OpenedReplay) -> str:
    """A file's own name for its game is anybody's text."""
    return f"{re.sub(r'[^A-Za-z0-9-]', '_', opened.game)}-as-{opened.viewpoint}"
