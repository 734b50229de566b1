"""Linking instructions: what each one names, where it puts that, and what later text can see of it."""

from typing import cast

from msgspec.structs import replace

from domain.abilities import selectors as s
from domain.abilities.amounts import ANY_NUMBER, ONE, ThatMuch, X
from domain.abilities.as_card import CardOf
from domain.abilities.changes import GainAbilities
from domain.abilities.conditions import Fits, StillFits
from domain.abilities.damage_replacements import InsteadOfDamage, OfDamage
from domain.abilities.described_objects import Objects
from domain.abilities.effects import zones as z
from domain.abilities.effects.counters import AddAsTriggered, ShareCounters
from domain.abilities.effects.damage import EACH_SOURCE, DealDamage, Fight, Hit, HitTo
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.library import Reveal, Search
from domain.abilities.effects.mana import PayMana, PayX
from domain.abilities.effects.permanents import (
    AddCounters,
    Attach,
    CreateToken,
    DistributeCounters,
    PutSameCounters,
    RemoveCounters,
    RemoveSomeCounters,
    Tap,
    Untap,
)
from domain.abilities.filters import OfType
from domain.abilities.granting import Granter
from domain.abilities.groups import Among, Formerly, TopUntil
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Effect, Node, Quality, Selector
from domain.abilities.permissions import MayPlay
from domain.abilities.picks import Chosen, Manner, Target, TargetChosen
from domain.abilities.scripts import Outlasting
from domain.events.slots import Quantity, Slot
from domain.events.terms import Zone
from domain.mechanics.actions import DoubleCounters, MoveCounters
from domain.mechanics.copies import CopyCard, CopySpell, CreateCopy, EntersAsCopy
from domain.mechanics.faces import Transform
from domain.oracle.grammar.descriptions import SPELL
from domain.oracle.hints import is_harmful
from domain.oracle.linking.linker import Linker, implied_player, linked
from domain.oracle.linking.mentions import MADE, Mention, Role, zones_of
from domain.oracle.pronouns import IT, Pronoun, SaidFirst, Topic, is_plural
from domain.oracle.syntax import require
from domain.rules.zones.entering import Enter

_ONLY_MARKING_PERMANENTS = (
    AddAsTriggered,
    DistributeCounters,
    DoubleCounters,
    MoveCounters,
    PutSameCounters,
    ShareCounters,
)


def _role(effect: Effect) -> Role:
    if isinstance(effect, AddCounters) and "/" not in effect.kind:
        return Role.MARKED
    if isinstance(
        effect,
        Tap | Untap | AddCounters | RemoveCounters | RemoveSomeCounters | Attach | Fight | z.Destroy | z.Sacrifice,
    ):
        return Role.PERMANENT
    if isinstance(effect, MayCast | Reveal | z.PutOntoBattlefield | z.Discard):
        return Role.CARD
    return Role.AGENT if isinstance(effect, z.Moving | DealDamage) else Role.ANY


def _destination(effect: z.Moving) -> Zone:
    match effect:
        case z.Put(_, zone):
            return zone
        case z.PutOntoBattlefield():
            return Zone.BATTLEFIELD
        case z.PutIntoLibrary():
            return Zone.LIBRARY
    return Zone.EXILE if isinstance(effect, z.Exile) else Zone.GRAVEYARD


