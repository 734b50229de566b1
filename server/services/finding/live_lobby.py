"""The lobby in memory: storing its changes, and telling those who are in it. Memory follows the store."""

import asyncio
import secrets
import time
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from server.model.aggregate import Aggregate
from server.model.finding import MatchKind, OfferEnd, OfferEnded, OfferMade, SaidInLobby, TableFound
from server.model.records import DomainEvent
from server.model.table_facts import PlayersFound, SeatReserved
from server.protocol import finding as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.rooms.handlers import Handlers
from server.services.finding.members import LobbyMembers
from server.services.finding.offers import own_offers, settings_for
from server.services.finding.ratings import named
from server.services.finding.series import next_event
from server.services.host import Host
from server.services.people import blocked_by, usable_name
from server.services.tables import timeouts
from server.services.tables.seating import distinct_name, open_table
from server.store.lobby import LINES_KEPT, LatestLines, Offers
from server.store.ratings import Ladder, Ratings
from server.store.views import every_entry
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.work.loop import on_loop
from server.work.slices import Steps

PLAYERS_SHOWN = 100
BYTES_A_SECOND = 2**21
"""Of statuses to all members. A full lobby tells of its changes less often."""


class OpenOffer(NamedTuple):
    number: int
    made: OfferMade
    rating: int


class KeptLine(NamedTuple):
    line: wire.LobbyLine
    version: int
    address: str | None = None
    """It is stored only in a report."""


