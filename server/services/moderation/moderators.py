"""What a moderator can ask for. Each act is stored as a line of the record, so none can go unrecorded."""

from collections.abc import Callable

from domain.events.game import Decision
from domain.events.judging import Act, Judging
from server.model import moderation as acts
from server.model.account import DAY
from server.model.aggregate import Aggregate
from server.model.identity import TypedSecret
from server.model.moderation import Moderation
from server.model.report import Report, ReportClosed
from server.model.table_facts import Ending
from server.protocol import moderation as wire
from server.protocol.endpoints import Client
from server.protocol.frames import Error, encode
from server.services.host import Host, in_lobby
from server.services.moderation.record import status, who
from server.services.people import find_player, until_stored
from server.services.tables.judge_acts import decide
from server.services.tables.match import Match, at_table
from server.store.reports import ReportList, Reports
from server.system.addresses import typed_client_address
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.work.loop import on_loop

REPORTS_A_PAGE = 10
AT_TABLES = "Moderator"
"""The name under which a moderator ends a game, in place of a judge's."""
_HOUR = DAY // 24


def invitation(by: str | None, uses: int, days: int) -> tuple[str, acts.InvitationIssued]:
    code, digest = TypedSecret.INVITATION.draw()
    return code, acts.InvitationIssued(now(), by, digest, uses, now() + days * DAY)


@in_lobby
async def read_moderation(host: Host, client: Client, request: wire.ReadModeration) -> None:
    _moderator(host, client)
    await _send_status(host, client, request.before)


@in_lobby
async def list_reports(host: Host, client: Client, request: wire.ListReports) -> None:
    _moderator(host, client)
    view = await on_loop(host.store.reading_view(Reports))
    page = view.page(ReportList.CLOSED if request.closed else ReportList.OPEN, request.after, REPORTS_A_PAGE)
    shown = []
    for entry in page.entries:
        if (report := host.store.get(Report, entry.report)) and (made := report.made):
            outcome = f"{await on_loop(who(host.store, closed.by))}: {closed.note}" if (closed := report.closed) else ""
            shown.append(wire.ShownReport(report.id, made, outcome))
    client.send(encode(wire.ReportPage(tuple(shown), page.next)))


@in_lobby
async def close_report(host: Host, client: Client, request: wire.CloseReport) -> None:
    async def attempt() -> None:
        by, note = _moderator(host, client), one_line(request.note, "a note")
        report = host.store.get(Report, request.report)
        if not (report and report.made) or report.closed:
            raise Rejected(ErrorCode.NOT_NOW, "there is no such open report: another moderator may have closed it")
        if report.made.about.player == by:
            raise Rejected(ErrorCode.FORBIDDEN, "this report is about you, so another moderator must close it")
        report.trigger_event(ReportClosed(now(), by, note))
        await _store(host, acts.ReportSettled(now(), by, report.id, note), report)

    await until_stored(attempt)
    await _send_status(host, client)


@in_lobby
async def ban(host: Host, client: Client, request: wire.Ban) -> None:
    def banned(record: Moderation, by: str) -> acts.Act:
        target, is_address = _target(host, request.target)
        if target in record.moderators:
            raise Rejected(ErrorCode.FORBIDDEN, "a moderator cannot be banned until the operator dismisses them")
        if target == client.address:
            raise Rejected(ErrorCode.FORBIDDEN, "that is your own address, which behind a proxy may be everybody's")
        reason = one_line(request.reason, "a reason")
        return acts.Banned(now(), by, target, now() + request.hours * _HOUR, reason, is_address)

    await _act(host, client, banned)
    await _send_status(host, client)


@in_lobby
async def lift_ban(host: Host, client: Client, request: wire.LiftBan) -> None:
    def lifted(record: Moderation, by: str) -> acts.Act:
        target, is_address = _target(host, request.target)
        if not record.ban_of(target, now()):
            raise Rejected(ErrorCode.NOT_NOW, "no such ban is in force")
        return acts.BanLifted(now(), by, target, is_address)

    await _act(host, client, lifted)
    await _send_status(host, client)


@in_lobby
async def issue_invitation(host: Host, client: Client, request: wire.IssueInvitation) -> None:
    code, issued = invitation(client.player, request.uses, request.days)
    await _act(host, client, lambda record, by: issued)
    client.send(encode(wire.InvitationCode(code)))


@in_lobby
async def withdraw_invitation(host: Host, client: Client, request: wire.WithdrawInvitation) -> None:
    def withdrawn(record: Moderation, by: str) -> acts.Act:
        if not record.uses_left(request.id, now()):
            raise Rejected(ErrorCode.NOT_NOW, "there is no such invitation, or it has run out")
        return acts.InvitationWithdrawn(now(), by, request.id)

    await _act(host, client, withdrawn)
    await _send_status(host, client)


@at_table
async def close_table(match: Match, client: Client, request: wire.CloseTable) -> None:
    table, reason = match.table, one_line(request.reason, "a reason")

    def closed(record: Moderation, by: str) -> acts.Act:
        if table.match_over:
            raise Rejected(ErrorCode.NOT_NOW, "that table's match is already over")
        if table.seat_of_player(by) is not None:
            raise Rejected(ErrorCode.FORBIDDEN, "you sit at that table, so another moderator must close it")
        return acts.TableClosed(now(), by, table.id, reason)

    # Recorded first: a crash in between leaves the table open, and never closed with no record.
    await _act(match.host, client, closed)
    ending = Ending.NO_RESULT if table.tournament or any(game.started for game in table.games) else Ending.ABANDONED
    await decide(match, Judging(Act.VOIDED_MATCH, AT_TABLES, text=reason), Decision.NO_RESULT, ending, client.player)
    if ending is Ending.ABANDONED:
        match.members.tell_all(Error(ErrorCode.REMOVED, f"a moderator has closed this table: {reason}"))
    await _send_status(match.host, client)


async def _send_status(host: Host, client: Client, before: int | None = None) -> None:
    client.send(encode(await on_loop(status(host.store, before))))


def _moderator(host: Host, client: Client) -> str:
    if client.player is None or client.player not in host.store.caught_up(host.store.moderation).moderators:
        raise Rejected(ErrorCode.FORBIDDEN, "only a moderator can do that")
    return client.player


def _target(host: Host, text: str) -> tuple[str, bool]:
    """And whether it is an address."""
    if address := typed_client_address(text):
        return address, True
    if player := find_player(host.store, text):
        return player, False
    raise Rejected(
        ErrorCode.MALFORMED, f"“{text}” is not an address, a player's id or a name that somebody has claimed"
    )


async def _act(host: Host, client: Client, decided: Callable[[Moderation, str], acts.Act]) -> None:
    await until_stored(lambda: _store(host, decided(host.store.moderation, _moderator(host, client))))


async def _store(host: Host, act: acts.Act, *also: Aggregate) -> None:
    await host.committer.commit(host.store.moderation.next_event(act), *also)
