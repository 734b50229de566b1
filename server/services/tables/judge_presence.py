"""Who is judging at a table. A judge who no longer may is sent away, and one who stays away is not waited for."""

from domain.events.judging import Act, Judging
from domain.events.table import Paused
from projections.view import Onlooker
from server.model.roster import Judge, Roster
from server.model.table import Table
from server.model.table_facts import Stage
from server.protocol.endpoints import Client
from server.services.tables import timeouts
from server.services.tables.judge_acts import record, start_clocks
from server.services.tables.match import Match
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now

REVIEW_MILLISECONDS = 1000
"""How long a revoked judge can go on watching a table where nothing happens."""
NO_JUDGE = "that is not a judge's token, or it has been revoked"
SITS_HERE = "you sit at this table, so you cannot judge it"


def judge_of(match: Match, client: Client) -> str:
    """Their name. Raises Rejected unless that client may judge here now."""
    if (digest := match.members.judges.get(client)) is None:
        raise Rejected(ErrorCode.FORBIDDEN, "only a judge can do that")
    return _standing(match.host.store.roster(), match.table, digest).name


def is_present(match: Match, name: str) -> bool:
    judge = match.host.store.roster().judges.get(name)
    return judge is not None and judge.token_hash in match.members.judges.values()


async def review(match: Match) -> int | None:
    """Called whenever a table may have changed. Returns the time at which it must be called again."""
    if (call := match.table.judge_calls.call) and call.judge and match.table.stage is Stage.PLAYING:
        await _stop_clocks_once(match, call.judge)
    if not match.members.judges:
        return await _go_on_without_the_judge(match)
    roster = match.host.store.roster()
    for client, digest in list(match.members.judges.items()):
        try:
            judge = _standing(roster, match.table, digest)
        except Rejected as rejection:
            await match.send_away(client, rejection)
        else:
            await _announce_once(match, judge.name)
    return now() + REVIEW_MILLISECONDS


async def _go_on_without_the_judge(match: Match) -> int | None:
    """Or a player could keep the clocks stopped for ever."""
    call, game = match.table.judge_calls.call, match.game if match.table.stage is Stage.PLAYING else None
    if not (judge := (call and call.judge) or (game and game.clocks.stopped_by)):
        return None
    if (due := match.members.absent_since(Onlooker.EVERYTHING) + timeouts.GRACE) > now():
        return due
    await record(match, Judging(Act.WENT_AWAY, judge))
    await start_clocks(match, "")
    return now()


def _standing(roster: Roster, table: Table, digest: str) -> Judge:
    if (judge := roster.holder(digest)) is None:
        raise Rejected(ErrorCode.BAD_TOKEN, NO_JUDGE)
    if judge.sits_at(table):
        raise Rejected(ErrorCode.FORBIDDEN, SITS_HERE)
    return judge


async def _announce_once(match: Match, judge: str) -> None:
    """In each game that begins while they are at the table, so that its own log tells of them."""
    if match.table.stage is Stage.PLAYING:
        acts = match.live_game().state.history.this_game(Judging)
        if not any(event.act is Act.LOOKED and event.judge == judge for event in acts):
            await record(match, Judging(Act.LOOKED, judge))


async def _stop_clocks_once(match: Match, judge: str) -> None:
    """When the call is taken, and in each game that begins before the ruling."""
    history = match.live_game().state.history
    taken = max((event.n for event in history.this_game(Judging) if event.act is Act.TOOK_CALL), default=0)
    if not any(pause.judge for pause in history.since(Paused, taken)):
        await match.notify(Paused(judge=judge))
