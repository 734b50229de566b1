"""A seat's side of the trust: it checks and keeps what the host signs."""

from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from hashlib import sha256
from typing import Any

import msgspec

from domain.events.terms import Seat
from domain.events.values import Stops
from server.client.setup_witness import Dishonest as Dishonest
from server.client.setup_witness import SetupWitness, opened
from server.protocol.frames import Error, Reply, Request
from server.protocol.lobby import Welcome
from server.protocol.table import Snapshot, TableStatus, Update
from server.trust.chain import SEATS_OWN_INPUTS, SEATS_OWN_NOTICES
from server.trust.signing import is_genuine
from server.trust.statements import Commitment, Receipt, Signed

_STORED_AS = {"vote": "voted", "propose": "motion_made", "concede_match": "concede"}
# Other inputs hold the log's ids where the request had the viewer's, so only their kind can be compared.
_COMPARED = {
    "answer": ("prompt", "picks", "cancel", "stops"),
    "set_stops": ("stops",),
    "voted": ("yes",),
    "motion_made": ("motion",),
}


def _meaning(kind: str, fields: dict[str, Any]) -> tuple[Any, ...]:
    if stops := fields.get("stops"):
        with suppress(msgspec.ValidationError):  # A request may leave out what has a default.
            fields = {**fields, "stops": msgspec.convert(stops, Stops)}
    return (kind, *(fields.get(name) or None for name in _COMPARED.get(kind, ())))


def _linked(answers: bytes, accepted: str) -> bytes:
    return sha256(answers + accepted.encode()).digest()


@dataclass
class _Game:
    id: str
    seat: Seat
    commitment: Signed
    keys: tuple[str | None, ...]
    nonce: str | None = None
    """The one that the host says it has."""
    answers: bytes = bytes(32)


class Witness:
    """The same seat may be played from another device, which the host cannot prove and this one cannot rule out.

    What was not sent from here is therefore only listed. It is dishonest if it took the place of something that was,
    and the host then goes on to a later request without having refused that.
    """

    def __init__(self) -> None:
        self.kept: list[Signed] = []
        """The seating, and for each game its commitment and then its receipts."""
        self.elsewhere: list[str] = []
        """What the host has recorded for this seat that did not come from this client."""
        self._game: _Game | None = None
        self._unconfirmed: list[tuple[Any, ...]] = []
        self._answering: int | None = None
        """The question whose answer is on its way."""
        self._setup = SetupWitness(self.kept, self.elsewhere)
        self.last_receipt: Signed | None = None
        self._contested = ""

    def file(self) -> bytes:
        """As `tapedeck audit --receipts` reads it."""
        return msgspec.json.Encoder().encode_lines(self.kept)

    def sent(self, frame: bytes) -> None:
        """Call it with every request."""
        fields = msgspec.json.decode(frame)
        self._setup.sent(fields)
        kind = _STORED_AS.get(fields["type"], fields["type"])
        if kind in SEATS_OWN_INPUTS or kind in SEATS_OWN_NOTICES:
            self._unconfirmed.append(_meaning(kind, fields))
        if kind == "answer":
            self._answering = fields["prompt"]

    def see(self, reply: Reply) -> Request | None:
        """Call it with every reply, and send what it returns."""
        due = self._setup.see(reply)
        match reply:
            case Update() if game := self._game:
                if reply.accepted is not None:
                    self._accept(game, reply.accepted)
                self._keep(game, reply)
            case Snapshot() if game := self._game:
                self._keep(game, reply)
            case TableStatus():
                self._note_status(reply)
            case Welcome() | Error():
                self._answering, self._contested = None, ""
        return due

    def _note_status(self, status: TableStatus) -> None:
        if status.you is None or status.game is None or status.commitment is None:
            return
        game = self._game
        if game is None or game.id != status.game:
            keys = status.commitment.key, opened(status.commitment, Commitment).spare_key
            game = self._game = _Game(status.game, status.you, status.commitment, keys)
            self._unconfirmed.clear()
            self.kept.append(status.commitment)
        elif status.commitment != game.commitment:
            raise Dishonest("the host changed its commitment")
        given = status.seats[status.you].nonce
        if game.nonce not in (None, given):
            raise Dishonest("the host changed this seat's nonce")
        game.nonce = given

    def _accept(self, game: _Game, accepted: str) -> None:
        game.answers = _linked(game.answers, accepted)
        stored = msgspec.json.decode(accepted)
        # Only the tag says what an input is: the rules ignore a field that its kind does not have.
        fields = stored["event"] if stored["i"] == "notice" else stored
        meaning = _meaning(stored["i"] if fields is stored else fields["e"], fields)
        if meaning in self._unconfirmed:
            if self._contested:
                raise Dishonest(self._contested)
            del self._unconfirmed[: self._unconfirmed.index(meaning) + 1]
            return
        self.elsewhere.append(accepted)
        if meaning[0] == "answer" and fields["prompt"] == self._answering:
            self._contested = f"the host recorded an answer that this client did not give: {accepted}"

    def _catch_up(self, game: _Game, snapshot: Snapshot, receipt: Receipt) -> None:
        """What was sent on a socket that broke may have been stored, or something else in its place."""
        latest = (snapshot.accepted[start:] for start in range(len(snapshot.accepted)) if self._unconfirmed)
        if missed := next(
            (each for each in latest if reduce(_linked, each, game.answers).hex() == receipt.answers), ()
        ):
            for accepted in missed:
                self._accept(game, accepted)
        elif receipt.move or not self._unconfirmed:  # Release 0.1.0 does not say what it stored.
            self.elsewhere.append("moves made while this client was away")
        game.answers = bytes.fromhex(receipt.answers)

    def _keep(self, game: _Game, reply: Snapshot | Update) -> None:
        if (signed := reply.receipt) is None:
            return
        if not is_genuine(signed) or signed.key not in game.keys:
            raise Dishonest("a receipt was not signed with the commitment's key")
        receipt = msgspec.json.decode(signed.text, type=Receipt)
        if isinstance(reply, Snapshot) and receipt.answers != game.answers.hex():
            self._catch_up(game, reply, receipt)
        expected = (game.id, game.seat, reply.head, game.nonce, game.answers.hex())
        if (receipt.game, receipt.seat, receipt.head, receipt.nonce, receipt.answers) != expected:
            raise Dishonest("a receipt does not match this seat's game, nonce and answers")
        self.kept.append(signed)
        # Release 0.1.0 signs no `move`, and would refuse a `join` that has a receipt.
        self.last_receipt = signed if receipt.move else None
