"""The checks that need no rules: that these are the bytes which the host signed, and the start that it committed to."""

import re
from contextlib import suppress
from hashlib import sha256
from itertools import zip_longest
from typing import TypeVar

from msgspec import Raw, Struct, ValidationError, convert, json

from domain.engine.forks import digest
from domain.events.inputs import Fork, Start
from domain.events.move import MOVE_VERSION
from domain.events.terms import MAX_PLAYERS, Seat
from server.audit.findings import BadMove, Finding, Unverifiable
from server.system.errors import Unusable
from server.trust.chain import line_digest, stored_input, stored_pins
from server.trust.rules_version import is_digest, release_name, same_rules
from server.trust.secret import Secret, pledge_of
from server.trust.signing import is_genuine
from server.trust.statements import Commitment, Seal, Signed, TableRules
from server.trust.tape import Corrupt, Header, Tape, parse

S = TypeVar("S", Commitment, Seal)
NOT_AS_COMMITTED = "the game did not start with the decks, seats and choices that the host committed to"


class Envelope(Struct, frozen=True):
    """What surrounds the moves, once its signatures have been checked."""

    header: Header
    commitment: Commitment
    seal: Seal
    sealed_by: str

    @property
    def keys(self) -> tuple[str | None, ...]:
        """Those that may sign for this game."""
        return self.header.commitment.key, self.commitment.spare_key

    @property
    def hosted(self) -> bool:
        """A table ran the game. Simulations are archived too."""
        return self.commitment.match is not None or any(seat.remote for seat in self.commitment.seats)

    @property
    def place(self) -> tuple[str, str]:
        """The table, and the game's number there."""
        return place_of(self.commitment.game)


def place_of(game: str) -> tuple[str, str]:
    table, _, rest = game.partition("-")
    return table, rest.partition("-")[0]


def open_envelope(tape: Tape) -> Envelope:
    seal, key = _seal(tape)
    if seal.lines[:1] != (line_digest(tape.header),):
        raise Finding("the header is not the one that was sealed", BadMove(0))
    header = parse(tape.header, Header, "the header")
    commitment = _commitment(header.commitment)
    envelope = Envelope(header, commitment, seal, key)
    if key not in envelope.keys and commitment.version > 1:
        raise Finding("the seal and the commitment were signed with different keys")
    if not header.game == commitment.game == seal.game:
        raise Finding("the header, the commitment and the seal are not about the same game")
    if seal.rules[:1] != (commitment.rules,):
        raise Finding("the seal and the commitment name different rules")
    # Or a host could claim the older format, to be spared the checks that it does not allow.
    if header.version != commitment.version or is_digest(commitment.rules) != (commitment.version > 1):
        raise Finding(f"no version of the rules called {commitment.rules} wrote this format", BadMove(0))
    needed = seal.secret is None and any(map(is_digest, seal.rules))
    if (needed or seal.chain) and not re.fullmatch("[0-9a-f]{64}", seal.chain):
        raise Finding("the seal has neither the secret nor the chain's key")
    if len(commitment.seats) > MAX_PLAYERS:
        raise Finding(f"the commitment has more than {MAX_PLAYERS} seats", BadMove(0))
    return envelope


class UnknownTable(Unusable):
    """Other rules committed to a format or a house rule that these do not have."""


class _AnyPlace(Struct):
    rules: dict[str, object]


class _AnyCommitment(Struct):
    rules: str
    match: _AnyPlace


def _commitment(signed: Signed) -> Commitment:
    try:
        return _statement(signed, Commitment, "commitment")
    except Corrupt:
        with suppress(Corrupt):
            loose = parse(signed.text, _AnyCommitment, "")
            if is_digest(loose.rules) and not same_rules(loose.rules) and not _is_known(loose.match.rules):
                cause = "its table has a format or a house rule that this Tapedeck does not know"
                raise UnknownTable(f"{cause}: audit it with {release_name(loose.rules)}") from None
        raise


def _is_known(table: dict[str, object]) -> bool:
    with suppress(ValidationError):
        convert(table, TableRules)
        return True
    return False


