"""The folder that holds the database, the cards and the keys."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

DATABASE_FILE = "tapedeck.db"
KEY_FILE = "signing.key"
_OURS = (DATABASE_FILE, KEY_FILE, "cards.sqlite3")
"""With their journals and locks, whose names begin the same."""


def home() -> Path:
    """`TAPEDECK_HOME`, or else the user's data folder. It may not exist yet: reading never creates it."""
    named = os.environ.get("TAPEDECK_HOME")
    return Path(named).expanduser() if named else user_data_path("tapedeck", appauthor=False)


def writable_home() -> Path:
    """The same folder, created if need be, and closed to other users: it holds the secrets of games in play.

    A folder that also holds other people's things is left open, and only Tapedeck's own files are closed.
    """
    folder = home()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    entries = list(folder.iterdir())
    ours = [entry for entry in entries if entry.name.startswith(_OURS)]
    for path in [*ours, folder] if ours == entries else ours:
        # A journal may have gone meanwhile, and some file systems have no modes.
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
    return folder
