"""When an object was which copy. Each copy has abilities of its own, even if their words are the same (CR 707.2)."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from domain.events.terms import ObjectId
from domain.events.values import Contribution

COPY_LAYER = "1"


class CopyEffect(NamedTuple):
    began: int = 0
    """The event with which it first applied. With 0, it stands for the object as itself."""
    source: ObjectId = 0
    text: str = ""


class Copying(NamedTuple):
    effects: tuple[CopyEffect, ...] = ()
    """Those that apply now. The last prevails."""
    changes: tuple[tuple[int, CopyEffect], ...] = ()
    """Each event with which another came to prevail."""

    @property
    def now(self) -> CopyEffect:
        return self.effects[-1] if self.effects else CopyEffect()

    def at(self, event: int) -> CopyEffect:
        earlier = bisect_left(self.changes, event, key=lambda change: change[0])
        return self.changes[earlier - 1][1] if earlier else CopyEffect()

    def after(self, contributions: Sequence[Contribution], event: int) -> "Copying":
        """Once the layers have given the object these."""
        left, effects = list(self.effects), []
        for part in (part for part in contributions if part.layer == COPY_LAYER):
            same = (nth for nth, old in enumerate(left) if (old.source, old.text) == (part.source, part.text))
            nth = next(same, None)
            effects.append(CopyEffect(event, part.source, part.text) if nth is None else left.pop(nth))
        new = self._replace(effects=tuple(effects))
        return new if new.now == self.now else new._replace(changes=(*self.changes, (event, new.now)))
