"""A seat's side of the trust: it draws the nonces, and checks and keeps what the host signs."""

import secrets
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import msgspec

from domain.events.terms import Seat
from server.protocol.frames import Error, Reply, Request
from server.protocol.lobby import Welcome
from server.protocol.table import GiveNonce, PledgeNonce, Snapshot, TableStatus, Update
from server.store.table_facts import Stage
from server.trust.chain import SEATS_OWN_INPUTS, SEATS_OWN_NOTICES
from server.trust.secret import pledge_of
from server.trust.signing import is_genuine
from server.trust.statements import Commitment, Receipt, Signed

_STORED_AS = {"vote": "voted", "propose": "motion_made", "concede_match": "concede"}
# Other inputs hold the log's ids where the request had the viewer's, so only their kind can be compared.
_COMPARED = {
    "answer": ("prompt", "picks", "cancel"),
    "set_stops": ("stops",),
    "voted": ("yes",),
    "motion_made": ("motion",),
}


class Dishonest(Exception):
    """The host said something that contradicts what this client did or was told."""


def _meaning(kind: str, fields: dict[str, Any]) -> tuple[Any, ...]:
    return (kind, *(fields.get(name) or None for name in _COMPARED.get(kind, ())))


@dataclass
class _Game:
    id: str
    seat: Seat
    commitment: Signed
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
        """Each game's commitment, then its receipts."""
        self.elsewhere: list[str] = []
        """What the host has recorded for this seat that did not come from this client."""
        self._game: _Game | None = None
        self._unconfirmed: list[tuple[Any, ...]] = []
        self._unanswered = False
        """Something was sent on a socket that broke, so it may or may not have been stored."""
        self._answering: int | None = None
        """The question whose answer is on its way."""
        self._drawn: dict[tuple[str, int], str] = {}
        """By the table and the number of its games that came before."""
        self._contested = ""

    def file(self) -> bytes:
        """As `tapedeck audit --receipts` reads it."""
        return msgspec.json.Encoder().encode_lines(self.kept)

    def sent(self, frame: bytes) -> None:
        """Call it with every request."""
        fields = msgspec.json.decode(frame)
        kind = _STORED_AS.get(fields["type"], fields["type"])
        if kind in SEATS_OWN_INPUTS or kind in SEATS_OWN_NOTICES:
            self._unconfirmed.append(_meaning(kind, fields))
        if kind == "answer":
            self._answering = fields["prompt"]

    def see(self, reply: Reply) -> Request | None:
        """Call it with every reply, and send what it returns."""
        match reply:
            case Update() if game := self._game:
                if reply.accepted is not None:
                    self._accept(game, reply.accepted)
                self._keep(game, reply)
            case Snapshot() if game := self._game:
                self._keep(game, reply)
            case TableStatus():
                self._note_status(reply)
                return self._part_in_shuffles(reply)
            case Welcome():
                self._unanswered = bool(self._unconfirmed)
                self._answering, self._contested = None, ""
            case Error():
                self._answering, self._contested = None, ""
        return None

    def _note_status(self, status: TableStatus) -> None:
        if status.you is None or status.game is None or status.commitment is None:
            return
        game = self._game
        if game is None or game.id != status.game:
            game = self._game = _Game(status.game, status.you, status.commitment)
            self._unconfirmed.clear()
            self.kept.append(status.commitment)
            if not is_genuine(status.commitment):
                raise Dishonest("the commitment's signature is false")
        elif status.commitment != game.commitment:
            raise Dishonest("the host changed its commitment")
        given = status.seats[status.you].nonce
        if game.nonce not in (None, given):
            raise Dishonest("the host changed this seat's nonce")
        game.nonce = given
        if status.stage is Stage.PLAYING and self._drawn.pop((status.table, len(status.games) - 1), given) != given:
            self.elsewhere.append(f"the nonce {given}" if given else "a game without this seat's nonce")

    def _part_in_shuffles(self, status: TableStatus) -> Request | None:
        if status.you is None:
            return None
        upcoming = status.table, len(status.games)
        if status.seats[status.you].pledge_due:
            return PledgeNonce(pledge_of(self._drawn.setdefault(upcoming, secrets.token_hex(32))))
        if status.stage is not Stage.SHUFFLING or not status.commitment or not (nonce := self._drawn.get(upcoming)):
            return None
        committed = msgspec.json.decode(status.commitment.text, type=Commitment)
        if (committed.terms.assisted, bool(committed.terms.clocks)) != (status.assisted, bool(status.settings.clock)):
            raise Dishonest("the host committed to other terms than the table's")
        return GiveNonce(nonce) if committed.seats[status.you].pledge == pledge_of(nonce) else None

    def _accept(self, game: _Game, accepted: str) -> None:
        game.answers = sha256(game.answers + accepted.encode()).digest()
        stored = msgspec.json.decode(accepted)
        fields = stored.get("event", stored)
        meaning = _meaning(fields.get("e") or fields["i"], fields)
        if meaning in self._unconfirmed:
            if self._contested:
                raise Dishonest(self._contested)
            del self._unconfirmed[: self._unconfirmed.index(meaning) + 1]
            return
        self.elsewhere.append(accepted)
        if meaning[0] == "answer" and fields["prompt"] == self._answering:
            self._contested = f"the host recorded an answer that this client did not give: {accepted}"

    def _keep(self, game: _Game, reply: Snapshot | Update) -> None:
        if (signed := reply.receipt) is None:
            return
        if not is_genuine(signed) or signed.key != game.commitment.key:
            raise Dishonest("a receipt was not signed with the commitment's key")
        receipt = msgspec.json.decode(signed.text, type=Receipt)
        if isinstance(reply, Snapshot):
            if receipt.answers != game.answers.hex() and not self._unanswered:
                self.elsewhere.append("moves made while this client was away")
            game.answers, self._unanswered = bytes.fromhex(receipt.answers), False
        expected = (game.id, game.seat, reply.head, game.nonce, game.answers.hex())
        if (receipt.game, receipt.seat, receipt.head, receipt.nonce, receipt.answers) != expected:
            raise Dishonest("a receipt does not match this seat's game, nonce and answers")
        self.kept.append(signed)
