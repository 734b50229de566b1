"""A table in memory, and the ways to change it. Nothing is told to anybody until it is stored."""

import asyncio
import logging
import traceback
from collections import deque
from collections.abc import Iterable

from domain.engine.by_hand.assisted import suspect
from domain.engine.engine import Refused
from domain.engine.limits import Overrun
from domain.events.inputs import (
    Answer,
    Input,
    Notice,
    Recover,
)
from domain.events.table import MotionMade, Paused, PlayStuck, Resumed, RulesChanged, ServerWasDown, TableEvent
from domain.events.terms import Seat
from projections.view import Onlooker, Viewpoint
from server.model import table_facts
from server.model.game import GameBegun, game_event
from server.model.records import DomainEvent, Fact
from server.model.table import Table, TableGame
from server.model.table_facts import Ending, GameSealed, GameStarted, MatchEnded, MoveFailed, NoncePledged, Stage
from server.protocol.endpoints import Client
from server.protocol.frames import Error, encode
from server.rooms.handlers import Handlers
from server.services.host import Host
from server.services.people import blocked_by
from server.services.tables import results
from server.services.tables.allowance import LONGEST_LOG_MIB, check_move, is_out_of_room
from server.services.tables.delayed_spectators import DelayedSpectators
from server.services.tables.live_game import LiveGame, Outcome, is_large
from server.services.tables.members import TableMembers
from server.services.tables.rights import delay_cutoff
from server.services.tables.status import own_deck, replies_on_joining, table_status
from server.system.metrics import ENGINE_FAULTS
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.rules_version import RULES_VERSION, same_rules
from server.trust.tape import header_line
from server.work.long_json import encode_in_parts
from server.work.loop import on_loop
from server.work.slices import Steps
from server.work.suspending import OverBudget, in_slices

MOST_FACTS = 4000
"""More than both players' chat. Each of a table's facts is read whenever it is loaded."""

log = logging.getLogger(__name__)


