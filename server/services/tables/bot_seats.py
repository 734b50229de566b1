"""The bots at one table, during a game. They search beside the room's task, which goes on taking requests."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from domain.engine.engine import Engine
from domain.engine.prompts import Picks
from domain.events.game import Reason, Returned
from domain.events.inputs import Answer
from domain.events.terms import Seat
from server.bots.bot import MAX_DECISIONS_A_TURN, Bot
from server.bots.policy import Policy
from server.bots.smart import SmartBot
from server.bots.thinkers import GameCopy
from server.protocol.prompts import WirePrompt
from server.services.tables.live_game import LiveGame
from server.services.tables.match import Match
from server.work.accounts import bill, payer
from server.work.suspending import Budget, in_slices

DECISION_BUDGET = Budget(cpu_seconds=5, memory_mib=80)

T = TypeVar("T")
log = logging.getLogger(__name__)


def begin_thinking(thought: Callable[[], Awaitable[T]], when_done: Callable[[], None]) -> "asyncio.Task[T | None]":
    """It takes turns as the table's other work does. Its result is None if it fails."""

    async def think() -> T | None:
        try:
            return await thought()
        except Exception:
            log.exception("a bot failed to look ahead")
            return None

    task = asyncio.create_task(think())
    bill(task, payer())
    task.add_done_callback(lambda _: when_done())
    return task


class _Search(NamedTuple):
    seat: Seat
    prompt: int
    task: "asyncio.Task[tuple[Picks, SmartBot] | None]"


class BotSeats:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._bots: dict[Seat, Bot | SmartBot] = {}
        self._copy: GameCopy | None = None
        self._search: _Search | None = None
        self._followed = self._turn = self._decisions = 0

    @property
    def searching(self) -> bool:
        return self._search is not None and not self._search.task.done()

    @property
    def has_searched(self) -> bool:
        return self._search is not None and self._search.task.done()

    def follow(self) -> None:
        """After any change to the table, it drops the thoughts and plans that no longer fit the game."""
        if self._copy is None:
            return
        game = self._match.game
        if game is None or game.over or game.engine is not self._copy.engine:
            self.forget_game()
            return
        news, self._followed = game.state.log[self._followed :], len(game.state.log)
        if any(isinstance(event, Returned) and event.reason is not Reason.ILLEGAL for event in news):
            self._bots, self._decisions = {}, 0
        if self._search and self._search[:2] != (game.asked, game.prompt and game.prompt.number):
            self._call_off()

    def forget_game(self) -> None:
        self._call_off()
        if self._copy:
            self._copy.free()
        self._bots, self._copy, self._decisions = {}, None, 0

    async def answers(self, game: LiveGame, when_searched: Callable[[], None]) -> list[Answer]:
        """What to try, in order, or nothing if a search has begun.

        The default comes last, so that a bot's mistake never stops the game.
        """
        seat, prompt, engine = game.asked, game.prompt, game.engine
        assert seat is not None
        assert prompt is not None
        assert engine is not None
        picks: Picks | None = prompt.default
        try:
            if self._search:
                picks = await self._searched(self._search, engine)
            elif self._count_decision(game.state.turn) <= MAX_DECISIONS_A_TURN:
                picks = await self._decide(game, engine, seat, prompt, when_searched)
        except Exception:
            log.exception("a bot failed to decide")
        choices = () if picks is None else dict.fromkeys([picks, prompt.default])
        return [Answer(seat, prompt.number, each) for each in choices]

    def _count_decision(self, turn: int) -> int:
        self._turn, self._decisions = turn, self._decisions + 1 if turn == self._turn else 1
        return self._decisions

    async def _decide(
        self, game: LiveGame, engine: Engine, seat: Seat, prompt: WirePrompt, when_searched: Callable[[], None]
    ) -> Picks | None:
        host = self._match.host
        if self._copy is None:
            self._copy, self._followed = GameCopy(host.thinkers, engine), len(engine.state.log)
        if seat not in self._bots:
            rng = Random() if host.seed is None else Random(f"{host.seed} {self._match.entry.id} {seat}")
            self._bots[seat] = (host.policy or Policy(self._match.table.bots[seat].level)).bot(seat, rng)
        if not isinstance(bot := self._bots[seat], SmartBot):
            return await in_slices(lambda: bot.decide(prompt, game.viewers[seat].view), DECISION_BUDGET)
        if host.seed is not None:
            # A thinker's steps depend on the crowd and on the clock, and in a simulation nobody else is kept waiting.
            return bot.answer(engine)
        if (picks := await in_slices(lambda: bot.at_once(engine), DECISION_BUDGET)) is None:
            task = begin_thinking(partial(self._copy.search, bot, engine.progress()), when_searched)
            self._search = _Search(seat, prompt.number, task)
        return picks

    async def _searched(self, search: _Search, engine: Engine) -> Picks:
        """If the search failed or took too long, rules of thumb are still far better than passing."""
        self._search, bot = None, self._bots[search.seat]
        if thought := search.task.result():
            picks, self._bots[search.seat] = thought
            return picks
        assert isinstance(bot, SmartBot)
        return await in_slices(lambda: bot.by_rule_of_thumb(engine), DECISION_BUDGET)

    def _call_off(self) -> None:
        if self._search:
            self._search.task.cancel()
        self._search = None
