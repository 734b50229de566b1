"""The move: the unit that is stored, whole or not at all."""

from typing import TypeAlias

from domain.events import combat, game, objects, players, positions, stack, table, turn
from domain.events.base import Value
from domain.events.inputs import Input

AnyEvent: TypeAlias = (
    combat.Attacked
    | combat.EnteredAttacking
    | combat.Blocked
    | combat.BecameBlocked
    | combat.WentUnblocked
    | combat.StruckFirst
    | combat.RemovedFromCombat
    | combat.DamageDealt
    | combat.DamagePrevented
    | combat.DamageRemoved
    | combat.DeathtouchSurvived
    | game.GameEvent
    | objects.CardsCreated
    | objects.ObjectCreated
    | objects.ObjectMoved
    | objects.ObjectCeased
    | objects.Shuffled
    | objects.LibraryArranged
    | objects.Revealed
    | objects.RevealBegan
    | objects.RevealEnded
    | objects.LookAllowed
    | objects.Tapped
    | objects.Untapped
    | objects.Transformed
    | objects.TurnedFaceDown
    | objects.TurnedFaceUp
    | objects.BestowEnded
    | objects.PhasedOut
    | objects.PhasedIn
    | objects.Attached
    | objects.CountersAdded
    | objects.CountersRemoved
    | objects.Noted
    | objects.ControlChanged
    | objects.CharacteristicsChanged
    | objects.EffectBegan
    | objects.EffectUsed
    | objects.EffectEnded
    | players.LifeLost
    | players.LifeGained
    | players.DrewFromEmptyLibrary
    | players.ManaAdded
    | players.ManaSpent
    | players.ManaLost
    | players.ActionPerformed
    | players.Designated
    | players.CoinFlipped
    | players.DieRolled
    | players.TopCardShown
    | players.SideboardSet
    | stack.AbilityAnnounced
    | stack.ChoicesMade
    | stack.Targeted
    | stack.SpellCast
    | stack.AbilityActivated
    | stack.AbilityTriggered
    | stack.TriggerStacked
    | stack.TriggerDropped
    | stack.ResolutionBegan
    | stack.Fizzled
    | stack.Countered
    | stack.HistoryCounted
    | table.TableEvent
    | turn.TurnBegan
    | turn.ExtraTurnAdded
    | turn.TurnSkipped
    | turn.DayOrNightBegan
    | positions.PositionResumed
    | turn.PhasesSkipped
    | turn.PhaseBegan
    | turn.PhasesAdded
    | turn.StepBegan
    | turn.StepsChanged
    | turn.PriorityGained
    | turn.PriorityPassed
)


MOVE_VERSION = 2


class Move(Value, frozen=True, omit_defaults=False):
    """One accepted input and every event that it led to."""

    number: int
    """From 1."""
    at: int
    """Milliseconds since 1970, UTC."""
    input: Input
    events: tuple[AnyEvent, ...]
    version: int = MOVE_VERSION
    """Of its format. Each move says so, as a game can span an upgrade. Read moves with `upcasting.read_move`."""
