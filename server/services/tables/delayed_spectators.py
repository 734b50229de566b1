"""Spectators who are kept behind a game, so that they cannot advise a player."""

from collections import deque
from collections.abc import Iterable, Iterator

from domain.events.move import Move
from domain.state.fold import fold
from domain.state.state import State
from projections.clocks import Clocks
from projections.motions import Motions
from projections.view import Onlooker
from projections.viewer import Viewer
from server.protocol.table import Snapshot, Update
from server.services.tables.clock_readings import clock_reading
from server.trust.chain import Chain


class DelayedSpectators:
    """The game as far as they have been shown it, with the clocks and the votes of that time."""

    def __init__(self, chain: Chain, moves: Iterable[Move]) -> None:
        self.held = deque(moves)
        self.chain = chain
        self.state, self.clocks, self.motions = State(), Clocks(), Motions()
        self._viewer = Viewer(Onlooker.SPECTATOR)
        self._head = ""

    @property
    def in_status(self) -> object:
        """All of it that a table's status shows, to tell when that has changed."""
        clocks, motions = self.clocks, self.motions
        return motions.open, set(motions.awaiting), clocks.pause_ends, clocks.stopped_by, set(clocks.absent)

    def release(self, delay_cutoff: int | None) -> Iterator[Update]:
        """The moves made up to that time, or all. The first is never held back."""
        while self.held and (delay_cutoff is None or self.held[0].at <= delay_cutoff or self.held[0].number == 1):
            move = self.held.popleft()
            for event in move.events:
                fold(self.state, event)
            self.clocks.add(move)
            self.motions.add(move)
            if news := self._viewer.advance(self.state):
                self._head = self.chain.heads[move.number].hex()
                yield Update(
                    news.moment, news.patch, self._head, news.lines, clocks=clock_reading(self.clocks, move.at)
                )

    def snapshot(self, delay_cutoff: int) -> Snapshot:
        viewer, clocks = self._viewer, clock_reading(self.clocks, delay_cutoff)
        return Snapshot(viewer.moment, viewer.view, viewer.history, self._head, clocks=clocks)
