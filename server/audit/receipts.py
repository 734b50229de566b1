"""What a player kept, and whether an archive agrees with it."""

import codecs
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self, TypeAlias

import msgspec
from msgspec import Struct

from domain.events.terms import Seat
from server.audit.findings import BadMove, Finding, Unverifiable
from server.audit.integrity import Envelope, place_of
from server.system.errors import Unusable
from server.trust.chain import Chain
from server.trust.draft_archive import DraftCommitment, DraftReceipt
from server.trust.secret import Secret
from server.trust.signing import is_genuine
from server.trust.statements import Commitment, Decklist, GameStatement, Receipt, Seal, Seating, Signed
from server.trust.tape import parse

MAX_RECEIPTS_MIB = 16
KeptStatement: TypeAlias = Seating | Commitment | Decklist | Receipt | DraftCommitment | DraftReceipt


class Kept(Struct, frozen=True):
    """A statement that a player kept."""

    signed: Signed
    statement: KeptStatement

    @classmethod
    def of(cls, signed: Signed, where: str = "the statement") -> Self:
        if not is_genuine(signed):
            raise Unusable(f"{where} has a false signature, so it proves nothing")
        return cls(signed, parse(signed.text, KeptStatement, where))  # type: ignore[arg-type]


def read_receipts(path: Path) -> list[Kept]:
    with path.open("rb") as file:
        text = file.read(MAX_RECEIPTS_MIB * 2**20 + 1)
    if len(text) > MAX_RECEIPTS_MIB * 2**20:
        raise Unusable(f"{path} is over the limit of {MAX_RECEIPTS_MIB} MiB")
    kept = []
    for number, line in enumerate(text.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        if line.strip():
            where = f"line {number} of {path}"
            kept.append(Kept.of(parse(line, Signed, where), where))
    if not kept:
        raise Unusable(f"{path} holds no receipts, so there is nothing to hold a game to; save it again")
    return kept


def about(envelope: Envelope, kept: Iterable[Kept]) -> list[Kept]:
    game = envelope.commitment.game
    return [entry for entry in kept if isinstance(entry.statement, GameStatement) and entry.statement.game == game]


def any_of_table(game: str, kept: Iterable[Kept]) -> bool:
    """Whether a statement gives the rules of that game's table."""
    statements = (entry.statement for entry in kept)
    tables = (each if isinstance(each, Seating) else isinstance(each, Commitment) and each.match for each in statements)
    return any(each and each.table == place_of(game)[0] for each in tables)


def check_origin(envelope: Envelope, kept: Sequence[Kept]) -> None:
    """`kept` holds the statements about this game, here and below."""
    header = envelope.header
    for entry in kept:
        if entry.signed.key not in envelope.keys and entry.signed.key != envelope.sealed_by:
            raise Finding(f"the receipts were signed by another key than the archive, {entry.signed.key}")
        match entry.statement:
            case Commitment() if entry.signed != header.commitment:
                raise Finding("the host signed another commitment for this game than the archive's", BadMove(0))
            case Receipt(seat=seat, nonce=nonce):
                remote = [each.remote for each in envelope.commitment.seats[seat : seat + 1]]
                if header.nonces[seat : seat + 1] != (nonce,) or remote != [True]:
                    raise Finding(f"the archive does not hold the nonce in seat {seat}'s receipt", BadMove(0))


def check_only_attempt(envelope: Envelope, given: Iterable[Kept]) -> None:
    """A host that could begin a game again and again could wait for a shuffle that it likes, under any key."""
    for other in (entry.statement for entry in given if isinstance(entry.statement, Commitment)):
        if other.game != envelope.commitment.game and place_of(other.game) == envelope.place:
            raise Unverifiable(
                f"the host also committed to {other.game} for this place in the match, as it does after a restore"
            )


class History:
    """The archive's moves as the receipts name them."""

    def __init__(
        self, keyed: Secret | Seal | None, header: bytes, lines: Iterable[bytes], names: Sequence[str]
    ) -> None:
        """Without a key, as in an unfinished match of release 0.1.0, only the seats' answers can be compared."""
        self.chain = chain = Chain(keyed or Secret(b""), header)
        self._keyed, self._names = keyed is not None, names
        self._answers = [tuple(chain.answers)]
        try:
            for line in lines:
                chain.add(line)
                self._answers.append(tuple(chain.answers))
        except (msgspec.DecodeError, UnicodeError, RecursionError, IndexError) as error:
            raise Finding(f"move {chain.moves} is sealed, but is not a move: {error}", BadMove(chain.moves)) from error
        self._numbers = {head.hex(): number for number, head in enumerate(chain.heads)} if keyed else {}

    def check(self, kept: Sequence[Kept], winners: tuple[Seat, ...] | None, *, ended: bool, restored: bool) -> int:
        """Returns how many of the receipts agree. An archive that has not `ended` may stop before some of them."""
        receipts = _receipts(kept)
        if not self._keyed:
            return self._check_answers(receipts) if ended else 0
        placed = sorted((self._numbers[r.head], place) for place, r in enumerate(receipts) if r.head in self._numbers)
        for number, place in placed:
            self._check_placed(receipts[place], number, winners)
        missing = [receipt for receipt in receipts if receipt.head not in self._numbers]
        if missing and restored:
            won = next((r.winners for r in missing if r.winners), ())
            names = " and ".join(name for seat, name in enumerate(self._names) if seat in won)
            claim = f"; the host signed in one that {names} won" if won else ""
            raise Unverifiable(f"the receipts are for moves of a game that the archive has lost{claim}")
        if not ended:
            hashes = {seat: self._move_hashes(seat) for seat in {receipt.seat for receipt in missing}}
            missing = [receipt for receipt in missing if receipt.move in hashes[receipt.seat]]
        if missing:
            first, after = min(missing, key=lambda receipt: receipt.turn), placed[-1][0] + 1 if placed else 1
            raise Finding(
                f"the host signed a receipt in turn {first.turn} for a history that is not the archive's: "
                f"they part at move {after} or later, and before that receipt",
                BadMove(after, f"moves from here that lead to the head {first.head}", "moves that do not"),
            )
        return len(placed)

    def unvouched(self, kept: Sequence[Kept], seated: Container[Seat]) -> Iterator[str]:
        """A host can record anything in a player's name from their last receipt on, and need not send them one."""
        receipts, said = _receipts(kept), False
        for seat, name in enumerate(self._names):
            last = max((self._numbers.get(r.head, 0) for r in receipts if r.seat == seat), default=None)
            if last is None and seat in seated:
                said = True
                yield f"{name} has no receipt for this game, so nothing vouches for their inputs"
            elif self._keyed and last is not None and (later := self.chain.actors[last + 1 :].count(seat)):
                yield f"{name}'s receipts end at move {last}, and do not vouch for their later inputs ({later})"
        if not (receipts or said):
            yield "there is no receipt for a move of this game, so nothing vouches for any player's inputs"

    def _check_placed(self, receipt: Receipt, number: int, winners: tuple[Seat, ...] | None) -> None:
        if (answers := self._answers[number][receipt.seat].hex()) != receipt.answers:
            cause = f"seat {receipt.seat}'s answers up to move {number} are not those in their receipt"
            raise Finding(cause, BadMove(number, f"answers {receipt.answers}", f"answers {answers}"))
        if receipt.final and number < self.chain.moves:
            cause = f"a receipt says that the game ended with move {number}, and the archive goes on"
            raise Finding(cause, BadMove(number + 1, "no further move", "another move"))
        if winners is not None and receipt.winners not in (None, winners):
            raise Finding("a receipt gives another result than the archive", BadMove(number))

    def _check_answers(self, receipts: Sequence[Receipt]) -> int:
        ever = {(seat, digest.hex()) for answers in self._answers for seat, digest in enumerate(answers)}
        last = {(seat, digest.hex()) for seat, digest in enumerate(self._answers[-1])}
        for receipt in receipts:
            if (receipt.seat, receipt.answers) not in (last if receipt.final else ever):
                raise Finding(f"seat {receipt.seat}'s answers are not those in their receipt of turn {receipt.turn}")
        return len(receipts)

    def _move_hashes(self, seat: Seat) -> set[str]:
        return {self.chain.move_hash(seat, number) for number in range(self.chain.moves + 1)}


def _receipts(kept: Iterable[Kept]) -> list[Receipt]:
    return [entry.statement for entry in kept if isinstance(entry.statement, Receipt)]
