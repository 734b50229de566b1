"""Whether an instruction is good or bad for what it names, and what to call it. For bots and prompts, never rules."""

from domain.abilities import casting_restrictions, changes, combat_restrictions, restrictions
from domain.abilities.amounts import Number
from domain.abilities.effects.library import Reveal, Search
from domain.abilities.effects.permanents import AddCounters, DistributeCounters, Tap, Untap
from domain.abilities.effects.zones import Destroy, Discard, Exile, Put, PutIntoLibrary, PutOntoBattlefield, Sacrifice
from domain.abilities.node import Effect, Node, Selector
from domain.abilities.selectors import Actor
from domain.events.terms import Zone

_HARMFUL = (
    changes.GainControl,
    changes.LoseAbilities,
    combat_restrictions.CantAttack,
    combat_restrictions.CantBlock,
    casting_restrictions.CantCast,
    restrictions.DoesntUntap,
    combat_restrictions.MustAttack,
    combat_restrictions.MustBlock,
)


def is_harmful(effect: Node) -> bool | None:
    return next((verdict for node in effect.walk() if (verdict := _judge(node)) is not None), None)


def _judge(node: Node) -> bool | None:
    match node:
        case Put() | PutIntoLibrary():
            return any(isinstance(part, Selector) and Zone.BATTLEFIELD in part.zones for part in node.walk())
        case Search(whose) if whose != Actor():
            return True
        case PutOntoBattlefield() | changes.GainAbilities():
            return False
        case AddCounters(kind) | DistributeCounters(kind):
            return kind.startswith("-") or kind in ("stun", "poison")
        case changes.ModifySize():
            return any(isinstance(part, Number) and part.number < 0 for part in node.walk())
        case Effect():
            return node.harmful
    return True if isinstance(node, _HARMFUL) else None


_VERBS: dict[type, str] = {
    Destroy: "destroy",
    Discard: "discard",
    Exile: "exile",
    PutIntoLibrary: "put into the library",
    PutOntoBattlefield: "put onto the battlefield",
    Reveal: "reveal",
    Sacrifice: "sacrifice",
    Search: "find",
    Tap: "tap",
    Untap: "untap",
}


def verb_of(effect: Effect | None) -> str:
    """For a prompt that asks what it is to be done to."""
    return f"put into the {effect.zone}" if isinstance(effect, Put) else _VERBS.get(type(effect), "")
