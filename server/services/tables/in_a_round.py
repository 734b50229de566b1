"""A table in a tournament's round: those who do not come, the end of the round, and the organiser's results.

The table keeps these times itself, so they hold whatever becomes of the server that runs the tournament.
"""

from domain.events.game import Decision
from domain.events.inputs import Concede, Decide
from domain.events.judging import Act, Judging
from server.model.table import Table
from server.model.table_facts import Ending, MatchEnded, RoundDelayed, RoundEndMoved, SeatMissed, Stage, TimeCalled
from server.protocol.directions import CancelMatch, DecideMatch, KeepToRound
from server.protocol.endpoints import Client
from server.services.tables import removing, results, seating, timeouts
from server.services.tables.judge_acts import decide
from server.services.tables.match import MOST_FACTS, Match, at_table
from server.services.tables.status import arrival_ends
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now

EXTRA_TURNS = 5
"""After the one in progress (Magic Tournament Rules, 2.4)."""
TIMEKEEPER, ORGANISER = "Timekeeper", "Organiser"
"""As a game's log names the judge of their decisions."""


def next_due(match: Match) -> int | None:
    table = match.table
    if table.stage is Stage.OVER:
        return None
    if table.stage is Stage.SEATING:
        return arrival_ends(match)
    if called := table.time_called:
        return max(called.at, match.waiting_since) + timeouts.EXTRA_TURNS
    return table.round_ends


async def allow_for_outage(match: Match, since: int) -> None:
    """Two servers in a row may be told of the same outage, and it counts once."""
    table = match.table
    since = max(since, table.delayed_until, table.opened)
    if table.paired and _is_open_to_changes(table) and not table.time_called and now() - since > timeouts.BLIP:
        await match.store(RoundDelayed(since, now()))


async def take_step(match: Match) -> bool:
    """Whether anything was due."""
    table, due = match.table, next_due(match)
    is_due = due is not None and due <= now()
    if table.stage is Stage.PLAYING and (match.game or is_due):
        await match.wake()
        return await _step_in_game(match, is_due)
    if is_due and table.stage is Stage.SEATING:
        await _go_on_without_the_absent(match)
    elif is_due:
        await match.end(results.score(table).leaders, Ending.ROUND_OVER)
    return is_due


async def _step_in_game(match: Match, is_due: bool) -> bool:
    table, game = match.table, match.live_game()
    if table.missed and (absent := game.still_playing(sorted(table.missed))):
        return await match.play(Concede(absent[0]))
    if match.at_fault and not table.people:
        return await match.play(Decide((), Decision.NO_RESULT, TIMEKEEPER), ending=Ending.NO_RESULT)
    if (called := table.time_called) is None:
        if is_due:
            await match.store(TimeCalled(now(), game.state.turn + EXTRA_TURNS))
        return is_due
    return (is_due or game.state.turn > called.last_turn) and await match.play(Decide((), Decision.AWARD, TIMEKEEPER))


async def _go_on_without_the_absent(match: Match) -> None:
    """A pod plays on if two are there. A game has all its seats, so the others' are taken only to concede."""
    table = match.table
    absent = table.pledges_due or [seat for seat, taken in enumerate(table.seats) if taken is None]
    present = tuple(seat for seat in range(len(table.seats)) if seat not in (*absent, *table.missed))
    missed = map(SeatMissed, absent)
    if len(present) < 2:
        await match.end(present, Ending.NO_SHOW, *missed)
    else:
        await match.store(*missed, *(seating.stand_in(table, seat) for seat in absent), tell=False)
        await removing.unseat(match, absent)
        match.waiting_since = now()


@at_table
async def keep_to_round(match: Match, client: Client, request: KeepToRound) -> None:
    table = match.table
    if request.ends and request.ends > (table.round_ends or 0) and _is_open_to_changes(table) and not table.time_called:
        await match.store(RoundEndMoved(request.ends))


@at_table
async def cancel_match(match: Match, client: Client, request: CancelMatch) -> None:
    """Also one that ended just as its round was cancelled, so that no rating counts it."""
    if (result := match.table.result) is None or result.ending is not Ending.NO_RESULT:
        event = Judging(Act.VOIDED_MATCH, ORGANISER, text="The round is cancelled, and will be paired again.")
        await decide(match, event, Decision.NO_RESULT, Ending.NO_RESULT)


@at_table
async def decide_match(match: Match, client: Client, request: DecideMatch) -> None:
    if match.table.version > MOST_FACTS + 100:
        raise Rejected(ErrorCode.FORBIDDEN, "this table's result has been changed too often")
    act, ending = (Act.ALL_LOST, Ending.ALL_LOST) if request.all_lose else (Act.AWARDED_MATCH, Ending.JUDGE)
    why = Decision.NO_RESULT if request.all_lose else Decision.AWARD
    await decide(match, Judging(act, ORGANISER, winners=request.winners), why, ending)
    await match.store(MatchEnded(now(), request.winners, ending, request.score))


def _is_open_to_changes(table: Table) -> bool:
    return not table.match_over and table.version < MOST_FACTS
