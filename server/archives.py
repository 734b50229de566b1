"""Finding a game's archive, in a file or in the store."""

from pathlib import Path

import msgspec

from server.errors import Unusable
from server.store.store import Store
from server.trust.chain import Chain
from server.trust.tape import Tape


def open_tape(game: str, db: str | None = None) -> Tape:
    """`game` is the path of a `.tape` file or the id of a stored game."""
    path = Path(game)
    if path.suffix or path.name != game or path.is_file():
        return Tape.read(path)
    with Store(db) as store:
        return stored_tape(store, game)


def stored_tape(store: Store, id: str) -> Tape:
    """Until its match is over, a game gets a seal for its moves so far, without the secret."""
    if (named := store.table(id)) and (played := [entry.id for entry in named.games if entry.started]):
        # Links show the table's id, so that is the one that people have.
        if len(played) > 1:
            raise Unusable(f"{id} is a match of several games: name one of {', '.join(played)}")
        id = played[0]
    game = store.game(id)
    table = game and store.table(game.table)
    if not game or not table:
        raise Unusable(f"there is no game {id} in the database")
    entry = next(entry for entry in table.games if entry.id == id)
    if entry.sealed and table.match_over:
        # Read again, because a running server may have finished the game between the two reads above.
        game, seal = store.game(id) or game, entry.sealed.seal
    else:
        chain = Chain(entry.secret, game.header, game.lines)
        seal = entry.signer(store.signer()).sign(chain.seal(id, entry.rules, None))
    return Tape(game.header, game.lines, msgspec.json.encode(seal))
