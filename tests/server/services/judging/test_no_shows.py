"""A tournament's table to which a player does not come."""

import pytest

from domain.cards.formats import DeckFormat
from server.audit.auditor import audit
from server.model.table_facts import Ending, Settings
from server.protocol.judging import Award, CallJudge, TakeCall, VoidMatch
from server.protocol.table import MatchResult, ReadInvitation, TableCreated
from server.services.tables.seating import Reservation, open_table
from server.services.tournaments.results import Outcome, results
from server.store.archives import stored_tape
from server.system.rejections import Rejected
from tests.server.services.judging.judged_table import judge_log


@pytest.fixture
async def paired(judged):
    table = open_table(DeckFormat.CASUAL, Settings(), [Reservation("Ann"), Reservation("Bob")], tournament="Cup")
    await judged.site.host.committer.commit(table)
    judged.table = table.id
    return table


async def refusal_of(judged, table, seat):
    with pytest.raises(Rejected) as refusal:
        await judged.do(await judged.identified(), ReadInvitation(table.id, table.reserved[seat].invitation))
    return str(refusal.value)


async def test_awarding_the_match_closes_the_call_and_the_absent_player_is_told_what_happened(judged, paired):
    ann = await judged.identified()
    await ann.take_seat(TableCreated(paired.id, paired.reserved[0].invitation), "Ann", judged.site.decks[0])
    judged.players.append(ann)
    judge = await judged.judge()
    await judged.do(ann, CallJudge("Bob has not come"))
    await judged.do(judge, TakeCall())
    await judged.do(judge, Award((0,), match=True))
    assert ann.status.result == MatchResult((0,), Ending.JUDGE)
    assert list(judged.site.store.directory.calls().entries) == []
    assert await refusal_of(judged, paired, 1) == (
        "this match was decided by a judge before you took your seat: it went to Ann"
    )


async def test_when_neither_comes_both_can_be_given_a_loss(judged, paired):
    judge = await judged.judge()
    await judged.do(judge, VoidMatch(all_lose=True))
    rows = [(row.name, row.result, row.ending) for row in results(judged.site.store, "Cup", None)]
    assert rows == [(name, Outcome.LOSS, Ending.ALL_LOST) for name in ("Ann", "Bob")]
    assert judge_log(judge)[-1] == "Judge Jo gives every player a match loss"
    assert (await refusal_of(judged, paired, 0)).endswith("every player has a loss")


async def test_a_double_loss_ends_a_game_that_is_being_played_and_its_archive_passes_the_audit(judged):
    ann, _ = await judged.begin(best_of=3)
    await judged.do(await judged.judge(), VoidMatch("Both decks are illegal", all_lose=True))
    assert (ann.status.result, ann.view.status.winners) == (MatchResult((), Ending.ALL_LOST), ())
    assert [(row.result, row.drawn) for row in results(judged.site.store, None, None)] == [(Outcome.LOSS, 0)] * 2
    assert audit(stored_tape(judged.site.store, judged.table), "the game").ok
