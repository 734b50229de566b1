"""A tournament in memory: storing its changes, and telling those who follow it."""

import time
from itertools import islice

from msgspec.structs import replace

from server.model.aggregate import Aggregate
from server.model.records import Fact
from server.model.tournament import Sealed, Seals, Tournament
from server.model.tournament_facts import MOST_ENTRIES, Presence
from server.protocol.endpoints import Client
from server.protocol.frames import Enter, encode
from server.protocol.tournaments import OwnEntry, TournamentStatus
from server.rooms.handlers import Handlers
from server.rooms.members import Members
from server.rooms.rooms import Rooms
from server.services.host import Host
from server.services.tournaments.reports import Reports
from server.services.tournaments.status import tournament_status
from server.store.tournament_archives import Opening, locked_deck
from server.system.time import now
from server.tournament.matches import Entrant
from server.work.loop import on_loop
from server.work.slices import Steps
from server.work.suspending import in_slices

BYTES_A_SECOND = 4 * 2**20
"""Of statuses to all who follow. A large tournament tells of its changes less often."""
SECONDS_BETWEEN_NEWS = 1
SOCKETS_TOLD_EARLY = 4
"""In the meantime the organiser, and each player whose own entry has changed, is told this often and on so many."""


class ServerClient:
    """What a room sees of the server's own requests."""

    def __init__(self) -> None:
        self.player: str | None = None
        self.device: str | None = None
        self.address: str | None = None
        self.is_local = False

    def send(self, frame: bytes) -> None:
        return

    def dismiss(self) -> None:
        return


class LiveTournament:
    """Only its room's task calls it. After any exception but Rejected it may be ahead of the store, and is dropped."""

    def __init__(self, host: Host, rooms: Rooms, tournament: Tournament, names: list[str]) -> None:
        self.host, self.tournament, self.names = host, tournament, names
        self.members = Members[str]()
        """By player, with an empty string for those who have not said who they are."""
        self.untold = tournament.unfinished
        """Tables that may not have heard of the round, or of its end or cancellation."""
        self.opening: Opening | None = None
        """Of its archive, while somebody is downloading that."""
        self._rooms = rooms
        self._reports = Reports(host.store, tournament)
        self._status: tuple[int, TournamentStatus] | None = None
        self._published = self._concerned_told = tournament.version
        self._quiet_until = self._concerned_quiet_until = 0.0
        self._own: dict[Client, OwnEntry] = {}
        """What each was last told."""
        self._titles: dict[str, str] = {}

    @property
    def goes_on_at(self) -> int | None:
        """When the next round is paired, or the tournament ends, without the organiser."""
        tournament = self.tournament
        if (pause := tournament.plan.break_seconds) is None or tournament.is_over or tournament.unfinished:
            return None
        if not tournament.rounds:
            return None if tournament.organiser else 0
        return tournament.last_news + 1000 * pause

    @property
    def is_full(self) -> bool:
        entries = self.tournament.entries
        taken = sum(entry.presence in (Presence.ACTIVE, Presence.EXPECTED) for entry in entries)
        return taken >= self.tournament.plan.capacity or len(entries) >= MOST_ENTRIES

    async def store(self, *facts: Fact, beside: Aggregate | None = None) -> None:
        """These and any that have been applied already, together or not at all."""
        tournament = self.tournament
        for fact in facts:
            tournament.trigger_event(fact)
        if tournament.pending_events:
            beside = await self._sealed() if tournament.is_over else beside
            await self.host.committer.insist(tournament, *filter(None, [beside]))

    async def gather_results(self) -> None:
        await on_loop(self._reports.gathering())
        await self.store()

    async def direct(self, request: Enter) -> None:
        """Has a table's room handle it, on whichever server that is."""
        client = ServerClient()
        (await self._rooms.enter(client, request)).leave(client)

    async def admit(self, client: Client) -> None:
        await self.publish()
        player = client.player or ""
        frame = encode(await self.status())
        self.members.add(client, player)
        client.send(frame)
        self._own[client] = self._own_entry(player, self._seats(), self.is_full)
        client.send(encode(self._own[client]))

    async def status(self) -> TournamentStatus:
        tournament = self.tournament
        if self._status is None or self._status[0] != tournament.version:
            self._status = tournament.version, await in_slices(lambda: tournament_status(tournament, self.names))
        times = tournament.round_ends if tournament.unfinished else None, self.goes_on_at
        ends_in, goes_on_in = (None if at is None else max(at - now(), 0) for at in times)
        return replace(self._status[1], ends_in=ends_in, goes_on_in=goes_on_in)

    async def publish(self) -> None:
        """Tells everybody of any change. If too much has been sent lately, it tells only those whom it concerns."""
        version, everybody = self.tournament.version, time.monotonic() >= self._quiet_until
        if self._published == version:
            return
        if not everybody and (self._concerned_told == version or time.monotonic() < self._concerned_quiet_until):
            return
        self._concerned_told, self._published = version, version if everybody else self._published
        if not self.members:
            return
        await on_loop(self._telling(frame := encode(await self.status()), everybody))
        if not everybody:
            self._concerned_quiet_until = time.monotonic() + SECONDS_BETWEEN_NEWS
        elif (seconds := len(frame) * len(self.members) / BYTES_A_SECOND) > 0.05:
            self._quiet_until = time.monotonic() + seconds

    def _telling(self, frame: bytes, everybody: bool) -> Steps[None]:
        """Each follower is an audience of their own, and there may be thousands."""
        seats, full, told = self._seats(), self.is_full, self._own
        self._own = {client: own for client, own in told.items() if client in self.members.viewpoints}
        for player, audience in self.members.audiences.items():
            own = self._own_entry(player, seats, full)
            concerned = (client for client in audience if own.organiser or own != told.get(client))
            for client in audience if everybody else islice(concerned, SOCKETS_TOLD_EARLY * bool(player)):
                client.send(frame)
                if own != told.get(client):
                    self._own[client] = own
                    client.send(encode(own))
                yield
            yield

    def _seats(self) -> dict[Entrant, tuple[str, int]]:
        places = self.tournament.places
        return {
            entrant: (table, seat)
            for table in self.tournament.unfinished
            for seat, entrant in enumerate(places[table].pairing.players)
        }

    def _own_entry(self, player: str, seats: dict[Entrant, tuple[str, int]], full: bool) -> OwnEntry:
        tournament = self.tournament
        organiser, entrant = player == tournament.organiser, tournament.entrants.get(player)
        if entrant is None:
            return OwnEntry(organiser, tournament.admits(None) and not full)
        entry = tournament.entries[entrant]
        if entry.deck not in self._titles:
            self._titles[entry.deck] = locked_deck(self.host.store, entry).deck.name
        has_place = entry.presence in (Presence.ACTIVE, Presence.EXPECTED) or not full
        admitted = tournament.admits(entrant) and entry.presence is not Presence.REMOVED and has_place
        table, seat = seats.get(entrant, (None, None))
        return OwnEntry(organiser, admitted, entrant, self._titles[entry.deck], entry.has_played, table, seat)

    async def _sealed(self) -> Seals:
        tournament = self.tournament
        seal = await in_slices(lambda: tournament.seal(self.host.signer))
        seals = await on_loop(self.host.store.reading(Seals, tournament.id)) or Seals(tournament.id)
        seals.trigger_event(Sealed(seal))
        return seals


at_tournament = Handlers[LiveTournament]()
"""These run in the tournament's room, one at a time."""
