"""Linking what combines instructions: who acts, how often, on what condition, and what each branch can see."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from domain.abilities import selectors as s
from domain.abilities.amounts import ANY_NUMBER, Count, Product, X
from domain.abilities.conditions import Compares, CostPaid, Fits, Negated
from domain.abilities.effects import flow
from domain.abilities.effects import zones as z
from domain.abilities.effects.damage import DealDamage, GainLife, LoseLife
from domain.abilities.effects.game import FitsAsSpell, MayCast
from domain.abilities.effects.lasting import Delayed, Lasting, Reflexive
from domain.abilities.effects.library import Reveal, Search
from domain.abilities.effects.mana import AddMana, Spelled
from domain.abilities.effects.permanents import (
    CreateToken,
)
from domain.abilities.filters import ControlledBy, Is, Not, OfType
from domain.abilities.groups import Among, Formerly, TopCards
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Effect, Node, Selector
from domain.abilities.permissions import MayPlay
from domain.abilities.picks import Chosen, Target, TargetChosen
from domain.abilities.scripts import Modes, Script
from domain.events.slots import Slot
from domain.events.terms import CardType, Zone
from domain.mechanics.copies import CopyCard, CreateCopy
from domain.mechanics.placing import CreatePlaced, Standpoint
from domain.oracle.grammar.descriptions import SPELL
from domain.oracle.hints import is_harmful
from domain.oracle.linking.destinations import referred_as
from domain.oracle.linking.instructions import instruction
from domain.oracle.linking.linker import Linker, linked, said_again
from domain.oracle.linking.mentions import LOST, MADE, Mention, Role
from domain.oracle.syntax import require


@linked.register
def _by(effect: flow.By, linker: Linker) -> Node:
    said = linker.said
    outer, own = said.actor, linker.scope.each_their_own
    with linker.within(harmful=is_harmful(effect), role=Role.ANY):
        who = linker.mention(effect.who)
        if who != s.Actor():
            said.actor = said.mentions[-1]
            own = linker.known() if said.actor.plural else None
    measured, linker.measured = linker.measured, linker.measured if own is None else None
    with linker.within(each_their_own=own):
        found = flow.By(who, linker.visit(effect.effect), effect.as_cost)
    said.actor, linker.measured = outer, linker.measured or measured
    for mention in said.mentions if own is not None else ():
        if isinstance(mention.again, s.Recalled) and mention.again not in (own or ()):
            mention.plural = True  # Each player had one.
    return found


@linked.register
def _for_each(effect: flow.ForEach, linker: Linker) -> Node:
    what, said = linker.visit(effect.what), linker.said
    each = replace(flow.IN_TURN, players=what.means_players)
    known = said.mentions[:]
    said.add(Mention(each, what, by=effect))
    inner = linker.visit(effect.effect)
    said.mentions = known + _afterwards(said.mentions[len(known) :], known)
    return _at_once(what, each, inner)


@linked.register
def _repeat(effect: flow.Repeat, linker: Linker) -> Node:
    amount, said = linker.visit(effect.amount), linker.said
    known = said.mentions[:]
    found = flow.Repeat(linker.visit(effect.effect), amount)
    said.mentions = known + _afterwards(said.mentions[len(known) :], known)
    return found


def _afterwards(inner: list[Mention], known: list[Mention]) -> list[Mention]:
    """Of what is named again and again, only what was made can be spoken of later."""
    new = [m for m in inner if isinstance(m.again, s.Recalled) and not m.is_player and not isinstance(m.again, s.Each)]
    return [Mention(MADE if m.again == MADE else LOST, m.described, True, m.by) for m in new if m not in known]


def _at_once(what: Selector, each: Selector, effect: Effect) -> Effect:
    """One instruction for several things is followed for all of them simultaneously (CR 608.2f)."""
    match effect:
        case CreatePlaced(for_each=None):
            return replace(effect, for_each=what)
        case CreateToken(against=whom) if whom == each:
            return CreatePlaced(replace(effect, against=None), Standpoint.ATTACKING, each, what)
        case flow.By(s.ControllerOf(whose) | s.Remembered(s.ControllerOf(whose)), CreateToken() as tokens) if (
            whose == each
        ):
            if not tokens.contains(s.Each) and not what.contains(Target):
                theirs = Count(Formerly(what, (ControlledBy(s.Actor()),)))
                return flow.By(s.Players(), replace(tokens, amount=Product(tokens.amount, theirs)))
        case flow.Sequence((CopyCard(card) as copy, MayCast() as casting)) if card == each:
            return flow.Sequence((replace(copy, what=what), replace(casting, most=ANY_NUMBER)))
        case flow.By(_, CreateCopy()) | DealDamage() if effect.contains(s.Each):
            require(not effect.is_compound and each in effect.children())  # They would come one at a time.
        case flow.Sequence(steps) if not effect.contains(s.Each):
            counts = (Count(cast(Selector, said_again(what)) if nth else what) for nth in range(len(steps)))
            if len(totals := tuple(filter(None, map(_in_total, steps, counts)))) == len(steps):
                return flow.Sequence(totals)
    if (
        not effect.is_compound
        and [node for node in effect.walk() if node == each] == [each]
        and each in effect.children()
    ):
        return effect.substituted(each, what)
    # Objects that leave the battlefield one by one would not see each other go. Where a player decides something for
    # each, they cannot all be done at once (CR 608.2f).
    deciding = effect.contains((Search, flow.OneOf, CopyCard)) and not effect.contains((z.Destroy, z.Sacrifice))
    deciding &= effect.contains(Search) or what.zones != (Zone.BATTLEFIELD,)
    require(deciding or not effect.contains(z.Moving))
    return flow.ForEach(what, effect)


def _in_total(effect: Effect, times: Amount) -> Effect | None:
    """Life that is gained or lost for each of several things is one event."""
    match effect:
        case GainLife() | LoseLife() | AddMana(Spelled((_,))):
            return replace(effect, amount=Product(effect.amount, times))
        case flow.By(who, inner) if found := _in_total(inner, times):
            return None if times.contains(s.Actor) else flow.By(who, found)
    return None


@linked.register
def _if(effect: flow.If, linker: Linker) -> Node:
    """Of what one branch names, the other sees only what is there whichever is taken."""
    said, condition = linker.said, linker.visit(effect.condition)
    mentions, moved = said.mentions[:], dict(said.moved)
    if isinstance(effect.then, Reflexive) and isinstance(condition, Compares) and condition.left.contains(Formerly):
        linker.that_much = condition.left  # "When one or more nonland cards are exiled this way, put that many".
        if isinstance(condition.left, Count) and s.Recalled(Slot.ENTERED) in condition.left.walk():
            said.add(Mention(condition.left.of, condition.left.of, plural=True))  # "Attach one of them".
            said.moved[condition.left.of] = Zone.BATTLEFIELD
    paid = linker.spell and isinstance(condition, CostPaid)
    with linker.within(only_if=condition if paid else linker.scope.only_if):
        then = linker.visit(effect.then)
    if effect.otherwise == flow.Sequence(()):
        return flow.If(condition, then)
    new = said.mentions[len(mentions) :]
    targets = [m for m in new if isinstance(m.described, Target) and m.again not in {old.again for old in mentions}]
    said.mentions = [m for m in new if isinstance(m.again, s.Source | s.Attached)] + mentions + targets
    said.moved, count = moved, len(said.mentions)
    with linker.within(only_if=Negated(condition) if paid else linker.scope.only_if):
        otherwise = linker.visit(effect.otherwise)
    alternatives = effect.then.contains(Target) and effect.otherwise.contains(Target)
    require(paid or not alternatives or not condition.contains(CostPaid))
    if paid and alternatives:  # Later text would have to mean whichever was chosen.
        new, said.mentions = (
            [Mention(LOST, m.described, m.plural, m.by) for m in new if not m.is_player],
            said.mentions[:count],
        )
    said.mentions = mentions + new + said.mentions[count:]
    return flow.If(condition, then, otherwise)


@linked.register
def _only_if(effect: flow.OnlyIf, linker: Linker) -> Node:
    said, known, moved = linker.said, linker.known(), dict(linker.said.moved)
    amounts = linker.that_much, linker.measured
    usual = linker.visit(effect.usual)
    after = said.moved, linker.that_much, linker.measured
    said.moved, (linker.that_much, linker.measured) = moved, amounts
    with linker.before(known):
        count = len(said.mentions)
        condition = linker.visit(effect.condition)
        if linker.spell:
            said.mentions[count:] = [m for m in said.mentions[count:] if m.again != s.Source()]
        instead = effect.instead and linker.visit(effect.instead)
    said.moved, linker.that_much, linker.measured = after
    match usual, instead:
        case (
            (Reveal(s.Remembered(TopCards()) as cards) | z.Exile(s.Remembered(TopCards()) as cards)),
            (Reveal(s.Remembered(_, name)) | z.Exile(s.Remembered(_, name))),
        ):
            usual = usual.substituted(cards, replace(cards, name=name))  # "Those cards" are whichever there were.
    if isinstance(condition, Fits) and not instead and SPELL in condition.walk():
        usual, condition = _as_it_would_be_cast(usual, condition)
        if isinstance(usual, Lasting) and isinstance(condition, FitsAsSpell):
            return usual  # It asks for itself. To begin only for some cards would tell what a face-down one is.
    return flow.OnlyIf(usual, condition, instead)


def _as_it_would_be_cast(usual: Effect, test: Fits) -> tuple[Effect, Fits]:
    """ "You may cast it if it's an instant spell" is about the spell, and not about the card (CR 601.3e)."""
    match usual:
        case MayCast(what) if what == test.what:
            usual = replace(usual, only_as=test.filters)
        case Lasting(Standing(what, (MayPlay(),), None) as permission) if what == test.what:
            usual = replace(usual, effect=replace(permission, condition=Fits(s.Affected(), test.filters)))
        case _:
            require(not usual.contains((MayCast, MayPlay)))
            return usual, test
    return usual, FitsAsSpell(test.what, test.filters)


@linked.register
def _may(offer: flow.May, linker: Linker) -> Node:
    found = cast(flow.May, instruction(offer, linker))
    counts = [node.count for node in found.effect.walk() if isinstance(node, Chosen)]
    free = counts == [X()] and not found.effect.is_compound and not (linker.has_x or linker.scope.defines_x)
    return replace(found, effect=flow.ChooseX(found.effect)) if free else found


@linked.register
def _where(effect: flow.Where, linker: Linker) -> Node:
    """X is worked out before the instruction is followed."""
    if isinstance(effect.effect, flow.Paragraph):  # The text has not named what its definition names.
        x = linker.visit(effect.x)
        return flow.Where(linker.visit(effect.effect), x)
    known, amounts = linker.known(), (linker.that_much, linker.measured)
    with linker.within(defines_x=True):
        found = linker.visit(effect.effect)
    after, (linker.that_much, linker.measured) = (linker.that_much, linker.measured), amounts
    mentions = linker.said.mentions[:]
    # In "the top X cards, where X is their total power", X is not about what it counts out.
    counted_out = [m for m in mentions if m.again not in known and m.described and _is_x_cards(m.described)]
    linker.said.mentions = [m for m in mentions if m not in counted_out]
    with linker.before(known):
        x = linker.visit(effect.x)
    linker.said.mentions, (linker.that_much, linker.measured) = mentions, after
    return flow.Where(found, x)


def _is_x_cards(what: Selector) -> bool:
    return isinstance(what, TopCards) and what.contains(X)


_COPIES = s.Recalled(Slot.COPIES)
_DAMAGED_CREATURE = Formerly(s.Recalled(Slot.DAMAGED), (OfType(CardType.CREATURE),))
"""After "if a creature is dealt damage this way", "that creature" is the target only if it was."""


@linked.register
def _sequence(sequence: flow.Sequence, linker: Linker) -> Node:
    """A sentence about something that only a conditional or delayed instruction names is a part of that."""
    effects: list[Effect] = []
    inner: set[Selector] = set()
    for effect in sequence.effects:
        known, references = linker.known(), len(linker.referred)
        found = linker.visit(effect)
        referred = set(linker.referred[references:])
        if _COPIES in found.walk() and not found.contains(CopyCard):
            referred.add(_COPIES)
        if effects and isinstance(found, Lasting) and found.stated and (entering := _entering_as(effects[-1], found)):
            effects[-1] = entering
            continue
        if effects and isinstance(found, Lasting) and (returning := _if_it_returns(effects[-1], found)):
            effects[-1] = returning
            continue
        if effects and (_is_about(inner & referred, effects[-1], found) or _answers_within(effects[-1], found)):
            effects[-1] = _extended(effects[-1], found)
            inner |= linker.known() - known
            continue
        effects.append(found)
        inner = set()
        if isinstance(found, Delayed) or (isinstance(found, flow.If) and found.otherwise == flow.Sequence(())):
            asked = set(found.condition.walk()) if isinstance(found, flow.If) else set()
            inner = {new for new in linker.known() - known if isinstance(new, s.Recalled | TargetChosen | Formerly)}
            inner -= {TargetChosen(t.slot, t.means_players) for t in asked if isinstance(t, Target)}
            inner -= {s.Recalled(r.name, r.means_players) for r in asked if isinstance(r, s.Remembered)} | asked
            if _DAMAGED_CREATURE in asked or (isinstance(found, Delayed) and found.contains(z.PutOntoBattlefield)):
                inner |= referred
            if isinstance(found, Delayed) and found.contains(CopyCard):
                inner.add(_COPIES)
    return effects[0] if len(effects) == 1 else flow.Sequence(tuple(effects))


def _is_about(named: set[Selector], earlier: Effect, later: Node) -> bool:
    """Whether a sentence needs something that an earlier one names. "The rest" only leaves that out, and the opposite
    condition could never hold inside the earlier one."""
    if isinstance(later, flow.If):
        opposite = isinstance(earlier, flow.If) and (
            later.condition == Negated(earlier.condition) or earlier.condition == Negated(later.condition)
        )
        if opposite or later.condition.contains(flow.Did):
            return False
    nodes = list(later.walk())
    left_out = [test for node in nodes if isinstance(node, Among) for test in node.filters]
    return any(not 0 < left_out.count(Not(Is(each))) == nodes.count(each) for each in named)


def _answers_within(earlier: Effect, later: Node) -> bool:
    """Whether a sentence asks who took an offer that is made only on an earlier one's condition (CR 608.2c): "If you
    do, each opponent may sacrifice a permanent. Each opponent who doesn't loses 2 life"."""
    if not (
        isinstance(earlier, flow.If)
        and earlier.otherwise == flow.Sequence(())
        and earlier.then.contains((flow.Offer, flow.Tried))
    ):
        return False
    if flow.Did(s.Actor()) in later.walk():
        return not later.contains((flow.Offer, flow.Tried))
    if not (isinstance(later, flow.If) and later.condition.contains(flow.Did) and earlier.condition.contains(flow.Did)):
        return False
    # With two offers to one player, "if you don't" could be about either.
    require(later.condition == flow.Did() or earlier.then.contains(flow.By))
    return True


