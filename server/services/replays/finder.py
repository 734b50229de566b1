"""Finds the replay that a request is about, if its sender may see it.

Games are read from the store, so no table's room ever waits for a replay, and any process can serve one.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakKeyDictionary

import msgspec

from projections.replay.builder import ReplayBuilder
from projections.replay.replay import Position, Replay
from projections.view import Onlooker, Viewpoint
from server.model.table import Table, TableGame
from server.protocol.endpoints import Client
from server.protocol.replay import LineAt, SendFile, Source
from server.services.replays import uploads
from server.services.replays.files import Marks, every_viewpoint
from server.services.replays.replay_cache import CachedReplay, ReplayCache
from server.services.replays.reviewer import Archive, Reviewer
from server.services.replays.uploads import Reader, Upload
from server.services.tables import rights
from server.store.archives import packed_tape
from server.store.store import Store
from server.system.rejections import ErrorCode, Rejected
from server.trust.tape import parse_move
from server.trust.texts import Texts, by_reference, named_move
from server.work.loop import on_loop
from server.work.suspending import in_slices

REPLAYS_MIB = 24
"""Of the JSON that the replays in memory were made from."""
FILES_MIB = 32
_decode_position = msgspec.json.Decoder(Position).decode


@dataclass
class OpenedReplay:
    game: str
    viewpoint: Viewpoint
    viewpoints: tuple[Viewpoint, ...]
    marks: Marks
    cached: CachedReplay
    table: Table | None = None
    """None for a file."""
    own: Viewpoint = Onlooker.SPECTATOR
    withheld: str = ""
    """Why they may not see every card, if they may not."""
    unforkable: str = "only a game that is stored on this server can be played on"
    reviewable: Archive | str = "a review needs the game's .tape, and a .view holds only what one viewer saw"
    """Or else why it is not."""

    @property
    def replay(self) -> Replay:
        return self.cached.replay

    @property
    def archive(self) -> Archive:
        if isinstance(self.reviewable, str):
            raise Rejected(ErrorCode.FORBIDDEN, self.reviewable)
        return self.reviewable


class ReplayFinder:
    def __init__(self, store: Store, reviewer: Reviewer) -> None:
        self._store, self.reviewer = store, reviewer
        self._replays = ReplayCache[CachedReplay](REPLAYS_MIB * 2**20)
        self._files = ReplayCache[Upload](FILES_MIB * 2**20)
        self._senders = WeakKeyDictionary[Client, object]()
        """Each with the key of its file, so that the caches keep no closed socket alive."""
        self._reader = Reader()

    async def find(self, client: Client, source: Source) -> OpenedReplay:
        if source.game is None:
            opened = await self._of_file(client, source.viewpoint)
        else:
            opened = await self._of_game(client, source.game, source)
        return await self._of_line(opened, source.line) if source.line else opened

    async def _of_line(self, opened: OpenedReplay, line: LineAt) -> OpenedReplay:
        key = opened.archive.key, opened.viewpoint, line
        if (cached := self._replays.get(key)) is None:
            lines = await self.reviewer.positions(opened.archive, line, opened.viewpoint)
            cached = self._replays.put(key, await _decoded(lines))
        marks, unforkable = Marks(opened.marks.assisted, opened.game), "play on from the decision, and not from a line"
        return replace(opened, marks=marks, cached=cached, table=None, unforkable=unforkable)

    async def _of_game(self, client: Client, game: str, source: Source) -> OpenedReplay:
        table, entry = await self._entry(game)
        own = self._own(client, table, entry, source)
        withheld = rights.full_log_refusal(self._store, table, own) or ""
        allowed = tuple(dict.fromkeys((own, Onlooker.SPECTATOR))) if withheld else every_viewpoint(len(table.seats))
        viewpoint = own if source.viewpoint is None else source.viewpoint
        if viewpoint not in allowed:
            if withheld:
                raise Rejected(ErrorCode.FORBIDDEN, withheld)
            raise Rejected(ErrorCode.MALFORMED, f"this table has no seat {viewpoint}")
        cached = await self._build(table, entry, viewpoint, rights.delay_cutoff(table, entry, own))
        # Whoever is given a seat in a fork sees its past, so a judge waits as long as the players do.
        unforkable = rights.full_log_refusal(self._store, table, 0) if own is Onlooker.EVERYTHING else withheld
        marks = Marks(table.assisted, table.forked_from)
        # A review reads every hand, and would be advice during a match, so it has the same bar.
        reviewable = unforkable or Archive(
            f"{entry.id}/{len(table.erased)}", partial(packed_tape, self._store, table, entry.id)
        )
        return OpenedReplay(
            entry.id, viewpoint, allowed, marks, cached, table, own, withheld, unforkable or "", reviewable
        )

    def receive(self, client: Client, part: SendFile) -> int:
        """How much of the file has come."""
        if part.size > uploads.MAX_MIB * 2**20:
            cause = f"a file may have {uploads.MAX_MIB} MiB at most; `tapedeck replay` takes larger ones"
            raise Rejected(ErrorCode.MALFORMED, cause)
        if part.offset == 0:
            self.forget(client)
            self._senders[client] = key = object()
            self._files.put(key, Upload(part.size))
        key, upload = self._upload(client)
        if (part.size, part.offset) != (upload.size, len(upload.content)) or part.offset + len(
            part.content
        ) > part.size:
            cause = f"the next part is to begin at {len(upload.content)}, and end by {upload.size}"
            raise Rejected(ErrorCode.MALFORMED, cause)
        upload.content += part.content
        self._files.put(key, upload)
        return len(upload.content)

    def forget(self, client: Client) -> None:
        self._files.drop(self._senders.pop(client, None))

    def _upload(self, client: Client) -> tuple[object, Upload]:
        key = self._senders.get(client)
        if (upload := self._files.get(key)) is None:
            raise Rejected(ErrorCode.NOT_NOW, "this socket has sent no file, or it has made room for others: send it")
        return key, upload

    async def _of_file(self, client: Client, viewpoint: Viewpoint | None) -> OpenedReplay:
        key, upload = self._upload(client)
        if len(upload.content) < upload.size:
            raise Rejected(
                ErrorCode.NOT_NOW, f"only {len(upload.content)} of that file's {upload.size} bytes have come"
            )
        reading = upload.readings.get(viewpoint)
        if not (reading and (cached := self._replays.get((key, reading.viewpoint)))):
            try:
                reading = await self._reader.read(bytes(upload.content), viewpoint)
            except Rejected as rejection:
                # To have it read in vain again must cost sending it again.
                if rejection.code is ErrorCode.MALFORMED:
                    self.forget(client)
                raise
            cached = await _decoded(reading.lines)
            upload.readings |= dict.fromkeys((viewpoint, reading.viewpoint), reading._replace(lines=[]))
            self._replays.put((key, reading.viewpoint), cached)
        opened = OpenedReplay(reading.game, reading.viewpoint, reading.viewpoints, reading.marks, cached)
        is_tape = len(reading.viewpoints) > 1
        return replace(opened, reviewable=Archive(upload.digest, upload.read)) if is_tape else opened

    async def _entry(self, game: str) -> tuple[Table, TableGame]:
        if (table := await on_loop(self._store.reading(Table, game.partition("-")[0]))) is None:
            raise Rejected(ErrorCode.NO_SUCH_TABLE, f"there is no game {game!r} on this server")
        begun = [entry for entry in table.games if entry.started is not None and game in (table.id, entry.id)]
        if not begun:
            raise Rejected(ErrorCode.NOT_NOW, "that game has not begun")
        return table, begun[-1]

    def _own(self, client: Client, table: Table, entry: TableGame, source: Source) -> Viewpoint:
        if source.judge is not None:
            if not self._store.roster().has_looked(source.judge, table, entry.started or 0):
                raise Rejected(ErrorCode.FORBIDDEN, "a judge must first come to the table, so that its players know")
            return Onlooker.EVERYTHING
        return rights.viewpoint_of(self._store, table, source.token, client.player)

    async def _build(
        self, table: Table, entry: TableGame, viewpoint: Viewpoint, delay_cutoff: int | None
    ) -> CachedReplay:
        key = entry.id, viewpoint, delay_cutoff is None, len(table.erased)
        if (cached := self._replays.get(key)) is None:
            new = ReplayBuilder(viewpoint)
            cached = self._replays.put(key, CachedReplay(new.replay, new.events, new))
        async with cached.turn:
            if builder := cached.builder:
                lines = await on_loop(self._store.reading_lines(entry.id, builder.moves))
                texts = by_reference(await on_loop(self._store.reading_texts(lines)))
                try:
                    await in_slices(lambda: _add(builder, cached, lines, texts, delay_cutoff))
                except BaseException:
                    cached.builder = None
                    self._replays.drop(key)
                    raise
                cached.builder = None if entry.sealed else builder
                self._replays.put(key, cached)
        return cached


async def _decoded(lines: list[bytes]) -> CachedReplay:
    return CachedReplay(await in_slices(lambda: Replay(map(_decode_position, lines))), size=sum(map(len, lines)))


def _add(
    builder: ReplayBuilder, cached: CachedReplay, lines: Iterable[bytes], texts: Texts, delay_cutoff: int | None
) -> None:
    for line in lines:
        move = named_move(texts, parse_move(line, builder.moves + 1))
        if delay_cutoff is not None and builder.moves and move.at > delay_cutoff:
            return
        cached.size += len(line)
        builder.add(move)
