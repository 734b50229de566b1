import pytest

from domain.events.by_hand import Draw, Life
from domain.events.terms import Zone
from server.audit.integrity import open_envelope
from server.model.table_facts import Ending, Stage
from server.protocol import judging as wire
from server.protocol.table import ConcedeMatch, MatchResult
from server.system.rejections import Rejected
from server.trust.tape import Tape
from tests.server.services.judging.judged_table import history, judge_log


def last(client, kind):
    return next(reply for reply in reversed(client.heard) if isinstance(reply, kind))


def line_of(judge, words):
    return next(number for number, line in enumerate(history(judge), 1) if words in line)


async def under_way(judged, **settings):
    players = await judged.begin(**settings)
    await judged.site.play(players, 2)
    return *players, await judged.judge()


async def test_a_judge_sees_every_hand_deck_and_library_and_the_players_are_told(judged):
    _, bob, judge = await under_way(judged, best_of=3)
    in_hand = [card for card in judge.view.objects.values() if card.zone is Zone.HAND]
    assert {card.owner for card in in_hand if card.face is not None} == {0, 1}
    assert history(bob)[-1] == judge_log(bob)[-1] == "Judge Jo comes to the table, and sees every card"
    await judged.do(judge, wire.ReadDecks())
    deck = last(judge, wire.SeatDecks).decks[1]
    assert (len(deck.main), len(deck.sideboard), len(deck.library)) == (60, 15, bob.view.players[1].library)
    await judged.do(judge, wire.CorrectGame(1, Draw(1), (1,)))
    assert history(bob)[-1] == f"Player 1 draws {deck.library[0]}"


async def test_a_note_quotes_its_line_only_as_a_spectator_saw_it(judged):
    _, bob, judge = await under_way(judged)
    await judged.do(judge, wire.Annotate(line_of(judge, "Player 0 draws"), "Seven is right"))
    assert history(bob)[-1] == "Judge Jo notes, of “Player 0 draws 7 cards”: Seven is right"
    with pytest.raises(Rejected, match="no line 9999"):
        await judged.do(judge, wire.Annotate(9999, "Where?"))


async def test_a_judge_rewinds_and_corrects_under_their_own_name(judged):
    ann, _, judge = await under_way(judged)
    with pytest.raises(Rejected, match="choose a later line"):
        await judged.do(judge, wire.RewindGame(1))
    await judged.do(judge, wire.RewindGame(line_of(judge, "Turn 2")))
    await judged.do(judge, wire.CorrectGame(0, Life(-4), (1,)))
    assert (ann.view.status.turn, ann.view.players[1].life) == (1, 16)
    assert judge_log(ann)[1:] == ["Judge Jo rewinds the game", "Judge Jo corrects the game"]
    assert len([line for line in history(ann) if "Judge Jo" in line]) == 3
    for request, cause in [(wire.Warn(4, "Who?"), "nobody sits in seat 4"), (wire.AddTime(0, 5), "has no clock")]:
        with pytest.raises(Rejected, match=cause):
            await judged.do(judge, request)


async def test_a_judge_awards_a_game_then_the_match_and_amends_it(judged):
    ann, _, judge = await under_way(judged, best_of=3)
    await judged.do(judge, wire.Award((1,), text="Marked cards"))
    assert (ann.status.stage, [seat.wins for seat in ann.status.seats]) == (Stage.SIDEBOARDING, [0, 1])
    with pytest.raises(Rejected, match="award the match instead"):
        await judged.do(judge, wire.Award((1,)))
    results = []
    for request in (wire.Award((1,), match=True), wire.Award((), match=True), wire.VoidMatch("Replayed")):
        await judged.do(judge, request)
        results.append(ann.status.result)
    assert results == [
        MatchResult((1,), Ending.JUDGE),
        MatchResult((), Ending.JUDGE),
        MatchResult((), Ending.NO_RESULT),
    ]
    await judged.site.restart(*judged.players)
    judged.judges.clear()
    await judged.do(ann, None)
    assert judge_log(ann)[1:] == [
        "Judge Jo awards the game to Player 1: Marked cards",
        "Judge Jo awards the match to Player 1",
        "Judge Jo awards the match to nobody, as a draw",
        "Judge Jo declares that the match has no result: Replayed",
    ]


async def test_a_judges_archive_lacks_the_secret_until_the_match_is_over(judged):
    ann, _, judge = await under_way(judged)

    async def secret():
        await judged.do(judge, wire.GetArchive(ann.status.game))
        return open_envelope(Tape.unpack(last(judge, wire.Archive).tape, "it")).seal.secret

    assert await secret() is None
    await judged.do(ann, ConcedeMatch())
    assert await secret() is not None
    assert judge_log(ann)[1:] == ["Judge Jo downloads an archive, which shows every card"] * 2
    with pytest.raises(Rejected, match="has been played at this table"):
        await judged.do(judge, wire.GetArchive((await judged.site.begun())[0].status.game))