def _entering_as(effect: Effect, being: Lasting) -> Effect | None:
    """CR 611.2e, if the instruction ends by putting onto the battlefield what the lasting effect is about."""
    match effect:
        case z.PutOntoBattlefield(what, being=None) if referred_as(what) == being.effect.subject:
            return replace(effect, being=being)
        case flow.Sequence((*first, last)) if found := _entering_as(last, being):
            return replace(effect, effects=(*first, found))
        case flow.If(_, then, flow.Sequence(())) if found := _entering_as(then, being):
            return replace(effect, then=found)
        case flow.May(inner) | flow.By(_, inner) if found := _entering_as(inner, being):
            return replace(effect, effect=found)
        case Delayed(ability) if found := _entering_as(ability.script.effect, being):
            return replace(effect, ability=replace(ability, script=Script(found)))
    return None


def _if_it_returns(effect: Effect, more: Lasting) -> Effect | None:
    """ "If you do, return it [at the beginning of your next upkeep]. It gains haste" only then."""
    if not isinstance(effect, flow.If) or effect.otherwise != flow.Sequence(()):
        return None
    returned = (referred_as(node.what) for node in effect.then.walk() if isinstance(node, z.PutOntoBattlefield))
    if more.effect.subject not in returned:
        return None
    if isinstance(effect.then, Delayed):
        return replace(effect, then=_extended(effect.then, more))
    return _extended(effect, more) if effect.condition == flow.Did() else None


