"""How a player decides what the scenario does not say."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.events.terms import Entity, Purpose, is_player
from domain.rules.prompts import Choose
from domain.state.state import State
from server.bots.worth import harms_its_host, worth

_AIMED = (Purpose.TARGETS, Purpose.OBJECTS)


def complete(prompt: Choose, picked: Sequence[int], state: State, *, no_more: bool = False) -> list[int]:
    """Adds to the picks what must be added, and for "up to" whatever else helps."""
    rest = [index for index in range(len(prompt.options)) if index not in picked]
    wanted = prompt.least
    if prompt.purpose is Purpose.TARGETS and prompt.source and harms_its_host(state.object(prompt.source).now):
        prompt = replace(prompt, harmful=True)
    if prompt.purpose in _AIMED:
        merit = {index: _merit(prompt.options[index].entity, prompt, state) for index in rest}
        rest.sort(key=lambda index: -merit[index])
        if not no_more:
            wanted = min(prompt.most, max(wanted, len(picked) + sum(value > 0 for value in merit.values())))
    return [*picked, *rest[: max(0, wanted - len(picked))]]


def _merit(entity: Entity | None, prompt: Choose, state: State) -> float:
    """Above 0 if picking it helps the chooser. A player counts for more than any object."""
    if entity is None:
        return 1
    if is_player(entity):
        own, value = entity == prompt.seat, 1e6
    else:
        obj = state.object(entity)
        own, value = obj.controller == prompt.seat, worth(obj.now)
    return value if own != bool(prompt.harmful) else -value
