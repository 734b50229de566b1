"""A match in its room: requests go to their handlers, and the bots play in between."""

import logging
from contextlib import nullcontext

from domain.state.state import State
from server.model.table import Table
from server.model.table_facts import Stage
from server.protocol.endpoints import Client
from server.protocol.frames import Enter, RoomRequest
from server.rooms.hosted import Hosted, Timer
from server.services.host import Host
from server.services.tables import in_a_round, progress, removing, timeouts
from server.services.tables.bot_seats import BotSeats
from server.services.tables.bot_sideboards import BotSideboards
from server.services.tables.match import Match, at_table
from server.services.tables.summarizing import game_summary
from server.store.database import Unavailable
from server.store.game_summaries import store_summary
from server.system.rejections import JOIN_AGAIN, ErrorCode, Rejected
from server.system.time import now
from server.work.accounts import in_turn_with, payer
from server.work.loop import on_loop
from server.work.suspending import in_slices

log = logging.getLogger(__name__)


def _no_table(id: str) -> Rejected:
    return Rejected(ErrorCode.NO_SUCH_TABLE, f"there is no table {id!r} on this server")


async def stored_table(host: Host, id: str) -> Table:
    if (table := await on_loop(host.store.reading(Table, id))) is None:
        raise _no_table(id)
    return table


class TableRooms:
    name, prefix = "table", ""

    def __init__(self, host: Host) -> None:
        self._host = host

    def check(self, id: str) -> None:
        # Only its first fact is read.
        if not any(True for _ in self._host.store.reading(Table, id)):
            raise _no_table(id)

    async def load(self, id: str) -> Hosted:
        return HostedMatch(Match(self._host, await stored_table(self._host, id)))


class HostedMatch(Hosted):
    def __init__(self, match: Match) -> None:
        self.members, self.linger = match.members, match.host.linger
        self._match = match
        self._bots = BotSeats(match)
        self._sideboards = BotSideboards(match)
        self._bots_stuck = False
        self._unserved_since: int | None = None
        """When an outage began, until a tournament's round has allowed for it."""
        self._summarized: str | None = None
        if match.table.bots and not match.table.match_over:
            match.host.expect_bots()

    async def resume(self, unowned_since: int | None) -> None:
        self._unserved_since = unowned_since
        await self._match.resume(unowned_since)

    async def handle(self, client: Client, request: RoomRequest) -> None:
        match = self._match
        # Not a spectator's, whose other work would then hold up the players.
        if isinstance(match.members.viewpoints.get(client), int) or not match.table.people:
            payer().join_address_of(client)
        try:
            with in_turn_with(client) if isinstance(request, Enter) else nullcontext():
                if match.game is None:
                    await match.wake()
                if match.revocations != match.host.revocations:
                    await removing.review_tokens(match)
                await at_table.handle(match, client, request)
        except Unavailable:
            # Only a read fails so. Unless it was the reading of the game itself, the room can go on.
            if match.game is None and match.table.games:
                raise
            if isinstance(request, Enter):
                await match.leave(client)
            raise Rejected(ErrorCode.UNAVAILABLE, JOIN_AGAIN) from None
        self._bots_stuck = False

    async def advance(self) -> Timer | None:
        match = self._match
        if self._unserved_since is not None and not match.stalled:
            since, self._unserved_since = self._unserved_since, None
            await in_a_round.allow_for_outage(match, since)
        due = None if match.stalled else await progress.advance(match)
        if match.game and match.game.engine and match.game.over:
            await self._summarize(match.game.state)
        if match.table.bots and (timer := self._bots_next_step()):
            return timer
        if due is not None:
            return Timer((due + 1 - now()) / 1000)
        if match.members and match.game:
            return Timer(self.linger if match.table.match_over else timeouts.IDLE / 1000, match.sleep)
        return None

    async def wake(self) -> None:
        if self._match.table.stage is Stage.PLAYING:
            await self._match.wake()

    async def leave(self, client: Client) -> None:
        await self._match.leave(client)

    async def close(self) -> None:
        await progress.close(self._match)

    def stop(self) -> None:
        self._bots.forget_game()
        self._sideboards.call_off()

    def outage_began(self) -> None:
        self._match.stalled = True
        # A finished match has no play to pause, and its status may need the store.
        if not self._match.table.match_over:
            self._match.tell_status()

    def outage_ended(self, since: int) -> None:
        match = self._match
        match.stalled, match.waiting_since = False, now()
        self._unserved_since = min(since, self._unserved_since or since)
        if match.table.settings.clock and match.table.stage is Stage.PLAYING:
            match.down_since = min(since, match.down_since or since)
        match.tell_status()

    async def _summarize(self, ended: State) -> None:
        """For its players' records, which would otherwise have to fold the game again."""
        match, entry = self._match, self._match.entry
        if entry.sealed and entry.id != self._summarized and any(each and each.player for each in match.table.seats):
            self._summarized = entry.id
            summary = await in_slices(lambda: game_summary(match.table, entry, ended))
            store_summary(match.host.store.database, entry.id, summary)

    def _bots_next_step(self) -> Timer | None:
        match, bots = self._match, self._bots
        bots.follow()
        self._sideboards.follow(self.nudge)
        if self._sideboards.chosen:
            return Timer(None, self._sideboards.store)
        if bots.searching or not self._bot_is_due():
            return None
        at_once = bots.has_searched or match.live_game().still_playing(match.table.people)
        return Timer(None if at_once else match.host.bot_pause, self._play_bot)

    def _bot_is_due(self) -> bool:
        """A table of bots alone plays only while somebody watches, or a tournament waits for it."""
        people, game = self._match.table.people, self._match.game
        if game is None or game.asked is None or game.asked in people or self._bots_stuck:
            return False
        # The seat of somebody who did not come only concedes, and the audit holds it to that.
        if game.clocks.pause_ends is not None or game.motions.open or game.asked in self._match.table.missed:
            return False
        return bool(people or self._match.members or self._match.table.paired)

    async def _play_bot(self) -> None:
        answers = await self._bots.answers(self._match.live_game(), self.nudge)
        for answer in answers:
            try:
                if await self._match.play(answer):
                    return
            except Rejected as rejection:
                log.warning("a bot's answer was refused at table %s: %s", self._match.table.id, rejection)
        # Trying again at once would spin. The next request gives it another chance.
        self._bots_stuck = bool(answers)
