"""Which objects look different after each event, so that only those are looked at again."""

from collections.abc import Callable, Iterable
from typing import Any

from domain.events import combat, objects, positions, stack
from domain.events.base import Event
from domain.events.terms import Entity


def _object(event: Any) -> Iterable[Entity]:
    return (event.object,)


CHANGED_OBJECTS: dict[type[Event], Callable[[Any], Iterable[Entity]]] = {
    combat.Attacked: lambda event: (event.creature,),
    combat.EnteredAttacking: lambda event: (event.creature,),
    combat.AttackReselected: lambda event: (event.creature,),
    combat.Banded: lambda event: event.creatures,
    combat.WentUnblocked: lambda event: (event.attacker,) if event.after_all else (),
    combat.StoppedBlocking: lambda event: (event.blocker,),
    combat.Blocked: lambda event: (event.blocker,),
    combat.BecameBlocked: lambda event: (event.attacker,),
    combat.RemovedFromCombat: lambda event: event.creatures,
    combat.DamageDealt: lambda event: (event.to,),
    combat.DamageRemoved: lambda event: event.objects,
    objects.CardsCreated: lambda event: range(event.first, event.first + len(event.cards)),
    objects.ObjectCreated: _object,
    objects.ObjectMoved: lambda event: (event.object, event.became),
    objects.Merged: lambda event: (event.object, event.part),
    objects.ObjectCeased: _object,
    objects.Tapped: _object,
    objects.Untapped: _object,
    objects.Transformed: _object,
    objects.TurnedFaceDown: _object,
    objects.TurnedFaceUp: _object,
    objects.BestowEnded: _object,
    objects.PhasedOut: _object,
    objects.PhasedIn: _object,
    objects.Attached: _object,
    objects.CountersAdded: lambda event: (event.to,),
    objects.CountersRemoved: lambda event: (event.of,),
    objects.Noted: _object,
    objects.RevealBegan: _object,
    objects.RevealEnded: _object,
    objects.LookAllowed: _object,
    objects.DrawnCardSeen: _object,
    objects.ControlChanged: _object,
    objects.CharacteristicsChanged: lambda event: (id for change in event.changes for id in change.objects),
    positions.PositionResumed: lambda event: (*event.sick, *(id for id, _ in event.damage)),
    stack.AbilityAnnounced: _object,
    stack.ChoicesMade: _object,
    stack.TriggerStacked: _object,
}
