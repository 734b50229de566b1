"""`--workers`: a supervisor holds the port, and keeps that many servers accepting from it."""

import logging
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from server.net.logs import configure_logs
from server.net.process import Options, run_server
from server.store.store import is_postgres
from server.system.errors import Unusable
from server.system.metrics import shared_metrics

RESTART_SECONDS = 1
STOP_SECONDS = 10

log = logging.getLogger(__name__)


def run_workers(count: int, options: Options, announce: Callable[[str], None]) -> None:
    if not is_postgres(options.db):
        raise Unusable("--workers above 1 needs --db postgresql://...: an SQLite file is served by one process")
    if sys.platform == "win32":
        raise Unusable("--workers above 1 is not available on Windows: start several servers, each on its own port")
    configure_logs()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: dict[int, BaseProcess] = {}
    with _bind(options) as listener, shared_metrics() as worker_ended, suppress(KeyboardInterrupt):
        try:
            for report in [_start(number, workers, options, listener) for number in range(count)]:
                if failure := _outcome(report):
                    raise Unusable(failure)
            announce(options.url(listener))
            while True:
                ended = wait([worker.sentinel for worker in workers.values()])
                for number, worker in list(workers.items()):
                    if worker.sentinel in ended:
                        worker.join()
                        worker_ended(worker.pid or 0)
                        log.error("worker %s ended with status %s, and is replaced", worker.pid, worker.exitcode)
                        time.sleep(RESTART_SECONDS)
                        if failure := _outcome(_start(number, workers, options, listener)):
                            log.error("%s", failure)
        finally:
            _stop(list(workers.values()))


def _bind(options: Options) -> socket.socket:
    """One socket rather than SO_REUSEPORT, which would go on dealing connections to a frozen worker."""
    family = socket.AF_INET6 if ":" in options.address else socket.AF_INET
    try:
        return socket.create_server((options.address, options.port), family=family)
    except OSError as error:
        raise options.cannot_listen(error) from error


def _start(number: int, workers: dict[int, BaseProcess], options: Options, listener: socket.socket) -> Connection:
    context = get_context("spawn")
    report, theirs = context.Pipe(duplex=False)
    own = replace(options, peer_port=options.peer_port and options.peer_port + number)
    with theirs:
        worker = context.Process(target=_work, args=(own, listener, theirs))
        worker.start()
    workers[number] = worker
    return report


def _outcome(report: Connection) -> str | None:
    """Waits until the worker listens, or returns why it will not."""
    with report, suppress(EOFError):
        failure: str | None = report.recv()
        return failure
    return "a worker ended as it was starting"


def _work(options: Options, listener: socket.socket, report: Connection) -> None:
    # Ctrl-C reaches every process of the group. It is for the supervisor, which then stops the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(BrokenPipeError):
        try:
            run_server(options, lambda url: report.send(None), listener)
        except Unusable as error:
            report.send(str(error))


def _stop(workers: list[BaseProcess]) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_IGN)
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()
        worker.join()
