"""Cards whose counters stay on them as they change zones, which counters otherwise do not (CR 122.2)."""

from msgspec.structs import replace

from domain.abilities.node import Quality
from domain.engine.game import Game
from domain.events.objects import ObjectMoved
from domain.events.terms import Zone


class CountersRemain(Quality, frozen=True):
    """Except on its way to a hand or library. They are not put on it again, so nothing doubles them."""


def with_counters_kept(game: Game, move: ObjectMoved) -> ObjectMoved:
    keeps = CountersRemain in game.index.keys and move.zone not in (Zone.HAND, Zone.LIBRARY)
    return replace(move, keeps_counters=True) if keeps and game.ruled(CountersRemain, move.object) else move