def check_lines(tape: Tape, seal: Seal) -> None:
    for number, (line, sealed) in enumerate(zip_longest(tape.lines, seal.lines[1:]), 1):
        if (found := None if line is None else line_digest(line)) != sealed:
            count = f"the archive has {len(tape.lines)} moves, and {len(seal.lines) - 1} were sealed"
            raise Finding(
                f"move {number} is not the one that was sealed" if found and sealed else count,
                BadMove(number, *(f"a line with digest {each}" if each else "no move" for each in (sealed, found))),
            )


def revealed_secret(envelope: Envelope) -> Secret | None:
    if envelope.seal.secret is None:
        return None
    try:
        secret = Secret.from_hex(envelope.seal.secret)
    except ValueError:
        raise Finding("the secret is not hexadecimal") from None
    if secret.digest() != envelope.commitment.secret:
        raise Finding("the revealed secret is not the one that the host committed to")
    if envelope.seal.chain not in ("", secret.chain_key().hex()):
        raise Finding("the chain's key is not the one that the secret gives")
    return secret


def check_chain_key(commitment: Commitment, key: bytes) -> None:
    """Under another key, every receipt would seem to be for a move that the archive has not reached."""
    if commitment.version > 1 and sha256(key).hexdigest() != commitment.chain:
        raise Finding("the chain's key is not the one that the host committed to")


def check_secrecy(envelope: Envelope, winners: tuple[Seat, ...] | None) -> None:
    """The secret is revealed when the match is over, and never before the game is."""
    commitment, place = envelope.commitment, envelope.commitment.match
    if envelope.seal.secret is not None:
        if winners is None and envelope.hosted:
            raise Finding("the secret is revealed, but the archive stops before the game's end")
        return
    if winners is not None and commitment.version > 1:
        won = [wins + (seat in winners) for seat, wins in enumerate(place.wins)] if place else []
        if place is None or place.rules.best_of == 1 or max(won, default=0) > place.rules.best_of // 2:
            raise Finding("this game ended its match, and the host has withheld the secret that checks it")
    raise Unverifiable("the archive lacks the secret that checks its shuffles: get it again once the match is over")


def check_commitment(envelope: Envelope, secret: Secret, start: Start, line: bytes) -> None:
    commitment = envelope.commitment
    decks = [secret.deck_hash(seat, setup) for seat, setup in enumerate(start.seats)]
    texts = [stored_input(line), *([_as_first_release_wrote(start)] if commitment.version == 1 else [])]
    if commitment.start not in map(secret.start_hash, texts) or decks != [seat.deck for seat in commitment.seats]:
        raise Finding(NOT_AS_COMMITTED, BadMove(1))
    if commitment.version > 1 and secret.cards_hash([] if start.fork else stored_pins(line)) != commitment.cards:
        raise Finding("the game's cards are not those that the host committed to", BadMove(1))


def _as_first_release_wrote(start: Start) -> bytes:
    """It may have committed to a game that began after an upgrade. Stops are written whole, and it had two fewer."""
    return json.encode(start).replace(b',"order_graveyard":false,"rare_choices":false}', b"}")


def check_past(envelope: Envelope, fork: Fork, line: bytes) -> None:
    stored = parse(line, _Opening, "move 1")
    if digest(stored.events[: fork.at]) == fork.digest:
        return
    if envelope.commitment.version < stored.version <= MOVE_VERSION:
        raise Unverifiable("the host was upgraded as this fork began, and its past cannot be checked")
    raise Finding("the fork's past is not the one that the host committed to", BadMove(1))


class _Opening(Struct):
    events: list[Raw]
    version: int = 1


def check_nonces(envelope: Envelope) -> None:
    seats, nonces = envelope.commitment.seats, envelope.header.nonces
    if len(nonces) != len(seats) or any(
        nonce is not None and not (seat.remote and seat.pledge == pledge_of(nonce))
        for seat, nonce in zip(seats, nonces, strict=True)
    ):
        raise Finding("the header's nonces are not those of the seats that pledged one", BadMove(0))
    if silent := [seat.name for seat, nonce in zip(seats, nonces, strict=True) if seat.remote and nonce is None]:
        raise Unverifiable(
            f"the game began without a nonce from {' or '.join(silent)}, so the others could have chosen the shuffles"
        )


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
