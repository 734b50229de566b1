"""What the text says of a card that it has moved holds only if the card got there (CR 608.2c).

After "you may return target creature card to the battlefield", "exile it at the beginning of the next end step" is
about the permanent. A card that stayed in the graveyard, by choice or because it could not enter, is left alone.
"""

from msgspec.structs import replace

from domain.abilities.conditions import Negated
from domain.abilities.effects.flow import If, May, OnlyIf
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.effects.zones import Exile, Moving, PutOntoBattlefield
from domain.abilities.groups import Within
from domain.abilities.kinds import Ability
from domain.abilities.node import Node, Selector
from domain.abilities.permissions import MayPlay
from domain.abilities.picks import Target, TargetChosen
from domain.abilities.scripts import Modes
from domain.abilities.selectors import FallenSource, Recalled, Remembered, Source, SourceIn
from domain.events.terms import Zone


def confined(ability: Ability) -> Ability:
    return ability.mapped(lambda part: _confined(part, {}, False)) if ability.contains(Moving) else ability


def _confined(node: Node, sent: dict[Selector, Zone], later: bool) -> Node:
    """`sent` is where the text so far has tried to put things. `later` is inside a delayed ability."""
    match node:
        case Lasting(effect):
            zone = Zone.EXILE if effect.contains(MayPlay) else Zone.BATTLEFIELD
            if sent.get(effect.subject) is not zone:
                return node
            return replace(node, effect=effect.mapped(lambda it: Within(it, zone) if it is effect.subject else it))
        case Moving(what):
            there = sent.pop(referred_as(what), None)
            if isinstance(node, PutOntoBattlefield):
                sent[referred_as(what)] = Zone.BATTLEFIELD
            elif later and there is Zone.BATTLEFIELD:
                return replace(node, what=Within(what, there))
            return node
        case May(Exile(what)) | OnlyIf(Exile(what), _, None) if not isinstance(what, Remembered):
            sent[referred_as(what)] = Zone.EXILE
            return node
        case Delayed():
            return node.mapped(lambda child: _confined(child, dict(sent), True))
        case If() | OnlyIf() | Modes():
            # "If you don't" is about what stayed behind, and no branch sees what another has moved.
            before = {} if isinstance(node, If) and isinstance(node.condition, Negated) else dict(sent)

            def branch(child: Node) -> Node:
                found = _confined(child, own := dict(before), later)
                sent.update(own)
                return found

            return node.mapped(branch)
    return node.mapped(lambda child: _confined(child, sent, later))


def referred_as(what: Selector) -> Selector:
    """How later text refers to it."""
    match what:
        case Target():
            return TargetChosen(what.slot)
        case Remembered(_, name):
            return Recalled(name)
    return Source() if isinstance(what, SourceIn | FallenSource) else what
