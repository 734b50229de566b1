"""Linking noun phrases, amounts and conditions."""

from typing import cast

from msgspec.structs import replace

from domain.abilities import amounts
from domain.abilities import selectors as s
from domain.abilities.conditions import Compares, CostPaid, Fits, IsIn, TrueOf, WasCast
from domain.abilities.described_objects import Objects
from domain.abilities.effects.damage import DealDamage, Fight
from domain.abilities.effects.flow import Select
from domain.abilities.effects.words import ChooseName
from domain.abilities.effects.zones import Destroy, Discard, Exile, Mill, Moving, Order, Put, PutIntoLibrary, Sacrifice
from domain.abilities.filters import Comparison, ControlledBy, Is, Not, OfChosen, OfKind, OfType, OwnedBy, PaidFor
from domain.abilities.granting import Granter
from domain.abilities.groups import Among, Formerly, Within
from domain.abilities.node import Condition, Node, Selector
from domain.abilities.picks import Chosen, Target, TargetChosen
from domain.abilities.relations import Aspect, Shares
from domain.abilities.scripts import Outlasting
from domain.abilities.sources import ChosenSource
from domain.events.facts import WordKind
from domain.events.slots import Quantity, Slot
from domain.events.terms import ObjectKind, Zone
from domain.mechanics.mana_spent import Convokers
from domain.oracle.hints import verb_of
from domain.oracle.linking.linker import Linker, implied_player, linked, said_again
from domain.oracle.linking.mentions import MADE, Mention, Role, is_of_tokens, zones_of
from domain.oracle.pronouns import (
    MovedLast,
    Other,
    Pronoun,
    Refers,
    ThatName,
    TheDifference,
    is_plural,
)
from domain.oracle.syntax import NotUnderstood, require

_ABILITIES = OfKind((ObjectKind.ACTIVATED_ABILITY, ObjectKind.TRIGGERED_ABILITY))
_NOTED_AS: dict[type[Moving], Slot] = {
    Discard: Slot.DISCARDED,
    Exile: Slot.EXILED,
    Mill: Slot.MILLED,
    Sacrifice: Slot.SACRIFICED,
}


@linked.register
def _pronoun(pronoun: Pronoun, linker: Linker) -> Node:
    said, found = linker.said, linker.antecedent(pronoun)
    if pronoun.refers is not Refers.THE_REST:
        return linker.refer(found)
    if isinstance(found.by, Select) and isinstance(found.described, Chosen):
        among = found.described.among
        require(isinstance(among, Objects) and not among.contains(Target))
        # After each player has chosen among their own, "the rest" are everybody's.
        rest = among if said.actor else among.substituted(s.Actor(), _choosers(linker))
        return Among(rest, (Not(Is(found.again)),))
    first = next(m for m in said.mentions if m.again == found.again)
    since = said.mentions[said.mentions.index(first) + 1 :]
    picks = (m for m in since if m.again != found.again and found.again in (m.described or m.again).walk())
    others = () if pronoun.noun == "unmoved" else dict.fromkeys(Not(Is(linker.refer(pick))) for pick in picks)
    return Among(linker.refer(found), tuple(others), isinstance(first.by, Moving))


def _choosers(linker: Linker) -> Selector:
    players = (m.described or m.again for m in linker.said.latest() if m.is_player and m.again != s.Actor())
    found = next(players, s.You())
    return TargetChosen(found.slot, players=True) if isinstance(found, Target) else found


@linked.register
def _total(amount: amounts.Total, linker: Linker) -> Node:
    """In "the sacrificed creature's power, then ... its toughness"."""
    return linker.named(amount) if isinstance(amount.of, s.Recalled) else amount.mapped(linker.visit)


@linked.register
def _moved_last(_: MovedLast, linker: Linker) -> Node:
    """What was "put into a graveyard this way" is what the last instruction moved."""
    moves = (m.by for m in linker.said.latest() if isinstance(m.by, Moving))
    slot = (_NOTED_AS | {Destroy: Slot.DESTROYED, Put: Slot.BURIED}).get(type(next(moves, None)))  # type: ignore[arg-type]
    if slot is None:
        raise NotUnderstood
    return s.Recalled(slot)


