"""The receipts that a table signs for its people."""

from domain.events.terms import Seat
from projections.view import Viewpoint
from server.store.table import TableGame
from server.trust.chain import Chain
from server.trust.signing import Signer
from server.trust.statements import Receipt, Signed


def sign_receipt(
    host: Signer, entry: TableGame, chain: Chain, seat: Viewpoint, known: int, turn: int, winners: tuple[Seat, ...] | None
) -> Signed | None:
    """`known` is the last move that the seat made or saw something of. `winners` is None while the game goes on."""
    if not isinstance(seat, int) or seat not in entry.people:
        return None
    head, answers = chain.heads[known].hex(), chain.answers[seat].hex()
    return host.sign(Receipt(entry.id, seat, turn, head, entry.nonces[seat], answers, winners is not None))
