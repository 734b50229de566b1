"""Spectators who are kept behind a game, so that they cannot advise a player."""

from collections import deque
from collections.abc import Iterable, Iterator

from domain.events.move import Move
from domain.state.fold import fold
from domain.state.state import State
from projections.view import Onlooker
from projections.viewer import Viewer
from server.protocol.table import Snapshot, Update
from server.trust.chain import Chain


class DelayedSpectators:
    def __init__(self, chain: Chain, moves: Iterable[Move]) -> None:
        self.held = deque(moves)
        self.chain = chain
        self._state, self._viewer = State(), Viewer(Onlooker.SPECTATOR)
        self._head = ""

    def release(self, delay_cutoff: int | None) -> Iterator[Update]:
        """The moves made up to that time, or all. The first is never held back."""
        while self.held and (delay_cutoff is None or self.held[0].at <= delay_cutoff or self.held[0].number == 1):
            move = self.held.popleft()
            for event in move.events:
                fold(self._state, event)
            if news := self._viewer.advance(self._state):
                self._head = self.chain.heads[move.number].hex()
                yield Update(news.moment, news.patch, self._head, news.lines)

    def snapshot(self) -> Snapshot:
        return Snapshot(self._viewer.moment, self._viewer.view, self._viewer.history, self._head)
