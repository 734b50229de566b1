"""Putting an act on record: in the judges' log, in the log of the game being played, and before the players."""

from msgspec.structs import replace

from domain.events.game import Decision
from domain.events.inputs import Decide, Input, Notice
from domain.events.judging import Act, Judging
from domain.events.table import Resumed
from server.model.judge_calls import JudgingFact
from server.model.table_facts import Ending, Stage
from server.services.tables.judge_log import judge_log
from server.services.tables.match import Match
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.texts import REFERENCE


def remark(text: str, *, optional: bool = False) -> str:
    return "" if optional and not text.strip() else one_line(text, "what you say")


async def record(match: Match, event: Judging, confided: str = "", author: str | None = None) -> None:
    """`author` is the player who, as a judge, typed the words. They go when that player is erased."""
    fact = JudgingFact(now(), replace(event, quote=REFERENCE.sub("…", event.quote)), confided, author)
    if match.table.stage is Stage.PLAYING:
        await _play(match, _notice(match, event, author), fact, Ending.PLAYED)
    else:
        if (call := match.table.judge_calls.call) and call.judge:
            match.waiting_since = now()
        await match.store(fact)
    publish(match, fact)


async def intervene(
    match: Match, input: Input, event: Judging, ending: Ending = Ending.PLAYED, author: str | None = None
) -> None:
    """For a move that names its judge itself, so that the event is only for the judges' log."""
    fact = JudgingFact(now(), event, author=author)
    await _play(match, input, fact, ending)
    publish(match, fact)


async def decide(match: Match, event: Judging, why: Decision, ending: Ending, author: str | None = None) -> None:
    """Ends the game being played or, if there is none, the match."""
    if match.table.stage is Stage.PLAYING:
        if event.text:
            await match.play(_notice(match, Judging(Act.SPOKE, event.judge, text=event.text), author))
        await intervene(match, Decide(event.winners, why, event.judge), event, ending, author)
    else:
        fact = JudgingFact(now(), event, author=author)
        await match.end(event.winners, ending, fact)
        publish(match, fact)


async def start_clocks(match: Match, judge: str) -> None:
    """If a judge has stopped them."""
    if match.table.stage is Stage.PLAYING and match.live_game().clocks.stopped_by:
        await match.notify(Resumed(stop=True, judge=judge))


def publish(match: Match, fact: JudgingFact) -> None:
    for viewpoint in match.members.audiences:
        if page := judge_log(match.table, viewpoint, [fact]):
            match.members.tell(viewpoint, page)


def _notice(match: Match, event: Judging, author: str | None) -> Notice:
    return Notice(replace(event, text=match.live_game().words.typed_by(author)(event.text)) if event.text else event)


async def _play(match: Match, input: Input, fact: JudgingFact, ending: Ending) -> None:
    if not await match.play(input, fact, ending=ending):
        raise Rejected(ErrorCode.ENGINE_FAULT, "that could not be recorded, so it was not done")
