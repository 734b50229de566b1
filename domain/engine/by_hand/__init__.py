"""Carrying out manual steps (docs/assisted.md). They go through the same proposals as a card's own instructions."""

from domain.engine.by_hand import cards, permanents, players  # noqa: F401 (they register their steps)
from domain.engine.by_hand.steps import Unfit, manual_step

__all__ = ["Unfit", "manual_step"]
