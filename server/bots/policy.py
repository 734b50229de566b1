"""The bots by name. The command line reads this at start-up, so the bots themselves are imported on use."""

from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from server.bots.bot import Bot


class Policy(StrEnum):
    RANDOM = "random"
    SMART = "smart"

    def bot(self, seat: int, rng: Random) -> "Bot":
        if self is Policy.RANDOM:
            from server.bots.random_policy import RandomPolicy

            return RandomPolicy(rng)
        from server.bots.smart import SmartBot

        return SmartBot(seat, rng)
