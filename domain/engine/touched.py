"""After which events the rules must look at the board again, and at which objects.

An event that is not listed, such as a pass or mana, can change no characteristic and call for no state-based action.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from domain.events import combat, game, objects, players, positions, stack, turn
from domain.events.base import Event
from domain.events.changed_objects import CHANGED_OBJECTS


class Touch(NamedTuple):
    touches: Callable[[Any], Iterable[int]] | None = None
    structural: bool = False
    """It changes what `Reads.THE_BOARD` covers."""


_STRUCTURAL = (
    *(objects.Merged, objects.DrawnCardSeen),
    *(objects.CardsCreated, objects.ObjectCreated, objects.ObjectMoved, objects.ObjectCeased, objects.Transformed),
    *(objects.TurnedFaceDown, objects.TurnedFaceUp, objects.BestowEnded, objects.PhasedOut, objects.PhasedIn),
    *(objects.Attached, objects.Noted, objects.LookAllowed, objects.CountersAdded, objects.CountersRemoved),
)

TOUCHED: dict[type[Event], Touch] = {
    **{kind: Touch(CHANGED_OBJECTS[kind], structural=True) for kind in _STRUCTURAL},
    objects.EffectBegan: Touch(lambda event: (event.effect.id,), structural=True),
    objects.EffectUsed: Touch(lambda event: (event.effect,), structural=True),
    objects.EffectEnded: Touch(lambda event: (event.effect,), structural=True),
    game.PlayerLost: Touch(lambda event: (event.player,), structural=True),
    positions.PositionResumed: Touch(lambda event: (id for id, _ in event.damage)),
    combat.DamageDealt: Touch(CHANGED_OBJECTS[combat.DamageDealt]),
    **dict.fromkeys(
        (
            *(objects.Tapped, objects.Untapped, objects.Shuffled, objects.LibraryArranged),
            *(combat.Attacked, combat.EnteredAttacking, combat.Blocked, combat.BecameBlocked, combat.WentUnblocked),
            *(combat.AttackReselected, combat.StoppedBlocking),
            *(combat.RemovedFromCombat, players.LifeLost, players.LifeGained, players.ActionPerformed),
            *(stack.SpellCast, turn.TurnBegan, turn.DayOrNightBegan, players.Designated),
        ),
        Touch(),
    ),
}

CHANGES_POOL = (players.ManaAdded, players.ManaSpent, players.ManaLost, players.ManaConverted)
"""These call for another look only while an effect depends on unspent mana."""

CHANGES_TAPPING = (objects.Tapped, objects.Untapped)
CHANGES_EVERYBODY = (turn.TurnBegan, game.PlayerLost, positions.PositionResumed)
"""After these, nothing that was kept about a player stands."""
CHANGES_TURN = (turn.TurnBegan, game.PlayerLost)
"""These call for another look at the effects that depend on whose turn it is."""
