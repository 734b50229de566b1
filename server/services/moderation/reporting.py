"""Blocking and reporting somebody at one's table or in the lobby."""

import secrets

from projections.view import Onlooker
from server.model.blocks import Blocks, PlayerBlocked
from server.model.finding import SaidInLobby
from server.model.report import Person, Quote, Report, ReportMade
from server.protocol import moderation as wire
from server.protocol.endpoints import Client
from server.protocol.finding import BlockInLobby, ReportInLobby
from server.protocol.frames import encode
from server.services.finding.live_lobby import LiveLobby, in_lobby_room
from server.services.finding.ratings import named, no_such_player
from server.services.host import Host
from server.services.people import current, identified, name_of, until_stored
from server.services.tables.match import Match, at_table
from server.store.reports import ReportList, Reports
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.work.loop import on_loop

MOST_BLOCKED = 500
MOST_OPEN_REPORTS = 20
QUOTED = 50
"""The latest lines of the person who is reported, and as many of everybody's, so that neither can bury the other."""


@at_table
async def block(match: Match, client: Client, request: wire.Block) -> None:
    host, (subject, _) = match.host, _subject(match, client, request)
    if (player := subject.player) is None:
        raise Rejected(ErrorCode.NOT_NOW, f"{subject.name} has not identified themselves, so they can only be muted")
    blocked = await _block(host, identified(client), player)
    for member in match.members:
        if member.player == client.player:
            match.members.blocked[member] = blocked
    client.send(encode(wire.Blocked(subject.name)))


@in_lobby_room
async def block_in_lobby(lobby: LiveLobby, client: Client, request: BlockInLobby) -> None:
    player, subject = lobby.player_of(client), await _subject_in_lobby(lobby, client, request.player)
    lobby.members.blocked[player] = await _block(lobby.host, player, request.player)
    await lobby.members.tell_at_length(player, lobby.chat_for(player))
    await lobby.tell_own([player])
    client.send(encode(wire.Blocked(subject.name)))


async def _block(host: Host, player: str, other: str) -> frozenset[str]:
    """Everybody whom that player has now blocked."""

    async def attempt() -> frozenset[str]:
        blocks = await current(host.store, Blocks, player)
        if other not in blocks.players:
            if len(blocks.players) >= MOST_BLOCKED:
                raise Rejected(ErrorCode.FORBIDDEN, f"a player may block {MOST_BLOCKED} others: unblock one first")
            blocks.trigger_event(PlayerBlocked(now(), other))
            await host.committer.commit(blocks)
        return frozenset(blocks.players)

    return await until_stored(attempt)


@at_table
async def report(match: Match, client: Client, request: wire.MakeReport) -> None:
    store, table, reason = match.host.store, match.table, one_line(request.reason, "a reason")
    (subject, address), player, own = _subject(match, client, request), identified(client), match.viewpoint_of(client)
    name = table.name(own) if isinstance(own, int) else await name_of(store, player) or "A spectator"
    games = tuple(game.id for game in table.games if game.started)
    chat = _evidence(match, client, subject)
    await _report(
        match.host, client, ReportMade(now(), Person(name, player), subject, address, reason, table.id, games, chat)
    )


@in_lobby_room
async def report_in_lobby(lobby: LiveLobby, client: Client, request: ReportInLobby) -> None:
    store, player, reason = lobby.store, lobby.player_of(client), one_line(request.reason, "a reason")
    subject, by = await _subject_in_lobby(lobby, client, request.player), await name_of(store, player) or "A guest"
    addresses = [kept.address for kept in reversed(lobby.lines) if kept.line.by.player == subject.player]
    addresses += (each.address for each in lobby.members.audiences.get(request.player, ()))
    everybodys = [kept.line for kept in lobby.lines][-QUOTED:]
    chat = [
        Quote(line.at, Person(line.by.name, line.by.player), line.text)
        for line in everybodys
        if line.by.player != subject.player
    ]
    for event in reversed(store.last_events(SaidInLobby.prefix + request.player, QUOTED)):
        if isinstance(said := event.fact, SaidInLobby):
            chat.append(Quote(said.at, Person(said.name, subject.player), said.text))
    address, quotes = next(filter(None, addresses), None), tuple(sorted(chat, key=lambda quote: quote.at))
    await _report(lobby.host, client, ReportMade(now(), Person(by, player), subject, address, reason, "", (), quotes))


async def _report(host: Host, client: Client, made: ReportMade) -> None:
    store, name = host.store, made.about.name
    # One who was reported already can be again, once a moderator has dealt with that.
    view = await on_loop(store.reading_view(Reports))
    waiting = view.page(ReportList.OPEN_BY.of(made.by.player), None, MOST_OPEN_REPORTS)
    earlier = (store.get(Report, entry.report) for entry in waiting.entries)
    if any(each and each.made and (each.made.table, each.made.about) == (made.table, made.about) for each in earlier):
        raise Rejected(ErrorCode.NOT_NOW, f"you have reported {name} already, and a moderator will see it")
    if len(waiting.entries) >= MOST_OPEN_REPORTS:
        raise Rejected(ErrorCode.FORBIDDEN, f"a player may have {MOST_OPEN_REPORTS} reports waiting for a moderator")
    report = Report(secrets.token_hex(8))
    report.trigger_event(made)
    await host.committer.commit(report)
    client.send(encode(wire.Reported(name)))


async def _subject_in_lobby(lobby: LiveLobby, client: Client, player: str) -> Person:
    if player == lobby.player_of(client):
        raise Rejected(ErrorCode.MALFORMED, "that is yourself")
    if (person := await named(lobby.store, player)) is None:
        raise no_such_player(player)
    return Person(person.name, player)


def _subject(match: Match, client: Client, request: wire.AboutSomebody) -> tuple[Person, str | None]:
    """With their address, if it is known."""
    table, members, own = match.table, match.members, match.viewpoint_of(client)
    player = identified(client)
    if (request.seat is None) == (request.line is None):
        raise Rejected(ErrorCode.MALFORMED, "give either a `seat` or a spectator's `line`")
    if request.seat is None:
        lines = members.spectators_chat if own is Onlooker.SPECTATOR else ()
        if (said := next((each for each in lines if each.line.at == request.line), None)) is None:
            raise Rejected(ErrorCode.NOT_NOW, "the table no longer holds that line")
        subject, address = Person(said.line.name, said.player), said.address
    elif request.seat in table.people and (taken := table.seats[request.seat]):
        subject, address = Person(taken.setup.name, taken.player), members.addresses.get(request.seat)
    else:
        raise Rejected(ErrorCode.NOT_NOW, f"no person sits in seat {request.seat}")
    if subject.player == player or request.seat == own:
        raise Rejected(ErrorCode.MALFORMED, "that is yourself")
    return subject, address


def _evidence(match: Match, client: Client, subject: Person) -> tuple[Quote, ...]:
    if match.viewpoint_of(client) is Onlooker.SPECTATOR:
        chat = [Quote(s.line.at, Person(s.line.name, s.player), s.line.text) for s in match.members.spectators_chat]
    else:
        chat = [Quote(said.at, Person(said.name, said.player), said.text) for said in match.table.chat]
    theirs = [at for at, quote in enumerate(chat) if quote.speaker == subject]
    return tuple(chat[at] for at in sorted({*theirs[-QUOTED:], *range(len(chat))[-QUOTED:]}))
