"""What a table signs for its people, and what it learns when they show it again."""

import secrets

from domain.events.inputs import SeatSetup
from domain.events.terms import Seat
from projections.view import Viewpoint
from server.model.table import Table, TableGame
from server.model.table_facts import Stage
from server.protocol.lobby import DeckText
from server.protocol.table import TakeSeat
from server.trust.chain import Chain
from server.trust.signing import Signer, is_genuine
from server.trust.statements import Decklist, Receipt, Seating, SentList, Signed
from server.trust.tape import Corrupt, parse


def sign_seating(host: Signer, table: Table, seat: Seat, request: TakeSeat, setup: SeatSetup) -> Signed:
    sent = request.deck
    listed = SentList(sent.text, sent.commanders) if isinstance(sent, DeckText) else sent
    cards = setup.deck, setup.sideboard, setup.commanders, setup.companion
    return host.sign(Seating(table.id, seat, secrets.token_hex(16), table.rules, listed, *cards, request.stops))


def renewed_seating(table: Table, seat: Seat | None) -> Signed | None:
    """Only for the person who allowed assisted cards, and not for whoever has their seat after them."""
    allowed, taken = table.assisted_allowed, None if seat is None else table.seats[seat]
    return allowed.seating if allowed and taken and taken.seating == allowed.seating.digest() else None


def sign_decklist(host: Signer, table: Table, seat: Seat | None) -> Signed | None:
    """The seating speaks for the first game."""
    if seat is None or table.stage is not Stage.SHUFFLING or len(table.games) == 1:
        return None
    entry = table.games[-1]
    return entry.signer(host).sign(Decklist(entry.id, seat, entry.committed.start.seats[seat].deck))


def sign_receipt(
    host: Signer,
    entry: TableGame,
    chain: Chain,
    seat: Viewpoint,
    known: int,
    turn: int,
    winners: tuple[Seat, ...] | None,
) -> Signed | None:
    """`known` is the last move that the seat made or saw something of. `winners` is None while the game goes on.

    After a restore there are none, as they would contradict an archive of the moves that were lost.
    """
    if not isinstance(seat, int) or seat not in entry.people or entry.restored:
        return None
    if host.key != entry.committed.commitment.key and not entry.committed.spare_key:
        return None
    head, answers, move = chain.heads[known].hex(), chain.answers[seat].hex(), chain.move_hash(seat, known)
    receipt = Receipt(entry.id, seat, turn, head, entry.nonces[seat], answers, winners is not None, move, winners)
    return entry.signer(host).sign(receipt)


def proves_lost_moves(signed: Signed, host: Signer, table: Table, chain: Chain | None) -> bool:
    """A receipt is signed only for a stored move. So if the store lacks that move, it has gone back to a copy."""
    entry = table.game
    if table.match_over or signed.key not in (host.key, entry and entry.signer(host).key) or not is_genuine(signed):
        return False
    try:
        receipt = parse(signed.text, Receipt, "the receipt")
    except Corrupt:
        return False
    if entry and receipt.game == entry.id and not entry.sealed:
        return chain is None or bytes.fromhex(receipt.head) not in chain.heads
    number = receipt.game.removeprefix(f"{table.id}-").partition("-")[0]
    return number.isdecimal() and int(number) > len(table.games) and receipt.game == table.game_id(int(number))
