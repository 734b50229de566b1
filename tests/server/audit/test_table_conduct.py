"""A host that bends what a table adds to the rules: its clocks, its removals, and what lasts between games."""

import pytest
from msgspec.structs import replace

from domain.events import table as e
from domain.events.game import Decision, Forfeiture
from domain.events.inputs import Concede, Decide, Forfeit, Notice, SetStops
from domain.events.judging import Act, Judging
from domain.events.values import Stops
from domain.oracle.assisted import wholly_by_hand
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.cards.playable_deck import PlayableDeck
from server.model.table_facts import Clock, WentAssisted
from server.protocol import judging as wire
from server.protocol.fairness import Propose, Vote
from server.protocol.lobby import DeckText
from server.protocol.play import ConcedeGame
from server.protocol.table import ConcedeMatch, Sideboard, Snapshot
from server.services.tables import motions, progress, results, timekeeping, timeouts, voting
from server.store.archives import stored_tape
from server.system.rejections import Rejected
from server.trust.statements import Decklist
from tests.imported import import_cards
from tests.server.audit.forging import OTHER_RULES, assert_tampered, finished, kept_by, replayed, resealed
from tests.server.audit.test_setup import against_the_host, ended, together, two_games

KERUGA = "Keruga, the Macrosage"
WITH_KERUGA = DeckText(f"Companion\n1 {KERUGA}\n\nDeck\n60 Forest\n\nSideboard\n1 Duress")
PAUSE = [Notice(e.MotionMade(0, e.Motion.PAUSE, (1,), minutes=60)), Notice(e.Voted(1, True)), Notice(e.Paused(60))]
REMOVAL = [Notice(e.Disconnected(1)), Notice(e.MotionMade(0, e.Motion.REMOVE, (), 1)), Forfeit(1, Forfeiture.ABSENCE)]


def ending_with(tape, *inputs):
    return replayed(tape, len(tape.lines) - 1, *inputs)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ([Notice(e.TimeAdded(0, -600_000, "Jo")), Concede(1)], "an amount that adds time"),
        ([*PAUSE, Notice(e.Resumed(judge="Jo")), Concede(1)], "the players' agreement"),
        (REMOVAL, "no clocks and no pause"),
        ([*REMOVAL[1:2], Forfeit(1, Forfeiture.SILENCE)], "in a game with no clocks"),
    ],
)
async def test_a_host_cannot_get_round_the_clocks(judged, inputs, words):
    _, tape = await finished(judged, clock=Clock(600))
    assert_tampered(ending_with(tape, *inputs), words)


async def test_a_player_who_leaves_during_a_pause_cannot_be_removed(judged):
    _, tape = await finished(judged)
    assert audit(ending_with(tape, *REMOVAL), "game").ok
    assert_tampered(ending_with(tape, *PAUSE, *REMOVAL), "no clocks and no pause")


@pytest.mark.parametrize("act", [e.TimeAdded(0, 1000, "Jo"), e.Paused(judge="Jo")])
async def test_clocks_that_a_judge_changed_get_a_note(judged, act):
    _, tape = await finished(judged, clock=Clock(600))
    report = audit(ending_with(tape, Notice(act), Concede(1)), "game")
    assert (report.ok, ["in a judge's name" in note for note in report.notes]) == (True, [True])


async def test_a_host_cannot_leave_the_clocks_unset(judged):
    _, tape = await finished(judged, clock=Clock(600))
    inputs = [move.input for move in tape.moves()[1:] if not isinstance(move.input, Notice)]
    assert_tampered(replayed(tape, 1, *inputs), "the clocks to have been set", at=2)


@pytest.fixture
def slow_clocks(monkeypatch):
    async def not_yet(match, game):
        return None

    monkeypatch.setattr(timekeeping, "watch_clocks", not_yet)


async def test_a_table_takes_no_play_before_its_clocks_are_set(judged, slow_clocks):
    ann = next(player for player in await judged.begin(clock=Clock(600)) if player.prompt)
    await ann.answer(ann.prompt.number, ann.prompt.default)
    with pytest.raises(Rejected, match="clocks have not started"):
        await judged.do(ann, None)


@pytest.mark.parametrize("clocks", [(600_000, 600_000), (1, 600_000)])
async def test_a_game_that_ends_before_its_clocks_are_set_leaves_them_whole(judged, monkeypatch, slow_clocks, clocks):
    terms = progress._terms
    monkeypatch.setattr(progress, "_terms", lambda t: replace(terms(t), clocks=clocks) if t.games else terms(t))
    _, tapes = await two_games(judged)
    assert together(tapes)[1].verdict is (Verdict.TAMPERED if 1 in clocks else Verdict.OK)


