"""Which lines are a game's key moments. Only what everybody saw decides."""

from collections.abc import Callable
from typing import Any

from domain.events.base import Event
from domain.events.combat import DamageDealt
from domain.events.game import GameEnded, MulliganTaken, PlayerLost, Reason, Returned
from domain.events.objects import ControlChanged, ObjectMoved
from domain.events.players import LifeGained, LifeLost
from domain.events.stack import Countered
from domain.events.terms import Zone, is_player
from domain.events.turn import ExtraTurnAdded, PhasesAdded
from projections.view import HistoryLine, Topic

BIG_SWING = 6
SWEEP = 3
_ALWAYS = (MulliganTaken, Countered, ControlChanged, ExtraTurnAdded, PhasesAdded, PlayerLost, GameEnded)


def _swings(events: list[Any]) -> bool:
    return bool(sum(event.amount for event in events) >= BIG_SWING)


_KEY: dict[type[Event], Callable[[list[Any]], bool]] = {
    **dict.fromkeys(_ALWAYS, lambda events: True),
    Returned: lambda events: events[0].reason is not Reason.CANCELLED,
    LifeLost: _swings,
    LifeGained: _swings,
    DamageDealt: lambda events: is_player(events[0].to) and _swings(events),
    ObjectMoved: lambda events: sum(event.origin is Zone.BATTLEFIELD for event in events) >= SWEEP,
}


def is_key(line: HistoryLine, events: list[Event]) -> bool:
    kind = type(events[0])
    if line.by_judge or line.topic in (Topic.JUDGE, Topic.BY_HAND):
        return True
    return kind in _KEY and _KEY[kind]([event for event in events if type(event) is kind])
