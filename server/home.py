"""The folder that holds the database, the cards and the keys."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """`TAPEDECK_HOME`, or else the user's data folder. It may not exist yet: reading never creates it."""
    named = os.environ.get("TAPEDECK_HOME")
    return Path(named).expanduser() if named else user_data_path("tapedeck", appauthor=False)


def writable_home() -> Path:
    """The same folder, created if need be for its owner alone: it holds the secrets of games in play."""
    folder = home()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
