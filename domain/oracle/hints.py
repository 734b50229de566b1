"""Whether an instruction is good or bad for what it names. Bots and default answers use it; no rule does."""

from domain.abilities import changes, restrictions
from domain.abilities.amounts import Number
from domain.abilities.effects.permanents import AddCounters, DistributeCounters
from domain.abilities.effects.zones import Put, PutIntoLibrary, PutOntoBattlefield
from domain.abilities.node import Effect, Node, Selector
from domain.events.terms import Zone

_HARMFUL = (
    changes.GainControl,
    changes.LoseAbilities,
    restrictions.CantAttack,
    restrictions.CantBlock,
    restrictions.CantCast,
    restrictions.DoesntUntap,
    restrictions.MustAttack,
    restrictions.MustBlock,
)


def is_harmful(effect: Node) -> bool | None:
    return next((verdict for node in effect.walk() if (verdict := _judge(node)) is not None), None)


def _judge(node: Node) -> bool | None:
    match node:
        case Put() | PutIntoLibrary():
            return any(isinstance(part, Selector) and Zone.BATTLEFIELD in part.zones for part in node.walk())
        case PutOntoBattlefield() | changes.GainAbilities():
            return False
        case AddCounters(kind) | DistributeCounters(kind):
            return kind.startswith("-") or kind in ("stun", "poison")
        case changes.ModifySize():
            return any(isinstance(part, Number) and part.number < 0 for part in node.walk())
        case Effect():
            return node.harmful
    return True if isinstance(node, _HARMFUL) else None
