"""Drafts as a kind of room."""

from server.model.draft_pod import DraftPod, DraftRestored
from server.protocol.endpoints import Client
from server.protocol.frames import RoomRequest
from server.rooms.hosted import Hosted, Timer
from server.services.drafts.live_draft import LiveDraft, in_draft
from server.services.host import Host
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.secret import Secret
from server.work.accounts import in_turn_with, payer
from server.work.loop import on_loop


class DraftRooms:
    name, prefix = "draft", DraftPod.prefix

    def __init__(self, host: Host) -> None:
        self._host = host

    def check(self, id: str) -> None:
        if not (id.isprintable() and self._host.store.recorder.select_events(id, limit=1)):
            raise Rejected(ErrorCode.NO_SUCH_TABLE, f"there is no draft {id.removeprefix(self.prefix)!r}")

    async def load(self, id: str) -> Hosted:
        pod = await on_loop(self._host.store.reading(DraftPod, id.removeprefix(self.prefix)))
        assert pod
        return HostedDraft(await LiveDraft.of(self._host, pod))


class HostedDraft(Hosted):
    def __init__(self, live: LiveDraft) -> None:
        self.members, self.linger = live.members, live.host.linger
        self._live = live
        self._in_outage = False

    async def resume(self, unowned_since: int | None) -> None:
        pod, restore = self._live.pod, self._live.host.store.installation().restore
        if restore and restore.id != pod.restore and pod.opened <= restore.at and not pod.tournament:
            await self._live.store(DraftRestored(restore.id, None if pod.commitment else Secret.draw().hex()))

    async def handle(self, client: Client, request: RoomRequest) -> None:
        # So many drafts give an address no more of the server than one. An onlooker's work holds up no drafter.
        if self._live.pod.seat_of(client.player) is not None:
            payer().join_address_of(client)
        with in_turn_with(client):
            await in_draft.handle(self._live, client, request)

    async def advance(self) -> Timer | None:
        live = self._live
        deadlines = {seat: due for seat in live.pod.people if (due := live.deadline(seat)) is not None}
        if self._in_outage or not deadlines:
            return None
        if overdue := [seat for seat, due in deadlines.items() if due <= now()]:
            return Timer(None, lambda: live.store(overdue=overdue))
        return Timer((min(deadlines.values()) + 1 - now()) / 1000)

    async def leave(self, client: Client) -> None:
        self._live.forget(client)
        await self._live.tell_all()

    def outage_began(self) -> None:
        self._in_outage = True

    def outage_ended(self, since: int) -> None:
        self._in_outage, self._live.running_since = False, now()
