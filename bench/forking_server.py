"""The `tapedeck` command, run in a new process for each line of input.

Most of a restart goes on importing modules and compiling the starter cards. That is done here once, before
anything is opened, and each process is forked from the result.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

import psutil

from bench.processes import Serving, Tapedeck


class ForkedServing(Serving):
    """`process` is the parent, which stays."""

    def __init__(self, tapedeck: Tapedeck, options: Sequence[object], log: Any, host: str) -> None:
        super().__init__(tapedeck, options, log, host)
        forking = Tapedeck(tapedeck.home, "bench.forking_server")
        self.process = forking.start(*self._command, stdin=subprocess.PIPE, stderr=log)
        self._server: psutil.Process | None = None

    def start(self) -> None:
        print(file=self.process.stdin, flush=True)
        self._server = psutil.Process(int(self.process.stdout.readline()))
        assert self.process.stdout.readline().startswith("Tapedeck is at"), self.log()

    def kill(self) -> None:
        if server := self._server:
            self._server = None
            server.kill()
            assert self.process.stdout.readline() == "-9\n", self.log()

    def close(self) -> None:
        try:
            self.kill()
        finally:
            self.process.stdin.close()
            super().kill()


def _fork_for_each_line() -> None:
    import server.net.process  # noqa: F401
    from domain.cards.starter import starter_cards
    from domain.oracle.cards import pin
    from server.cli import main

    for card in starter_cards().values():
        pin(card)
    while sys.stdin.readline():
        if not (child := os.fork()):
            print(os.getpid(), flush=True)
            main()
            return
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    _fork_for_each_line()
