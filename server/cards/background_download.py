"""Downloads and imports every card while the server runs. Another process does it, so that no table waits."""

from ctypes import c_int64
from enum import StrEnum
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from server.cards.records import CardDataError
from server.cards.sources import Source
from server.cards.store import CardStore
from server.system.cores import follow_parent

if TYPE_CHECKING:
    from ctypes import Array

_LONGEST_CAUSE = 500
"""Characters. It must fit in the pipe, which is read only once the process has ended."""


class DownloadStage(StrEnum):
    CARDS = "cards"
    RULINGS = "rulings"
    STORING = "storing"
    FAILED = "failed"


_STAGES = tuple(DownloadStage)


class DownloadProgress(Struct, frozen=True, omit_defaults=True):
    stage: DownloadStage
    received: int = 0
    """Bytes of the file that the stage is named after."""
    expected: int | None = None
    cause: str = ""
    """Of a failure, which leaves the card data as it was."""


class BackgroundDownload:
    def __init__(self, home: Path, url: str) -> None:
        """`url` is that of Scryfall's list of bulk files."""
        self._home, self._url = home, url
        self._running: tuple[BaseProcess, Array[c_int64], Connection] | None = None
        self._failure: DownloadProgress | None = None

    def start(self) -> None:
        """Unless one is under way."""
        self.progress()
        if self._running is None:
            context = get_context("spawn")
            counts, (causes, theirs) = context.RawArray(c_int64, 3), context.Pipe(duplex=False)
            process = context.Process(target=_fetch, args=(self._home, self._url, counts, theirs), daemon=True)
            with theirs:
                process.start()
            self._running, self._failure = (process, counts, causes), None

    def progress(self) -> DownloadProgress | None:
        """None before the first download, and after one that succeeded."""
        if self._running:
            process, (stage, received, expected), causes = self._running
            if process.is_alive():
                return DownloadProgress(_STAGES[stage], received, expected or None)
            with causes:
                cause = causes.recv() if process.exitcode == 0 else "the download's process was interrupted"
            self._running, self._failure = None, DownloadProgress(DownloadStage.FAILED, cause=cause) if cause else None
        return self._failure

    def close(self) -> None:
        """An import is one transaction, so it can be ended at any point."""
        if self._running:
            process, _, _ = self._running
            process.kill()
            process.join()
            self.progress()


def _fetch(home: Path, url: str, counts: "Array[c_int64]", causes: Connection) -> None:
    from server.cards.download import download  # A server that downloads nothing does not load the HTTP client.

    def report(file: int, received: int, expected: int | None) -> None:
        counts[:] = [file, received, expected or 0]

    follow_parent()
    try:
        files = download(Source.SCRYFALL, url, report)
        report(_STAGES.index(DownloadStage.STORING), 0, None)
        CardStore(home).save(files)
    except (CardDataError, OSError) as error:
        causes.send(str(error)[:_LONGEST_CAUSE])
    else:
        causes.send("")
