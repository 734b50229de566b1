"""Whether the store takes writes."""

import logging
from collections.abc import Callable

from server.system.time import now

log = logging.getLogger(__name__)


class Outage:
    """It lasts from the first failure until everything that failed has worked again."""

    def __init__(self) -> None:
        self.since: int | None = None
        self.on_begin: Callable[[], None] = lambda: None
        self.on_end: Callable[[int], None] = lambda since: None
        self._failing: set[object] = set()

    def failed(self, writer: object, tried: int, cause: Exception | str) -> None:
        """`tried` is when the attempt began, which may be long before it failed."""
        self._failing.add(writer)
        if self.since is None:
            self.since = tried
            log.error("play is paused: %s", cause)
            self.on_begin()

    def worked(self, writer: object) -> None:
        self._failing.discard(writer)
        if self.since is not None and not self._failing:
            since, self.since = self.since, None
            log.warning("play goes on after %.1f s", (now() - since) / 1000)
            self.on_end(since)
