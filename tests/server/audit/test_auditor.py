from random import Random

import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from domain.engine.forks import fork_of
from domain.engine.takebacks import is_checkpoint
from domain.events.inputs import Concede, Placement, SeatSetup, Start
from domain.events.objects import Shuffled
from domain.events.players import LifeLost
from domain.events.terms import Zone
from server.audit.auditor import audit
from server.audit.findings import Verdict, Voucher
from server.audit.integrity import open_envelope
from server.tools.simulation import lineups
from server.trust.recording import Recording
from server.trust.rules_version import RULES_VERSION
from server.trust.secret import Secret
from server.trust.tape import Tape
from tests.server.audit.forging import HOST, OTHER_RULES, assert_tampered, replayed, resealed, with_event_changed

examples = settings(max_examples=40, deadline=None, derandomize=True, database=None)


@pytest.fixture(scope="module")
def short(played):
    """The header, 13 moves and the seal."""
    tape = replayed(played.tape(), 12, Concede(0))
    return [tape.header, *tape.lines, tape.seal]


def assert_fails_where_it_first_differs(original, edited):
    report = assert_tampered(Tape(edited[0], edited[1:-1], edited[-1] if edited[1:] else b""), "")
    place = next(n for n, pair in enumerate(zip([*original, 0], [*edited, 1], strict=False)) if pair[0] != pair[1])
    # A line after the seal puts the seal in the place of a move.
    assert report.first_bad.move == min(place, len(original) - 1)


def test_an_honest_game_passes(played):
    report = audit(played.tape(), "file")
    assert (report.game, report.ok, report.problems, report.moves) == ("sim-1", True, [], len(played.moves))
    shuffles = [event for move in played.moves for event in move.events if isinstance(event, Shuffled)]
    assert [(check.seat, check.ok) for check in report.shuffles] == [(event.player, True) for event in shuffles]
    assert (report.winners, report.first_bad, report.incidents) == (played.engine.state.winners, None, [])


def test_the_report_says_who_signed_and_whether_the_user_vouches_for_that_key(played):
    tape, own = resealed(played.tape()), audit(played.tape(), "file").key
    assert (audit(tape, "file").key, audit(tape, "file").vouched_by) == (HOST.key, [])
    assert audit(tape, "file", keys={own, HOST.key}).vouched_by == [Voucher.KEY]
    forged = audit(tape, "file", keys={own})
    assert (forged.verdict, forged.vouched_by) == (Verdict.TAMPERED, [])


@examples
@given(line=st.integers(0, 14), place=st.integers(0, 10**6), length=st.integers(0, 9), new=st.binary(max_size=4))
def test_any_edit_fails_at_its_line(short, line, place, length, new):
    at = place % len(short[line])
    changed = short[line][:at] + new + short[line][at + length :]
    # The seal is parsed and not chained, so only white space around it could change nothing.
    assume(changed != short[line] and b"\n" not in new and (line < 14 or new.strip() == new))
    edited = [*short[:line], changed, *short[line + 1 :]]
    if line < 14:
        assert_fails_where_it_first_differs(short, edited)
    else:
        assert_tampered(Tape(edited[0], edited[1:-1], edited[-1]), "seal")


@examples
@given(gone=st.sets(st.integers(0, 13), min_size=1, max_size=3))
def test_any_deletion_fails_at_its_place(short, gone):
    assert_fails_where_it_first_differs(short, [line for number, line in enumerate(short) if number not in gone])


@examples
@given(place=st.integers(0, 15), copied=st.integers(1, 13))
def test_any_insertion_fails_at_its_place(short, place, copied):
    assert_fails_where_it_first_differs(short, [*short[:place], short[copied], *short[place:]])


@examples
@given(one=st.integers(0, 13), other=st.integers(0, 13))
def test_any_reordering_fails_at_the_first_line_out_of_place(short, one, other):
    assume(one != other)
    edited = list(short)
    edited.insert(other, edited.pop(one))
    assert_fails_where_it_first_differs(short, edited)


@examples
@given(whole=st.integers(1, 14), part=st.integers(0, 10**6))
def test_any_truncation_fails_at_the_first_missing_move(short, whole, part):
    rest = short[whole][: part % len(short[whole])]
    assert_fails_where_it_first_differs(short, short[:whole] + [rest] * bool(rest))


def test_an_edited_event_is_shown_beside_the_one_that_the_rules_give(played):
    moves, number = with_event_changed(played.moves, LifeLost, lambda event: replace(event, amount=99))
    tape = replace(played.tape(), lines=resealed(played.tape(), moves).lines)
    bad = assert_tampered(tape, f"move {number} is not the one that was sealed", at=number).first_bad
    assert bad.recorded == bad.expected | {"amount": 99} != bad.expected


def test_a_seal_by_another_key_fails(played):
    forged = HOST.sign(open_envelope(played.tape()).seal)
    assert_tampered(replace(played.tape(), seal=msgspec.json.encode(forged)), "different keys")


@settings(examples, max_examples=8)
@given(which=st.integers(0, 99), seed=st.integers(0, 99), rules=st.sampled_from([RULES_VERSION, OTHER_RULES]))
def test_a_host_that_stacks_a_deck_is_caught_whatever_rules_it_claims(played, which, seed, rules):
    def stacked(event):
        order = list(event.order)
        one, other = Random(seed).sample(range(len(order)), 2)
        order[one], order[other] = order[other], order[one]
        return replace(event, order=tuple(order))

    moves, number = with_event_changed(played.moves, Shuffled, stacked, which)
    report = assert_tampered(resealed(played.tape(), moves, rules=rules), f"move {number}: the shuffle", at=number)
    assert [check.ok for check in report.shuffles][::-1][:2] in ([False], [False, True])


