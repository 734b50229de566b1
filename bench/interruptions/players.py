"""A player who comes back after any failure, as a browser does, and goes on from what the server then says."""

import asyncio
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import TypeVar

from bench.interruptions.sightings import Kind, Sighting, Sightings, in_pool, in_round
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.client import Client, Error, ErrorCode, Rejected, Stage
from server.model.draft_pod import DraftStage
from server.model.identity import draw_key
from server.model.table_facts import Ending
from server.model.tournament_facts import TournamentStage
from server.protocol import drafts, table, tournaments
from server.protocol.frames import Reply, Request
from server.protocol.lobby import Identified, Identify
from server.tools.loadtest.load import is_passing
from server.trust.secret import pledge_of

T = TypeVar("T")
R = TypeVar("R", bound=Reply)
SILENCE_SECONDS = 8
"""After which the browser client, too, gives up a connection."""
_RETRY_SECONDS = 0.2
_REPEATED = (ErrorCode.STALE_PROMPT, ErrorCode.OUT_OF_TURN, ErrorCode.NOT_NOW, ErrorCode.GAME_OVER)
"""What a request gets when the same one, from this socket or the one before, has been handled."""


class Wrong(Exception):
    """The server has gone back on what it said, or has ended a match that nobody left."""


class Site:
    """What all players share. `urls` stand for one address, behind which a connection may reach any server.

    As with a proxy, the server that has just failed a player is not the next that they try.
    """

    def __init__(self, urls: Sequence[str], thinking: float = 0) -> None:
        self.urls, self.thinking, self.rng = urls, thinking, Random(0)
        self.up = asyncio.Event()
        """Cleared during a restart, so that no CPU time goes on trying to connect."""
        self.up.set()
        self.news: Counter[tuple[str, Kind]] = Counter()
        """By the kind of event in which it was seen."""
        self.reconnections = 0
        self.moved: defaultdict[str, list[float]] = defaultdict(list)
        """When each table's moves were first seen."""


class Event(Sightings):
    """A duel, a tournament or a draft while it is played."""

    def __init__(self, site: Site, kind: str) -> None:
        super().__init__()
        self.site, self.kind, self.heard_at = site, kind, time.monotonic()

    def note(self, sightings: Iterable[Sighting]) -> bool:
        """Whether any was new."""
        if new := set(sightings) - self.seen:
            self.seen |= new
            self.site.news.update((self.kind, kind) for kind, *_ in new)
            self.heard_at = time.monotonic()
        return bool(new)


class _Client(Client):
    async def receive(self) -> Reply:
        async with asyncio.timeout(SILENCE_SECONDS):
            reply = await super().receive()
        if isinstance(reply, Error) and reply.code not in _REPEATED:
            raise Rejected(reply.code, reply.message)
        return reply


