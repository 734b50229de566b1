"""Linking replacement effects, whose parts speak of the event that they replace."""

from msgspec.structs import replace

from domain.abilities import selectors as s
from domain.abilities.amounts import ThatMuch
from domain.abilities.damage_replacements import OfDamage
from domain.abilities.instead import OfEvent
from domain.abilities.node import Node
from domain.abilities.replacements import GoesElsewhere, OtherTokens, Rescaling
from domain.events.slots import Slot
from domain.mechanics.token_replacements import TokensOfChoice
from domain.oracle.linking.linker import Linker, linked
from domain.oracle.linking.mentions import Mention
from domain.oracle.pronouns import IT


@linked.register(OtherTokens)
@linked.register(TokensOfChoice)
@linked.register(Rescaling)
def _with_amount(quality: Node, linker: Linker) -> Node:
    """Its "that much" is the amount that it prevents or replaces."""

    def part(child: Node) -> Node:
        """What is done as well has subjects of its own."""
        topic, linked_part = linker.said.topic, linker.visit(child)
        linker.said.topic = topic
        return linked_part

    outer, linker.that_much = linker.that_much, ThatMuch()
    if isinstance(quality, OfDamage | OfEvent) and quality.only_if:  # The text says it first.
        only_if = linker.visit(quality.only_if)
        found: Node = replace(replace(quality, only_if=None).mapped(part), only_if=only_if)
    else:
        found = quality.mapped(part)
    linker.that_much = outer
    return found


@linked.register(OfDamage)
def _of_event(quality: Node, linker: Linker) -> Node:
    """A static ability's "it" is its source only if the text has named that."""
    said = linker.said
    named = linker.scope.instruction or not {s.Source(), IT}.isdisjoint(quality.children())
    unnamed = [] if named else said.mentions[:1]
    said.mentions = said.mentions[len(unnamed) :]
    found = _with_amount(quality, linker)
    said.mentions = unnamed + said.mentions
    return found


@linked.register(OfEvent)
@linked.register(GoesElsewhere)
def _with_subject(quality: Node, linker: Linker) -> Node:
    """Unlike `Affected`, what is noted is still at hand in a lasting effect or a delayed trigger that it makes."""
    said = linker.said
    each = next((m for m in said.latest() if isinstance(m.again, s.Affected)), None)
    if each:
        noted = said.add(Mention(s.Recalled(Slot.REPLACED, each.is_player), each.described))
        if isinstance(quality, GoesElsewhere):
            said.moved[noted.again] = quality.to
    return _of_event(quality, linker)
