"""Finding a game's archive, in a file or in the store."""

from pathlib import Path

import msgspec

from server.model.table import Table
from server.store.store import Store
from server.system.errors import Unusable
from server.trust.chain import Chain
from server.trust.tape import Tape
from server.work.loop import in_thread, on_loop
from server.work.slices import Steps, at_once


def open_tape(game: str, db: str | None = None) -> Tape:
    """`game` is the path of a `.tape` file or the id of a stored game."""
    path = Path(game)
    if path.suffix or path.name != game or path.is_file():
        return Tape.read(path)
    with Store(db) as store:
        return stored_tape(store, game)


def stored_tape(store: Store, id: str) -> Tape:
    """`id` is a game's, or that of a table with one game."""
    if (named := store.table(id)) and (played := [entry.id for entry in named.games if entry.started]):
        # Links show the table's id, so that is the one that people have.
        if len(played) > 1:
            raise Unusable(f"{id} is a match of several games: name one of {', '.join(played)}")
        id = played[0]
    table_id = id.partition("-")[0]
    table = store.table(table_id)
    while True:
        tape = at_once(_tape(store, table, id))
        # A server may have ended the game or named other rules meanwhile, and the seal would then belie the moves.
        read, table = table, store.table(table_id)
        if not (read and table) or read.version == table.version:
            return tape


async def packed_tape(store: Store, table: Table, id: str) -> bytes:
    """For a server, whose tables go on meanwhile."""
    tape = await on_loop(_tape(store, table, id))
    return await in_thread(tape.pack)


def _tape(store: Store, table: Table | None, id: str) -> Steps[Tape]:
    """Until its match is over, a game gets a seal for its moves so far, without the secret."""
    # The moves are read after the table, so a game that was sealed by then is whole.
    entry = table and next((entry for entry in table.games if entry.id == id), None)
    if not (table and entry and (game := (yield from store.reading_game(id)))):
        raise Unusable(f"there is no game {id} in the database")
    if entry.sealed and table.match_over:
        seal = entry.sealed.seal
    else:
        chain = Chain(entry.secret, game.header)
        for line in game.lines:
            chain.add(line)
            yield
        seal = entry.signer(store.signer()).sign(chain.seal(id, entry.rules, None))
    return Tape(game.header, game.lines, msgspec.json.encode(seal), game.texts)
