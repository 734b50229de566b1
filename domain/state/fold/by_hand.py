from msgspec.structs import replace

from domain.events import by_hand as e
from domain.events.values import Characteristics, Manual, split_manual
from domain.state.fold.registry import folds, only_history
from domain.state.state import State

only_history(e.StepTaken, e.LeftToHand)


@folds
def card_assisted(state: State, event: e.CardAssisted) -> None:
    old, new = state.cards[event.card.name], event.card
    state.cards[new.name] = new
    faces = list(zip(old.faces + old.forms, new.faces + new.forms, strict=True))
    lines = {was: line for before, after in faces for was, line in zip(before.abilities, after.abilities, strict=True)}
    names = {face.name for face in old.faces + old.forms} - {""}

    def is_it(id: int) -> bool:
        """The card, or a copy of it."""
        obj = state.object(id)
        return obj.card == new.name or obj.own.name in names or any(part.up.name in names for part in obj.components)

    def reworded(face: Characteristics) -> Characteristics:
        return replace(face, abilities=tuple(lines.get(line, line) for line in face.abilities))

    for obj in (*state.objects.values(), *map(state.object, state.phased_out)):
        if obj.source is not None and is_it(obj.source):
            head, _, rest = split_manual(text := obj.own.abilities[0]) or ("", None, text)
            obj.own = obj.now = replace(obj.own, abilities=(f"{Manual.ANY_TIME}{head}{rest}",))
            obj.clause = None
        elif is_it(obj.id):
            obj.own, obj.now, obj.sides = reworded(obj.own), reworded(obj.now), tuple(map(reworded, obj.sides))
            obj.components = tuple(
                replace(part, up=reworded(part.up), sides=tuple(map(reworded, part.sides))) for part in obj.components
            )
        else:
            continue
        if obj.bindings.targets:  # What is played by hand has one group of targets.
            targets = tuple(dict.fromkeys(target for group in obj.bindings.targets for target in group))
            obj.bindings = replace(obj.bindings, targets=(targets,))
    for id in [id for id, effect in state.effects.items() if is_it(effect.source)]:
        del state.effects[id], state.effect_timestamps[id]
