"""Which objects each kind of event touches, so that only those are looked at again.

An event that is not listed, such as a pass or mana, can change no characteristic and call for no state-based action.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from domain.events import combat, game, objects, players, positions, stack, turn
from domain.events.base import Event


class Touch(NamedTuple):
    touches: Callable[[Any], Iterable[int]] = lambda event: ()
    structural: bool = False
    """It changes what `Reads.THE_BOARD` covers."""


def _structural(touches: Callable[[Any], Iterable[int]]) -> Touch:
    return Touch(touches, structural=True)


_OBJECT = _structural(lambda event: (event.object,))

TOUCHED: dict[type[Event], Touch] = {
    objects.CardsCreated: _structural(lambda event: range(event.first, event.first + len(event.cards))),
    objects.ObjectCreated: _OBJECT,
    objects.ObjectMoved: _structural(lambda event: (event.object, event.became)),
    objects.ObjectCeased: _OBJECT,
    objects.Transformed: _OBJECT,
    objects.TurnedFaceDown: _OBJECT,
    objects.TurnedFaceUp: _OBJECT,
    objects.BestowEnded: _OBJECT,
    objects.PhasedOut: _OBJECT,
    objects.PhasedIn: _OBJECT,
    objects.Attached: _OBJECT,
    objects.Noted: _OBJECT,
    objects.LookAllowed: _OBJECT,
    objects.CountersAdded: _structural(lambda event: (event.to,)),
    objects.CountersRemoved: _structural(lambda event: (event.of,)),
    objects.EffectBegan: _structural(lambda event: (event.effect.id,)),
    objects.EffectUsed: _structural(lambda event: (event.effect,)),
    objects.EffectEnded: _structural(lambda event: (event.effect,)),
    game.PlayerLost: _structural(lambda event: (event.player,)),
    positions.PositionResumed: Touch(lambda event: (id for id, _ in event.damage)),
    combat.DamageDealt: Touch(lambda event: (event.to,)),
    **dict.fromkeys(
        (
            *(objects.Tapped, objects.Untapped, objects.Shuffled, objects.LibraryArranged),
            *(combat.Attacked, combat.EnteredAttacking, combat.Blocked, combat.BecameBlocked, combat.WentUnblocked),
            *(combat.RemovedFromCombat, players.LifeLost, players.LifeGained, players.ActionPerformed),
            *(stack.SpellCast, turn.TurnBegan, turn.DayOrNightBegan, players.Designated),
        ),
        Touch(),
    ),
}
