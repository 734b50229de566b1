"""A tournament in its room: requests go to their handlers, and results and rounds follow in between."""

from contextlib import suppress

from server.model.tournament import Tournament
from server.model.tournament_facts import TournamentCommitted, TournamentEnded
from server.protocol.endpoints import Client
from server.protocol.frames import Enter, RoomRequest
from server.rooms.hosted import Hosted, Timer
from server.rooms.rooms import Rooms
from server.services.host import Host
from server.services.tournaments import running
from server.services.tournaments.live_tournament import LiveTournament, at_tournament
from server.store.tournament_archives import reading_names
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.signing import draw_spare_key
from server.trust.statements import TournamentCommitment
from server.work.accounts import payer
from server.work.loop import on_loop

POLL_SECONDS = 0.5
UNWATCHED_ROUND = 6 * 3600_000
"""Milliseconds without news, after which a round that nobody follows is left until somebody asks for it."""


class TournamentRooms:
    name, prefix = "tournament", Tournament.prefix

    def __init__(self, host: Host, rooms: Rooms) -> None:
        self._host, self._rooms = host, rooms

    def check(self, id: str) -> None:
        id = id.removeprefix(self.prefix)
        if not any(True for _ in self._host.store.reading(Tournament, id)):
            raise Rejected(ErrorCode.NO_SUCH_TOURNAMENT, f"there is no tournament {id!r} on this server")

    async def load(self, id: str) -> Hosted:
        store = self._host.store
        tournament = await on_loop(store.reading(Tournament, id.removeprefix(self.prefix)))
        assert tournament
        names = await on_loop(reading_names(store, tournament))
        return HostedTournament(LiveTournament(self._host, self._rooms, tournament, names))


class HostedTournament(Hosted):
    def __init__(self, live: LiveTournament) -> None:
        self.members, self.linger = live.members, live.host.linger
        self._live = live

    async def resume(self, unowned_since: int | None) -> None:
        live = self._live
        if not live.tournament.committed:
            private, public = draw_spare_key()
            signed = live.host.signer.sign(TournamentCommitment(live.tournament.id, public))
            await live.store(TournamentCommitted(signed, private))
        live.tournament.heed(live.host.store.installation().restore)
        await live.store()
        await running.open_tables(live)

    async def handle(self, client: Client, request: RoomRequest) -> None:
        if not isinstance(request, Enter) and client not in self.members.viewpoints:
            raise Rejected(ErrorCode.NOT_JOINED, "join the tournament first")
        # So many tournaments give an address no more of the server than one.
        organiser, entrants = self._live.tournament.organiser, self._live.tournament.entrants
        if client.player in ([organiser] if organiser else entrants):
            payer().join_address_of(client)
        await at_tournament.handle(self._live, client, request)

    async def advance(self) -> Timer | None:
        live, tournament = self._live, self._live.tournament
        if live.host.outage.since is not None:
            return Timer(POLL_SECONDS)
        await live.gather_results()
        if (due := live.goes_on_at) is not None and due <= now():
            if tournament.schedule.can_go_on(tournament.active):
                with suppress(Rejected):  # The process that pairs was interrupted, and is tried again.
                    await running.pair_round(live)
            else:
                await live.store(TournamentEnded(now()))
        await live.publish()
        if waiting := len(live.untold):
            await running.tell_tables(live)
            return Timer(0 if len(live.untold) < waiting else POLL_SECONDS)
        under_way = tournament.unfinished and now() < tournament.last_news + UNWATCHED_ROUND
        return Timer(POLL_SECONDS) if self.members or under_way or live.goes_on_at is not None else None
