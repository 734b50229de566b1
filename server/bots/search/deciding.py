"""Choosing an answer: the best lines for this turn are played on, in several guessed games, and compared."""

from collections.abc import Sequence
from statistics import fmean, stdev

from msgspec import Struct

from domain.engine.prompts import Picks
from domain.events.terms import Purpose
from server.bots.search.lines import Line
from server.bots.search.plans import Plan
from server.bots.search.worlds import Worlds

_WITHIN = 0.9
"""A line that ends the turn further behind the best than this is not played on."""
_MARGIN, _DOUBT, _DOUBT_OF_A_MULLIGAN = 0.005, 0.4, 1.0
"""What it takes to overrule the first line: this much, and so many standard errors."""


class Candidate(Struct):
    line: Line
    """As it went for one turn in the first guessed game."""
    values: list[float]
    """Further on, in each guessed game so far."""

    @property
    def picks(self) -> Picks:
        return self.line.decisions[0].picks

    @property
    def plan(self) -> Plan:
        return self.line.as_played

    def gain_over(self, other: "Candidate") -> tuple[float, float]:
        """The mean difference, and its standard error."""
        gains = [own - theirs for own, theirs in zip(self.values, other.values, strict=True)]
        return fmean(gains), stdev(gains) / len(gains) ** 0.5 if gains[1:] else 0


def candidates(lines: Sequence[Line], most: int) -> list[Candidate]:
    """The best for each answer to the question in hand, the best first, but only one for each outcome. The answer of
    the first line is always among them."""
    found: dict[Picks, Line] = {}
    usual = lines[0].decisions[0].picks
    for line in sorted(lines, key=lambda line: (-round(line.value, 6), line.decisions[0].picks != usual)):
        picks, first = line.decisions[0].picks, next(iter(found.values()), line)
        fits = len(found) < most - (usual not in found) and line.value >= first.value - _WITHIN
        is_new = all(abs(line.outcome - other.outcome) > 1e-6 for other in found.values())
        if picks not in found and (not found or picks == usual or (fits and is_new)):
            found[picks] = line
    return [Candidate(line, []) for line in found.values()]


def play_on(rivals: Sequence[Candidate], worlds: Worlds, turns: int, games: int, steps: int) -> None:
    """In up to so many guessed games, while the steps last."""
    spent = 0
    for number in range(games):
        lines = [worlds[number].play(rival.plan, turns, steps) for rival in rivals]
        spent += sum(line.steps for line in lines)
        if all(line.whole for line in lines):
            for rival, line in zip(rivals, lines, strict=True):
                rival.values.append(line.value)
        if spent * (1 + 0.5 / (number + 1)) > steps:
            return


def best(rivals: Sequence[Candidate], purpose: Purpose) -> Candidate:
    """The first, unless another did clearly better."""
    if not rivals[0].values:
        return rivals[0]
    doubt = _DOUBT_OF_A_MULLIGAN if purpose is Purpose.MULLIGAN else _DOUBT

    def advantage(rival: Candidate) -> float:
        gain, error = rival.gain_over(rivals[0])
        return 0 if rival is rivals[0] else gain - doubt * error - _MARGIN

    return max(rivals, key=advantage)
