"""Choosing an answer: the best lines for this turn are played on, in several guessed games, and compared."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct, field
from msgspec.structs import replace

from domain.engine.prompts import Picks
from server.bots.search.lines import Line
from server.bots.search.plans import Plan
from server.bots.search.worlds import Worlds

_WITHIN = 0.7
"""A line that ends the turn further behind the best than this is not played on."""
_MARGIN = 0.005
_SAME_TO_PLACES = 6
"""Values that agree to so many decimal places are equal."""
_OVERRUN = 2
"""How many times its steps the first guessed game may take."""
_ROOM_FOR_ANOTHER = 0.5
"""Another guessed game is begun if this share of an average one fits in the steps that are left."""


class _Caution(Struct, frozen=True):
    doubt: float
    """By how many standard errors a line must do better than the first."""
    spread: float
    """What to expect of one guessed game."""
    first_turn: int
    """For how many guessed games a line's first turn counts. It sees less far, but has far less luck in it."""


_IN_PLAY = _Caution(doubt=0.3, spread=0.2, first_turn=1)
_AGAINST_LUCK = _Caution(doubt=2.2, spread=2.0, first_turn=0)


class Candidate(Struct):
    line: Line
    """As it went for one turn in the first guessed game."""
    values: list[float]
    """Further on, in each guessed game so far."""
    first_turns: list[float] = field(default_factory=list)
    """In the same games, as the turn in hand ends."""

    @property
    def picks(self) -> Picks:
        return self.line.decisions[0].picks

    @property
    def plan(self) -> Plan:
        return self.line.as_played

    def gain_over(self, other: "Candidate", spread: float) -> tuple[float, float]:
        """The mean difference, and its standard error."""
        gains = [own - theirs for own, theirs in zip(self.values, other.values, strict=True)]
        mean, count = fmean(gains), len(gains)
        return mean, (spread**2 + sum((gain - mean) ** 2 for gain in gains)) ** 0.5 / count


def candidates(lines: Sequence[Line], most: int) -> list[Candidate]:
    """The best for each answer to the question in hand, the best first, but only one for each outcome. The answer of
    the first line is among them, unless it is wasteful."""
    found: dict[Picks, Line] = {}
    usual = lines[0].decisions[0].picks
    lines = [line for line in lines if not any(_is_wasteful(line, other) for other in lines)]
    for line in sorted(lines, key=lambda line: (-round(line.value, _SAME_TO_PLACES), line.decisions[0].picks != usual)):
        picks, first = line.decisions[0].picks, next(iter(found.values()), line)
        fits = len(found) < most - (usual not in found) and line.value >= first.value - _WITHIN
        is_new = all(abs(line.outcome - other.outcome) > 10**-_SAME_TO_PLACES for other in found.values())
        if picks not in found and (not found or picks == usual or (fits and is_new)):
            found[picks] = line
    return [Candidate(line, []) for line in found.values()]


def _is_wasteful(line: Line, other: Line) -> bool:
    """It does more than the other and ends with less. If it then did better later, that would be luck."""
    if line.actions <= other.actions or line.value >= other.value or not (line.remains and other.remains):
        return False
    return line.remains.is_within(other.remains)


def play_on(rivals: Sequence[Candidate], worlds: Worlds, turns: int, games: int, steps: int) -> None:
    """In up to so many guessed games, while the steps last."""
    spent = 0
    for number in range(games):
        lines = []
        for rival in rivals:
            lines.append(worlds[number].play(rival.plan, turns, _OVERRUN * steps // len(rivals)))
            spent += lines[-1].steps
            if not lines[-1].whole:
                break
        else:
            for rival, line in zip(rivals, lines, strict=True):
                rival.values.append(line.value)
                rival.first_turns.append(replace(line, leads=line.leads[:1]).value)
        if spent * (1 + _ROOM_FOR_ANOTHER / (number + 1)) > steps:
            return


def best(rivals: Sequence[Candidate], *, by_luck: bool) -> Candidate:
    """The first, unless another did better by some standard errors.

    Where the guessed games differ mostly `by_luck`, it takes far more.
    """
    if not rivals[0].values:
        return rivals[0]
    caution = _AGAINST_LUCK if by_luck else _IN_PLAY
    count, first_turn = len(rivals[0].values), caution.first_turn

    def advantage(rival: Candidate) -> float:
        gain, error = rival.gain_over(rivals[0], caution.spread)
        gain = (count * gain + first_turn * (fmean(rival.first_turns) - fmean(rivals[0].first_turns))) / (
            count + first_turn
        )
        return 0 if rival is rivals[0] else gain - caution.doubt * error - _MARGIN

    return max(rivals, key=advantage)
