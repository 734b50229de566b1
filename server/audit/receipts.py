"""What a player kept, and whether an archive agrees with it."""

import codecs
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from server.audit.findings import BadMove, Finding
from server.errors import Unusable
from server.trust.chain import Chain
from server.trust.signing import is_genuine
from server.trust.statements import Commitment, Receipt, Signed
from server.trust.tape import Header, parse

MAX_RECEIPTS_MIB = 16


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
    for number, line in enumerate(text.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        if line.strip():
            where = f"line {number} of {path}"
            signed = parse(line, Signed, where)
            if not is_genuine(signed):
                raise Unusable(f"{where} has a false signature, so it proves nothing")
            kept.append(Kept(signed, parse(signed.text, Commitment | Receipt, where)))  # type: ignore[arg-type]
    return kept


def check_origin(header: Header, kept: Sequence[Kept]) -> None:
    """`kept` holds the statements about this game, here and below. This much needs no secret."""
    for entry in kept:
        if entry.signed.key != header.commitment.key:
            raise Finding(f"the receipts were signed by another key than the archive, {entry.signed.key}")
        if isinstance(entry.statement, Commitment):
            if entry.signed != header.commitment:
                raise Finding("the host signed another commitment for this game than the archive's", BadMove(0))
        elif header.nonces[entry.statement.seat : entry.statement.seat + 1] != (entry.statement.nonce,):
            raise Finding(f"the archive does not hold the nonce in seat {entry.statement.seat}'s receipt", BadMove(0))


def check_history(chain: Chain, lines: Sequence[bytes], kept: Sequence[Kept]) -> None:
    """Adds all the lines to a chain that has only its header, and then raises the first finding."""
    waiting: dict[str, list[Receipt]] = {}
    for entry in kept:
        if isinstance(entry.statement, Receipt):
            waiting.setdefault(entry.statement.head, []).append(entry.statement)
    agreed, finding = 0, None
    for number, line in enumerate(lines, 1):
        chain.add(line)
        for receipt in waiting.pop(chain.head.hex(), ()):
            if (answers := chain.answers[receipt.seat].hex()) != receipt.answers:
                cause = f"seat {receipt.seat}'s answers up to move {number} are not those in their receipt"
                finding = finding or Finding(cause, BadMove(number, f"answers {receipt.answers}", f"answers {answers}"))
            elif receipt.final and number < len(lines):
                cause = f"a receipt says that the game ended with move {number}, and the archive goes on"
                finding = finding or Finding(cause, BadMove(number + 1, "no further move", "another move"))
            agreed = number
    if waiting and not finding:
        first = min((receipts[0] for receipts in waiting.values()), key=lambda receipt: receipt.turn)
        finding = Finding(
            f"the host signed a receipt in turn {first.turn} for a history that is not the archive's: "
            f"they part at move {agreed + 1} or later, and before that receipt",
            BadMove(agreed + 1, f"moves from here that lead to the head {first.head}", "moves that do not"),
        )
    if finding:
        raise finding


def unvouched(chain: Chain, kept: Sequence[Kept], names: Sequence[str]) -> Iterator[str]:
    """A host that cuts a player off can record anything in their name from their last receipt on."""
    numbers = {head.hex(): number for number, head in enumerate(chain.heads)}
    receipts = [entry.statement for entry in kept if isinstance(entry.statement, Receipt)]
    for seat, name in enumerate(names):
        last = max((numbers.get(receipt.head, 0) for receipt in receipts if receipt.seat == seat), default=None)
        if last is not None and (later := chain.actors[last + 1 :].count(seat)):
            yield f"{name}'s receipts end at move {last}, and do not vouch for their later inputs ({later})"