@linked.register
def _among(among: Among, linker: Linker) -> Node:
    if Other() in among.filters and isinstance(among.group, s.Linked):
        among = among.substituted(Other(), Not(Is(s.Recalled(Slot.EXILED))))
    if Other() in among.filters:
        rest = linker.visit(Pronoun(Refers.THE_REST))
        return Among(rest, tuple(linker.visit(test) for test in among.filters if test != Other()))
    with linker.within(role=Role.ANY):
        moved = isinstance(among.group, Pronoun) and linker.antecedent(among.group).again in linker.said.moved
        found = replace(among.mapped(linker.visit), moved=moved or among.moved)
    # A card that is put elsewhere in its library is the same object, but is no longer one of them.
    placed = (m for m in linker.said.mentions if isinstance(m.by, PutIntoLibrary) and isinstance(m.described, Chosen))
    gone = (Not(Is(linker.refer(m))) for m in placed if m.described and found.group in m.described.walk())
    return replace(found, filters=(*found.filters, *gone))


@linked.register
def _within(within: Within, linker: Linker) -> Node:
    with linker.within(role=Role.ANY):
        return within.mapped(linker.visit)


@linked.register(s.ControllerOf)
@linked.register(s.OwnerOf)
def _possessor(node: s.ControllerOf | s.OwnerOf, linker: Linker) -> Node:
    """In "that creature's controller sacrifices it", "it" is that creature."""
    with linker.within(role=Role.ANY, besides=s.Source() if linker.scope.role is Role.RECIPIENT else None):
        return linker.named(node)


@linked.register
def _objects(objects: Objects, linker: Linker) -> Node:
    count = len(linker.said.mentions)
    with linker.within(objects=objects, role=Role.ANY, besides=None):
        found = objects.mapped(linker.visit)
    linker.said.mentions[count:] = [m for m in linker.said.mentions[count:] if isinstance(m.again, TargetChosen)]
    return found


@linked.register
def _union(union: s.Union, linker: Linker) -> Node:
    """In "each opponent and each creature they control", "they" are all of those players; and so for "it"."""
    parts, passing = [], []
    for part in union.parts:
        parts.append(linker.visit(part))
        if isinstance(part, s.Players | s.DefendingPlayer | s.Attached | s.Source):
            passing.append(linker.said.add(Mention(parts[-1], by=linker.scope.instruction)))
    linker.said.mentions = [m for m in linker.said.mentions if m not in passing]
    return s.Union(tuple(parts))


@linked.register
def _target(target: Target, linker: Linker) -> Node:
    scope = linker.scope
    # Targets are chosen before any instruction has noted anything (CR 601.2c).
    unnoted = {again for again in linker.known() - scope.settled if isinstance(again, s.Recalled)}
    with linker.within(target=target, unfollowed=scope.unfollowed | unnoted):
        found = target.mapped(linker.visit)
    again = TargetChosen(linker.targets, found.means_players)
    linker.targets += 1
    if (player := implied_player(found, again)) and not is_plural(found):
        linker.said.add(player)
    linker.said.add(Mention(again, found, is_plural(found), scope.instruction))
    return replace(found, slot=again.slot, mode=scope.mode, only_if=scope.only_if, harmful=scope.harmful)


_THEIR_OWN: dict[Selector, Selector] = {
    s.Players(opponents=True): s.opponents_of(s.Actor()),
    s.Players(others=True): s.Except(s.Players(), Not(Is(s.Actor()))),
}
"""What "an opponent" and "another player" mean when somebody else chooses one."""


@linked.register
def _chosen(chosen: Chosen, linker: Linker) -> Node:
    scope = linker.scope
    if type(chosen) is Chosen and isinstance(chosen.among, Objects) and chosen.among.places == tuple(Zone):
        require(chosen.count is None and not chosen.among.plural)
        chosen = ChosenSource(chosen.among)  # CR 609.7a
    chooser = linker.said.actor
    if chosen.among in _THEIR_OWN and isinstance(scope.instruction, Select) and chooser and chooser.again != s.You():
        return replace(chosen, among=_THEIR_OWN[chosen.among])
    harmful = scope.harmful if chosen.harmful is None else chosen.harmful
    return replace(chosen.mapped(linker.visit), harmful=harmful, verb=verb_of(scope.instruction), as_cost=scope.in_cost)


@linked.register
def _linked(link: s.Linked, linker: Linker) -> Node:
    """ "The chosen player" may have been chosen by this very ability."""
    chosen = (m for m in linker.said.latest() if m.is_player and isinstance(m.described, Target | Chosen))
    return next(map(linker.refer, chosen), link) if link.means_players else link


