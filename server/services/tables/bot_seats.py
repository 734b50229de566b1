"""The bots at one table."""

import logging
from random import Random

from domain.events.inputs import Answer
from domain.events.terms import Seat
from server.bots.bot import MAX_DECISIONS_A_TURN, Bot
from server.bots.policy import Policy
from server.services.tables.live_game import LiveGame
from server.work.suspending import Budget, in_slices

DECISION_BUDGET = Budget(cpu_seconds=5, memory_mib=80)

log = logging.getLogger(__name__)


class BotSeats:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._bots: dict[Seat, Bot] = {}
        self._turn = 0
        self._decisions = 0

    async def answers(self, game: LiveGame) -> list[Answer]:
        """What to try, in order. The default comes last, so that a bot's mistake never stops the game."""
        seat, prompt = game.asked, game.prompt
        if seat is None or prompt is None:
            return []
        view = game.viewers[seat].view
        if view.status.turn != self._turn:
            self._turn, self._decisions = view.status.turn, 0
        self._decisions += 1
        choices = [prompt.default]
        if self._decisions <= MAX_DECISIONS_A_TURN:
            if seat not in self._bots:
                self._bots[seat] = self._policy.bot(seat, Random())
            try:
                choices.insert(0, await in_slices(lambda: self._bots[seat].decide(prompt, view), DECISION_BUDGET))
            except Exception:
                log.exception("a bot failed to decide")
        return [Answer(seat, prompt.number, picks) for picks in dict.fromkeys(choices)]