class Player:
    def __init__(self, event: Event) -> None:
        self._event, self._site, self._key = event, event.site, draw_key()
        self._rng = Random(self._site.rng.random())

    async def ask(self, request: Request, kind: type[R]) -> R:
        async def attempt(client: Client) -> R:
            await client.send(request)
            return await client.expect(kind)

        return await self._persist(attempt)

    async def play(self, id: str, invitation: str = "", deck: str | None = None) -> None:
        """A whole match. One against a bot is conceded, as its thinking would take most of the CPU time."""
        event, bot = self._event, RandomPolicy(self._rng)

        async def attempt(client: Client) -> None:
            if hasattr(client, "status"):
                await client.send(table.Join(id, None, client.witness.last_receipt))
            else:
                await client.send(table.TakeSeat(id, invitation, "Player", deck, BOT_STOPS))
            while True:
                match await client.receive():
                    case table.Update(head=head) | table.Snapshot(head=head):
                        if event.note([(Kind.MOVE, head)]):
                            self._site.moved[id].append(time.monotonic())
                        if prompt := client.prompt:
                            await self._think()
                            await client.answer(prompt.number, bot.decide(prompt, client.view))
                    case table.TableStatus(result=result, seats=seats) if result:
                        event.note([(Kind.RESULT, id, result.winners, result.ending)])
                        if result.ending is not (Ending.CONCEDED if any(s.bot for s in seats) else Ending.PLAYED):
                            raise Wrong(f"the match at {id} ended as {result.ending}")
                        event.receipts += client.witness.kept
                        return
                    case table.TableStatus(seats=seats) if any(seat.bot for seat in seats):
                        await client.send(table.ConcedeMatch())
                    case table.TableStatus(stage=Stage.SIDEBOARDING, seats=seats, you=int(you)) if not seats[you].ready:
                        await client.send(table.Sideboard())

        event.tables.add(id)
        await self._persist(attempt)

    async def compete(self, deck: str | None = None) -> None:
        """In the event's tournament, until it is over. A drafter has been entered already."""
        played: set[str] = set()

        async def next_table(client: Client) -> str | None:
            await client.send(tournaments.JoinTournament(self._event.tournament))
            while True:
                match await self._follow(client):
                    case tournaments.TournamentStatus(stage=TournamentStage.OVER):
                        return None
                    case tournaments.OwnEntry(entrant=None) if deck:
                        await client.send(tournaments.Register(deck))
                    case tournaments.OwnEntry(table=str(id)) if id not in played:
                        return id

        while id := await self._persist(next_table):
            await self.play(id)
            played.add(id)

    async def organise(self, players: int) -> None:
        async def attempt(client: Client) -> None:
            await client.send(tournaments.JoinTournament(self._event.tournament))
            while True:
                match await self._follow(client):
                    case tournaments.TournamentStatus(stage=TournamentStage.OVER):
                        return
                    case tournaments.TournamentStatus(round=round) as status if len(status.players) == players:
                        if not round or all(pairing.result for pairing in round.pairings):
                            pair = tournaments.PairRound(round.number + 1 if round else 1)
                            await client.send(pair if status.more_rounds else tournaments.EndTournament())

        await self._persist(attempt)

    async def draft(self, people: int) -> None:
        """From sitting down until every deck is in."""
        event, nonce, pool = self._event, secrets.token_hex(32), list[str]()

        def due(status: drafts.DraftStatus) -> Request | None:
            if not (you := status.you):
                return drafts.SitInDraft(pledge_of(nonce))
            if status.may_start and sum(bool(seat.name) for seat in status.seats) == people:
                return drafts.StartDraft()
            if status.stage is DraftStage.PICKING and you.pack:
                return drafts.PickCard(len(you.pool), self._rng.choice(you.pack))
            stages = {DraftStage.SHUFFLING: drafts.GiveDraftNonce(nonce), DraftStage.BUILDING: drafts.SuggestDeck()}
            return stages.get(status.stage) if you.awaited else None

        async def attempt(client: Client) -> None:
            await client.send(drafts.JoinDraft(event.draft))
            sent = None
            while True:
                match await client.receive():
                    case drafts.DeckSuggested(deck=deck):
                        await client.send(drafts.SubmitDeck(deck))
                    case drafts.DraftStatus(you=you) as status:
                        event.note(in_pool(status))
                        # The same card could be picked again, and the store would then not show the loss.
                        if list(you.pool if you else ())[: len(pool)] != pool:
                            raise Wrong(f"a pool has lost some of its {len(pool)} picks")
                        pool[:] = you.pool if you else ()
                        if status.tournament:
                            event.tournament = status.tournament
                            event.receipts += filter(None, [status.commitment, you and you.receipt])
                            return
                        if (request := due(status)) and sent != (sent := (type(request), len(pool))):
                            await self._think()
                            await client.send(request)

        await self._persist(attempt)

    async def _follow(self, client: Client) -> Reply:
        if isinstance(reply := await client.receive(), tournaments.TournamentStatus):
            self._event.note([(Kind.TOURNAMENT_HEAD, reply.head), *(in_round(reply.round) if reply.round else ())])
        return reply

    async def _think(self) -> None:
        if self._site.thinking:
            await asyncio.sleep(self._site.thinking)

    async def _persist(self, attempt: Callable[[Client], Awaitable[T]]) -> T:
        client, site, failed = _Client(), self._site, None
        while True:
            await site.up.wait()
            url = self._rng.choice([url for url in site.urls if url != failed] or site.urls)
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    await client.connect(url)
                await client.send(Identify(self._key, heartbeat=True))
                await client.expect(Identified)
                return await attempt(client)
            except Exception as error:
                if not is_passing(error):
                    raise
            finally:
                with suppress(AttributeError):
                    client.socket.transport.abort()
            site.reconnections += 1
            failed = url
            if site.up.is_set():
                await asyncio.sleep(_RETRY_SECONDS)
