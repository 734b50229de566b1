"""Rooms (CR 709.5) and flip cards (CR 710). Their halves are copied, and which of them applies is not."""

from collections.abc import Iterable

from domain.events.facts import DoorsUnlocked, Flipped
from domain.events.objects import EffectBegan, EffectEnded
from domain.events.terms import ObjectKind
from domain.events.values import Bindings, Card, Characteristics, LastingEffect
from domain.state.copying import COPY_LAYER
from domain.state.merging import merged_since
from domain.state.objects import GameObject
from domain.state.state import SIDED, State

UNLOCKED, LOCKED = 2, 3
"""A Room's forms, after its left and right doors."""

Halves = tuple[Characteristics, ...]
"""A flip card's two, or a Room's doors and forms."""


def are_doors(halves: Halves) -> bool:
    return len(halves) > LOCKED


def own_halves(state: State, obj: GameObject) -> Halves:
    if state.can_flip(obj):
        sides = obj.sides or state.cards[obj.card].faces
    elif not are_doors(sides := state.sides(obj)):
        return ()
    return sides if obj.own in sides else ()


def copy_effect(obj: GameObject, effects: Iterable[LastingEffect]) -> Bindings | None:
    """What the latest of these effects to make it a copy has bound."""
    copies = [effect.bindings for effect in effects if effect.bindings.copied and obj.id in effect.affected]
    return copies[-1] if copies else None


def latest_copy(state: State, obj: GameObject) -> Bindings | None:
    """The same for the effects that apply now, one of which may be an Aura's static ability."""
    copiers = [state.object(part.source) for part in obj.contributions if part.layer == COPY_LAYER]
    if copiers and copiers[-1].bindings.copied and copiers[-1].attached_to == obj.id:
        return copiers[-1].bindings
    return copy_effect(obj, state.effects.values()) if copiers else None


def copied_values(state: State, obj: GameObject, copy: Bindings) -> Characteristics:
    """What a copy effect with these bindings makes of it."""
    values = copy.copied or obj.own
    began = (state.effect_timestamps[id] for id, effect in state.effects.items() if effect.bindings is copy)
    return merged_since(obj, values, max(began, default=len(state.log) + 1)) if obj.components else values


def halves(state: State, obj: GameObject) -> Halves:
    """Those that it has now, whether its own or copied."""
    if obj.face_down:
        return ()
    copy = latest_copy(state, obj) if obj.contributions else None
    return copy.halves if copy else own_halves(state, obj)


def copied_halves_at(state: State, obj: GameObject, event: int) -> Halves:
    """Those that a copy effect gave it at the time of that event."""
    history = state.history
    ended = {end.effect for end in history.this_game(EffectEnded) if end.n < event}
    begun = (began.effect for began in history.this_game(EffectBegan) if began.n < event)
    copy = copy_effect(obj, (effect for effect in begun if effect.id not in ended))
    return copy.halves if copy else ()


def card_copied(state: State, spell: GameObject) -> Card | None:
    """The double-faced card, Room or flip card of which it is a copy that was cast (CR 707.12)."""
    if spell.kind is not ObjectKind.COPY or spell.was is None:
        return None
    cards = (card for card in state.cards.values() if card.layout in (*SIDED, "flip"))
    return next((card for card in cards if spell.own in card.faces), None)


def doors(state: State, obj: GameObject) -> int:
    """The one door that is unlocked, or else `UNLOCKED` or `LOCKED` (CR 709.5c)."""
    if are_doors(own_halves(state, obj)):
        return UNLOCKED if obj.face is None else obj.face
    return unlocked.face if (unlocked := obj.fact(DoorsUnlocked)) else LOCKED


def is_flipped(state: State, obj: GameObject) -> bool:
    return bool(obj.face if state.can_flip(obj) else obj.fact(Flipped))


def half_shown(state: State, obj: GameObject, halves: Halves) -> Characteristics:
    """CR 707.3."""
    return halves[doors(state, obj) if are_doors(halves) else is_flipped(state, obj)]
