"""A judge shows their token, to read the queue or to come to a table."""

from domain.events.judging import Act, Judging
from projections.view import Onlooker
from server.model.roster import Judge, JudgeRecognised
from server.model.table import token_hash
from server.protocol.endpoints import Client
from server.protocol.judging import JoinAsJudge
from server.services.host import Host
from server.services.tables.judge_acts import record
from server.services.tables.judge_presence import NO_JUDGE, SITS_HERE
from server.services.tables.match import Match, at_table
from server.store.store import Conflict
from server.system.rejections import ErrorCode, Rejected


async def sign_in(host: Host, client: Client, token: str) -> Judge:
    """The judge is from then on known as that socket's player too, wherever they use the token."""
    while True:
        roster = host.store.roster()
        if (judge := roster.holder(token_hash(token))) is None:
            raise Rejected(ErrorCode.BAD_TOKEN, NO_JUDGE)
        if client.player is None:
            raise Rejected(ErrorCode.NOT_IDENTIFIED, "identify yourself first: a judge must be told from the players")
        if client.player in judge.players:
            return judge
        roster.trigger_event(JudgeRecognised(judge.name, client.player))
        try:
            await host.committer.commit(roster)
        except Conflict:
            continue
        return judge


@at_table
async def join_as_judge(match: Match, client: Client, request: JoinAsJudge) -> None:
    judge = await sign_in(match.host, client, request.token)
    if judge.sits_at(match.table) or isinstance(match.members.viewpoints.get(client), int):
        raise Rejected(ErrorCode.FORBIDDEN, SITS_HERE)
    if judge.token_hash not in match.members.judges.values():
        await record(match, Judging(Act.LOOKED, judge.name))
    await match.admit(client, Onlooker.EVERYTHING)
    match.members.judges[client] = judge.token_hash