class Match:
    """Only its room's task calls it. After any exception but Rejected it may be ahead of the store, and is dropped."""

    def __init__(self, host: Host, table: Table) -> None:
        self.host = host
        self.table = table
        self.members = TableMembers()
        self.game: LiveGame | None = None
        """The game being played or, until the next is committed to, the one that has ended."""
        self.waiting_since = now()
        """When the stage began, or the table was loaded: no timer runs while the server is down."""
        self.down_since: int | None = None
        """When the server stopped serving this game, until that is in its log."""
        self.filled_at = now()
        """When a seat was last taken, or the table was loaded."""
        self.silence_announced = False
        self.revocations = host.revocations
        """As the host's were when the members' tokens were last checked."""
        self.just_loaded = True
        self.stalled = False
        self.unsettled = True
        """Whether a game without clocks may have something due. Most moves leave this false, and so cost less."""
        self.quiet_until = 0
        """Unless it is unsettled, the table has nothing to do by itself before then."""
        self.delayed: DelayedSpectators | None = None
        self._returned: set[Seat] = set()
        """Who has come to the table since their last pledge, perhaps on a device that lacks its nonce."""

    @property
    def entry(self) -> TableGame:
        return self.table.games[-1]

    @property
    def at_fault(self) -> bool:
        """The engine has failed since the game last went further."""
        game = self.game
        return bool(game and self.entry.last_failure > game.motions.last_play and self.table.stage is Stage.PLAYING)

    def pledge_due(self, seat: Seat) -> bool:
        return seat in self.table.pledges_due or (seat in self._returned and seat in self.table.pledges)

    async def pledge(self, seat: Seat, pledge: str) -> None:
        if self.pledge_due(seat):
            self._returned.discard(seat)
            old = self.table.pledges.get(seat)
            if old is None or (old != pledge and self.table.version < MOST_FACTS):
                await self.store(NoncePledged(seat, pledge), tell=False)

    async def resume(self, unowned_since: int | None) -> None:
        await self._load()
        if self.game and self.game.engine:
            if self.game.clocks.setting and not self.game.clocks.stopped_by:
                self.down_since = max(unowned_since or 0, self.game.clocks.at)
            await self._recover()

    async def note_downtime(self) -> bool:
        """It comes before any move but the notice of an upgrade, since any other would charge that time to a player."""
        since, self.down_since = self.down_since, None
        if since is None:
            return False
        people = self.live_game().still_playing(self.table.people)
        await self.notify(ServerWasDown(since, tuple(seat for seat in people if seat not in self.members.audiences)))
        return True

    async def sleep(self) -> None:
        """Frees the memory of a game in which nothing is happening."""
        self.game = None

    async def wake(self) -> None:
        if self.game is None and self.table.games and self.entry.started:
            await self._load()
            await self._recover()

    def viewpoint_of(self, client: Client) -> Viewpoint:
        if (viewpoint := self.members.viewpoints.get(client)) is None:
            raise Rejected(ErrorCode.NOT_JOINED, "join a table or take a seat first")
        return viewpoint

    def seat_of(self, client: Client) -> Seat:
        if not isinstance(viewpoint := self.viewpoint_of(client), int):
            raise Rejected(ErrorCode.FORBIDDEN, "only a player at this table can do that")
        return viewpoint

    def live_game(self) -> LiveGame:
        """Raises Rejected unless a game is being played."""
        if self.table.match_over or (self.table.games and self.entry.sealed):
            raise Rejected(ErrorCode.GAME_OVER, "the game is over")
        if self.game is None:
            raise Rejected(ErrorCode.NOT_NOW, "the game has not begun")
        return self.game

    async def admit(self, client: Client, viewpoint: Viewpoint) -> None:
        # A judge must read everything.
        blocked = await blocked_by(self.host.store, None if viewpoint is Onlooker.EVERYTHING else client.player)
        seats_present = self.members.seats()
        if isinstance(viewpoint, int) and viewpoint not in seats_present:
            self._returned.add(viewpoint)
        if self.game:
            await self._keep_behind(self.game, viewpoint)
        self.members.add(client, viewpoint)
        self.members.blocked[client] = blocked
        if isinstance(viewpoint, int):
            self.members.addresses[viewpoint] = client.address
        self.unsettled = True
        if seats_present != self.members.seats():
            self.tell_status()
        else:
            client.send(encode(table_status(self, viewpoint)))
        if self.game:
            client.send(await self._snapshot(self.game, viewpoint))
        for reply in replies_on_joining(self, viewpoint, blocked):
            client.send(encode(reply))

    async def leave(self, client: Client) -> None:
        seats_present = self.members.seats()
        self.members.remove(client)
        self.unsettled = True
        if seats_present != self.members.seats():
            self.tell_status()

    async def send_away(self, client: Client, why: Rejected) -> None:
        client.send(encode(Error(why.code, str(why))))
        await self.leave(client)
        client.dismiss()

    async def store(self, *facts: Fact, tell: bool = True, beside: Iterable[DomainEvent] = ()) -> None:
        """Facts of the table, together or not at all. Unless they leave it as it is, everybody is told its status."""
        await self._commit(list(beside), facts)
        if tell:
            self.tell_status()

    async def begin(self) -> None:
        """The game that has been committed to."""
        entry = self.entry
        header = header_line(entry.id, entry.committed.commitment, tuple(entry.nonces))
        game = await LiveGame.new(self.host, entry, header, self.table.cards_for(entry.committed.start))
        if outcome := await self._attempt(game, entry.committed.start):
            before = [game_event(entry.id, 0, GameBegun(self.table.id, header.decode()))]
            if not same_rules(entry.rules[-1], RULES_VERSION):
                # In one transaction, or yet other rules could make the second move, and nothing would name these.
                self.table.trigger_event(table_facts.RulesChanged(RULES_VERSION))
                if not game.over:
                    before.append(game_event(entry.id, 1, outcome.line))
                    outcome = await game.play(Notice(RulesChanged(RULES_VERSION)), ())
            await self._commit_move(game, outcome, (GameStarted(now()),), Ending.PLAYED, before)
            self.game, self.delayed, self.unsettled = game, None, True
            self.tell_status()
            await self._tell_snapshots()

    async def play(self, input: Input, *facts: Fact, ending: Ending = Ending.PLAYED) -> bool:
        """Whether the move was made, and the facts stored with it. If the engine failed, everybody has been told.

        With any other `ending`, a move that ends the game ends the match too.
        """
        game = self.live_game()
        interrupted = self.down_since is not None or self.entry.rules[-1] != RULES_VERSION
        if interrupted and not (isinstance(input, Notice) and isinstance(input.event, RulesChanged)):
            await self._note_upgrade()
            await self.note_downtime()
            game = self.live_game()
        check_move(self.table, game, input)
        shown_in_status = facts or game.motions.open or self.at_fault
        if (outcome := await self._attempt(game, input)) is None:
            return False
        if self.delayed:
            outcome.updates.pop(Onlooker.SPECTATOR, None)
        telling = self.members.telling(outcome.updates)
        await self._commit_move(game, outcome, facts, ending, telling=telling)
        for _ in telling:
            await asyncio.sleep(0)
        if type(input) is not Answer:
            self.quiet_until = 0
        if self.delayed:
            self.delayed.held.append(outcome.move)
            self.unsettled = True
            await self.release_delayed_moves()
        over = game.over
        if shown_in_status or over:
            self.tell_status()
        if over and not self.table.match_over:
            for seat in self.table.people:
                self.members.tell(seat, own_deck(self.table, seat))
        return True

    async def notify(self, event: TableEvent, *facts: Fact) -> bool:
        """Puts something that bears on no rule into the game's log."""
        self.unsettled = True
        before = self.game and self.game.motions.open
        made = await self.play(Notice(event), *facts)
        if made and not (facts or before) and isinstance(event, MotionMade | Paused | Resumed):
            self.tell_status()
        return made

    async def end(self, winners: tuple[Seat, ...], ending: Ending, *facts: Fact) -> None:
        """Ends the match, or amends its result, while no game is being played."""
        assert self.table.stage is not Stage.PLAYING
        await self.store(MatchEnded(now(), winners, ending), *facts)
        if self.game is None:
            await self._load()
            await self._tell_snapshots()

    def tell_status(self) -> None:
        for viewpoint in self.members.audiences:
            self.members.tell(viewpoint, table_status(self, viewpoint))

    async def release_delayed_moves(self) -> int | None:
        """Shows delayed spectators what they now may see, and says when there will be more."""
        if (delayed := self.delayed) is None:
            return None
        until, before = delay_cutoff(self.table, self.entry, Onlooker.SPECTATOR), delayed.in_status
        for frame in await in_slices(lambda: list(map(encode_in_parts, delayed.release(until)))):
            await self.members.tell_at_length(Onlooker.SPECTATOR, frame)
        if delayed.in_status != before:
            self.members.tell(Onlooker.SPECTATOR, table_status(self, Onlooker.SPECTATOR))
        return delayed.held[0].at + 1000 * self.table.settings.delay if delayed.held else None

    async def _note_upgrade(self) -> None:
        """The chain then covers which rules made each move, so that nobody can name others afterwards."""
        if not same_rules(self.entry.rules[-1], RULES_VERSION):
            await self.notify(RulesChanged(RULES_VERSION), table_facts.RulesChanged(RULES_VERSION))

    async def _tell_snapshots(self) -> None:
        if game := self.game:
            for viewpoint in self.members.audiences:
                await self.members.tell_at_length(viewpoint, await self._snapshot(game, viewpoint))

    async def _keep_behind(self, game: LiveGame, viewpoint: Viewpoint) -> int | None:
        """The time that this viewer has got to, if they are kept behind."""
        until = delay_cutoff(self.table, self.entry, viewpoint)
        if until is not None and self.delayed is None:
            self.delayed = delayed = DelayedSpectators(game.chain, await game.stored_moves())
            await in_slices(lambda: deque(delayed.release(until), maxlen=0))
        return until

    async def _snapshot(self, game: LiveGame, viewpoint: Viewpoint) -> bytes:
        until = await self._keep_behind(game, viewpoint)
        snapshot = (
            self.delayed.snapshot(until) if self.delayed and until is not None else await game.snapshot(viewpoint)
        )
        return await in_slices(lambda: encode_in_parts(snapshot)) if is_large(snapshot) else encode(snapshot)

    async def _load(self) -> None:
        self.game = None
        stored = await on_loop(self.host.store.reading_game(self.entry.id)) if self.table.games else None
        self.game = game = await LiveGame.load(self.host, self.entry, stored) if stored else None
        if game:
            if self.delayed:
                self.delayed.chain = game.chain
            for viewpoint in self.members.audiences:
                if delay_cutoff(self.table, self.entry, viewpoint) is None:
                    await game.follow(viewpoint)

    async def _recover(self) -> None:
        if self.game and self.game.engine and self.game.engine.diverged:
            await self.play(Recover())

    async def _attempt(self, game: LiveGame, input: Input) -> Outcome | None:
        """None if the engine failed, which costs only that move."""
        number, last_play = game.chain.moves + 1, game.motions.last_play
        events = len(game.state.log)
        if is_out_of_room(game, input):
            message = f"this game's log is full at {LONGEST_LOG_MIB} MiB, so that move was dropped; agree on a way out"
            report = MoveFailed(number, input, message)
        else:
            try:
                return await game.play(input, self.members.audiences)
            except Refused as refused:
                raise Rejected(ErrorCode(refused.refusal), str(refused)) from None
            except Exception as error:
                message = f"{_cause_of(error)}, so it was dropped; try another, or agree on a way out"
                report = MoveFailed(number, input, traceback.format_exc(), suspect(game.state, events))
            await self._load()
        ENGINE_FAULTS.inc()
        if self.entry.last_failure <= last_play:
            log.error(
                "the engine failed on move %d of %s\n%s",
                number,
                self.entry.id,
                report.traceback,
                extra={"game": self.entry.id},
            )
            await self.store(report)
        self.members.tell_all(Error(ErrorCode.ENGINE_FAULT, message))
        timed = game.clocks.setting and game.clocks.running is not None
        if timed and isinstance(input, Answer) and game.prompt and input.picks == game.prompt.default:
            await self.notify(PlayStuck())
        return None

    def _commit_move(
        self,
        game: LiveGame,
        outcome: Outcome,
        facts: tuple[Fact, ...],
        ending: Ending,
        before: Iterable[DomainEvent] = (),
        telling: Steps[None] | None = None,
    ) -> asyncio.Future[None]:
        entry = self.entry
        if game.engine and (winners := game.engine.state.winners) is not None:
            seal = entry.signer(self.host.signer).sign(game.chain.seal(entry.id, entry.rules, entry.secret))
            chooser = results.chooser(game.engine.state, entry.committed.start.chooser)
            sealed = GameSealed(now(), winners, seal, chooser, game.clocks.left(game.clocks.at) or None)
            facts = (*facts, sealed, *results.match_end(self.table, winners, ending))
        move = game_event(entry.id, outcome.move.number, outcome.line)
        return self._commit([*before, *outcome.texts, move], facts, telling)

    def _commit(
        self, moves: list[DomainEvent], facts: tuple[Fact, ...], telling: Steps[None] | None = None
    ) -> asyncio.Future[None]:
        if facts:
            self.quiet_until, stage = 0, self.table.stage
            for fact in facts:
                self.table.trigger_event(fact)
            if self.table.stage is not stage:
                self.waiting_since = now()
        return self.host.committer.insist(*moves, self.table, telling=telling)


at_table = Handlers[Match]()
"""These run in the table's room, one at a time."""


def _cause_of(error: Exception) -> str:
    """Any other exception's own text could name a hidden card."""
    if isinstance(error, OverBudget):
        return f"that move would take {error}"
    if isinstance(error, Overrun):
        return f"{error} in that move"
    return "the rules engine failed on that move"
