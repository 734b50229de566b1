from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from domain.events.inputs import Concede, Placement, SeatSetup, Start
from domain.events.objects import Shuffled
from domain.events.players import LifeLost
from domain.events.terms import Zone
from domain.rules.engine import RULES_VERSION
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.audit.integrity import open_envelope
from server.audit.receipts import Kept
from server.recording import Recording
from server.simulation import begin, lineups
from server.trust.chain import Chain
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.statements import Receipt
from server.trust.tape import Tape, header_line

HOST = Signer(b"h" * 32)


def resealed(tape, moves=None, *, secret=None, rules=RULES_VERSION, reveal=True):
    """What a dishonest host, who holds the keys, can make of an archive."""
    envelope = open_envelope(tape)
    game, commitment = envelope.header.game, replace(envelope.commitment, rules=rules)
    header = header_line(game, HOST.sign(commitment), envelope.header.nonces)
    lines = tape.lines if moves is None else [m if isinstance(m, bytes) else msgspec.json.encode(m) for m in moves]
    seal = Chain(secret or Secret.from_hex(envelope.seal.secret), header, lines).seal(game, (rules,), reveal=reveal)
    return Tape(header, lines, msgspec.json.encode(HOST.sign(seal)))


def with_event_changed(moves, kind, change):
    """The moves with the first event of that kind changed, and the number of its move."""
    move, event = next((move, event) for move in moves for event in move.events if isinstance(event, kind))
    forged = replace(move, events=tuple(change(other) if other is event else other for other in move.events))
    return [forged if other is move else other for other in moves], move.number


def finding(tape, kept=None):
    report = audit(tape, "game", kept)
    assert not report.ok
    return report.verdict, report.problems[0]


def assert_tampered(tape, words, kept=None):
    verdict, problem = finding(tape, kept)
    assert verdict is Verdict.TAMPERED
    assert words in problem


def test_an_honest_game_passes(played):
    report = audit(played.tape(), "file")
    assert (report.game, report.ok, report.problems, report.moves) == ("sim-1", True, [], len(played.moves))
    assert audit(resealed(played.tape()), "file").key == HOST.key


def test_a_changed_byte_anywhere_fails_at_its_line(played):
    tape, rng = played.tape(), Random(0)

    def flipped(line):
        at = rng.randrange(len(line))
        return line[:at] + bytes([line[at] ^ 1 << rng.randrange(8)]) + line[at + 1 :]

    for _ in range(100):
        at = rng.randrange(len(tape.lines))
        lines = [*tape.lines[:at], flipped(tape.lines[at]), *tape.lines[at + 1 :]]
        assert_tampered(replace(tape, lines=lines), f"move {at + 1} is not")
        assert_tampered(replace(tape, header=flipped(tape.header)), "")
        assert_tampered(replace(tape, seal=flipped(tape.seal)), "")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        pytest.param(lambda lines: lines[:4] + lines[5:], "move 5 is not", id="deleted"),
        pytest.param(lambda lines: lines[:5] + lines[4:], "move 6 is not", id="repeated"),
        pytest.param(lambda lines: [*lines[:4], lines[5], lines[4], *lines[6:]], "move 5 is not", id="swapped"),
        pytest.param(lambda lines: lines[:9], "has 9 moves", id="cut short"),
        pytest.param(lambda lines: lines + lines[-1:], "were sealed", id="added to"),
    ],
)
def test_moves_cannot_be_rearranged(played, edit, words):
    tape = played.tape()
    assert_tampered(replace(tape, lines=edit(tape.lines)), words)


def test_an_archive_without_its_seal_fails(played):
    tape = played.tape()
    assert_tampered(Tape(tape.header, tape.lines[:-1], tape.lines[-1]), "does not end with a seal")


def test_a_seal_by_another_key_fails(played):
    assert_tampered(replace(played.tape(), seal=resealed(played.tape()).seal), "different keys")


@pytest.mark.parametrize("rules", [RULES_VERSION, "another"])
def test_a_host_that_stacks_a_deck_is_caught_whatever_rules_it_claims(played, rules):
    moves, number = with_event_changed(played.moves, Shuffled, lambda event: replace(event, order=event.order[::-1]))
    assert_tampered(resealed(played.tape(), moves, rules=rules), f"move {number}: the shuffle")


def test_a_host_that_changes_a_life_total_is_caught_by_the_rules(played):
    moves, number = with_event_changed(played.moves, LifeLost, lambda event: replace(event, amount=99))
    assert_tampered(resealed(played.tape(), moves), f"move {number}: the rules give")


def test_a_difference_under_other_rules_is_unverified_and_no_difference_is_ok(played):
    moves, _ = with_event_changed(played.moves, LifeLost, lambda event: replace(event, amount=99))
    assert finding(resealed(played.tape(), moves, rules="another"))[0] is Verdict.UNVERIFIED
    assert audit(resealed(played.tape(), rules="another"), "game").ok


def test_a_host_cannot_change_its_secret_the_decks_or_who_starts(played):
    assert_tampered(resealed(played.tape(), secret=Secret(bytes(32))), "not the one that the host committed to")
    first, start = played.moves[0], played.moves[0].input
    with_companion = (replace(start.seats[0], companion="Lurrus of the Dream-Den"), start.seats[1])
    for change in ({"first": 1}, {"seats": with_companion}, {"seats": start.seats[::-1]}, {"position": ()}):
        moves = [replace(first, input=replace(start, **change)), *played.moves[1:]]
        assert_tampered(resealed(played.tape(), moves), "did not start with")


def test_sealed_nonsense_is_a_finding_and_not_a_crash(played):
    tape = played.tape()
    assert_tampered(resealed(tape, []), "does not start a game")
    assert_tampered(resealed(tape, [*played.moves[:2], b'{"input":{"i":"dance"}}']), "move 3 cannot be read")
    moves, number = with_event_changed(played.moves, LifeLost, lambda event: replace(event, player=77))
    assert_tampered(resealed(tape, moves), f"move {number}: event")
    assert_tampered(resealed(tape, [*played.moves[:2], replace(played.moves[1], number=3)]), "the rules refuse")


def test_an_archive_without_the_secret_is_unverified(played):
    assert finding(resealed(played.tape(), reveal=False))[0] is Verdict.UNVERIFIED


def test_a_receipt_catches_a_host_that_rewrites_a_choice_within_the_rules(played):
    honest = resealed(played.tape())
    envelope = open_envelope(honest)
    receipt = Receipt("sim-1", 0, 9, envelope.seal.head, "", "", final=True)
    other = begin(lineups(())[0], seed=1)
    other.apply(Concede(0))
    rewritten = resealed(other.tape())
    assert audit(rewritten, "game").ok
    assert_tampered(rewritten, "a history that is not the archive's", [Kept(HOST.sign(receipt), receipt)])
    assert_tampered(other.tape(), "signed by another key", [Kept(HOST.sign(receipt), receipt)])
    assert finding(honest, [])[0] is Verdict.UNVERIFIED


def test_a_game_from_a_position_passes_with_a_note():
    card = lineups(())[0][0].cards[0]
    position = (Placement(0, Zone.HAND, card.name),)
    start = Start((SeatSetup("Ann"), SeatSetup("Bob")), first=0, position=position)
    report = audit(Recording("set", "seed", start, [card]).tape(), "file")
    assert report.ok
    assert "set position" in report.notes[0]
