"""Finding good lines for the turn in hand, in one guessed game.

It starts from a few whole plans. From then on it takes a line that it has played, changes one decision, and lets the
playout finish the turn. Changes to the best lines are tried first.
"""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count, takewhile

from msgspec.structs import replace

from domain.events.terms import Purpose
from server.bots.playout import Style
from server.bots.search.lines import Line, World
from server.bots.search.plans import Plan
from server.bots.valuing.chances import CERTAIN

_FOR_RANK, _FOR_PLACE, _FOR_BEING_FIRST = 0.04, 0.015, 0.3
"""A change is put off for coming late among its alternatives or in its line. The question in hand comes first."""
_FOR_A_NEW_ACTION = 0.1
"""How far below its parent a line counts at most, for the targets and modes of the action that it has just tried."""
_FOR_EACH_ACTION_ALL_IN = 0.2
"""Such a line looks bad until it wins, so it is not held to the cards that it has spent."""
_ENOUGH_WINS, _LATEST_LINES = 2, 8
"""The search ends once so many of so many lines have won."""


class Exploration:
    def __init__(self, world: World, most_steps: int) -> None:
        self.lines: list[Line] = []
        """Those that were played to their end."""
        self.steps = 0
        self._world, self._most_steps = world, most_steps
        self._waiting: list[tuple[float, int, Plan, int, float]] = []
        """By promise: a plan, the place of its change, and the promise of the line that it came from."""
        self._tried: set[Plan] = set()
        self._numbers = count()

    def begin(self, plans: Iterable[Plan]) -> None:
        for plan in plans:
            self._try(plan, 0, None)

    def go_on(self, steps: int) -> None:
        """Until so many have been taken in all, or a line wins."""
        while self._waiting and self.steps < steps and not self._has_won():
            _, _, plan, place, promise = heappop(self._waiting)
            self._try(plan, place, promise)

    def _has_won(self) -> bool:
        return sum(line.wins for line in self.lines[-_LATEST_LINES:]) >= _ENOUGH_WINS

    def _try(self, plan: Plan, changed: int, inherited: float | None) -> None:
        if plan in self._tried:
            return
        self._tried.add(plan)
        line = self._world.play(plan, 1, self._most_steps, branching_from=changed)
        self.steps += line.steps
        if line.as_played in self._tried and line.as_played != plan:
            return
        self._tried.add(line.as_played)
        if line.whole:
            self.lines.append(line)
        self._branch(line, changed, inherited)
        if line.failed and line.failed not in plan.avoided and self.steps < self._most_steps:
            before = takewhile(lambda decision: decision.deed != line.failed, line.decisions)
            choices = tuple(decision.choice for decision in before)
            self._try(Plan(plan.style, choices, plan.avoided | {line.failed}), len(choices), inherited)

    def _branch(self, line: Line, changed: int, inherited: float | None) -> None:
        promise = line.value if line.whole else -CERTAIN
        if line.plan.style is Style.ALL_IN:
            promise += _FOR_EACH_ACTION_ALL_IN * line.actions
        choices, unsettled = line.as_played.choices, _questions_of(line, changed)
        for place, decision in enumerate(line.decisions[changed:], changed):
            base = promise
            if inherited is not None and place in unsettled:
                base = max(promise, inherited - _FOR_A_NEW_ACTION)
            base += _FOR_BEING_FIRST * (place == 0) - _FOR_PLACE * place
            plans = [replace(line.plan, choices=(*choices[:place], other)) for other in decision.others]
            if decision.deed:
                plans.insert(0, Plan(line.plan.style, choices[:place], line.plan.avoided | {decision.deed}))
            for rank, plan in enumerate(plans):
                if plan not in self._tried:
                    heappush(self._waiting, (_FOR_RANK * rank - base, next(self._numbers), plan, place, promise))


def _questions_of(line: Line, changed: int) -> set[int]:
    """The places of the questions that follow from that decision, until the stack is empty again."""
    places = set()
    for place, decision in enumerate(line.decisions[changed + 1 :], changed + 1):
        _, purpose, about = decision.choice.occasion
        if purpose is not Purpose.PRIORITY:
            places.add(place)
        elif decision.deed or not about:
            break
    return places
