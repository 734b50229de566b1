"""One viewer's table and history, kept up move by move."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.events.base import Event
from domain.events.game import Returned
from domain.events.move import Move
from domain.events.terms import Entity, ObjectId
from domain.events.turn import TurnBegan
from domain.state.fold import fold
from domain.state.state import State
from projections.commanders import CHANGED_BY, commanders
from projections.history import Narrator
from projections.sight import Sight
from projections.totals import RECOUNT_AFTER, totals
from projections.touches import TOUCHES
from projections.view import HistoryLine, ObjectView, Patch, Status, TableView, Update, ViewId, Viewpoint

NO_CHANGE = Patch()


class Viewer:
    """A pure function of the log and of where its moves end. It keeps no `State`: a game's viewers share one.

    `view` and `history` change only inside `advance`, and change in place: encode them before the next move.
    """

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.sight = Sight(viewpoint)
        self.view = TableView.empty()
        self.history: list[HistoryLine] = []
        self.moment = 0
        """How many updates this viewer has had."""
        self._narrator = Narrator(self.sight)
        self._read = 0
        self._sick: set[ObjectId] = set()

    @classmethod
    def after(cls, viewpoint: Viewpoint, moves: Iterable[Move]) -> "Viewer":
        """The viewer that has followed these moves. It can go on with any State that has folded the same events."""
        viewer = cls(viewpoint)
        for state in states(moves):
            viewer.advance(state)
        return viewer

    def advance(self, state: State) -> Update | None:
        """Call it once after every move. None if the move showed this viewer nothing."""
        events = state.log[self._read :]
        self._read = len(state.log)
        lines = self._narrator.lines(state, events, self.moment + 1)
        patch = self._patch(state, events)
        if not lines and patch == NO_CHANGE:
            return None
        self.moment += 1
        self.view.apply(patch)
        self.history += lines
        return Update(self.moment, patch, lines)

    def _patch(self, state: State, events: list[Event]) -> Patch:
        view, sight = self.view, self.sight
        kinds = set(map(type, events))
        objects, gone = self._objects(state, self._touched(state, events, kinds))
        status = Status(
            state.turn,
            state.active,
            state.step,
            state.waiting.player if state.waiting else None,
            state.winners,
            state.night,
        )
        stack = sight.known_ids(state.stack) if objects or gone else view.stack
        this_turn = view.this_turn if RECOUNT_AFTER.isdisjoint(kinds) else totals(state, sight, state.turn)
        leaders = view.commanders if CHANGED_BY.isdisjoint(kinds) else commanders(state, sight)
        return Patch(
            status if status != view.status else None,
            tuple(
                [seen for player in state.players if (seen := sight.player(player)) != view.players.get(player.seat)]
            ),
            tuple(objects),
            tuple(gone),
            stack if stack != view.stack else None,
            tuple(sight.faces[len(view.faces) :]),
            this_turn if this_turn != view.this_turn else None,
            leaders if leaders != view.commanders else None,
        )

    def _touched(self, state: State, events: list[Event], kinds: set[type[Event]]) -> set[Entity]:
        if Returned in kinds:
            return {*state.objects, *state.phased_out, *self.sight.ids}
        touched = set(self._sick) if TurnBegan in kinds else set()
        for event in events:
            if touches := TOUCHES.get(type(event)):
                touched.update(touches(event))
        return touched

    def _objects(self, state: State, touched: set[Entity]) -> tuple[list[ObjectView], list[ViewId]]:
        sight, shown = self.sight, self.view.objects
        present, changed, gone = [], [], []
        self._sick -= touched
        for id in sorted(touched):
            subject = state.former[id] if id in state.phased_out else state.objects.get(id)
            if subject is None:
                if (known := sight.ids.get(id)) is not None and known in shown:
                    gone.append(known)
            elif sight.follows(subject):
                sight.meet(id)
                present.append(subject)
        # Only now does every object that they can refer to have its id.
        for subject in present:
            seen = sight.object(state, subject)
            if seen.summoning_sick:
                self._sick.add(subject.id)
            if seen != shown.get(seen.id):
                changed.append(seen)
        return changed, gone


def states(moves: Iterable[Move]) -> Iterator[State]:
    """The same State after each move."""
    state = State()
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


class Replay:
    """A game as one viewer saw it, at any moment from 1 to `moments`."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self._state, self._viewer = State(), Viewer(viewpoint)
        self._patches: list[Patch] = []
        self.moves = 0
        """How many have been added."""

    @property
    def moments(self) -> int:
        return self._viewer.moment

    def add(self, move: Move) -> None:
        for event in move.events:
            fold(self._state, event)
        self.moves += 1
        if update := self._viewer.advance(self._state):
            self._patches.append(update.patch)

    def view(self, moment: int) -> TableView:
        view = TableView.empty()
        for patch in self._patches[:moment]:
            view.apply(patch)
        return view

    def history(self, moment: int) -> list[HistoryLine]:
        history = self._viewer.history
        return history[: bisect_right(history, moment, key=lambda line: line.moment)]