class LiveLobby:
    """Only its room's task calls it."""

    def __init__(self, host: Host) -> None:
        self.host, self.store, self.members = host, host.store, LobbyMembers()
        self.offers: dict[str, OpenOffer] = {}
        """By player, who has one at most."""
        self.lines: deque[KeptLine] = deque(maxlen=LINES_KEPT)
        self.declined: dict[tuple[str, str], int] = {}
        """For each challenger and challenged, when."""
        self._revocations: int | None = None
        self._published = b""
        self._quiet_until = 0.0

    async def review(self) -> None:
        """Reads the offers and the lines: at first, and again whenever somebody may have been banned or erased."""
        if (revocations := self.host.revocations) == self._revocations:
            return
        self.store.caught_up(self.store.moderation)
        before, self.offers = self.offers, await on_loop(self._reading_offers())
        lines = await on_loop(self._reading_lines())
        if lines != self.lines:
            self.lines = lines
            for player in list(self.members.audiences):
                await self.members.tell_at_length(player, self.chat_for(player))
                await asyncio.sleep(0)
        await self.tell_own(offer.made.to for player, offer in before.items() if player not in self.offers)
        self._revocations = revocations

    def _reading_offers(self) -> Steps[dict[str, OpenOffer]]:
        view, ratings = (yield from self.store.reading_view(Offers)), (yield from self.store.reading_view(Ratings))
        offers = {}
        for offer in every_entry(view.open):
            if made := offer.made:
                offers[offer.player] = OpenOffer(offer.number, made, _rating(ratings, offer.player, made.kind))
            yield
        return offers

    def _reading_lines(self) -> Steps[deque[KeptLine]]:
        known = {(kept.line.by.player, kept.version): kept for kept in self.lines}
        lines: deque[KeptLine] = deque(maxlen=LINES_KEPT)
        ratings = yield from self.store.reading_view(Ratings)
        for player, version in (yield from self.store.reading_view(LatestLines)).latest():
            # A line that was under way can be stored just after its speaker has asked to be erased.
            if self.store.moderation.ban_of(player, now()) or ratings.player(player).erased:
                continue
            if (player, version) in known:
                lines.append(known[player, version])
            else:
                said = next(self.store.events_after(SaidInLobby.prefix + player, version - 1, limit=1)).fact
                lines += [KeptLine(shown_line(player, said), version)] if isinstance(said, SaidInLobby) else []
            yield
        return lines

    def player_of(self, client: Client) -> str:
        if (player := self.members.viewpoints.get(client)) is None:
            raise Rejected(ErrorCode.NOT_JOINED, "join the lobby first")
        return player

    async def refresh(self, player: str) -> None:
        """A member's name and blocks, which can be changed from elsewhere."""
        members = self.members
        members.blocked[player] = await blocked_by(self.store, player)
        if person := await named(self.store, player):
            members.named[player] = person
        else:
            members.named.pop(player, None)

    async def person_of(self, client: Client) -> wire.NamedPlayer:
        """For whatever shows their name to others."""
        await self.refresh(player := self.player_of(client))
        if (person := self.members.named.get(player)) is None:
            raise Rejected(ErrorCode.NOT_NOW, "give yourself a name first")
        usable_name(self.store, person.name, player)
        return person

    async def open_offer(self, player: str, event: DomainEvent) -> None:
        made = event.fact
        assert isinstance(made, OfferMade)
        rating = _rating(await on_loop(self.store.reading_ratings()), player, made.kind)
        await self.host.committer.commit(event)
        self.offers[player] = OpenOffer(event.originator_version, made, rating)
        await self.tell_own([player, made.to])

    async def end_offers(self, ends: dict[str, OfferEnd]) -> None:
        await self._close({player: OfferEnded(now(), why) for player, why in ends.items()})

    async def seat(self, people: Sequence[wire.NamedPlayer], kind: MatchKind) -> None:
        """Opens their table and ends their offers, all or nothing."""
        table = open_table(kind.format, settings_for(kind), [None] * len(people))
        for seat, person in enumerate(people):
            name = distinct_name(table, person.name)
            table.trigger_event(SeatReserved(seat, secrets.token_urlsafe(16), name, player=person.player))
        table.trigger_event(PlayersFound(now() + timeouts.STRANGER))
        await self._close({person.player: TableFound(now(), table.id, kind) for person in people}, table)

    async def _close(self, facts: dict[str, OfferEnded | TableFound], *beside: Aggregate) -> None:
        await self.host.committer.commit(*(next_event(self.store, *each) for each in facts.items()), *beside)
        closed = [self.offers.pop(player) for player in facts if player in self.offers]
        await self.tell_own([*facts, *(offer.made.to for offer in closed)])

    async def tell_own(self, players: Iterable[str | None]) -> None:
        for player in dict.fromkeys(players):
            if player and player in self.members.audiences:
                self.members.tell(player, await own_offers(self.store, player))

    def chat_for(self, player: str) -> bytes:
        blocked = self.members.blocked.get(player, ())
        lines = tuple(kept.line for kept in self.lines if kept.line.by.player not in blocked)
        return encode(wire.LobbyChat(lines, earlier=True))

    def status(self) -> bytes:
        present = self.members.audiences
        kinds = Counter(
            each.made.kind for player, each in self.offers.items() if not each.made.to and player in present
        )
        players = tuple(islice(reversed(self.members.named.values()), PLAYERS_SHOWN))
        return encode(wire.LobbyStatus(len(present), players, tuple(wire.Queue(*each) for each in kinds.most_common())))

    async def publish(self) -> None:
        """Tells of any change, unless too much has been sent lately."""
        if time.monotonic() < self._quiet_until or (frame := self.status()) == self._published:
            return
        self._published = frame
        await self.members.tell_each(frame)
        if (seconds := len(frame) * len(self.members) / BYTES_A_SECOND) > 0.05:
            self._quiet_until = time.monotonic() + seconds


def shown_line(player: str, said: SaidInLobby) -> wire.LobbyLine:
    return wire.LobbyLine(wire.NamedPlayer(player, said.name, said.claimed), said.text, said.at)


def _rating(ratings: Ratings, player: str, kind: MatchKind) -> int:
    return ratings.skill(player, Ladder.of(kind.format, kind.seats)).rating


in_lobby_room = Handlers[LiveLobby]()
"""These run in the lobby's room, one at a time."""
