"""What a dishonest host, who holds the keys, can make of an archive."""

import msgspec
from msgspec.structs import replace

from domain.events.move import Move
from domain.rules.engine import RULES_VERSION, Engine
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.audit.integrity import open_envelope
from server.audit.receipts import Kept
from server.trust.chain import Chain
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.statements import Commitment, Receipt
from server.trust.tape import Tape, header_line

HOST = Signer(b"h" * 32)


def resealed(tape, moves=None, *, host=HOST, secret=None, rules=RULES_VERSION, reveal=True, nonces=None):
    envelope = open_envelope(tape)
    game, commitment = envelope.header.game, replace(envelope.commitment, rules=rules)
    header = header_line(game, host.sign(commitment), nonces or envelope.header.nonces)
    lines = tape.lines if moves is None else [m if isinstance(m, bytes) else msgspec.json.encode(m) for m in moves]
    seal = Chain(secret or Secret.from_hex(envelope.seal.secret), header, lines).seal(game, (rules,), reveal=reveal)
    return Tape(header, lines, msgspec.json.encode(host.sign(seal)))


def replayed(tape, kept, *inputs, host=HOST, later=0, nonces=None):
    """The first so many moves, then these inputs with the events that the rules give them."""
    envelope, moves = open_envelope(tape), tape.moves()
    key = Secret.from_hex(envelope.seal.secret).stream_key(nonces or envelope.header.nonces)
    engine = Engine.opening(key, moves[0])
    timed = [(move.at, move.input) for move in moves[:kept]] + [(moves[kept - 1].at + later, each) for each in inputs]
    forged = [Move(number, at, input, engine.apply(input)) for number, (at, input) in enumerate(timed, 1)]
    return resealed(tape, forged, host=host, nonces=nonces)


def kept_by(client):
    return [Kept(each, msgspec.json.decode(each.text, type=Commitment | Receipt)) for each in client.witness.kept]


def assert_tampered(tape, words, kept=None, at=None):
    report = audit(tape, "game", kept)
    assert (report.ok, report.verdict) == (False, Verdict.TAMPERED)
    assert words in "\n".join(report.problems), report.problems
    assert at is None or report.first_bad.move == at
    return report