@pytest.mark.parametrize("honest", [True, False])
async def test_after_a_draw_the_same_player_chooses_who_starts(judged, monkeypatch, honest):
    chooser = results.chooser
    monkeypatch.setattr(results, "chooser", lambda *given: chooser(*given) if honest else 1 - chooser(*given))
    ann, bob = await judged.begin(best_of=3)
    for _ in range(2):
        await judged.do(ann, Propose(e.Motion.DRAW))
        await judged.do(bob, Vote(bob.status.motion.number, yes=True))
        await judged.next_game()
    await judged.do(bob, ConcedeMatch())
    tapes = [stored_tape(judged.site.store, game.game) for game in ann.status.games]
    verdict = Verdict.OK if honest else Verdict.TAMPERED
    assert (together(tapes[:2])[1].verdict, audit(tapes[2], "game", kept_by(ann)).verdict) == (verdict, verdict)


async def second_game(site, main=None):
    import_cards(site.home, KERUGA)
    ann = await against_the_host(site, WITH_KERUGA, best_of=3)
    await ann.send(ConcedeGame())
    await site.settled(ann)
    await ann.send(Sideboard(main))
    await ann.expect(Snapshot)
    return await ended(site, ann), kept_by(ann)


@pytest.mark.parametrize("extra", [None, (), ("Duress",), (KERUGA,)])
async def test_a_companion_may_be_lost_by_sideboarding(site, extra):
    tape, kept = await second_game(site, None if extra is None else ("Forest",) * 60 + extra)
    assert audit(tape, "game", kept).problems == []


async def test_a_host_cannot_take_a_companion_away_for_the_second_game(site, monkeypatch):
    setup = progress._setup

    async def without(match, taken):
        own = await setup(match, taken)
        taken_away = match.table.games and own.companion
        return replace(own, companion="", sideboard=(*own.sideboard, own.companion)) if taken_away else own

    monkeypatch.setattr(progress, "_setup", without)
    tape, kept = await second_game(site)
    assert_tampered(tape, "did not get the companion", kept)


@pytest.mark.parametrize(("companion", "deck"), [(KERUGA, "59 Forest\n1 Duress"), ("Duress", "60 Forest")])
async def test_a_host_cannot_give_itself_a_companion_that_its_deck_does_not_allow(site, monkeypatch, companion, deck):
    import_cards(site.home, KERUGA)
    setup = PlayableDeck.setup
    monkeypatch.setattr(
        PlayableDeck,
        "setup",
        lambda *given: replace(own, companion=companion, sideboard=()) if (own := setup(*given)).sideboard else own,
    )
    ann = await against_the_host(site, DeckText(f"{deck}\n\nSideboard\n1 {companion}"), best_of=3)
    report = audit(await ended(site, ann), "game")
    assert report.verdict is (Verdict.UNVERIFIED if companion == KERUGA else Verdict.TAMPERED)
    assert "not legal with its companion" in report.problems[0]


async def test_the_report_says_when_nothing_binds_a_deck_after_sideboarding(judged):
    (ann, _), tapes = await two_games(judged)
    kept = [entry for entry in kept_by(ann) if not isinstance(entry.statement, Decklist)]
    assert [["decklist" in note for note in report.notes] for report in together(tapes, kept)] == [[], [True]]


@pytest.mark.parametrize("cancelled", [False, True])
async def test_clocks_that_start_again_because_the_judge_has_left_are_honest(judged, cancelled):
    ann, _ = await judged.begin(clock=Clock(600))
    judge = await judged.judge()
    await judged.do(ann, wire.CallJudge(""))
    await judged.do(judge, wire.TakeCall())
    await judged.judges.pop().socket.close()
    await judged.do(ann, None)
    judged.site.wait(0 if cancelled else 121)
    await judged.do(ann, wire.CancelCall() if cancelled else None)
    await judged.do(ann, ConcedeMatch())
    tape = stored_tape(judged.site.store, ann.status.game)
    assert Notice(e.Resumed(stop=True)) in [move.input for move in tape.moves()]
    assert audit(tape, "game", kept_by(ann)).problems == []
    again = Notice(e.Paused(judge="Jo")), Notice(e.Resumed(stop=True))
    assert_tampered(ending_with(tape, *again, Concede(0)), "the players' agreement")


