"""A table whose store has gone back to an earlier copy. Its match may have ended since, and shown every secret."""

import secrets

from domain.events.game import Decision
from domain.events.inputs import Decide
from domain.events.table import BackupRestored
from server.model.table_facts import Ending, Restored, Stage
from server.services.tables.match import Match


async def heed_restore(match: Match) -> None:
    """As a table is loaded, and before anything else is done there."""
    table, restore = match.table, match.host.store.installation().restore
    if table.match_over:
        return
    if restore is None or restore.id == table.restored.restore:
        await _end_game(match)
    elif table.games or table.pledges or table.opened <= restore.at:
        await discard_secrets(match, restore.id)
    else:
        await match.store(Restored(restore.id, ""), tell=False)


def with_new_game_ids(restore: str) -> Restored:
    return Restored(restore, f"-{secrets.token_hex(3)}")


async def discard_secrets(match: Match, restore: str) -> None:
    fact = with_new_game_ids(restore)
    if match.table.stage is Stage.PLAYING:
        await match.notify(BackupRestored(), fact)
    else:
        await match.store(fact)
    await _end_game(match)


async def _end_game(match: Match) -> None:
    """In a longer match, another game is played in its place."""
    if match.table.stage is Stage.PLAYING and match.entry.restored:
        ending = Ending.NO_RESULT if match.table.settings.best_of == 1 else Ending.PLAYED
        await match.play(Decide((), Decision.NO_RESULT), ending=ending)
