"""The log of a table's judge calls and acts, as each viewer may read it."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.events.terms import Seat
from projections.history.judging import act_words
from projections.view import Mention, Onlooker, Viewpoint, joined_text
from server.model.judge_calls import JudgingFact
from server.model.table import Table
from server.protocol.judging import JudgeLog, JudgeLogLine


def judge_log(table: Table, viewpoint: Viewpoint, news: Sequence[JudgingFact] | None = None) -> JudgeLog | None:
    """All of it, or only the `news`. Spectators have the game's history, which keeps to their delay."""
    if viewpoint is Onlooker.SPECTATOR or not table.judge_calls.facts:
        return None

    def name(seat: Seat) -> Mention:
        return Mention(seat_name(table, seat), seat)

    def line(fact: JudgingFact) -> JudgeLogLine:
        event = fact.event
        told = joined_text(act_words(event, name, len(table.seats)))
        confided = fact.confided if viewpoint in (event.player, Onlooker.EVERYTHING) else ""
        return JudgeLogLine(fact.at, event.act, told, event.text or confided, private=bool(confided))

    if (call := table.judge_calls.call) and viewpoint not in (call.seat, Onlooker.EVERYTHING):
        call = replace(call, text="")
    return JudgeLog(tuple(map(line, table.judge_calls.facts if news is None else news)), call, earlier=news is None)


def seat_name(table: Table, seat: Seat) -> str:
    taken, reserved = table.seats[seat], table.reserved.get(seat)
    return taken.setup.name if taken else (reserved and reserved.name) or f"seat {seat}"
