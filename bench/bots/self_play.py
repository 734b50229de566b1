"""Games between real lists in which the bot plays every seat."""

import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

from domain.cards.formats import DeckFormat
from domain.engine.engine import Engine
from domain.engine.prompts import Picks
from server.bots.policy import Policy
from server.bots.smart import SmartBot
from server.cards.playable_deck import PlayableDeck
from server.tools.simulation import begin, load_deck, play_out


class Timed(SmartBot):
    def __init__(self, bot: SmartBot, seconds: list[float]) -> None:
        self._bot, self._seconds = bot, seconds

    def answer(self, engine: Engine) -> Picks:
        began = time.process_time()
        picks = self._bot.answer(engine)
        self._seconds.append(time.process_time() - began)
        return picks


@cache
def _deck(path: Path, commander: bool) -> PlayableDeck:
    return load_deck(str(path), DeckFormat.COMMANDER if commander else None)


def play(decks: Sequence[Path], seats: int, policy: Policy, out: Path, seed: int) -> list[float]:
    """Writes the game's tape, and returns the CPU seconds of each decision."""
    rng, seconds = Random(seed), list[float]()
    recording = begin([_deck(rng.choice(decks), seats > 2) for _ in range(seats)], seed, first=seed % seats)
    play_out(recording, [Timed(policy.bot(seat, rng), seconds) for seat in range(seats)])
    (out / f"{recording.game}.tape").write_bytes(recording.tape().pack())
    return seconds
