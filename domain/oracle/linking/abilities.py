"""Linking whole abilities: what a trigger or a cost gives the instructions to refer to."""

from msgspec.structs import replace

from domain.abilities import patterns as p
from domain.abilities import selectors as s
from domain.abilities.amounts import Count, ThatMuch
from domain.abilities.combat_patterns import Attacks, BecomesBlocked, Blocks, DealsDamage
from domain.abilities.conditions import IsIn
from domain.abilities.filters import AllOf, Is, Not
from domain.abilities.kinds import Activated, Cost, Triggered
from domain.abilities.node import Node, Pattern, Selector
from domain.abilities.scripts import Script
from domain.events.objects import CountersAdded, CountersRemoved
from domain.events.slots import Quantity, Slot
from domain.events.terms import Zone
from domain.mechanics.chance import CameUp, CoinShows, FlipCoins, WonFlip
from domain.mechanics.entering import AsItEnters
from domain.oracle.linking.linker import Linker, implied_player, linked
from domain.oracle.linking.mentions import Mention, Role
from domain.oracle.syntax import require


@linked.register
def _activated(ability: Activated, linker: Linker) -> Node:
    cost = linker.visit(ability.cost)
    if ability.loyalty:
        linker.said.mentions = []  # The symbol names nothing that "it" could mean.
    script = linker.visit(ability.script)
    linker.said.mentions = [Mention(s.Source())]  # The rest is asked before anything is targeted or done.
    only_if, discount = (ability.only_if and linker.visit(ability.only_if)), ability.discount
    return replace(ability, cost=cost, script=script, only_if=only_if, discount=discount and linker.visit(discount))


@linked.register
def _triggered(ability: Triggered, linker: Linker) -> Node:
    said, scope, known = linker.said, linker.scope, linker.said.mentions[:]
    nested, actor, said.actor = scope.instruction is not None, said.actor, None
    cast_with_x = any(isinstance(seen, p.Enters | p.Casts) and seen.what == s.Source() for seen in ability.patterns)
    with linker.within(
        defines_x=scope.defines_x or cast_with_x,
        only_if=None,
        instruction=None,
        mode=None,
        role=Role.ANY,
        each_their_own=None,
    ):
        patterns = tuple(map(linker.visit, ability.patterns))
        if patterns and not (nested and isinstance(patterns[0], p.StepBegins)):
            introduce(patterns, linker, plural=ability.once_per_batch)
        if ability.only_if and not any(ability.only_if.children()) and not said.mentions:
            said.add(Mention(s.Source()))  # A condition with no parts is about the source.
        condition = ability.only_if and linker.visit(ability.only_if)
        with linker.within(settled=linker.known()):
            found = replace(ability, patterns=patterns, only_if=condition, script=linker.visit(ability.script))
    said.actor = actor
    if condition and not nested and not found.zones and all(map(_is_about_own_counters, patterns)):
        asked = [part for part in condition.walk() if isinstance(part, IsIn) and part.what == s.Source()]
        require(asked in ([], [condition]) or all(part.zone is Zone.BATTLEFIELD for part in asked))
        found = replace(found, zones=tuple(part.zone for part in asked if part is condition))  # CR 113.6b
    # After "when that creature dies this turn, ...", "that creature" is again the one that was named before.
    later = [m for m in said.mentions if m not in known]
    said.mentions = known + [
        m for m in later if m.again != s.Recalled(Slot.IT) or not (m.described and m.described.specific)
    ]
    return found


def _is_about_own_counters(pattern: Pattern) -> bool:
    """A card can have counters in exile too."""
    return {CountersAdded, CountersRemoved}.issuperset(pattern.kinds) and pattern.described(Slot.IT) == s.Source()


def introduce(patterns: tuple[Pattern, ...], linker: Linker, *, plural: bool) -> None:
    said, first = linker.said, patterns[0].plain
    slots = [name for name in first.slots if all(name in pattern.slots for pattern in patterns)]
    said.mentions = [m for m in said.mentions if not (isinstance(m.again, s.Recalled) and m.again.name in slots)]
    for node in first.substituted(Not(Is(s.Source())), AllOf(())).walk():  # "Another" does not name the source.
        if node in (s.Source(), s.Attached()) and isinstance(node, s.Source | s.Attached):
            said.add(Mention(node))
    for name in (Slot.IT, Slot.OTHER):
        if name in slots and (player := implied_player(first.described(name), s.Recalled(name))):
            said.add(player)
    if Slot.PLAYER in slots and (
        first.described(Slot.PLAYER) not in (None, s.You()) or patterns[0].contains(p.ByEffectOf)
    ):
        said.add(Mention(s.Recalled(Slot.PLAYER, players=True)))
    if Slot.OTHER in slots and (other := first.described(Slot.OTHER)) and not other.specific:
        said.add(Mention(s.Recalled(Slot.OTHER), other, plural, incidental=True))
    if Slot.IT in slots:
        own = all(pattern.plain.described(Slot.IT) == s.Source() for pattern in patterns)
        it = said.add(Mention(s.Source()) if own else Mention(s.Recalled(Slot.IT), first.described(Slot.IT), plural))
        if isinstance(first, p.Leaves) and all(isinstance(pattern.plain, p.Leaves) for pattern in patterns):
            said.moved[it.again] = first.to or Zone.GRAVEYARD
            linker.outlives_host = first.what == s.Attached()
        elif own and all(pattern.zones == (Zone.BATTLEFIELD,) for pattern in patterns):
            said.moved[it.again] = Zone.BATTLEFIELD
        if plural:
            linker.that_much = Count(it.again)
    if Quantity.AMOUNT in slots:
        linker.that_much = ThatMuch()
    match first:
        case Attacks() | BecomesBlocked() | Blocks(passive=True) | DealsDamage(Selector(), _, True):
            linker.attacker = s.Recalled(Slot.IT)


@linked.register
def _cost(cost: Cost, linker: Linker) -> Node:
    with linker.within(in_cost=True):
        return cost.mapped(linker.visit)


@linked.register(Script)
@linked.register(AsItEnters)
def _instructions(whole: Node, linker: Linker) -> Node:
    """Nobody wins a flip if they speak only of heads and tails (CR 705.2)."""
    found = whole.mapped(linker.visit)
    if found.contains((CameUp, CoinShows)):
        require(not found.contains(WonFlip))
        for flip in [node for node in found.walk() if isinstance(node, FlipCoins)]:
            found = found.substituted(flip, replace(flip, called=False))
    return found