@linked.register
def instruction(effect: Effect, linker: Linker) -> Node:
    said = linker.said
    with linker.within(instruction=effect, harmful=is_harmful(effect), role=_role(effect), in_condition=False):
        found = _parts(effect, linker)
    if isinstance(found, z.Moving):
        found = _moved(found, effect, linker)
    if isinstance(found, Transform) and found.what != s.Source():  # Only a permanent can (CR 701.27a).
        require(said.moved.get(found.what, Zone.BATTLEFIELD) is Zone.BATTLEFIELD)
    if isinstance(effect, _ONLY_MARKING_PERMANENTS):
        described = (part for part in effect.children() if isinstance(part, Selector))
        require(all(zone is Zone.BATTLEFIELD for part in described for zone in zones_of(part)))
    if isinstance(found, AddCounters) and not found.to.means_players:
        holder = next(m for m in reversed(said.mentions) if m.by is effect and not m.is_player)
        whole = holder.described.group if isinstance(holder.described, Among) else None
        moved = said.moved.get(holder.again) or (whole and said.moved.get(whole))
        named = (zone for zone in zones_of(holder.described) if zone is not Zone.BATTLEFIELD)
        found = replace(found, zone=Zone.EXILE if isinstance(found.to, s.Linked) else moved or next(named, None))
    if effect.makes:
        said.mentions = [m for m in said.mentions if m.again != MADE]
        said.add(_product(found, effect))
        said.moved.pop(MADE, None)
    if effect.measures:
        linker.measured = found
        if linker.that_much in (None, ThatMuch(Quantity.RESULT)) or _is_open(found):
            linker.that_much = ThatMuch(Quantity.RESULT)
    return found


@linked.register
def _create_copy(effect: CreateCopy, linker: Linker) -> Node:
    found = cast(CreateCopy, instruction(effect, linker))
    of_card = isinstance(effect.of, Pronoun) and effect.of.noun == "card"
    return replace(found, of=CardOf(found.of)) if of_card else found


@linked.register
def _enters_as_copy(effect: EntersAsCopy, linker: Linker) -> Node:
    price, of = effect.price and linker.visit(effect.price), linker.visit(effect.of)
    linker.said.add(Mention(s.Recalled(Slot.IT), of, incidental=True))
    return replace(replace(effect, of=s.You(), price=None).mapped(linker.visit), of=of, price=price)


def _parts(effect: Effect, linker: Linker) -> Effect:
    if isinstance(effect, DealDamage):
        return _damage(effect, linker)
    said, passing = linker.said, list[Mention]()

    with linker.within(role=Role.ANY):
        early = {child: linker.visit(child.amount) for child in effect.children() if isinstance(child, SaidFirst)}

    def part(child: Node) -> Node:
        if isinstance(child, SaidFirst):
            return early[child]
        if not isinstance(child, Selector):
            with linker.within(role=Role.ANY):
                return linker.visit(child)
        with linker.within(
            besides=next((m.again for m in said.mentions if m.by is effect), MADE if effect.makes else None)
        ):
            found = linker.mention(child)
        if isinstance(effect, AddCounters) and not found.means_players and said.mentions[-1].plural:
            passing.append(said.add(Mention(s.Each(), said.mentions[-1].described, by=effect)))
        return found

    found = effect.mapped(part)
    if isinstance(found, Search):
        passing.append(said.mentions[-1])  # What is found is its product.
    said.mentions = [m for m in said.mentions if m not in passing]
    return found


def _moved(found: z.Moving, effect: Effect, linker: Linker) -> Effect:
    said = linker.said
    mine = [m for m in said.mentions if m.by is effect and not m.is_player]
    placed = isinstance(found, z.PutOntoBattlefield) and (found.attached_to or found.against or found.blocking)
    if isinstance(found, z.PutOntoBattlefield) and found.against:  # A later "it" is not what is attacked.
        said.mentions = [mention for mention in said.mentions if mention not in mine[1:]]
    for mention in mine[:1] if placed else mine[-1:]:
        if mention.again not in said.moved and effect.contains(TopUntil):
            _last_card(mention, _destination(found), linker)
        if isinstance(found, z.PutOntoBattlefield) and isinstance(mention.described, TopUntil):
            # "Those cards" are the ones that were looked for, not all that were revealed on the way.
            found = replace(found, what=Formerly(found.what, mention.described.filters))
        unmoved = isinstance(found.what, s.Source) and s.Source() not in said.moved
        if linker.outlives_host and (unmoved or isinstance(found.what, s.SourceIn)):
            found = replace(found, what=s.FallenSource())
        said.moved[mention.again] = _destination(found)
        if isinstance(found, z.Put) and isinstance(mention.described, Target) and not mention.plural:
            # In "to its owner's hand. Then that player discards", with nobody else in sight.
            said.mentions.insert(0, Mention(s.OwnerOf(mention.again)))
    return found