def _extended(effect: Effect, more: Effect) -> Effect:
    if isinstance(effect, flow.If):
        return replace(effect, then=flow.Sequence((effect.then, more)))
    assert isinstance(effect, Delayed)
    require(not more.contains(Target))
    script = Script(flow.Sequence((effect.ability.script.effect, more)))
    return replace(effect, ability=replace(effect.ability, script=script))


@linked.register
def _modes(modal: Modes, linker: Linker) -> Node:
    modes, said, settled = [], linker.said, linker.scope.settled
    limit = modal.limit and linker.visit(modal.limit)
    if modal.by_opponent:
        settled |= {said.add(Mention(s.Recalled(Slot.PLAYER, players=True))).again}
    mentions, moved, that_much = said.mentions, said.moved, linker.that_much
    for number, mode in enumerate(modal.modes):
        said.mentions, said.moved, linker.that_much = mentions[:], dict(moved), that_much
        with linker.within(mode=number, settled=settled):
            modes.append(linker.visit(mode))
    said.mentions = mentions[:] or [Mention(s.Source())]
    modes = list(_apart(modes)) if modal.apart else modes
    return replace(modal, modes=tuple(modes), limit=limit, more=modal.more and linker.visit(modal.more))


def _apart(modes: list[Effect]) -> Iterator[Effect]:
    """Each mode's player is other than those of the modes before it."""
    earlier: list[Selector] = []
    for mode in modes:
        targets = [node for node in mode.walk() if isinstance(node, Target)]
        require(len(targets) == 1 and targets[0].means_players)
        among = s.Except(targets[0].among, Not(Is(s.Union(tuple(earlier))))) if earlier else targets[0].among
        yield mode.substituted(targets[0], replace(targets[0], among=among))
        earlier.append(TargetChosen(targets[0].slot, players=True))


@linked.register
def _dilemma(dilemma: flow.Dilemma, linker: Linker) -> Node:
    said, who = linker.said, linker.visit(dilemma.who)
    known, options = said.mentions[:], []
    for option in dilemma.options:
        said.mentions = [*known, Mention(flow.FACING, who)]
        options.append(linker.visit(option))
    said.mentions = known
    return replace(dilemma, who=who, options=tuple(options))
