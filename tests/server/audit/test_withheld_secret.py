"""Without its secret an archive is unverified at best, and that is no excuse for what it says."""

from msgspec.structs import replace

from domain.events.game import GameEnded
from domain.events.inputs import Concede
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.audit.wording import summary, text_report
from server.protocol.table import ConcedeMatch
from server.store.archives import stored_tape
from server.trust.secret import Secret
from tests.server.audit.forging import assert_tampered, finished, kept_by, replayed, resealed, with_event_changed


async def test_a_match_that_is_over_cannot_be_passed_off_as_going_on(judged):
    _, tape = await finished(judged)
    assert_tampered(resealed(tape, host=judged.site.host.signer, reveal=False), "has withheld the secret")


async def test_a_flipped_first_game_of_three_is_caught_without_its_secret(judged):
    (ann, bob), tape = await finished(judged, best_of=3)
    options = {"host": judged.site.host.signer, "reveal": False}
    moves, number = with_event_changed(tape.moves(), GameEnded, lambda end: replace(end, winners=(0,)))
    assert_tampered(resealed(tape, moves, **options), "the result does not follow", at=number)
    flipped = replayed(tape, number - 1, Concede(1), **options)
    for player in ann, bob:
        assert_tampered(flipped, "a history that is not the archive's", kept_by(player))


async def test_an_unverified_report_gives_the_result_only_as_a_claim(judged):
    _, tape = await finished(judged, best_of=3)
    report = audit(resealed(tape, reveal=False), "game")
    assert (report.verdict, report.winners, report.claimed_winners) == (Verdict.UNVERIFIED, None, (1,))
    text = "\n".join([summary(report), *(line for _, line in text_report(report))])
    assert ("won by" in text, "the archive claims a win for Player 1" in text) == (False, True)


async def test_an_archive_from_mid_game_is_not_contradicted_by_later_receipts(judged):
    ann, _ = players = await judged.begin()
    await judged.site.play(players, 3)
    early = stored_tape(judged.site.store, ann.status.game)
    await judged.site.play(players, 6)
    await judged.do(ann, ConcedeMatch())
    report = audit(early, "game", kept_by(ann))
    assert (report.verdict, 3 < report.receipts < len(ann.witness.kept)) == (Verdict.UNVERIFIED, True)

    tape = stored_tape(judged.site.store, ann.status.game)
    moves = [replace(move, at=move.at + 1) if move.number == 5 else move for move in early.moves()]
    forged = resealed(tape, moves, host=judged.site.host.signer, reveal=False)
    assert_tampered(forged, "a history that is not the archive's", kept_by(ann))


async def test_a_game_that_is_cut_short_cannot_have_its_secret(judged):
    _, tape = await finished(judged)
    assert_tampered(resealed(tape, tape.lines[:-1]), "stops before the game's end")


async def test_a_false_chain_key_does_not_put_an_archive_beyond_the_receipts(judged):
    (ann, _), tape = await finished(judged)
    moves = [replace(move, at=move.at + 1) for move in tape.moves()[:-1]]
    forged = resealed(tape, moves, host=judged.site.host.signer, secret=Secret(b"another"), reveal=False)
    assert_tampered(forged, "the chain's key is not the one that the host committed to", kept_by(ann))


async def test_an_archive_that_stops_early_is_reported_with_the_result_in_the_receipts(judged):
    (ann, _), tape = await finished(judged)
    report = audit(resealed(tape, tape.lines[:-1], host=judged.site.host.signer, reveal=False), "game", kept_by(ann))
    assert (report.verdict, report.winners) == (Verdict.UNVERIFIED, None)
    assert "the host signed in a receipt that this game ended with a win for Player 1" in report.notes