@settings(examples, max_examples=8)
@given(which=st.integers(0, 99), more=st.integers(-3, 20).filter(bool))
def test_a_host_that_changes_a_life_total_is_caught_by_the_rules(played, which, more):
    moves, number = with_event_changed(played.moves, LifeLost, lambda e: replace(e, amount=e.amount + more), which)
    bad = assert_tampered(resealed(played.tape(), moves), f"move {number}: the rules give", at=number).first_bad
    assert bad.recorded["amount"] - bad.expected["amount"] == more


def test_a_difference_under_other_rules_is_unverified_and_no_difference_is_ok(played):
    moves, number = with_event_changed(played.moves, LifeLost, lambda event: replace(event, amount=99))
    report = audit(resealed(played.tape(), moves, rules=OTHER_RULES), "game")
    assert (report.verdict, report.ok, report.first_bad.move) == (Verdict.UNVERIFIED, False, number)
    assert audit(resealed(played.tape(), rules=OTHER_RULES), "game").ok


def test_a_host_cannot_change_its_secret_or_anything_in_the_start(played):
    assert_tampered(resealed(played.tape(), secret=Secret(bytes(32))), "not the one that the host committed to")
    first, start = played.moves[0], played.moves[0].input
    with_companion = (replace(start.seats[0], companion="Lurrus of the Dream-Den"), start.seats[1])
    changes = [{"first": 1}, {"chooser": 1}, {"seats": with_companion}, {"seats": start.seats[::-1]}, {"position": ()}]
    for change in changes:
        moves = [replace(first, input=replace(start, **change))]
        assert_tampered(resealed(played.tape(), moves), "did not start with", at=1)


def test_a_host_cannot_give_its_own_seat_a_nonce(played):
    assert_tampered(replayed(played.tape(), 1, nonces=("ab" * 32, None)), "nonces are not those of the seats", at=0)


def test_sealed_nonsense_is_a_finding_and_not_a_crash(played):
    tape, first = played.tape(), played.moves[:2]
    assert_tampered(resealed(tape, []), "does not start a game")
    assert_tampered(resealed(tape, first[1:]), "does not start a game", at=1)
    assert_tampered(resealed(tape, [replace(first[0], events=())]), "do not fit", at=1)
    assert_tampered(resealed(tape, [*first, b'{"input":{"i":"dance"}}']), "move 3 cannot be read", at=3)
    assert_tampered(resealed(tape, [*first, replace(first[1], number=3)]), "the rules refuse", at=3)
    assert_tampered(resealed(tape, [first[0], replace(first[1], number=3)]), "says that it is move 3", at=2)
    moves, number = with_event_changed(played.moves, LifeLost, lambda event: replace(event, player=77))
    assert_tampered(resealed(tape, moves), "do not fit", at=number)


def test_an_unfinished_game_without_the_secret_is_unverified_but_still_told_of(played):
    report = audit(resealed(played.tape(), played.moves[:-1], reveal=False), "game")
    assert (report.verdict, len(report.players)) == (Verdict.UNVERIFIED, 2)
    assert {check.ok for check in report.shuffles} == {None}


def test_without_the_secret_the_rules_still_check_all_that_needs_no_random_draw(played):
    moves, number = with_event_changed(played.moves[:-1], LifeLost, lambda event: replace(event, amount=99))
    assert_tampered(resealed(played.tape(), moves, reveal=False), "the rules give", at=number)


def test_a_finished_game_must_come_with_its_secret(played):
    assert_tampered(resealed(played.tape(), reveal=False), "has withheld the secret")


def test_a_game_from_a_position_passes_with_a_note():
    card = lineups(())[0][0].cards[0]
    position = (Placement(0, Zone.HAND, card.name),)
    start = Start((SeatSetup("Ann"), SeatSetup("Bob")), first=0, position=position)
    report = audit(Recording("set", "seed", start, [card]).tape(), "file")
    assert report.ok
    assert "set position" in report.notes[0]


def test_a_fork_from_another_past_than_it_names_is_tampered(played):
    fork, past = fork_of("sim-1", played.moves, list(filter(is_checkpoint, played.engine.state.log))[20].n)
    start = Start((SeatSetup("Ann"), SeatSetup("Bob")), fork=replace(fork, digest="0" * 64))
    assert_tampered(Recording("fork", "seed", start, past=past).tape(), "the fork's past", at=1)


def test_a_fork_passes_with_its_label_and_its_past_cannot_be_changed(played):
    fork, past = fork_of("sim-1", played.moves, list(filter(is_checkpoint, played.engine.state.log))[20].n)
    recording = Recording("fork", "seed", Start((SeatSetup("Ann"), SeatSetup("Bob")), fork=fork), past=past)
    report = audit(recording.tape(), "file")
    assert (report.problems, report.forked_from) == ([], "sim-1")
    assert [(check.seat, check.ok) for check in report.shuffles] == [(0, True), (1, True)]
    moves, _ = with_event_changed(recording.moves, Shuffled, lambda event: replace(event, order=event.order[::-1]))
    assert_tampered(resealed(recording.tape(), moves), "the fork's past", at=1)
