"""The lines that a player had at one question, as the bot's search finds them from what that player knew."""

from random import Random

from msgspec.structs import replace

from domain.engine.prompts import ChooseAction
from domain.events.terms import Purpose
from server.bots.playout import Style
from server.bots.playout.plays import deed
from server.bots.playout.uses import MAIN
from server.bots.search.exploring import Exploration
from server.bots.search.lines import Line
from server.bots.search.plans import Choice, Plan
from server.bots.search.worlds import Worlds
from server.review.retracing import Question, Retraced

LONGEST_LINE = 8_000
"""Steps, for one turn."""
_GLANCE, _LONG_LOOK = 1_500, 6_000
_MOST_FOLLOWING = 40


class Options:
    """`lines` has the best for each answer. The first is for the answer that was given; it is empty if none could be
    finished. The same question always gives the same lines."""

    def __init__(self, game: Retraced, question: Question) -> None:
        self.question, self.engine = question, game.engine_at(question)
        self.worlds = Worlds(self.engine, question.seat, Random(question.event))
        self._search = Exploration(self.worlds[0], LONGEST_LINE)
        self.lines: list[Line] = []
        self._given = self._plan_as_given(game)
        state = self.engine.state
        plans = [self._given, Plan(choices=(question.choice,)), Plan()]
        if state.is_active(question.seat) and state.step in MAIN:
            plans.append(Plan(Style.ALL_IN))
        self._search.begin(plans)
        self._look(_GLANCE)

    def look_longer(self) -> None:
        self._look(self._search.steps + _LONG_LOOK)

    def add_the_rest(self) -> None:
        """Every other answer that is worth trying, after those that are there."""
        firsts = (line.decisions[0] for line in self._search.lines)
        if self.lines and (first := next((it for it in firsts if it.others), None)):
            self._search.begin(Plan(choices=(choice,)) for choice in (first.choice, *first.others))
            known = {_answer(line) for line in self.lines}
            self.lines += (line for line in self._best() if _answer(line) not in known)

    def _plan_as_given(self, game: Retraced) -> Plan:
        """A player gets the credit for what they went on to do that turn."""
        question, prompt, place = self.question, self.engine.prompt, game.place_of(self.question.event)
        following = game.questions[place : place + _MOST_FOLLOWING]
        choices = tuple(it.choice for it in following if (it.turn, it.seat) == (question.turn, question.seat))
        if question.last_chance and isinstance(prompt, ChooseAction):
            return Plan(Style.IDLE, choices, frozenset(deed(self.engine.state, action) for action in prompt.actions))
        return Plan(choices=choices)

    def _look(self, steps: int) -> None:
        self._search.go_on(steps)
        given, best = self.question.choice, self._best()
        if best[1:] and best[1].value > best[0].value and self.question.purpose is not Purpose.MULLIGAN:
            # What makes another line better may come later in it, and be as possible after the answer that was given.
            rival = best[1].as_played
            self._search.begin([replace(rival, choices=(given, *rival.choices))])
        self.lines = self._best()

    def _best(self) -> list[Line]:
        found: dict[Choice, Line] = {}
        given, restricted = self.question.choice, self.question.last_chance
        for line in sorted(self._search.lines, key=lambda line: -round(line.value, 6)):
            if not (restricted and _answer(line) == given and line.plan != self._given):
                found.setdefault(_answer(line), line)
        return [found.pop(given), *found.values()] if given in found else []


def _answer(line: Line) -> Choice:
    return line.decisions[0].choice
