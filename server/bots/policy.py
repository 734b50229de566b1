"""The bots by name. The command line reads this at start-up, so the bots themselves are imported on use."""

from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from server.bots.bot import Bot
    from server.bots.smart import SmartBot


class Policy(StrEnum):
    RANDOM = "random"
    EASY = "easy"
    FAST = "fast"
    SMART = "smart"
    HARD = "hard"

    def bot(self, seat: int, rng: Random) -> "Bot | SmartBot":
        if self is Policy.RANDOM:
            from server.bots.random_policy import RandomPolicy

            return RandomPolicy(rng)
        from server.bots import levels
        from server.bots.smart import SmartBot

        level = {Policy.EASY: levels.EASY, Policy.FAST: levels.FAST, Policy.HARD: levels.HARD}.get(self, levels.NORMAL)
        # A stream of its own, or how much one bot thought would change another's guesses.
        return SmartBot(seat, Random(rng.random()), level)
