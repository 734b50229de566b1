"""The running digests of a game's stored bytes, from which its receipts and its seal are made."""

import hmac
from collections.abc import Iterable
from hashlib import sha256

import msgspec

from domain.events.terms import MAX_PLAYERS, Seat
from server.trust.rules_version import is_digest
from server.trust.secret import Secret
from server.trust.statements import Seal

# Part of the archive's format: a tag may join these when it is new, and never afterwards.
SEATS_OWN_INPUTS = frozenset({"answer", "set_stops", "concede", "repeat", "by_hand"})
SEATS_OWN_NOTICES = frozenset({"motion_made", "voted"})


class _StoredInput(msgspec.Struct):
    """A move's input with the very bytes that were stored, whatever this version would encode."""

    input: msgspec.Raw


class _StoredPins(msgspec.Struct):
    e: str
    cards: msgspec.Raw = msgspec.Raw()


class _StoredEvents(msgspec.Struct):
    events: list[_StoredPins]


class _Noticed(msgspec.Struct):
    e: str
    player: Seat | None = None


class _Sender(msgspec.Struct):
    i: str
    seat: Seat | None = None
    event: _Noticed | None = None

    def actor(self) -> Seat | None:
        """Only the tag says what an input is: the rules ignore a field that its kind does not have."""
        if self.i == "notice":
            return self.event.player if self.event and self.event.e in SEATS_OWN_NOTICES else None
        return self.seat if self.i in SEATS_OWN_INPUTS else None


_read_input = msgspec.json.Decoder(_StoredInput).decode
_read_sender = msgspec.json.Decoder(_Sender).decode


def stored_input(line: bytes) -> bytes:
    return bytes(_read_input(line).input)


def stored_notice(line: bytes) -> str | None:
    """The tag of the event that the move gives notice of, which can be read whatever version made it."""
    sender = _read_sender(stored_input(line))
    return sender.event.e if sender.i == "notice" and sender.event else None


def stored_pins(line: bytes) -> list[bytes]:
    events = msgspec.json.decode(line, type=_StoredEvents).events
    return [bytes(event.cards) for event in events if event.e == "cards_pinned"]


def line_digest(line: bytes) -> str:
    return sha256(line).hexdigest()[:32]


class Chain:
    def __init__(self, keyed: Secret | Seal, header: bytes, lines: Iterable[bytes] = ()) -> None:
        self._key = keyed.chain_key()
        self._mac = hmac.new(self._key, digestmod="sha256")
        self._lines = [line_digest(header)]
        self.heads = [self._link(header)]
        """After the header, and after each move."""
        self.answers = [bytes(32)] * MAX_PLAYERS
        """For each seat, a digest of the inputs accepted from it."""
        self.actors: list[Seat | None] = [None]
        """Beside each head, the seat whose own input that move was."""
        for line in lines:
            self.add(line)

    @property
    def head(self) -> bytes:
        return self.heads[-1]

    @property
    def moves(self) -> int:
        return len(self._lines) - 1

    def add(self, line: bytes) -> bytes:
        """Links a stored move, and returns the text of its input."""
        self.heads.append(self._link(self.head + line))
        self._lines.append(line_digest(line))
        text = stored_input(line)
        self.actors.append(seat := _read_sender(text).actor())
        if seat is not None:
            self.answers[seat] = sha256(self.answers[seat] + text).digest()
        return text

    def move_hash(self, seat: Seat, number: int) -> str:
        return self._link(f"move\n{seat}\n{number}".encode()).hex()[:32]

    def _link(self, message: bytes) -> bytes:
        (mac := self._mac.copy()).update(message)
        return mac.digest()

    def seal(self, game: str, rules: tuple[str, ...], secret: Secret | None) -> Seal:
        """A game that only release 0.1.0 has run is sealed as that release sealed it."""
        chain = self._key.hex() if secret is None and any(map(is_digest, rules)) else ""
        return Seal(game, rules, tuple(self._lines), self.head.hex(), secret.hex() if secret else None, chain)
