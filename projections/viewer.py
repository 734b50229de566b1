"""One viewer's table and history, kept up move by move."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.events.move import Move
from domain.state.fold import fold
from domain.state.state import State
from projections.history import Narrator
from projections.patcher import Patcher
from projections.recent_events import RecentEvents
from projections.sight import Sight
from projections.view import HistoryLine, Patch, Update, Viewpoint

NO_CHANGE = Patch()


class Viewer:
    """A pure function of the log and of where its moves end. It keeps no `State`: a game's viewers share one.

    `view` and `history` change only as it advances, and change in place: encode them before the next move.
    """

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.sight = Sight(viewpoint)
        self.narrator = Narrator(self.sight)
        self._patcher = Patcher(self.sight)
        self.view = self._patcher.view
        self.history: list[HistoryLine] = []
        self.moment = 0
        """How many updates this viewer has had."""
        self._read = 0

    @classmethod
    def after(cls, viewpoint: Viewpoint, moves: Iterable[Move]) -> "Viewer":
        """The viewer that has followed these moves. It can go on with any State that has folded the same events."""
        viewer = cls(viewpoint)
        for state in states(moves):
            viewer.advance(state)
        return viewer

    def advance(self, state: State) -> Update | None:
        """Call it once after every move. None if the move showed this viewer nothing."""
        return self.follow(RecentEvents(state, self._read))

    def follow(self, move: RecentEvents) -> Update | None:
        """The same, for a caller with several viewers."""
        self._read = len(move.state.log)
        lines = self.narrator.tell(move.state, move.tellable, self.moment + 1)
        patch = self._patcher.patch(move)
        if not lines and patch == NO_CHANGE:
            return None
        self.moment += 1
        self.view.apply(patch)
        self.history += lines
        return Update(self.moment, patch, lines)


def states(moves: Iterable[Move], state: State | None = None) -> Iterator[State]:
    """The same State after each move."""
    state = state or State()
    for move in moves:
        for event in move.events:
            fold(state, event)
        yield state


def up_to(moves: Iterable[Move], event: int) -> Iterator[Move]:
    """The moves as far as this event, the last of them cut short."""
    for move in moves:
        if event <= 0:
            return
        yield replace(move, events=move.events[:event])
        event -= len(move.events)