async def test_a_host_cannot_play_on_in_a_pause_that_it_never_ends(judged):
    _, tape = await finished(judged, clock=Clock(600))
    inputs = [move.input for move in tape.moves()[2:]]
    assert_tampered(replayed(tape, 2, *PAUSE, *inputs), "a game that is not paused", at=6)


async def test_stops_can_be_changed_in_a_pause_by_whoever_is_not_being_asked(judged):
    _, tape = await finished(judged)
    asked = tape.moves()[-2].events[-1].player
    assert audit(ending_with(tape, *PAUSE, SetStops(1 - asked, Stops()), Concede(1)), "game").ok
    assert_tampered(ending_with(tape, *PAUSE, SetStops(asked, Stops()), Concede(1)), "a game that is not paused")


@pytest.mark.parametrize("seconds", [59, 61])
async def test_a_host_cannot_keep_the_offer_of_a_draw_until_it_is_losing(judged, monkeypatch, seconds):
    monkeypatch.setattr(timeouts, "VOTE", 3_600_000)
    monkeypatch.setattr(voting, "_has_lapsed", lambda motions: False)
    ann, bob = await judged.begin()
    await judged.do(ann, Propose(e.Motion.DRAW))
    judged.site.wait(seconds)
    await judged.site.play([ann, bob], 2)
    await judged.do(bob, Vote(bob.status.motion.number, yes=True))
    report = audit(stored_tape(judged.site.store, ann.status.game), "game", kept_by(ann))
    assert report.verdict is (Verdict.OK if seconds < 60 else Verdict.TAMPERED)


@pytest.mark.parametrize("fields", [{"back": e.Back.ACTION}, {"card": " to be refused"}, {"seat": 0}])
async def test_a_motion_cannot_be_worded_as_another(judged, fields):
    _, tape = await finished(judged)
    made, yes = e.MotionMade(1, e.Motion.DRAW, (0,), **fields), e.Voted(0, True)
    forged = ending_with(tape, Notice(made), Notice(yes), Decide((), Decision.AGREED_DRAW))
    assert_tampered(forged, "only the particulars of its own kind")


@pytest.mark.parametrize("act", [Act.AWARDED_GAME, Act.AWARDED_MATCH, Act.VOIDED_MATCH])
async def test_a_notice_cannot_announce_a_result(judged, act):
    _, tape = await finished(judged)
    forged = ending_with(tape, Notice(Judging(act, "Jo", winners=(1,))), Concede(1))
    assert_tampered(forged, "to be the act itself")


@pytest.mark.parametrize("agreed", [True, False])
async def test_a_later_game_allows_manual_steps_only_if_the_players_agreed_to_them(judged, monkeypatch, agreed):
    ann, bob = players = await judged.begin(best_of=3)
    await judged.site.play(players, 2)
    if agreed:
        monkeypatch.setattr(motions, "_check_fault", lambda match: None)
        monkeypatch.setattr(motions, "assistable", lambda state, seat: state.cards)
        cards = stored_tape(judged.site.store, ann.status.game).moves()[0].events[1].cards
        await judged.do(ann, Propose(e.Motion.ASSIST, card=next(c.name for c in cards if wholly_by_hand(c) != c)))
        await judged.do(bob, Vote(bob.status.motion.number, yes=True))
    else:
        commit = progress._commit_game

        async def assisted(match):
            await match.store(WentAssisted())
            await commit(match)

        monkeypatch.setattr(progress, "_commit_game", assisted)
    await judged.do(ann, ConcedeGame())
    await judged.next_game()
    await judged.do(bob, ConcedeMatch())
    tapes = [stored_tape(judged.site.store, game.game) for game in ann.status.games]
    assert together(tapes, kept_by(ann))[1].verdict is (Verdict.OK if agreed else Verdict.TAMPERED)
    assert "agreed to manual steps" in audit(tapes[1], "game", kept_by(ann)).notes[-1]


async def test_a_result_is_a_claim_also_when_an_unreadable_line_follows_it(judged):
    _, tape = await finished(judged)
    awarded = ending_with(tape, Decide((1,), Decision.AWARD, "Jo"))
    forged = resealed(awarded, [*awarded.lines, b'{"input":{"i":"newer"}}'], upgrades=[OTHER_RULES])
    report = audit(forged, "game")
    assert (report.verdict, report.incidents[-1].text.startswith("the archive claims")) == (Verdict.TAMPERED, True)
