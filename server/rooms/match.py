"""A table in memory, and the ways to change it. Nothing is told to anybody until it is stored."""

import logging
import traceback

from domain.events.inputs import Input, Recover
from domain.events.terms import Seat
from domain.rules.engine import RULES_VERSION, Refused
from projections.view import Viewpoint
from server.protocol.errors import ErrorCode, Rejected
from server.protocol.frames import Error, encode
from server.protocol.table import Snapshot
from server.rooms import results
from server.rooms.host import Host, now
from server.rooms.live_game import LiveGame, Outcome
from server.rooms.members import Client, Members
from server.rooms.status import greetings, table_status
from server.store.game import game_record
from server.store.records import Fact, GameBegun, Record
from server.store.table import Table, TableGame
from server.store.table_facts import Ending, GameSealed, GameStarted, MatchEnded, MoveFailed, RulesChanged, Stage
from server.trust.tape import header_line

log = logging.getLogger(__name__)


class Match:
    """Only its room's task calls it. After any exception but Rejected it may be ahead of the store, and is dropped."""

    def __init__(self, host: Host, table: Table) -> None:
        self.host = host
        self.table = table
        self.members = Members()
        self.game: LiveGame | None = None
        """The game being played or, until the next is committed to, the one that has ended."""
        self.waiting_since = now()
        """When the stage began, or the table was loaded: no timer runs while the server is down."""

    @property
    def entry(self) -> TableGame:
        return self.table.games[-1]

    async def resume(self) -> None:
        if (entry := self.table.game) and not entry.sealed and entry.rules[-1] != RULES_VERSION:
            await self.store(RulesChanged(RULES_VERSION))
        await self._load()
        if self.game and self.game.engine and self.game.engine.diverged:
            await self.play(Recover())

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
        seats_present = self.members.seats()
        self.members.add(client, viewpoint)
        if seats_present != self.members.seats():
            self.tell_status()
        else:
            client.send(encode(table_status(self, viewpoint)))
        if self.game:
            client.send(encode(await self._snapshot(self.game, viewpoint)))
        for reply in greetings(self, viewpoint):
            client.send(encode(reply))

    def leave(self, client: Client) -> None:
        seats_present = self.members.seats()
        self.members.remove(client)
        if seats_present != self.members.seats():
            self.tell_status()

    async def store(self, *facts: Fact, tell: bool = True) -> None:
        """Facts of the table, together or not at all. Unless they leave it as it is, everybody is told its status."""
        await self._commit([], facts)
        if tell:
            self.tell_status()

    async def begin(self) -> None:
        """The game that has been committed to."""
        entry = self.entry
        header = header_line(entry.id, entry.committed.commitment, tuple(entry.nonces))
        game = await LiveGame.new(self.host, entry, header, results.cards_in_play(self.table))
        if outcome := await self._attempt(game, entry.committed.start):
            begun = game_record(entry.id, 0, GameBegun(self.table.id, header.decode()))
            await self._commit_move(game, outcome, (GameStarted(now()),), Ending.PLAYED, begun)
            self.game = game
            self.tell_status()
            await self._tell_snapshots()

    async def play(self, input: Input, *facts: Fact, ending: Ending = Ending.PLAYED) -> bool:
        """Whether the move was made, and the facts stored with it. If the engine failed, everybody has been told.

        With any other `ending`, a move that ends the game ends the match too.
        """
        game = self.live_game()
        if outcome := await self._attempt(game, input):
            await self._commit_move(game, outcome, facts, ending)
            for viewpoint, update in outcome.updates.items():
                self.members.tell(viewpoint, update)
            if facts or game.prompt is None:
                self.tell_status()
        return outcome is not None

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

    async def _tell_snapshots(self) -> None:
        if game := self.game:
            for viewpoint in self.members.audiences:
                self.members.tell(viewpoint, await self._snapshot(game, viewpoint))

    async def _snapshot(self, game: LiveGame, viewpoint: Viewpoint) -> Snapshot:
        return await game.snapshot(viewpoint)

    async def _load(self) -> None:
        stored = self.host.store.game(self.entry.id) if self.table.games else None
        self.game = await LiveGame.load(self.host, self.entry, stored) if stored else None
        if game := self.game:
            for viewpoint in self.members.audiences:
                await game.follow(viewpoint)

    async def _attempt(self, game: LiveGame, input: Input) -> Outcome | None:
        """None if the engine failed, which costs only that move."""
        number = game.chain.moves + 1
        try:
            return await game.play(input)
        except Refused as refused:
            raise Rejected(ErrorCode(refused.refusal), str(refused)) from None
        except Exception:
            report = MoveFailed(number, input, traceback.format_exc())
        await self._load()
        # The exception's own text could name a hidden card.
        message = "the rules engine failed on that move, so it was dropped; try another, or agree on a way out"
        if self.entry.last_failure != number:
            log.error("the engine failed on move %d of %s\n%s", number, self.entry.id, report.traceback)
            await self.store(report)
        self.members.tell_all(Error(ErrorCode.ENGINE_FAULT, message))
        return None

    async def _commit_move(
        self, game: LiveGame, outcome: Outcome, facts: tuple[Fact, ...], ending: Ending, *before: Record
    ) -> None:
        entry = self.entry
        if game.engine and (winners := game.engine.state.winners) is not None:
            seal = self.host.signer.sign(game.chain.seal(entry.id, entry.rules, reveal=True))
            sealed = GameSealed(now(), winners, seal)
            facts = (*facts, sealed, *results.match_end(self.table, winners, ending))
        await self._commit([*before, game_record(entry.id, game.chain.moves, outcome.line)], facts)

    async def _commit(self, records: list[Record], facts: tuple[Fact, ...]) -> None:
        if facts:
            stage = self.table.stage
            records += map(self.table.record, facts)
            if self.table.stage is not stage:
                self.waiting_since = now()
        await self.host.committer.commit(*records)
