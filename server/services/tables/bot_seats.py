"""The bots at one table."""

import logging
from random import Random

from domain.engine.prompts import Picks
from domain.events.inputs import Answer
from domain.events.terms import Seat
from server.bots.bot import MAX_DECISIONS_A_TURN, Bot
from server.bots.smart import SmartBot
from server.bots.thinkers import GameCopy
from server.protocol.prompts import WirePrompt
from server.services.host import Host
from server.services.tables.live_game import LiveGame
from server.work.suspending import Budget, in_slices

DECISION_BUDGET = Budget(cpu_seconds=5, memory_mib=80)

log = logging.getLogger(__name__)


class BotSeats:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._bots: dict[Seat, Bot | SmartBot] = {}
        self._copy: GameCopy | None = None
        self._turn = 0
        self._decisions = 0

    async def answers(self, game: LiveGame) -> list[Answer]:
        """What to try, in order. The default comes last, so that a bot's mistake never stops the game."""
        seat, prompt = game.asked, game.prompt
        if seat is None or prompt is None:
            return []
        if game.state.turn != self._turn:
            self._turn, self._decisions = game.state.turn, 0
        self._decisions += 1
        choices = [prompt.default]
        if self._decisions <= MAX_DECISIONS_A_TURN:
            try:
                choices.insert(0, await self._decide(game, seat, prompt))
            except Exception:
                log.exception("a bot failed to decide")
        return [Answer(seat, prompt.number, picks) for picks in dict.fromkeys(choices)]

    def forget_game(self) -> None:
        self._bots, self._copy = {}, None

    async def _decide(self, game: LiveGame, seat: Seat, prompt: WirePrompt) -> Picks:
        engine = game.engine
        assert engine is not None
        if self._copy is None or self._copy.engine is not engine:
            self._bots, self._copy = {}, GameCopy(self._host.thinkers, engine)
        if seat not in self._bots:
            self._bots[seat] = self._host.policy.bot(seat, Random())
        if not isinstance(bot := self._bots[seat], SmartBot):
            return await in_slices(lambda: bot.decide(prompt, game.viewers[seat].view), DECISION_BUDGET)
        if (picks := await in_slices(lambda: bot.at_once(engine), DECISION_BUDGET)) is None:
            picks, self._bots[seat] = await self._copy.search(bot)
        return picks
