"""How a player decides what the scenario does not say."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.engine.prompts import Choose
from domain.events.terms import Entity, Purpose, is_player
from domain.events.values import Characteristics
from domain.state.state import State
from server.bots.worth import harms_its_host, worth

_AIMED = (Purpose.TARGETS, Purpose.OBJECTS)


def complete(
    prompt: Choose, picked: Sequence[int], state: State, *, no_more: bool = False, needed: Entity | None = None
) -> list[int]:
    """Adds to the picks what must be added, and for "up to" whatever else helps."""
    rest = [index for index in range(len(prompt.options)) if index not in picked]
    wanted = prompt.least
    if any(map(harms_its_host, _would_attach(prompt, state))):
        prompt = replace(prompt, harmful=True)
    if prompt.purpose in _AIMED:
        merit = {index: _merit(prompt.options[index].entity, prompt, state) for index in rest}
        rest.sort(key=lambda index: (needed is not None and prompt.options[index].entity == needed, -merit[index]))
        if not no_more:
            wanted = min(prompt.most, max(wanted, len(picked) + sum(value > 0 for value in merit.values())))
    return [*picked, *rest[: max(0, wanted - len(picked))]]


def _would_attach(prompt: Choose, state: State) -> list[Characteristics]:
    """What is aimed, or else the Aura that enters without a target, which a prompt can only name (CR 303.4f)."""
    if prompt.purpose is Purpose.TARGETS:
        return [state.object(prompt.source).now] if prompt.source else []
    faces = (face for card in state.cards.values() for face in card.faces)
    return [face for face in faces if prompt.text == f"Choose what {face.name} enchants."]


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
