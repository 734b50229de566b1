"""The turn history: a sentence for each event that deserves one, in the words that one viewer may read.

To tell of a new event, add a function with `@tells` to the module named like the event's own, or list it in `untold`.
"""

from array import array
from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import TypeAlias

from domain.events.base import Event, Irrevocable
from domain.events.game import Returned
from domain.events.players import PlayerControlled
from domain.events.turn import TurnBegan
from domain.state.state import State
from projections.history import combat, game, mechanics, objects, players, stack, table, zones  # noqa: F401 (they register their events)
from projections.history.registry import TELLERS, Teller
from projections.history.sentences import Sentence, ViewedState, extend
from projections.history.turn import summary
from projections.sight import Sight
from projections.view import HistoryLine, Topic

_NUMBER = attrgetter("n")
_CHANGE_CONTROL = frozenset({Returned, PlayerControlled})

Tellable: TypeAlias = list[tuple[Event, tuple[Topic, Teller]]]


def tellable(state: State, events: list[Event]) -> Tellable:
    """Those of a move's events that may deserve a line, whoever is looking."""
    return [(each, teller) for each in events if (teller := TELLERS[type(each)]) and each.n not in state.undone]


class Narrator:
    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._told = array("I")
        """For each line so far, the number of its first event."""
        self.latest: list[list[Event]] = []
        """For each line of the latest move, the events that it tells of. Totals go with the next turn's start."""

    def lines(self, state: State, events: list[Event], moment: int) -> tuple[HistoryLine, ...]:
        """The lines of one move, whose events `state` has folded."""
        return self.tell(state, tellable(state, events), moment)

    def tell(self, state: State, events: Tellable, moment: int) -> tuple[HistoryLine, ...]:
        """The same, for a caller with several narrators."""
        latest = self.latest = []
        if not events:
            return ()
        viewed = ViewedState(state, self._sight)
        turn = bisect_left(state.history.this_game(TurnBegan), events[0][0].n, key=_NUMBER)
        told: list[tuple[Event, int, Topic, Sentence]] = []
        for event, (topic, tell) in events:
            if type(event) in _CHANGE_CONTROL:
                self._sight.follow_control(state, event.n)
            elif type(event) is TurnBegan:
                if totals := summary(viewed, event.turn - 1):
                    told.append((state.log[event.n - 2], turn, Topic.TOTALS, totals))
                    latest.append([event])
                turn += 1
            if not (sentence := tell(viewed, event)):
                continue
            if told and extend(told[-1][-1], sentence):
                latest[-1].append(event)
            else:
                told.append((event, turn, topic, sentence))
                latest.append([event])
        return tuple([self._line(moment, *each) for each in told])

    def event_of(self, line: int) -> int | None:
        """The log's number for the first event of this line. It counts hidden events, so it is not for the viewer."""
        return self._told[line - 1] if 1 <= line <= len(self._told) else None

    def _line(self, moment: int, event: Event, turn: int, topic: Topic, sentence: Sentence) -> HistoryLine:
        undoes = len(self._told) - bisect_right(self._told, event.to) if type(event) is Returned else 0
        self._told.append(event.n)
        irrevocable = isinstance(event, Irrevocable) and topic is not Topic.TOTALS
        by_judge = bool(getattr(event, "judge", "")) and topic is not Topic.TOTALS
        return HistoryLine(moment, turn, topic, sentence.words(), undoes, irrevocable, by_judge)
