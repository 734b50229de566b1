"""An ability that comes from a copy effect is a new one, whatever limit an earlier one with its words has reached."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from domain.abilities.changes import Change, IsCopy
from domain.events.base import Event
from domain.events.terms import ObjectId

if TYPE_CHECKING:
    from domain.engine.game import Game

E = TypeVar("E", bound=Event)


def since_acquired(game: Game, id: ObjectId, text: str, events: Iterable[E]) -> list[E]:
    """Those that came after the object last got this ability by becoming a copy (CR 602.5c)."""
    copies = (
        (entry.timestamp(game.state), entry.effect.bindings.copied)
        for entry in game.index.about(Change, (id,))
        if isinstance(entry.node, IsCopy) and entry.effect and id in entry.effect.affected
    )
    began, values = max(copies, key=lambda copy: copy[0], default=(0, None))
    lines = game.reader.abilities(values.abilities).lines if values else ()
    is_copied = any(getattr(ability, "text", line) == text for line, ability in lines)
    return [event for event in events if not is_copied or event.n > began]
