"""Today's bot on today's server, against the bot of 0.1.0 from its own install, through the socket."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from bench.processes import Tapedeck
from server.system.home import home


def games_against(python: Path, decks: Sequence[Path], seats: int, games: int) -> Iterator[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        for cards in home().glob("cards.*"):
            shutil.copy(cards, folder)
        with Tapedeck(Path(folder)).serving() as server:
            script = Path(__file__).with_name("released_seat.py")
            command = [python, "-I", script, server.url, str(seats), str(games), *decks]
            with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as released:
                yield from map(json.loads, released.stdout)
            assert not released.returncode, server.log()
            assert "a bot" not in server.log(), server.log()  # It failed to decide, or its answer was refused.