def _last_card(cards: Mention, zone: Zone, linker: Linker) -> None:
    """After "until you reveal a land card", "that card" is the land."""
    if isinstance(cards.described, TopUntil) and cards.described.count == ONE:
        last = Formerly(cards.again, cards.described.filters)
        linker.said.add(Mention(last, last, by=cards.by))
        linker.said.moved[last] = zone


@linked.register
def _reveal(effect: Reveal, linker: Linker) -> Node:
    found = instruction(effect, linker)
    if effect.contains(TopUntil):
        _last_card(linker.said.mentions[-1], Zone.LIBRARY, linker)
    return found


@linked.register
def _may_cast(effect: MayCast, linker: Linker) -> Node:
    found = instruction(effect, linker)
    if isinstance(found, MayCast) and (isinstance(found.among, s.Linked) or found.among == s.Recalled(Slot.COPIES)):
        found = replace(found, most=ANY_NUMBER)  # CR 607.3
    if is_plural(effect.among):
        linker.said.mentions[-1] = Mention(s.Recalled(Slot.CAST), plural=effect.most != ONE, by=effect)
    return found


@linked.register
def _copy(effect: CopySpell, linker: Linker) -> Node:
    """Whether it is a spell or a card depends on where the text has put it."""
    found = cast(CopySpell, instruction(effect, linker))
    copied = next(m for m in reversed(linker.said.mentions) if m.by is effect and not m.is_player)
    parts = (copied.described or copied.again).walk()
    in_exile = any(isinstance(part, s.Linked | Granter) or part == s.Recalled(Slot.EXILED) for part in parts)
    described = copied.described or copied.again
    in_exile |= described.contains(Among) and Zone.STACK not in zones_of(described) and SPELL not in described.walk()
    if not in_exile and linker.said.may_be_in(copied, Zone.STACK):
        require(not (isinstance(effect.what, Pronoun) and effect.what.noun in ("card", "exiled")))
        return found
    require(
        (not found.retarget and not found.exceptions and not linker.said.may_be_in(copied, Zone.BATTLEFIELD))
        or in_exile
    )
    return CopyCard(found.what, found.amount)


@linked.register
def _pay_x(effect: PayX, linker: Linker) -> Node:
    """A spell's X, or that of an ability's cost, has been chosen already."""
    if not linker.has_x:
        return effect.mapped(linker.visit)
    require(effect.mana == "{X}")
    return PayMana("{1}", X())


def _product(found: Effect, effect: Effect) -> Mention:
    if isinstance(found, Search):
        return Mention(MADE, found.what, is_plural(found.what), effect)
    tokens = [node for node in found.walk() if isinstance(node, CreateToken)]
    types = tuple(OfType(type) for token in tokens for type in token.token.types)
    counts = [child for child in found.children() if isinstance(child, Amount)][:1]
    return Mention(MADE, Objects(types), len(tokens) > 1 or counts not in ([], [ONE]), effect)


def _is_open(effect: Effect) -> bool:
    """Whether the text leaves it open how much the instruction does, so that "that many" would ask about it."""
    if isinstance(effect, z.Moving):
        what = effect.what.what if isinstance(effect.what, s.Remembered) else effect.what
        return not what.specific or (isinstance(what, Chosen) and what.manner in (Manner.UP_TO, Manner.ONE_OR_MORE))
    return isinstance(effect, RemoveSomeCounters) or not any(isinstance(node, Amount) for node in effect.walk())


