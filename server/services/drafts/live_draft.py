"""A draft in its room: what each client is told, and how long the others wait for a person."""

from collections.abc import Iterable
from typing import Self

from domain.cards.decklists.entries import Section
from domain.cards.mana import SPLIT
from domain.limited.draft import BASIC_LANDS
from server.bots.drafting.rating import ratings
from server.cards.decks import ListedCard, described
from server.model.aggregate import Aggregate
from server.model.draft_pod import DraftPod, DraftStage
from server.model.records import Fact
from server.model.tournament_facts import BotEntry
from server.protocol import drafts as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.rooms.handlers import Handlers
from server.rooms.members import Members
from server.services.drafts import steps
from server.services.host import Host
from server.services.people import name_of
from server.services.tournaments.creating import new_tournament
from server.store.draft_archives import is_revealed
from server.system.names import MAX_NAME
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.draft_archive import DraftReceipt
from server.work.loop import on_loop
from server.work.slices import Steps
from server.work.suspending import in_slices

NONCE_WAIT = 60_000
BUILDING_TIME = 25 * 60_000
"""If the picks are timed."""
ABSENCE = {DraftStage.PICKING: 60_000, DraftStage.BUILDING: 10 * 60_000}
"""How long somebody who is not connected is waited for."""


class LiveDraft:
    def __init__(self, host: Host, pod: DraftPod) -> None:
        self.host, self.pod = host, pod
        self.rate = ratings(pod.cards, pod.supply)
        self.members: Members[str] = Members()
        """By player."""
        self.names: dict[str, str] = {}
        self.running_since = now()
        """No clock runs while the server is down, or while no drafter is here."""
        self._sent: dict[Client, set[str]] = {}
        self._described: dict[str, ListedCard] = {}
        self._last_status: dict[Client, bytes] = {}

    @classmethod
    async def of(cls, host: Host, pod: DraftPod) -> Self:
        live = cls(host, pod)
        for drafter in pod.drafters:
            if drafter.player:
                await live.read_name(drafter.player)
        return live

    async def read_name(self, player: str) -> None:
        """A draft stores no name, so that one can be erased."""
        self.names[player] = await name_of(self.host.store, player) or ""

    def admit(self, client: Client, player: str) -> None:
        if not self.attended:
            self.running_since = now()
        self.forget(client)
        self.members.add(client, player)

    def forget(self, client: Client) -> None:
        self.members.remove(client)
        self._sent.pop(client, None)
        self._last_status.pop(client, None)

    @property
    def attended(self) -> bool:
        return any(drafter.player in self.members.audiences for drafter in self.pod.drafters)

    def seat(self, client: Client, *stages: DraftStage) -> int:
        """Raises Rejected unless the client has one, and the draft is at one of those stages."""
        if (seat := self.pod.seat_of(self.members.viewpoints.get(client))) is None:
            raise Rejected(ErrorCode.FORBIDDEN, "you have no seat in this draft")
        self.check_stage(*stages)
        return seat

    def check_stage(self, *stages: DraftStage) -> None:
        if stages and self.pod.stage not in stages:
            raise Rejected(ErrorCode.NOT_NOW, f"that is for {stages[0]}, and this draft is at {self.pod.stage}")

    def may_start(self, player: str) -> bool:
        pod = self.pod
        in_charge = player == pod.organiser or pod.organiser not in self.members.audiences
        return pod.stage is DraftStage.SEATING and in_charge and pod.seat_of(player) is not None

    def deadline(self, seat: int) -> int | None:
        """When the draft goes on without that person."""
        pod, drafter = self.pod, self.pod.drafters[seat]
        if not (drafter.player and pod.is_awaited(seat) and self.attended):
            return None
        since = max(drafter.asked_at, self.running_since)
        if pod.stage is DraftStage.SHUFFLING:
            return since + NONCE_WAIT
        limits = []
        if seconds := pod.rules.pick_seconds:
            limits.append(since + (1000 * seconds if pod.stage is DraftStage.PICKING else BUILDING_TIME))
        if drafter.player not in self.members.audiences:
            limits.append(max(self.members.absent_since(drafter.player), self.running_since) + ABSENCE[pod.stage])
        return min(limits, default=None)

    async def store(self, *facts: Fact, overdue: Iterable[int] = ()) -> None:
        """With all that follows from them, in one transaction. Nobody is told before that."""
        pod = self.pod
        for fact in facts:
            pod.trigger_event(fact)
        await in_slices(lambda: steps.act_for(pod, self.rate, tuple(overdue)))
        made = await self._tournament() if pod.stage is DraftStage.BUILDING else []
        await self.host.committer.insist(pod, *made)
        await self.tell_all()

    async def _tournament(self) -> list[Aggregate]:
        pod = self.pod
        if not all(drafter.deck for drafter in pod.drafters):
            return []
        decks = await in_slices(lambda: steps.playable_decks(pod))
        players = [drafter.player or BotEntry(f"Seat {seat + 1}") for seat, drafter in enumerate(pod.drafters)]
        title = f"{pod.supply.name[: MAX_NAME - 7]} {pod.rules.kind}"
        entries = zip(players, decks, strict=True)
        tournament, locked = new_tournament(title, steps.tournament_plan(pod, decks), None, entries, pods=[pod])
        return [tournament, *locked]

    async def tell_all(self) -> None:
        await on_loop(self._telling_all())

    def _telling_all(self) -> Steps[None]:
        revealed = is_revealed(self.host.store, self.pod)
        for player, audience in self.members.audiences.items():
            status = self._status(player, revealed)
            frame = encode(status)
            for client in audience:
                if self._last_status.get(client) != frame:
                    self._last_status[client] = frame
                    yield from self.telling(client, frame, (*status.you.pack, *status.you.pool) if status.you else ())
            yield

    def telling(self, client: Client, frame: bytes, names: Iterable[str]) -> Steps[None]:
        """First the text of those cards, if it is new to the client."""
        sent = self._sent.setdefault(client, set())
        if new := sorted({*names, *BASIC_LANDS.values()} - sent):
            sent.update(new)
            for name in new:
                if name not in self._described:
                    self._described[name] = self._listed(name)
                    yield
            client.send(encode(wire.DraftCards(tuple(self._described[name] for name in new))))
        client.send(frame)
        yield

    def _listed(self, name: str) -> ListedCard:
        card, basics = self.pod.cards[name], [self.pod.cards[basic] for basic in BASIC_LANDS.values()]
        front = card.faces[0].name
        short = front if front != name and card.layout not in SPLIT else None
        return described(ListedCard(name, 1, Section.MAIN, front_name=short), card, basics)

    def _status(self, player: str, revealed: bool) -> wire.DraftStatus:
        pod, draft, seat = self.pod, self.pod.draft, self.pod.seat_of(player)
        made = sum(pick.round == draft.round for pick in draft.picks[seat]) if draft and seat is not None else 0
        return wire.DraftStatus(
            pod.id,
            pod.supply.name,
            pod.rules,
            pod.stage,
            tuple(map(self._drafter, range(pod.rules.seats))),
            pod.left_out if pod.stage is DraftStage.SEATING else (),
            self.may_start(player),
            pod.commitment,
            draft.round + 1 if draft else 0,
            pod.rules.pack_count,
            made + 1,
            None if seat is None else self._own(seat),
            pod.tournament,
            revealed and seat is not None,
            pod.foreseeable,
        )

    def _drafter(self, seat: int) -> wire.DrafterStatus:
        pod, player = self.pod, self.pod.drafters[seat].player
        bot = not player and pod.stage is not DraftStage.SEATING
        name = (self.names[player] or f"Player {seat + 1}") if player else f"Bot {seat + 1}" if bot else ""
        packs = len(pod.draft.queues[seat]) if pod.draft else 0
        return wire.DrafterStatus(name, bot, player in self.members.audiences, packs, bool(pod.drafters[seat].deck))

    def _own(self, seat: int) -> wire.OwnSeat:
        pod, drafter, deadline = self.pod, self.pod.drafters[seat], self.deadline(seat)
        whole, receipt = pod.draft and pod.draft.over, DraftReceipt(pod.id, seat, drafter.nonce, pod.pool(seat))
        return wire.OwnSeat(
            seat,
            pod.is_awaited(seat),
            pod.draft.pack(seat) if pod.draft else (),
            pod.pool(seat),
            drafter.deck,
            deadline and max(deadline - now(), 0),
            pod.signer(self.host.signer).sign(receipt) if whole else None,
        )


in_draft = Handlers[LiveDraft]()
