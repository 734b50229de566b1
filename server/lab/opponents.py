"""The decks that a command names as opponents."""

from collections.abc import Callable, Sequence
from pathlib import Path

from domain.cards.formats import DeckFormat
from server.cards.playable_deck import PlayableDeck
from server.cards.starters import starters_for
from server.system.errors import Unusable
from server.tools.simulation import load_deck


def load_opponents(
    names: Sequence[str], format: DeckFormat | None, sideboarding: bool, report: Callable[[str], None]
) -> list[PlayableDeck]:
    """Each is a file, a starter deck's id or a folder, in which what can't be played is reported and left out."""
    decks = []
    for name in names or starters_for((format or DeckFormat.CASUAL).rules):
        if not Path(name).is_dir() or not names:
            decks.append(load_deck(name, format, sideboarding=sideboarding))
            continue
        before = len(decks)
        for file in sorted(Path(name).iterdir()):
            if file.is_file() and not file.name.startswith("."):
                try:
                    decks.append(load_deck(str(file.absolute()), format, sideboarding=sideboarding))
                except Unusable as error:
                    report("Left out: " + " ".join(line.strip() for line in str(error).splitlines()[:2]))
        if len(decks) == before:
            raise Unusable(f"the folder {name} has no deck that can be played")
    return decks
