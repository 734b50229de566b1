"""Permanents that several cards or tokens represent (CR 712.4, 730)."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.events.values import Characteristics
from domain.state.objects import Component, GameObject
from domain.state.state import State


def components(state: State, obj: GameObject, since: int = 0) -> tuple[Component, ...]:
    """What represents it, from the top down."""
    if obj.components:
        return obj.components
    flips = state.can_flip(obj)
    sides = state.sides(obj) or (state.cards[obj.card].faces if flips else ())
    up, down = (face_up(state, obj), obj.own) if obj.face_down else (obj.own, None)
    return (Component(obj.kind, obj.card, up, down, obj.face, sides, flips, obj.commander, since),)


def combined(parts: Sequence[Component]) -> Characteristics:
    """CR 702.140e. Being face down comes after that (CR 613.2b)."""
    return parts[0].down or replace(parts[0].up, abilities=tuple(line for part in parts for line in part.own.abilities))


def face_up(state: State, obj: GameObject) -> Characteristics:
    """What a face-down permanent would be if it were turned over, or a bestowed Aura if it were no longer one."""
    if obj.components:
        return combined([replace(part, down=None) for part in obj.components])
    if obj.bindings.beneath:
        return obj.bindings.beneath
    if obj.sides:
        return obj.sides[obj.face or 0]
    return state.cards[obj.card].shown(obj.face) if obj.card else obj.own


def hides_a_spell(state: State, obj: GameObject) -> bool:
    """An instant or sorcery card, so that it stays face down (CR 701.40g, 730.2g)."""
    return any(part.up.is_instant_or_sorcery for part in components(state, obj))


def merged_since(obj: GameObject, copied: Characteristics, timestamp: int) -> Characteristics:
    """The values of a copy effect, with what has merged with the permanent after that began (CR 730.2a)."""
    earlier = [part for part in obj.components if part.since < timestamp]
    if len(earlier) == len(obj.components):
        return copied
    copy = replace(earlier[0], up=copied, down=None)
    return combined(
        [
            part if part.since > timestamp else copy
            for part in obj.components
            if part.since > timestamp or part is earlier[0]
        ]
    )
