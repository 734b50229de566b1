"""An ability that comes from a copy effect is a new one, whatever limit another with its words has reached."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from domain.events.base import Event
from domain.events.facts import DoneOnce, PermissionUsed
from domain.events.objects import Noted
from domain.events.terms import ObjectId
from domain.state.halves import latest_copy
from domain.state.objects import GameObject

if TYPE_CHECKING:
    from domain.engine.game import Game

E = TypeVar("E", bound=Event)


def is_copiable(game: Game, obj: GameObject, text: str) -> bool:
    """The ability is among those of what the object now copies, or its own, and does not come from elsewhere."""
    values = ((copy := latest_copy(game.state, obj)) and copy.copied) or obj.own
    return any(
        text in (line, getattr(each, "text", line)) for line, each in game.reader.abilities(values.abilities).lines
    )


def since_acquired(game: Game, id: ObjectId, text: str, events: Iterable[E]) -> list[E]:
    """Those from when the object was the copy that it is now, or was itself as it is now (CR 602.5c)."""
    obj = game.state.object(id)
    if not (copying := obj.copying) or not is_copiable(game, obj, text):
        return list(events)
    return [event for event in events if copying.at(event.n) == copying.now]


def is_used_up(game: Game, id: ObjectId, text: str, use: DoneOnce | PermissionUsed) -> bool:
    """Whether this ability of the object has noted that use of something that is only for once each turn."""
    obj = game.state.object(id)
    if use not in obj.facts or not obj.copying:
        return use in obj.facts
    notes = [past for past in game.state.this_turn(Noted) if (past.object, past.fact) == (id, use)]
    # A resumed position has the fact from before its turn.
    return not notes or bool(since_acquired(game, id, text, notes))
