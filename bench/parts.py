"""What the parts of the benchmark share. A part is a function of the bench that gives figures by name."""

import json
import resource
import shutil
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from bench.processes import Serving, Tapedeck
from server.cards.store import FILE_NAME
from server.client import Client
from server.protocol.frames import Reply, Request
from server.system.home import home

Figures: TypeAlias = dict[str, float]
PARTS: dict[str, Callable[["Bench"], Figures | Awaitable[Figures]]] = {}


def part(measure: Any) -> Any:
    PARTS[measure.__name__] = measure
    return measure


class Skipped(Exception):
    """The part needs something that was not given."""


@dataclass
class Bench:
    folder: Path
    scale: float
    decks: Sequence[str]
    card_file: Path | None
    lists: Path | None

    def sized(self, full: int, least: int = 1) -> int:
        return max(least, round(full * self.scale))

    def sizes(self, large: int, least: int = 1) -> tuple[int, int]:
        """A job, and one ten times as large."""
        small = self.sized(large // 10, least)
        return small, 10 * small

    def tapedeck(self, *, cards: bool = False, module: str = "server") -> Tapedeck:
        """With an empty home, or with a copy of the cards that the user has imported."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if cards and (home() / FILE_NAME).exists():
            shutil.copy(home() / FILE_NAME, folder)
        return Tapedeck(folder, module)

    def imported(self) -> Tapedeck:
        """With the cards, and with the index that an import leaves, so that no server is busy building it."""
        (tapedeck := self.tapedeck(cards=True)).run("cards", "search", "island")
        return tapedeck


def invent_cards(tapedeck: Tapedeck, cards: dict[str, tuple[str, str, str]]) -> None:
    """Each name's mana cost, type line and text."""
    fields = ("mana_cost", "type_line", "oracle_text")
    usual = {"object": "card", "legalities": {"modern": "legal"}}
    data = [
        usual | {"oracle_id": name, "name": name, **dict(zip(fields, card, strict=True))}
        for name, card in cards.items()
    ]
    (file := tapedeck.home / "invented.json").write_text(json.dumps(data))
    tapedeck.run("cards", "import", file)


def command_seconds(tapedeck: Tapedeck, *arguments: object, statuses: Sequence[int] = (0,)) -> float:
    """CPU time, with start-up."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    process = tapedeck.start(*arguments)
    out, err = process.communicate()
    assert process.returncode in statuses and "Traceback" not in err, out + err  # noqa: PT018
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


@contextmanager
def timed(server: Serving, figures: Figures, name: str, times: int = 1) -> Iterator[None]:
    """Records the wait that a user has, and the server's CPU time, for each of that many times."""
    cpu, began = server.cpu_seconds(), time.perf_counter()
    yield
    figures[f"{name}: ms"] = 1000 * (time.perf_counter() - began) / times
    figures[f"{name}: server CPU ms"] = 1000 * (server.cpu_seconds() - cpu) / times


@asynccontextmanager
async def clients(server: Serving, count: int) -> AsyncIterator[list[Client]]:
    connected = []
    try:
        for _ in range(count):
            await (client := Client()).connect(server.url)
            connected.append(client)
        yield connected
    finally:
        for client in connected:
            client.socket.transport.abort()


async def ask(client: Client, request: Request, kind: type[Reply]) -> Any:
    await client.send(request)
    return await client.expect(kind)
