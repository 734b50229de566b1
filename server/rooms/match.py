"""A table's course from seating to the seal. Nothing is told to anybody until it is stored."""

import logging
import secrets
import traceback

from domain.events.inputs import Input, Recover
from domain.events.terms import Seat
from domain.rules.engine import RULES_VERSION, Refused
from projections.view import Onlooker, Viewpoint
from server.contenders import Contender
from server.protocol.errors import ErrorCode, Rejected
from server.protocol.replies import Error, Seated, SeatStatus, Stage, TableStatus
from server.protocol.requests import Seek, TakeSeat
from server.rooms import seating
from server.rooms.host import Host
from server.rooms.live_game import LiveGame, Outcome
from server.rooms.members import Client, Members, encode
from server.store.game import game_record
from server.store.records import GameBegun, GameSealed, MoveFailed, Record, RulesChanged, TableFact
from server.store.table import Table, TableGame
from server.trust.tape import header_line

log = logging.getLogger(__name__)


class Match:
    """Only its room's task calls it. After any exception but Rejected it may be ahead of the store, and is dropped."""

    def __init__(self, host: Host, table: Table) -> None:
        self._host = host
        self.table = table
        self.members = Members()
        self.game: LiveGame | None = None

    async def resume(self) -> None:
        if (entry := self.table.game) and not entry.sealed and entry.rules[-1] != RULES_VERSION:
            await self._store(RulesChanged(RULES_VERSION))
        await self._load()
        if self.game and self.game.engine and self.game.engine.diverged:
            await self.play(Recover())

    async def take_seat(self, client: Client, request: TakeSeat, deck: Contender) -> None:
        token = secrets.token_urlsafe(32)
        taken = seating.take_seat(self.table, request, deck, token)
        await self._store(taken)
        client.send(encode(Seated(self.table.id, taken.seat, token)))
        await self._admit(client, taken.seat)

    async def join(self, client: Client, token: str | None) -> None:
        viewpoint = Onlooker.SPECTATOR if token is None else self.table.seat_of(token)
        if viewpoint is None:
            raise Rejected(ErrorCode.BAD_TOKEN, "that token is not for a seat at this table")
        await self._admit(client, viewpoint)

    async def leave(self, client: Client) -> None:
        viewpoint = self.members.viewpoints.get(client)
        self.members.remove(client)
        if isinstance(viewpoint, int) and viewpoint not in self.members.audiences:
            self._tell_status()

    async def give_nonce(self, client: Client, nonce: str) -> None:
        await self._store(seating.give_nonce(self.table, self.seat_of(client), nonce))
        if not await self._begin():
            self._tell_status()

    async def play(self, input: Input) -> bool:
        """Whether the move was made. If the engine failed on it, everybody has been told."""
        if self.table.match_over:
            raise Rejected(ErrorCode.GAME_OVER, "the game is over")
        if (game := self.game) is None:
            raise Rejected(ErrorCode.NOT_NOW, "the game has not begun")
        if outcome := await self._attempt(game, input):
            await self._host.committer.commit(*self._records(game, outcome))
            for viewpoint, update in outcome.updates.items():
                self.members.tell(viewpoint, update)
            if game.prompt is None:
                self._tell_status()
        return outcome is not None

    async def seek(self, client: Client, request: Seek) -> None:
        own = self.members.viewpoints[client]
        wanted = Onlooker.EVERYTHING if request.everything else own if request.seat is None else request.seat
        if wanted != own and not (isinstance(own, int) and self.table.match_over):
            raise Rejected(ErrorCode.FORBIDDEN, "only its players may see more of a match, and only once it is over")
        if isinstance(wanted, int) and wanted >= len(self.table.seats):
            raise Rejected(ErrorCode.MALFORMED, f"this table has no seat {wanted}")
        if self.game is None:
            raise Rejected(ErrorCode.NOT_NOW, "the game has not begun")
        client.send(encode(await self.game.seek(wanted, request.moment)))

    def seat_of(self, client: Client) -> Seat:
        viewpoint = self.members.viewpoints[client]
        if not isinstance(viewpoint, int):
            raise Rejected(ErrorCode.FORBIDDEN, "a spectator cannot play")
        return viewpoint

    @property
    def _entry(self) -> TableGame:
        return self.table.games[-1]

    async def _store(self, fact: TableFact) -> None:
        await self._host.committer.commit(self.table.record(fact))

    async def _load(self) -> None:
        stored = self._host.store.game(self._entry.id) if self.table.games else None
        self.game = await LiveGame.load(self._host, self._entry, stored) if stored else None
        if self.game and Onlooker.SPECTATOR in self.members.audiences:
            await self.game.follow(Onlooker.SPECTATOR)

    async def _admit(self, client: Client, viewpoint: Viewpoint) -> None:
        """Also takes the next step towards a game, so that a crash between two steps delays it only until a join."""
        seats_present = self.members.seats()
        self.members.add(client, viewpoint)
        committing = not self.table.games and None not in self.table.seats
        if committing:
            await self._store(seating.commit_game(self.table, self._host.signer))
        if await self._begin():
            return
        if committing or seats_present != self.members.seats():
            self._tell_status()
        else:
            client.send(encode(self._status(viewpoint)))
        if self.game:
            client.send(encode(await self.game.snapshot(viewpoint)))

    async def _begin(self) -> bool:
        """Starts the game if all that it waited for has come, and says whether it did."""
        entry = self.table.game
        if self.game or not entry or any(entry.nonces[seat] is None for seat in self.table.people):
            return False
        header = header_line(entry.id, entry.committed.commitment, tuple(entry.nonces))
        game = await LiveGame.new(self._host, entry, header, self.table.cards)
        if not (outcome := await self._attempt(game, entry.committed.start)):
            return False
        begun = game_record(entry.id, 0, GameBegun(self.table.id, header.decode()))
        await self._host.committer.commit(begun, *self._records(game, outcome))
        self.game = game
        self._tell_status()
        for viewpoint in self.members.audiences:
            self.members.tell(viewpoint, await game.snapshot(viewpoint))
        return True

    async def _attempt(self, game: LiveGame, input: Input) -> Outcome | None:
        """None if the engine failed, which costs only that move."""
        number = game.chain.moves + 1
        try:
            return await game.play(input)
        except Refused as refused:
            raise Rejected(ErrorCode(refused.refusal), str(refused)) from None
        except Exception:
            report = MoveFailed(number, input, traceback.format_exc())
        if self._entry.last_failure != number:
            log.error("the engine failed on move %d of %s\n%s", number, self._entry.id, report.traceback)
            await self._store(report)
        await self._load()
        # The exception's own text could name a hidden card.
        message = "the rules engine failed on that move, so it was dropped; try another, or concede"
        self.members.tell_all(Error(ErrorCode.ENGINE_FAULT, message))
        return None

    def _records(self, game: LiveGame, outcome: Outcome) -> list[Record]:
        entry = self._entry
        records = [game_record(entry.id, game.chain.moves, outcome.line)]
        if game.engine and (winners := game.engine.state.winners) is not None:
            seal = self._host.signer.sign(game.chain.seal(entry.id, entry.rules, reveal=True))
            records.append(self.table.record(GameSealed(winners, seal)))
        return records

    def _tell_status(self) -> None:
        for viewpoint in self.members.audiences:
            self.members.tell(viewpoint, self._status(viewpoint))

    def _status(self, viewpoint: Viewpoint) -> TableStatus:
        table, entry = self.table, self.table.game
        you = viewpoint if isinstance(viewpoint, int) else None
        seats = tuple(
            SeatStatus(
                name=taken.setup.name if taken else None,
                bot=taken is not None and taken.token_hash is None,
                connected=seat in self.members.audiences,
                nonce=entry.nonces[seat] if entry else None,
            )
            for seat, taken in enumerate(table.seats)
        )
        if entry is None:
            invitation = None if you is None else table.invitation
            return TableStatus(table.id, table.format, Stage.SEATING, seats, you, invitation)
        stage = Stage.OVER if table.match_over else Stage.PLAYING if self.game else Stage.SHUFFLING
        archive = f"/games/{entry.id}.tape" if table.match_over and you is not None else None
        return TableStatus(
            table.id, table.format, stage, seats, you, None, entry.id, entry.committed.commitment, archive
        )
