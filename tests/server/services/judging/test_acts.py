import pytest

from domain.events.by_hand import Draw, Life
from domain.events.terms import Zone
from server.audit.integrity import open_envelope
from server.model.table_facts import Ending, Stage
from server.protocol import judging as wire
from server.protocol.table import ConcedeMatch, MatchResult
from server.system.rejections import Rejected
from server.trust.tape import Tape
from tests.server.services.judging.court import docket, history


def last(client, kind):
    return next(reply for reply in reversed(client.heard) if isinstance(reply, kind))


def line_of(judge, words):
    return next(number for number, line in enumerate(history(judge), 1) if words in line)


async def under_way(court, **settings):
    players = await court.begin(**settings)
    await court.site.play(players, 2)
    return *players, await court.judge()


async def test_a_judge_sees_every_hand_deck_and_library_and_the_players_are_told(court):
    _, bob, judge = await under_way(court, best_of=3)
    in_hand = [card for card in judge.view.objects.values() if card.zone is Zone.HAND]
    assert {card.owner for card in in_hand if card.face is not None} == {0, 1}
    assert history(bob)[-1] == docket(bob)[-1] == "Judge Jo comes to the table, and sees every card"
    await court.do(judge, wire.ReadDecks())
    deck = last(judge, wire.SeatDecks).decks[1]
    assert (len(deck.main), len(deck.sideboard), len(deck.library)) == (60, 15, bob.view.players[1].library)
    await court.do(judge, wire.CorrectGame(1, Draw(1), (1,)))
    assert history(bob)[-1] == f"Player 1 draws {deck.library[0]}"


async def test_a_note_quotes_its_line_only_as_a_spectator_saw_it(court):
    _, bob, judge = await under_way(court)
    await court.do(judge, wire.Annotate(line_of(judge, "Player 0 draws"), "Seven is right"))
    assert history(bob)[-1] == "Judge Jo notes, of “Player 0 draws 7 cards”: Seven is right"
    with pytest.raises(Rejected, match="no line 9999"):
        await court.do(judge, wire.Annotate(9999, "Where?"))


async def test_a_judge_rewinds_and_corrects_under_their_own_name(court):
    ann, _, judge = await under_way(court)
    with pytest.raises(Rejected, match="choose a later line"):
        await court.do(judge, wire.RewindGame(1))
    await court.do(judge, wire.RewindGame(line_of(judge, "Turn 2")))
    await court.do(judge, wire.CorrectGame(0, Life(-4), (1,)))
    assert (ann.view.status.turn, ann.view.players[1].life) == (1, 16)
    assert docket(ann)[1:] == ["Judge Jo rewinds the game", "Judge Jo corrects the game"]
    assert len([line for line in history(ann) if "Judge Jo" in line]) == 3
    for request, cause in [(wire.Warn(4, "Who?"), "nobody sits in seat 4"), (wire.AddTime(0, 5), "has no clock")]:
        with pytest.raises(Rejected, match=cause):
            await court.do(judge, request)


async def test_a_judge_awards_a_game_then_the_match_and_amends_it(court):
    ann, _, judge = await under_way(court, best_of=3)
    await court.do(judge, wire.Award((1,), text="Marked cards"))
    assert (ann.status.stage, [seat.wins for seat in ann.status.seats]) == (Stage.SIDEBOARDING, [0, 1])
    with pytest.raises(Rejected, match="award the match instead"):
        await court.do(judge, wire.Award((1,)))
    results = []
    for request in (wire.Award((1,), match=True), wire.Award((), match=True), wire.VoidMatch("Replayed")):
        await court.do(judge, request)
        results.append(ann.status.result)
    assert results == [
        MatchResult((1,), Ending.JUDGE),
        MatchResult((), Ending.JUDGE),
        MatchResult((), Ending.NO_RESULT),
    ]
    await court.site.restart(*court.players)
    court.judges.clear()
    await court.do(ann, None)
    assert docket(ann)[1:] == [
        "Judge Jo awards the game to Player 1: Marked cards",
        "Judge Jo awards the match to Player 1",
        "Judge Jo awards the match to nobody, as a draw",
        "Judge Jo declares that the match has no result: Replayed",
    ]


async def test_a_judges_archive_lacks_the_secret_until_the_match_is_over(court):
    ann, _, judge = await under_way(court)

    async def secret():
        await court.do(judge, wire.GetArchive(ann.status.game))
        return open_envelope(Tape.unpack(last(judge, wire.Archive).tape, "it")).seal.secret

    assert await secret() is None
    await court.do(ann, ConcedeMatch())
    assert await secret() is not None
    assert docket(ann)[1:] == ["Judge Jo downloads an archive, which shows every card"] * 2
    with pytest.raises(Rejected, match="has been played at this table"):
        await court.do(judge, wire.GetArchive((await court.site.begun())[0].status.game))