@linked.register
def _other(_: Other, linker: Linker) -> Node:
    objects = linker.scope.objects
    source = s.SourceAsSpell() if objects and objects.places == (Zone.STACK,) else s.Source()
    if objects and objects.plural and _ABILITIES in objects.filters:
        return Not(Is(source))
    others = [linker.refer(m) for m in _left_out(linker, objects or s.Players())]
    # A spell is not among the permanents or cards that it speaks of, so it is not what is left out.
    require(others or not linker.spell or source == s.SourceAsSpell())
    references = tuple(dict.fromkeys(others)) or (source,)
    return Not(Is(references[0] if len(references) == 1 else s.Union(references)))


def _left_out(linker: Linker, among: Selector) -> list[Mention]:
    """What "other" is other than, if it is not the source."""
    said, scope = linker.said, linker.scope
    alike = [m for m in said.mentions if said.alike(m, among)]
    targets = [m for m in alike if isinstance(m.described, Target)]
    if scope.target and (rivals := [m for m in targets if set(zones_of(m.described)) & {*zones_of(scope.target)}]):
        return rivals
    if among.means_players and scope.target:
        named = [m for m in said.mentions if m.is_player and m.again != s.Actor()][-1:] or [Mention(s.You())]
        return [m for m in targets if m.is_player] or named * scope.target.means_players
    near = [m for m in alike if not m.is_player and any(said.may_be_in(m, zone) for zone in among.zones)]
    near = [m for m in near if not (linker.spell and m.again == s.Source())]
    subjects = [m for m in near if m.by is scope.instruction and not m.plural]
    if subjects and (isinstance(scope.instruction, DealDamage | Fight | Outlasting) or scope.instruction is None):
        own = [m for m in subjects if m.by or isinstance(m.again, s.Affected | s.Attached)]
        if own and isinstance(own[-1].described, Target) and own[0].again == s.Source():
            return own[-1:]
        if own and own[0].again == s.Source() and not scope.target:
            return own[:1] + [m for m in near if m.incidental and m.by is None]
        if own and not isinstance(own[-1].described, Chosen):
            return own[-1:] if scope.instruction is None else own[:1]
    if is_of_tokens(among) and near and near[-1].again == MADE:
        return near[-1:]
    picked = [m for m in near if isinstance(m.described, Target | Chosen) and not m.was_paid]
    if linker.spell:
        targeted = [m for m in targets if not m.is_player and zones_of(m.described) == among.zones]
        return picked or targeted or [m for m in near if m.again == MADE]
    if scope.in_condition and (theirs := [m for m in picked if s.ControllerOf(m.again) in linker.referred[-1:]]):
        return theirs  # "If that opponent controls no other creatures".
    choosing = isinstance(scope.instruction, Select)
    if picked and not scope.in_condition and isinstance(among, Objects) and (among.plural or choosing):
        return picked
    if scope.instruction is None and set(among.zones) == set(Zone):
        return []  # "If another source would deal damage to a permanent": the permanent is named later.
    triggering = [m for m in near if m.by is None and m.described]
    if Zone.GRAVEYARD not in among.zones:  # Where the source is too, the trigger's own "another" shows what is meant.
        triggering = [m for m in triggering if m.described and not m.described.contains((Is, s.Source))]
    return sorted(triggering, key=lambda m: m.incidental)[-1:]


@linked.register
def _defending(_: s.DefendingPlayer, linker: Linker) -> Node:
    return s.DefendingPlayer(linker.attacker)


def _may_be_several(what: Selector) -> bool:
    return what.contains(s.Recalled) or (what != s.Source() and is_plural(what))


@linked.register
def _that_much(amount: amounts.ThatMuch, linker: Linker) -> Node:
    if amount.name not in (Quantity.AMOUNT, Quantity.RESULT):
        return amount
    found = amount if amount.name == Quantity.RESULT and linker.measured else linker.that_much
    if found is None:
        raise NotUnderstood
    if found == amounts.ThatMuch(Quantity.RESULT) != amount:
        # Of one object that was moved, nobody says "that much": some other amount is meant.
        require(not isinstance(linker.measured, Moving) or _may_be_several(linker.measured.what))
    if found != amounts.ThatMuch(Quantity.RESULT) or linker.scope.each_their_own is None:
        return found
    # Each player has their own share of what they all did at once.
    if isinstance(linker.measured, PutIntoLibrary) and linker.measured.order is Order.SHUFFLED:
        return amounts.Count(Formerly(s.Recalled(Slot.SHUFFLED), (OwnedBy(s.Actor()),)))
    for kind, name in _NOTED_AS.items():
        if isinstance(linker.measured, kind) and linker.measured.what.contains(s.Actor):
            return amounts.Count(Formerly(s.Recalled(name), (ControlledBy(s.Actor()),)))
    raise NotUnderstood


