"""What a dishonest host, who holds the keys, can make of an archive."""

import msgspec
from msgspec.structs import replace

from domain.engine.engine import Engine
from domain.events.move import Move
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.audit.integrity import open_envelope
from server.audit.receipts import Kept
from server.protocol.table import ConcedeMatch
from server.store.archives import stored_tape
from server.trust.chain import Chain
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.tape import Tape, header_line

HOST = Signer(b"h" * 32)
OTHER_RULES = "9.9.9+" + "f" * 32


def resealed(tape, moves=None, *, host=HOST, secret=None, reveal=True, nonces=None, upgrades=(), **committed):
    """With these fields of the commitment changed."""
    envelope = open_envelope(tape)
    game, commitment = envelope.header.game, replace(envelope.commitment, **committed)
    as_signed = commitment == envelope.commitment and host.key == envelope.header.commitment.key
    signed = envelope.header.commitment if as_signed else host.sign(commitment)
    header = header_line(game, signed, nonces or envelope.header.nonces)
    lines = tape.lines if moves is None else [m if isinstance(m, bytes) else msgspec.json.encode(m) for m in moves]
    secret = secret or Secret.from_hex(envelope.seal.secret)
    seal = Chain(secret, header, lines).seal(game, (commitment.rules, *upgrades), secret if reveal else None)
    return Tape(header, lines, msgspec.json.encode(host.sign(seal)), tape.texts)


def replayed(tape, kept, *inputs, host=HOST, later=0, nonces=None, **options):
    """The first so many moves, then these inputs with the events that the rules give them."""
    envelope, moves = open_envelope(tape), tape.moves()
    key = Secret.from_hex(envelope.seal.secret).stream_key(nonces or envelope.header.nonces)
    engine = Engine.opening(key, moves[0])
    timed = [(move.at, move.input) for move in moves[:kept]] + [(moves[kept - 1].at + later, each) for each in inputs]
    forged = [Move(number, at, input, engine.apply(input)) for number, (at, input) in enumerate(timed, 1)]
    return resealed(tape, forged, host=host, nonces=nonces, **options)


def with_event_changed(moves, kind, change, which=0):
    """The moves with an event of that kind changed, and the number of its move."""
    found = [(move, event) for move in moves for event in move.events if isinstance(event, kind)]
    move, event = found[which % len(found)]
    forged = replace(move, events=tuple(change(other) if other is event else other for other in move.events))
    return [forged if other is move else other for other in moves], move.number


def signed_by(host, text):
    """Any text, whether or not it is a statement."""
    return {"text": text, "key": host.key, "signature": host._private.sign(text.encode()).hex()}


def kept_by(client):
    return [Kept.of(each) for each in client.witness.kept]


def assert_tampered(tape, words, kept=None, at=None):
    report = audit(tape, "game", kept)
    assert (report.ok, report.verdict, report.winners) == (False, Verdict.TAMPERED, None)
    assert words in "\n".join(report.problems), report.problems
    assert at is None or report.first_bad.move == at
    return report


async def finished(judged, **settings):
    players = await judged.begin(**settings)
    await judged.site.play(players, 4)
    await judged.do(players[0], ConcedeMatch())
    return players, stored_tape(judged.site.store, players[0].status.game)
