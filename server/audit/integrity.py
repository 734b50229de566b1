"""The checks that need no rules: that these are the bytes which the host signed, and the start that it committed to."""

from contextlib import suppress
from itertools import zip_longest
from typing import TypeVar

from msgspec import Struct

from domain.events.inputs import Start
from server.audit.findings import BadMove, Finding, Unverifiable
from server.trust.chain import line_digest, stored_input
from server.trust.secret import Secret, pledge_of
from server.trust.signing import is_genuine
from server.trust.statements import Commitment, Seal, Signed
from server.trust.tape import Corrupt, Header, Tape, parse

S = TypeVar("S", Commitment, Seal)


class Envelope(Struct, frozen=True):
    """What surrounds the moves, once its signatures have been checked."""

    header: Header
    commitment: Commitment
    seal: Seal


def open_envelope(tape: Tape) -> Envelope:
    seal, key = _seal(tape)
    if seal.lines[:1] != (line_digest(tape.header),):
        raise Finding("the header is not the one that was sealed", BadMove(0))
    header = parse(tape.header, Header, "the header")
    commitment = _statement(header.commitment, Commitment, "commitment")
    if key != header.commitment.key:
        raise Finding("the seal and the commitment were signed with different keys")
    if not header.game == commitment.game == seal.game:
        raise Finding("the header, the commitment and the seal are not about the same game")
    if seal.rules[:1] != (commitment.rules,):
        raise Finding("the seal and the commitment name different rules")
    return Envelope(header, commitment, seal)


def check_lines(tape: Tape, seal: Seal) -> None:
    for number, (line, sealed) in enumerate(zip_longest(tape.lines, seal.lines[1:]), 1):
        if (digest := None if line is None else line_digest(line)) != sealed:
            count = f"the archive has {len(tape.lines)} moves, and {len(seal.lines) - 1} were sealed"
            raise Finding(
                f"move {number} is not the one that was sealed" if digest and sealed else count,
                BadMove(number, *(f"a line with digest {each}" if each else "no move" for each in (sealed, digest))),
            )


def revealed_secret(envelope: Envelope) -> Secret:
    if envelope.seal.secret is None:
        raise Unverifiable("the match was still going on, so the archive lacks the secret that checks it")
    try:
        secret = Secret.from_hex(envelope.seal.secret)
    except ValueError:
        raise Finding("the secret is not hexadecimal") from None
    if secret.digest() != envelope.commitment.secret:
        raise Finding("the revealed secret is not the one that the host committed to")
    return secret


def check_commitment(envelope: Envelope, secret: Secret, start: Start, line: bytes) -> None:
    commitment, nonces = envelope.commitment, envelope.header.nonces
    pledges = {seat: committed.pledge for seat, committed in enumerate(commitment.seats) if committed.remote}
    terms = commitment.terms
    if secret.commit(commitment.game, commitment.rules, start, pledges, terms, stored_input(line)) != commitment:
        raise Finding("the game did not start with the decks, seats and choices that the host committed to", BadMove(1))
    given = [(seat, nonce) for seat, nonce in enumerate(nonces) if nonce is not None]
    if len(nonces) != len(start.seats) or any(pledges.get(seat) != pledge_of(nonce) for seat, nonce in given):
        raise Finding("the header's nonces are not those of the seats that pledged one", BadMove(0))


def _seal(tape: Tape) -> tuple[Seal, str]:
    try:
        signed = parse(tape.seal, Signed, "the last line")
    except Corrupt:
        raise _unsealed(tape) from None
    return _statement(signed, Seal, "seal"), signed.key


def _unsealed(tape: Tape) -> Finding:
    for number, line in enumerate(tape.lines, 1):
        with suppress(Corrupt):
            parse(line, Signed, "")
            return Finding(f"a seal stands in the place of move {number}, and lines follow it", BadMove(number))
    whole = len(tape.lines)
    with suppress(Corrupt):
        parse(tape.seal, _Numbered, "")
        whole += 1
    cause = f"the archive does not end with a seal: it was cut short after move {whole}"
    return Finding(cause, BadMove(whole + 1, "another move, or the seal", "neither"))


class _Numbered(Struct):
    number: int


def _statement(signed: Signed, kind: type[S], name: str) -> S:
    if not is_genuine(signed):
        raise Finding(f"the {name}'s signature is false")
    return parse(signed.text, kind, f"the {name}")
