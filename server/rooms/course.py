"""What a table does by itself. Each step follows from what is stored, so a crash between two loses neither."""

from domain.events.inputs import Start
from domain.rules.engine import RULES_VERSION
from server.rooms.match import Match
from server.store.table_facts import GameCommitted, Stage
from server.trust.secret import Secret


async def advance(match: Match) -> int | None:
    """Does all that is due, and returns the time at which more will be."""
    table = match.table
    if table.stage is Stage.SEATING and None not in table.seats:
        game, secret = f"{table.id}-{len(table.games) + 1}", Secret.draw()
        start = Start(tuple(taken.setup for taken in table.seats if taken), table.format.rules)
        commitment = match.host.signer.sign(secret.commit(game, RULES_VERSION, start, table.people))
        await match.store(GameCommitted(game, secret.hex(), RULES_VERSION, start, commitment))
    if table.stage is Stage.SHUFFLING and all(match.entry.nonces[seat] for seat in table.people):
        await match.begin()
    return None
