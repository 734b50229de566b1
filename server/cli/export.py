"""`tapedeck export`."""

from pathlib import Path
from typing import Annotated

import typer

from server.cli.terminal import DatabaseOption, say
from server.system.errors import Unusable


def export(
    game: Annotated[str, typer.Argument(metavar="ID", help="A game's id, or a draft's.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, help="The .tape or .draft file to write.")],
    db: DatabaseOption = None,
) -> None:
    """Write a game's archive. It shows every card, even of a game that is still going on."""
    from server.store.archives import stored_tape
    from server.store.draft_archives import stored_draft
    from server.store.store import Store
    from server.trust.tape import Tape

    with Store(db) as store:
        archive = stored_draft(store, game) or stored_tape(store, game)
    if file.is_file() and _holds_something_else(file):
        raise Unusable(f"{file} exists and is not an archive, so it is not overwritten")
    file.write_bytes(archive.pack())
    say(f"Wrote {f'{len(archive.lines)} moves' if isinstance(archive, Tape) else 'the draft'} to {file}", err=True)


def _holds_something_else(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(2) not in (b"", b"\x1f\x8b")
