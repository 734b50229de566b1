"""Games that a real server ran: honest ones pass whatever befell them, and the host cannot rewrite them."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from domain.engine.engine import Engine, Refused
from domain.engine.takebacks import is_checkpoint
from domain.events import table as e
from domain.events.by_hand import Draw, Life, Shuffle
from domain.events.game import Decision, Forfeiture
from domain.events.inputs import Answer, Assist, ByHand, Concede, Correct, Decide, Forfeit, Notice, Rewind
from server.audit.auditor import audit
from server.audit.findings import Kind, Verdict, Voucher
from server.audit.integrity import open_envelope
from server.audit.receipts import Kept
from server.bots.random_policy import RandomPolicy
from server.model.table_facts import Clock
from server.protocol import judging as wire
from server.protocol.fairness import Propose, Vote
from server.protocol.play import ConcedeGame, TakeStep
from server.protocol.table import ConcedeMatch
from server.store.archives import stored_tape
from server.system.errors import Unusable
from tests.server.audit.forging import OTHER_RULES, assert_tampered, finished, kept_by, replayed, resealed


@pytest.mark.parametrize("seed", range(4))
async def test_honest_games_with_takebacks_corrections_restarts_and_a_timeout_pass(judged, seed):
    site, rng = judged.site, Random(seed)
    players = await judged.begin(clock=Clock(600, 2), takebacks=20, assisted=True)
    await site.play(players, 2)
    judge, policy = await judged.judge(), RandomPolicy(rng)

    def asked():
        return next(player for player in players if player.prompt)

    async def to_priority():
        await judged.do(asked(), None)
        while asked().prompt.purpose != "priority":
            await answer()

    async def answer():
        site.wait(1)
        await asked().answer(asked().prompt.number, policy.decide(asked().prompt, asked().view))
        await judged.do(asked(), None)

    async def agree(motion):
        one, other = rng.sample(players, 2)
        await judged.do(one, Propose(motion, minutes=1))
        await judged.do(other, Vote(other.status.motion.number, yes=True))
        site.wait(60 * (motion is e.Motion.PAUSE))

    async def restart():
        await site.restart(*players)
        await judged.return_of(judge)

    async def drop():
        await site.rejoin(rng.choice(players))

    troubles = [
        lambda: agree(e.Motion.TAKEBACK),
        lambda: agree(e.Motion.PAUSE),
        lambda: judged.do(judge, wire.CorrectGame(0, rng.choice([Life(3), Draw(1), Shuffle()]), (rng.randrange(2),))),
        lambda: judged.do(judge, wire.RewindGame(len(judge.history))),
        lambda: judged.do(judge, wire.AddTime(1, 30)),
        lambda: judged.do(asked(), TakeStep(Life(1), (0,))),
        restart,
        drop,
    ]
    for trouble in rng.sample(troubles, len(troubles)):
        for _ in range(rng.randrange(1, 4)):
            await answer()
        await to_priority()
        await trouble()
        await judged.do(players[0], None)
    late = asked().seated.seat
    site.wait(3600)
    await judged.do(players[0], None)

    tape = stored_tape(site.store, players[0].status.game)
    report = audit(tape, "game", kept_by(players[0]) + kept_by(players[1]))
    assert (report.problems, report.vouched_by, report.winners) == ([], [Voucher.RECEIPTS], (1 - late,))
    once = (Kind.TAKEBACK, Kind.CORRECTION, Kind.REWIND, Kind.MANUAL_STEP, Kind.FORFEIT)
    assert [[each.kind for each in report.incidents].count(kind) for kind in once] == [1] * 5
    assert report.assisted
    assert [player.witness.elsewhere for player in players] == [[], []]


async def test_the_report_gives_each_players_time_and_absences(judged):
    asked, other = players = sorted(await judged.begin(clock=Clock(600)), key=lambda client: client.prompt is None)
    await other.socket.close()
    await asked.expect(type(asked.status))
    judged.site.wait(25)
    await judged.site.rejoin(other)
    await judged.do(asked, ConcedeMatch())
    report = audit(stored_tape(judged.site.store, asked.status.game), "game")
    assert report.incidents[0].text == "The clocks start; Player 0 has 10:00; Player 1 has 10:00"
    accounts = report.players
    told = [(each.time_used, each.disconnects, each.time_away) for each in (accounts[p.seated.seat] for p in players)]
    assert told == [(25_000, 0, 0), (0, 1, 25_000)]


async def test_any_choice_that_the_host_swaps_within_the_rules_is_caught_by_that_players_receipts(judged):
    players, tape = await finished(judged)
    swapped = 0
    for move in tape.moves():
        if isinstance(answer := move.input, Answer):
            with suppress(Refused):
                other = replace(answer, picks=() if answer.picks == (0,) else (0,))
                forged = replayed(tape, move.number - 1, other, Concede(0), host=judged.site.host.signer)
                assert audit(forged, "game").ok
                report = assert_tampered(forged, "a history that is not the archive's", kept_by(players[answer.seat]))
                agreeing = len([m for m in tape.moves()[: move.number - 1] if "TurnBegan" in repr(m.events)])
                assert agreeing < report.first_bad.move <= move.number
                swapped += 1
    assert swapped > 8


async def test_receipts_hold_the_host_to_its_key_the_nonces_the_answers_and_the_end(judged):
    (ann, _), tape = await finished(judged)
    host, kept = judged.site.host.signer, kept_by(ann)

    def signed(**change):
        receipt = replace(kept[-2].statement, **change)
        return [Kept(host.sign(receipt), receipt)]

    assert audit(tape, "game", kept).receipts == len(kept)
    assert assert_tampered(resealed(tape), "signed by another key", kept).vouched_by == []
    assert_tampered(replayed(tape, 1, host=host, nonces=(None, "ab" * 32)), "does not hold the nonce", kept, at=0)
    assert_tampered(resealed(tape, host=host, rules=OTHER_RULES), "another commitment", kept, at=0)
    assert_tampered(tape, "answers up to move", signed(answers="0" * 64))
    assert_tampered(tape, "the archive goes on", signed(final=True))
    assert audit(tape, "game", signed(game="another")).verdict is Verdict.UNVERIFIED


async def test_the_log_contradicts_what_the_host_makes_up_in_the_players_names(judged):
    _, tape = await finished(judged, clock=Clock(600))
    kept = len(tape.lines) - 1
    *_, earlier, last = (event for move in tape.moves()[:kept] for event in move.events if is_checkpoint(event))
    asked, rewind = last.player, Rewind(earlier.n, 0)
    made = e.MotionMade(0, e.Motion.TAKEBACK, (1,), back=e.Back.TURN)
    forgeries = [
        ("a takeback that the players agreed to", [rewind]),
        ("a takeback that the players agreed to", [Notice(made), rewind]),
        ("a takeback that the players agreed to", [Notice(made), Notice(e.Voted(1, False)), rewind]),
        ("a takeback that the players agreed to", [Notice(made), Notice(e.Voted(1, True)), Rewind(last.n, 0)]),
        ("a person who asks all the others", [Notice(replace(made, voters=()))]),
        ("a clock that has run out", [Forfeit(asked, Forfeiture.CLOCK)]),
        ("clocks that have not been set before", [Notice(e.ClocksSet((1, 1), 0, 0))]),
        ("a vote to remove", [Notice(e.MotionMade(0, e.Motion.REMOVE, (), 1)), Forfeit(1, Forfeiture.ABSENCE)]),
        ("a table that allows manual steps", [ByHand(asked, Life(9), (0,))]),
        ("the players' agreement", [Decide((), Decision.AGREED_DRAW)]),
        ("the players' agreement", [Assist("Lightning Bolt")]),
        ("a pause that the players agreed to", [Notice(e.Paused(60))]),
        ("the players' agreement", [Notice(e.Paused(judge="Jo")), Notice(e.Resumed(stop=True))]),
        ("a judge's name", [Decide((0,), Decision.AWARD)]),
        ("a judge's name", [Correct("", 0, Life(9), (0,))]),
    ]
    for words, inputs in forgeries:
        assert_tampered(replayed(tape, kept, *inputs, later=599_000), words, at=kept + len(inputs))
    assert audit(replayed(tape, kept, Forfeit(asked, Forfeiture.CLOCK), later=600_000), "game").ok
    (correction,) = audit(replayed(tape, kept, Correct("Jo", 0, Life(9), (0,))), "game").incidents[1:]
    assert (correction.kind, "Jo" in correction.text, "9 life" in correction.text) == (Kind.CORRECTION, True, True)


async def test_a_player_is_voted_out_for_silence_only_after_five_minutes(judged):
    _, tape = await finished(judged)
    kept = len(tape.lines) - 1
    *_, last = (event for move in tape.moves()[:kept] for event in move.events if is_checkpoint(event))

    def removal(seat, later):
        inputs = Notice(e.MotionMade(1 - seat, e.Motion.REMOVE, (), seat)), Forfeit(seat, Forfeiture.SILENCE)
        return replayed(tape, kept, *inputs, later=later)

    assert audit(removal(last.player, 300_000), "game").ok
    for forged in removal(last.player, 299_000), removal(1 - last.player, 300_000):
        assert_tampered(forged, "long gone unanswered", at=kept + 2)


async def test_a_vote_that_the_host_casts_for_a_player_is_not_in_their_receipts(judged, monkeypatch):
    ann, bob = players = await judged.begin()
    await judged.site.play(players, 2)
    await judged.do(ann, Propose(e.Motion.DRAW))
    # The host keeps the vote out of what it tells Bob, and so out of his digest.
    monkeypatch.setattr("server.trust.chain.SEATS_OWN_NOTICES", {"motion_made"})
    await bob.socket.send(f'{{"type":"vote","motion":{bob.status.motion.number},"yes":true}}')
    await judged.do(bob, None)
    monkeypatch.setattr("server.trust.chain.SEATS_OWN_NOTICES", {"motion_made", "voted"})
    assert_tampered(stored_tape(judged.site.store, bob.status.game), "seat 1's answers up to move", kept_by(bob))


async def test_a_games_secret_stays_hidden_until_its_match_is_over(judged):
    ann, _ = await judged.begin(best_of=3)
    store, first = judged.site.store, ann.status.game
    await ann.concede()
    await judged.do(ann, None)
    assert open_envelope(stored_tape(store, ann.status.table)).seal.secret is None
    await judged.next_game()
    with pytest.raises(Unusable, match=f"name one of {first}, "):
        stored_tape(store, ann.status.table)
    await judged.do(ann, ConcedeMatch())
    reports = [audit(stored_tape(store, game.game), "game", kept_by(ann)) for game in ann.status.games]
    assert [(report.problems, report.receipts > 1) for report in reports] == [([], True)] * 2


async def test_the_host_can_neither_change_a_pledged_nonce_nor_bring_clocks_to_a_game_without(judged):
    _, tape = await finished(judged)
    nonces = open_envelope(tape).header.nonces
    assert_tampered(replayed(tape, 1, nonces=(nonces[0], "cd" * 32)), "that pledged one", at=0)
    assert_tampered(replayed(tape, 5, Notice(e.ClocksSet((0, 0), 0, 0))), "clocks that the host committed to", at=6)


async def test_the_report_says_which_of_a_players_inputs_came_after_their_last_receipt(judged):
    (ann, _), tape = await finished(judged)
    assert audit(tape, "game", kept_by(ann)).notes == []
    (note,) = audit(tape, "game", kept_by(ann)[:3]).notes
    assert "Player 0's receipts end at move" in note


async def test_a_recovery_that_these_rules_do_not_need_is_tampering(judged, monkeypatch):
    ann, _ = players = await judged.begin()
    await judged.site.play(players, 2)
    resume = Engine.resume
    with monkeypatch.context() as broken:
        broken.setattr(
            Engine, "resume", lambda key, moves, state: Engine(key, (), resume(key, moves).state, diverged=True)
        )
        await judged.site.restart(*players)
    await judged.do(ann, ConcedeGame())
    report = audit(stored_tape(judged.site.store, ann.status.game), "game")
    assert (report.verdict, [each.kind for each in report.incidents]) == (Verdict.TAMPERED, [Kind.RECOVERY])


@pytest.mark.parametrize("extra", [b'"event":{"e":"x"}', b'"event":{"e":"voted","player":0}'])
async def test_no_extra_field_keeps_a_seats_input_out_of_its_answers(judged, extra):
    (_, bob), tape = await finished(judged)
    host, kept = judged.site.host.signer, kept_by(bob)
    lines = replayed(tape, len(tape.lines) - 1, Concede(1), host=host).lines
    lines[-1] = lines[-1].replace(b'"i":"concede"', b'"i":"concede",' + extra)
    forged = resealed(tape, lines, host=host)
    # The host concedes for Bob, and signs that he has sent nothing since his last answer.
    receipt = replace(kept[-1].statement, head=open_envelope(forged).seal.head, winners=(0,))
    assert_tampered(forged, "seat 1's answers up to move", [*kept[:-1], Kept(host.sign(receipt), receipt)])