@linked.register
def _condition(condition: Condition, linker: Linker) -> Node:
    with linker.within(role=Role.ANY, in_condition=True):
        if isinstance(condition, WasCast) and condition.what == s.Source():
            linker.mention(condition.what)
        if not isinstance(condition, Fits | IsIn):
            plain = condition.mapped(linker.visit)
            match plain:
                case Compares(left, comparison, amounts.Half(whole, None, parts)):  # Nothing is rounded.
                    return Compares(amounts.Product(amounts.Number(parts), left), comparison, whole)
            if isinstance(plain, Compares) and plain.comparison in (Comparison.MORE, Comparison.LESS):
                linker.difference = amounts.Difference(plain.left, plain.right)
            return plain
        found = replace(condition, what=linker.mention(condition.what))
        if isinstance(condition.what, Pronoun) and condition.what.noun == "exiled":
            # The test would be of the permanent as it last was, and not of the card.
            require(zones_of(linker.said.mentions[-1].described) != (Zone.BATTLEFIELD,))
        if isinstance(found, Fits):
            with linker.within(besides=linker.said.mentions[-1].again):
                found = replace(found, filters=tuple(map(linker.visit, found.filters)))
    match found:
        case Fits(s.Source(), (PaidFor(keyword),)):
            return CostPaid(keyword)
        case IsIn(what, zone):
            linker.said.moved[what] = zone
    return found


@linked.register
def _true_of(condition: TrueOf, linker: Linker) -> Node:
    said = linker.said
    who, outer = linker.visit(condition.who), said.actor
    said.actor = Mention(s.Actor())
    with linker.within(role=Role.ANY, in_condition=True):
        found = TrueOf(who, linker.visit(condition.condition))
    said.actor = outer
    if linker.difference and linker.difference.contains(s.Actor):
        linker.difference = (
            amounts.AmongPlayers(linker.difference, cast(Selector, said_again(who))) if who.specific else None
        )
    if isinstance(who, Target):
        return found
    if not who.specific:
        said.add(Mention(who, plural=True))  # Nothing says which of them "that player" would be.
    elif who != s.Actor() and not who.contains(Target):
        said.add(Mention(who))
    return found


@linked.register(s.Players)
@linked.register(s.ThePlayer)
def _players(players: Selector, linker: Linker) -> Node:
    outer, linker.said.actor = linker.said.actor, Mention(s.Actor())
    found = players.mapped(linker.visit)
    if linker.difference and linker.difference.contains(s.Actor) and players.contains(Compares):
        linker.difference = None  # It would be another for each of them.
    linker.said.actor = outer
    return found


@linked.register
def _counters_on(amount: amounts.CountersOn, linker: Linker) -> Node:
    first = amount.on == s.Source() and all(m.is_player for m in linker.said.mentions)
    with linker.within(role=Role.PERMANENT):
        return linker.named(amount) if first else amount.mapped(linker.visit)


@linked.register
def _times_paid(amount: amounts.TimesPaid, linker: Linker) -> Node:
    require(all(m.again != s.Recalled(Slot.IT) for m in linker.said.mentions))
    return amount


@linked.register
def _difference(_: TheDifference, linker: Linker) -> Node:
    if linker.difference is None:
        raise NotUnderstood
    return said_again(linker.difference)


@linked.register
def _name(choice: ChooseName, linker: Linker) -> Node:
    linker.chose_name = True
    return choice


@linked.register
def _that_name(_: ThatName, linker: Linker) -> Node:
    return (
        OfChosen(WordKind.NAME)
        if linker.chose_name
        else Shares(Aspect.NAME, linker.visit(Pronoun(Refers.THAT, "card")))
    )


@linked.register
def _count(count: amounts.Count, linker: Linker) -> Node:
    found = count.mapped(linker.visit)
    match found.of:
        case Objects((OfType(), Is(Convokers() as all_of_them))):  # Also those that have left since.
            return amounts.Count(all_of_them)
    return found


@linked.register
def _shares(test: Shares, linker: Linker) -> Node:
    found = test.mapped(linker.visit)
    match found.others:
        case Objects((OfType(), Is(Convokers() as all_of_them))):  # Also those that have left since.
            return replace(found, others=all_of_them)
    return found


@linked.register
def _granter(granter: Granter, linker: Linker) -> Node:
    linker.said.add(Mention(granter, by=linker.scope.instruction))
    return granter
