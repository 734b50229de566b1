"""How hard a bot thinks. Work is counted in steps and not in time, so a seed gives the same game on any machine."""

from msgspec import Struct
from msgspec.structs import replace

_LEAST_COMPARING = 1_000


class Level(Struct, frozen=True):
    exploring: int
    """Steps for finding lines for this turn."""
    comparing: int = 0
    """Steps for playing the best of them on through the player's next turn."""
    rivals: int = 1
    """How many lines are compared."""
    games: int = 0
    """In how many guessed games."""
    reconsiders: bool = False
    """It searches again at each question, and not only when something has happened that its plan did not foresee."""
    misjudging: float = 0
    """The standard deviation of an error in each line's value."""
    overlooking: float = 0
    """The chance that it forgets what it could do outside its own main phases."""

    def scaled(self, share: float) -> "Level":
        """With a small share, it compares nothing."""
        comparing = int(self.comparing * share)
        return replace(
            self, exploring=int(self.exploring * share), comparing=comparing * (comparing >= _LEAST_COMPARING)
        )


EASY = Level(600, misjudging=0.35, overlooking=0.5)
FAST = Level(600)
NORMAL = Level(6_000, 7_000, rivals=3, games=5, reconsiders=True)
HARD = Level(20_000, 35_000, rivals=5, games=12, reconsiders=True)
