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
    def tally(amounts: list[tuple[Entity, int]]) -> tuple[Tally, ...]:
        if not amounts:
            return ()
        sums: dict[Entity, int] = {}
        for entity, amount in amounts:
            sums[entity] = sums.get(entity, 0) + amount
        return tuple([Tally(sight.mention(state, entity), count) for entity, count in sums.items()])

    during = state.history.during
    return Totals(
        life_lost=tally([(loss.player, loss.amount) for loss in during(LifeLost, turn)]),
        spells_cast=tally([(cast.player, 1) for cast in during(SpellCast, turn)]),
        attacks=tally([(attack.creature, 1) for attack in during(Attacked, turn)]),
    )