def _damage(effect: DealDamage, linker: Linker) -> Effect:
    """With several sources, "its" is each one's. With several recipients, "that player" is each of them."""
    said, passing = linker.said, list[Mention]()
    if effect.source == Topic(IT) and (last := _last_source(linker)):
        said.add(last)
    source = linker.mention(effect.source)
    subject = topic = said.topic = said.mentions[-1]
    if subject.plural:
        said.topic = said.add(Mention(EACH_SOURCE, subject.described, by=effect))
        passing.append(said.topic)
    hits = []
    for hit in effect.hits:
        amount = linker.visit(hit.amount) if isinstance(hit, Hit) and hit.to.specific else None
        with linker.within(role=Role.RECIPIENT, besides=subject.again):
            to = linker.mention(hit.to)
        if not to.specific:
            named = any(not (m.is_player or m.plural or m.by is effect or m.again == s.Source()) for m in said.mentions)
            if to.means_players or not named:
                passing.append(said.add(Mention(s.Each(players=to.means_players), by=effect, incidental=True)))
        amount = amount or linker.visit(hit.amount)
        hits.append(Hit(amount, to) if isinstance(hit, Hit) else HitTo(to, amount))
    said.mentions, said.topic = [m for m in said.mentions if m not in passing], topic
    return replace(
        effect, source=source, hits=tuple(hits), overflows=effect.overflows and linker.visit(effect.overflows)
    )


def _last_source(linker: Linker) -> Mention | None:
    """In "~ deals 2 damage to target creature. If ..., it deals 2 damage to that creature's controller"."""
    objects = [m for m in linker.said.mentions if not m.is_player]
    if objects and isinstance(objects[-1].by, DealDamage):
        return next(m for m in objects if m.by is objects[-1].by)
    return None


@linked.register
def _outlasting(effect: Outlasting, linker: Linker) -> Node:
    nth = len(linker.clauses)
    linker.clauses.append(effect)
    with linker.within(instruction=effect, harmful=is_harmful(effect), role=Role.ANY, in_condition=False):
        moved = dict(linker.said.moved)
        found = replace(effect, ends_unless=None).mapped(linker.visit)
        # What is to leave later is still here for the sentences that follow.
        linker.said.moved = moved | {k: zone for k, zone in linker.said.moved.items() if zone is Zone.BATTLEFIELD}
        several = any(m.plural and m.by is effect for m in linker.said.mentions)
        require(not (several and effect.ends_unless and IT in effect.ends_unless.walk()))
        mentions = linker.said.mentions[:]
        ends_unless = effect.ends_unless and linker.visit(effect.ends_unless)
        linker.said.mentions = mentions
    if type(ends_unless) is Fits:
        ends_unless = StillFits(ends_unless.what, ends_unless.filters)
    return replace(found, nth=nth, ends_unless=ends_unless)


@linked.register
def _standing(effect: Standing, linker: Linker) -> Node:
    """Inside an effect on whatever fits a description, "it" is each such thing."""
    said = linker.said
    role = Role.MARKED if GainAbilities(("Suspend",)) in effect.qualities else Role.PERMANENT
    with linker.within(role=Role.CARD if effect.contains(MayPlay) else role):
        subject = linker.mention(effect.subject)
    if linker.scope.instruction and any(quality.key is Enter for quality in effect.qualities):
        require(zones_of(said.mentions[-1].described) == (Zone.STACK,) or not subject.specific)
    mentions = said.mentions[:]
    if mentions[-1].plural and not any(map(_is_about_another, effect.qualities)):
        each = s.Affected(subject.means_players)
        for plural in (False,) if subject.means_players else (True, False):
            said.add(Mention(each, mentions[-1].described, plural, linker.scope.instruction))
    if player := implied_player(mentions[-1].described, s.Affected()):
        said.add(player)
    with linker.within(subject=mentions[-1].again):
        rest = replace(effect, subject=s.You()).mapped(linker.visit)
    said.mentions = mentions + [m for m in said.mentions[len(mentions) :] if isinstance(m.again, TargetChosen)]
    if isinstance(subject, s.Remembered) and not linker.scope.instruction:
        subject = subject.what
        said.mentions[len(mentions) - 1] = Mention(subject, subject, is_plural(subject))
    return replace(rest, subject=subject)


def _is_about_another(quality: Quality) -> bool:
    """ "Can't block it", "damage that would be dealt by it"."""
    return (isinstance(quality, OfDamage) and not isinstance(quality, InsteadOfDamage)) or IT in quality.children()
