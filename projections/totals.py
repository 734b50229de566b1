"""A turn's totals, read from the same index as the cards that say "this turn"."""

from domain.events.base import Event
from domain.events.combat import Attacked
from domain.events.game import Returned
from domain.events.objects import CharacteristicsChanged, Transformed
from domain.events.players import LifeLost
from domain.events.stack import SpellCast
from domain.events.terms import Entity
from domain.events.turn import TurnBegan
from domain.state.state import State
from projections.sight import Sight
from projections.view import Tally, Totals

_COUNTED = frozenset({TurnBegan, Returned, LifeLost, SpellCast, Attacked})
_RENAMING = frozenset({CharacteristicsChanged, Transformed})


def outdated(old: Totals, kinds: set[type[Event]]) -> bool:
    """Whether events of these kinds can change the totals, or how an attacker is mentioned in them."""
    return not _COUNTED.isdisjoint(kinds) or (bool(old.attacks) and not _RENAMING.isdisjoint(kinds))


def totals(state: State, sight: Sight, turn: int) -> Totals:
    during = state.history.during
    life: dict[Entity, int] = {}
    spells: dict[Entity, int] = {}
    attacks: dict[Entity, int] = {}
    for loss in during(LifeLost, turn):
        life[loss.player] = life.get(loss.player, 0) + loss.amount
    for cast in during(SpellCast, turn):
        spells[cast.player] = spells.get(cast.player, 0) + 1
    for attack in during(Attacked, turn):
        attacks[attack.creature] = attacks.get(attack.creature, 0) + 1
    return Totals(_tallies(state, sight, life), _tallies(state, sight, spells), _tallies(state, sight, attacks))


def _tallies(state: State, sight: Sight, sums: dict[Entity, int]) -> tuple[Tally, ...]:
    return tuple([Tally(sight.mention(state, entity), count) for entity, count in sums.items()]) if sums else ()
