"""The checks that need no rules: that these are the bytes which the host signed, and what it told the seats."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from domain.events.inputs import Start
from server.audit.findings import Finding, Unverifiable
from server.errors import Unusable
from server.trust.chain import Chain, line_digest
from server.trust.secret import Secret
from server.trust.signing import is_genuine
from server.trust.statements import Commitment, Receipt, Seal, Signed
from server.trust.tape import Corrupt, Header, Tape, parse

MAX_RECEIPTS_MIB = 16
S = TypeVar("S", Commitment, Seal)


class Envelope(Struct, frozen=True):
    """What surrounds the moves, once its signatures have been checked."""

    header: Header
    commitment: Commitment
    seal: Seal


class Kept(Struct, frozen=True):
    """A statement that a player kept."""

    signed: Signed
    statement: Commitment | Receipt


def read_receipts(path: Path) -> list[Kept]:
    with path.open("rb") as file:
        text = file.read(MAX_RECEIPTS_MIB * 2**20 + 1)
    if len(text) > MAX_RECEIPTS_MIB * 2**20:
        raise Unusable(f"{path} is over the limit of {MAX_RECEIPTS_MIB} MiB")
    kept = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            where = f"line {number} of {path}"
            signed = parse(line, Signed, where)
            if not is_genuine(signed):
                raise Unusable(f"{where} has a false signature, so it proves nothing")
            kept.append(Kept(signed, parse(signed.text, Commitment | Receipt, where)))  # type: ignore[arg-type]
    return kept


def open_envelope(tape: Tape) -> Envelope:
    header = parse(tape.header, Header, "the header")
    try:
        signed = parse(tape.seal, Signed, "the last line")
    except Corrupt:
        raise Finding("the archive does not end with a seal: it was cut short or added to") from None
    commitment = _statement(header.commitment, Commitment, "commitment")
    seal = _statement(signed, Seal, "seal")
    if signed.key != header.commitment.key:
        raise Finding("the seal and the commitment were signed with different keys")
    if not header.game == commitment.game == seal.game:
        raise Finding("the header, the commitment and the seal are not about the same game")
    for number, (line, digest) in enumerate(zip([tape.header, *tape.lines], seal.lines, strict=False)):
        if line_digest(line) != digest:
            raise Finding(f"{f'move {number}' if number else 'the header'} is not the one that was sealed")
    if len(tape.lines) != len(seal.lines) - 1:
        raise Finding(f"the archive has {len(tape.lines)} moves, and {len(seal.lines) - 1} were sealed")
    if seal.rules[:1] != (commitment.rules,):
        raise Finding("the seal and the commitment name different rules")
    return Envelope(header, commitment, seal)


def revealed_secret(envelope: Envelope) -> Secret:
    if envelope.seal.secret is None:
        raise Unverifiable("the game was still going on, so the archive lacks the secret that checks it")
    try:
        return Secret.from_hex(envelope.seal.secret)
    except ValueError:
        raise Finding("the secret is not hexadecimal") from None


def check_chain(tape: Tape, envelope: Envelope, secret: Secret, kept: Sequence[Kept]) -> None:
    """`kept` holds the statements about this game."""
    header = envelope.header
    waiting: dict[str, list[Receipt]] = {}
    for entry in kept:
        if entry.signed.key != header.commitment.key:
            raise Finding(f"the receipts were signed by another key than the archive, {entry.signed.key}")
        if isinstance(entry.statement, Receipt):
            waiting.setdefault(entry.statement.head, []).append(entry.statement)
        elif entry.signed != header.commitment:
            raise Finding("the host signed another commitment for this game than the archive's")

    chain = Chain(secret, tape.header)
    for number, line in enumerate(tape.lines, 1):
        chain.add(line)
        for receipt in waiting.pop(chain.head.hex(), ()):
            if header.nonces[receipt.seat : receipt.seat + 1] != (receipt.nonce,):
                raise Finding(f"the archive does not hold the nonce in seat {receipt.seat}'s receipt")
            if chain.answers[receipt.seat].hex() != receipt.answers:
                raise Finding(f"seat {receipt.seat}'s answers up to move {number} are not those in their receipt")
            if receipt.final and number < len(tape.lines):
                raise Finding(f"a receipt says that the game ended with move {number}, and the archive goes on")
    if chain.head.hex() != envelope.seal.head:
        raise Finding("the chain does not lead to the sealed head")
    if waiting:
        first = min((receipts[0] for receipts in waiting.values()), key=lambda receipt: receipt.turn)
        raise Finding(f"the host signed a receipt in turn {first.turn} for a history that is not the archive's")


def check_commitment(envelope: Envelope, secret: Secret, start: Start) -> None:
    commitment = envelope.commitment
    remote = [seat for seat, nonce in enumerate(envelope.header.nonces) if nonce is not None]
    if len(envelope.header.nonces) != len(start.seats):
        raise Finding("the header does not have one nonce, or null, for each seat")
    actual = secret.commit(commitment.game, commitment.rules, start, remote)
    if actual.secret != commitment.secret:
        raise Finding("the revealed secret is not the one that the host committed to")
    if actual != commitment:
        raise Finding("the game did not start with the decks, seats and nonces that the host committed to")


def _statement(signed: Signed, kind: type[S], name: str) -> S:
    if not is_genuine(signed):
        raise Finding(f"the {name}'s signature is false")
    return parse(signed.text, kind, f"the {name}")
