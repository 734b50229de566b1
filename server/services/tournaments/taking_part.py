"""What anybody can ask of a tournament: to follow it, to play in it, and to have its files."""

from server.model.tournament_facts import Presence, PresenceChanged
from server.protocol import tournaments as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.people import identified
from server.services.tournaments.archive_parts import archive_part
from server.services.tournaments.creating import enter, lock_deck
from server.services.tournaments.live_tournament import LiveTournament, at_tournament
from server.services.tournaments.status import StandingRow, shown_round, standing_rows
from server.store.tournament_archives import reading_name
from server.system.rejections import ErrorCode, Rejected
from server.system.spreadsheets import csv_file
from server.system.time import now
from server.tournament.matches import Entrant
from server.work.accounts import on_behalf_of
from server.work.loop import on_loop
from server.work.slices import Steps
from server.work.suspending import in_slices

MOST_CHANGES = 30
"""Of one entry's list and presence. Each is read whenever the tournament is loaded."""


async def acknowledge(live: LiveTournament, client: Client) -> None:
    await live.publish()
    client.send(encode(wire.Acknowledged()))


@at_tournament
async def join_tournament(live: LiveTournament, client: Client, request: wire.JoinTournament) -> None:
    await live.admit(client)
    await acknowledge(live, client)


@at_tournament
async def register(live: LiveTournament, client: Client, request: wire.Register) -> None:
    tournament, player = live.tournament, identified(client)
    entrant = tournament.entrants.get(player)
    if tournament.drafts:
        raise Rejected(ErrorCode.FORBIDDEN, "this tournament is played with the decks that were handed in at its draft")
    if entrant is not None and tournament.entries[entrant].has_played:
        raise Rejected(ErrorCode.NOT_NOW, "your list is locked, since you have been paired")
    _check_admitted(live, entrant)
    deck = await live.host.decks.deck_for_a_room(client, request.deck, tournament.plan.format, tournament.plan.settings)
    if entrant is None:
        entrant = enter(tournament, player)
        live.names.append("")
    entry = tournament.entries[entrant]
    live.names[entrant] = await on_loop(reading_name(live.host.store, entry))
    back = [] if entry.presence is Presence.ACTIVE else [PresenceChanged(now(), entrant, Presence.ACTIVE)]
    await live.store(*back, beside=lock_deck(tournament, entrant, deck))
    await acknowledge(live, client)


@at_tournament
async def check_in(live: LiveTournament, client: Client, request: wire.CheckIn) -> None:
    _check_admitted(live, entrant := _entrant(live, client))
    await change_presence(live, client, entrant, Presence.ACTIVE)


@at_tournament
async def drop(live: LiveTournament, client: Client, request: wire.Drop) -> None:
    _check_not_removed(live, entrant := _entrant(live, client))
    await change_presence(live, client, entrant, Presence.DROPPED)


async def change_presence(live: LiveTournament, client: Client, entrant: Entrant, presence: Presence) -> None:
    check_not_over(live)
    if live.tournament.entries[entrant].presence is not presence:
        await live.store(PresenceChanged(now(), entrant, presence))
    await acknowledge(live, client)


@at_tournament
async def read_round(live: LiveTournament, client: Client, request: wire.ReadRound) -> None:
    if not 1 <= request.round <= len(live.tournament.rounds):
        raise Rejected(ErrorCode.NOT_NOW, f"no round {request.round} has been paired")
    client.send(encode(shown_round(live.tournament, request.round)))


@at_tournament
async def export_standings(live: LiveTournament, client: Client, request: wire.ExportStandings) -> None:
    status = await live.status()
    with on_behalf_of(client):
        content = await in_slices(lambda: csv_file(StandingRow, standing_rows(status)))
    client.send(encode(wire.TournamentFile(f"standings-{status.tournament}.csv", content)))


@at_tournament
async def export_tournament(live: LiveTournament, client: Client, request: wire.ExportTournament) -> None:
    tournament, player = live.tournament, identified(client)
    entrant = tournament.entrants.get(player)
    if player != tournament.organiser and (entrant is None or not tournament.entries[entrant].has_played):
        raise Rejected(ErrorCode.FORBIDDEN, "the archive shows every card, so it is for the organiser and the players")
    if not tournament.is_over:
        raise Rejected(ErrorCode.NOT_NOW, "the archive is released when the tournament ends")
    with on_behalf_of(client):
        content, following = await archive_part(live, request.part)
        await on_loop(_sending(client, wire.TournamentFile(f"tournament-{tournament.id}.tar", content, following)))


def _sending(client: Client, file: wire.TournamentFile) -> Steps[None]:
    """One tape can have megabytes, and each of these steps copies it."""
    yield
    frame = encode(file)
    yield
    client.send(frame)


def check_not_over(live: LiveTournament) -> None:
    if live.tournament.is_over:
        raise Rejected(ErrorCode.NOT_NOW, "the tournament is over")


def check_has_room_for(live: LiveTournament, entrant: Entrant | None) -> None:
    tournament = live.tournament
    entry = None if entrant is None else tournament.entries[entrant]
    check_not_over(live)
    if not tournament.admits(entrant):
        raise Rejected(ErrorCode.NOT_NOW, "it is too late to come into this tournament")
    if not (entry and entry.presence in (Presence.ACTIVE, Presence.EXPECTED)) and live.is_full:
        raise Rejected(ErrorCode.NOT_NOW, f"this tournament is full: it takes {tournament.plan.capacity} players")
    if entry and entry.changes >= MOST_CHANGES:
        raise Rejected(ErrorCode.FORBIDDEN, f"an entry can be changed {MOST_CHANGES} times")


def _check_admitted(live: LiveTournament, entrant: Entrant | None) -> None:
    if entrant is not None:
        _check_not_removed(live, entrant)
    check_has_room_for(live, entrant)


def _check_not_removed(live: LiveTournament, entrant: Entrant) -> None:
    if live.tournament.entries[entrant].presence is Presence.REMOVED:
        raise Rejected(ErrorCode.FORBIDDEN, "the organiser has removed you from this tournament")


def _entrant(live: LiveTournament, client: Client) -> Entrant:
    if (entrant := live.tournament.entrants.get(identified(client))) is None:
        raise Rejected(ErrorCode.FORBIDDEN, "you have not registered for this tournament")
    return entrant
