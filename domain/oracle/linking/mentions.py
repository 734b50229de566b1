"""What an ability's text has spoken of so far, and which of those things a pronoun means."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from domain.abilities import selectors as s
from domain.abilities.context import NounPhrase
from domain.abilities.described_objects import Objects
from domain.abilities.effects.damage import EACH_SOURCE
from domain.abilities.effects.flow import Select
from domain.abilities.effects.library import Reveal
from domain.abilities.effects.zones import Discard, Exile, PutIntoLibrary, Sacrifice
from domain.abilities.filters import AllOf, AnyOf, ControlledBy, OfKind, OfSubtype, OfType
from domain.abilities.groups import Among, Formerly, TopCards, TopUntil
from domain.abilities.node import Node, Selector
from domain.abilities.picks import Chosen, Target, TargetChosen
from domain.abilities.subtypes import SUBTYPES
from domain.events.facts import Relation
from domain.events.slots import Slot
from domain.events.terms import CardType, ObjectKind, Zone
from domain.mechanics.entering import Kept
from domain.oracle.pronouns import Pronoun, Refers
from domain.oracle.syntax import NotUnderstood, require

_TYPE_NAMED = {type.lower(): type for type in CardType} | {word.lower(): type for word, type in SUBTYPES.items()}
_NAMED_BY: dict[str, type[Node]] = {"exiled": Exile, "chosen": Select, "revealed": Reveal}
MADE = s.Recalled(Slot.MADE)
LOST = s.Recalled(NounPhrase(0))
"""Stands for something that nothing keeps track of."""


class Role(Enum):
    """What the words around a pronoun need it to be."""

    ANY = auto()
    PERMANENT = auto()
    MARKED = auto()
    """What gets suspend, or a counter that does nothing by itself: a permanent, or a card that was just exiled."""
    CARD = auto()
    """Something to be cast, revealed or put onto the battlefield."""
    AGENT = auto()
    """What deals damage or is moved: hardly what was just given up to pay for that."""
    RECIPIENT = auto()
    TESTED = auto()
    """What a condition asks about: hardly a token that the text has just described in full."""


@dataclass(eq=False)
class Mention:
    again: Selector
    """How to refer to it."""
    described: Selector | None = None
    plural: bool = False
    by: Node | None = None
    """The instruction that named it. None is the trigger, or the ability itself."""
    incidental: bool = False
    """Only "that creature" means it, not "it"."""

    @property
    def is_player(self) -> bool:
        return self.again.means_players

    @property
    def was_paid(self) -> bool:
        return isinstance(self.by, Sacrifice | Discard) and isinstance(self.described, Chosen)


def types_of(node: Node | None) -> set[CardType]:
    """The card types that a description speaks of. None at all if it leaves them open."""
    match node:
        case OfType(type):
            return {type}
        case OfSubtype(word) if word in SUBTYPES:
            return {SUBTYPES[word]}
        case Target(among) | Chosen(among):
            return types_of(among)
        case Objects() | Among() | Formerly() | s.Union() | AllOf() | AnyOf():
            return {type for child in node.children() for type in types_of(child)}
    return set()


def is_of_tokens(what: Selector | None) -> bool:
    objects = what.among if isinstance(what, Target | Chosen) else what
    return isinstance(objects, Objects) and OfKind((ObjectKind.TOKEN,)) in objects.filters


def zones_of(selector: Selector | None) -> tuple[Zone, ...]:
    if isinstance(selector, TopCards | TopUntil):
        return (Zone.LIBRARY,)
    return () if selector is None else (selector.among if isinstance(selector, Target) else selector).zones


def _preferring(found: list[Mention], *tests: Callable[[Mention], object]) -> list[Mention]:
    for test in tests:
        found = list(filter(test, found)) or found
    return found


@dataclass
class Discourse:
    mentions: list[Mention] = field(default_factory=list)
    moved: dict[Selector, Zone] = field(default_factory=dict)
    """Where the text so far has put things."""
    topic: Mention | None = None
    actor: Mention | None = None

    def add(self, mention: Mention) -> Mention:
        self.mentions.append(mention)
        return mention

    def latest(self) -> Iterator[Mention]:
        return reversed(self.mentions)

    def may_be_in(self, mention: Mention, zone: Zone) -> bool:
        zones = (self.moved[mention.again],) if mention.again in self.moved else zones_of(mention.described)
        return not zones or zone in zones

    def _suits(self, mention: Mention, role: Role) -> bool:
        match role:
            case Role.PERMANENT | Role.RECIPIENT:
                return self.may_be_in(mention, Zone.BATTLEFIELD)
            case Role.MARKED:
                just_exiled = self.moved.get(mention.again) is Zone.EXILE and mention is self.mentions[-1]
                return just_exiled or self.may_be_in(mention, Zone.BATTLEFIELD)
            case Role.TESTED:
                return mention.again != MADE or self._is_card(mention)
            case Role.CARD:
                return not mention.was_paid and self._is_card(mention)
        return role is Role.ANY or not mention.was_paid

    def _is_card(self, mention: Mention) -> bool:
        return any(self.may_be_in(mention, zone) for zone in Zone if zone is not Zone.BATTLEFIELD)

    def _answers_to(self, mention: Mention, noun: str) -> bool:
        """Whether the noun can mean it at all."""
        if noun in _NAMED_BY:
            return isinstance(mention.by, _NAMED_BY[noun])
        if noun == "hand":
            return isinstance(mention.by, Reveal) and zones_of(mention.described) == (Zone.HAND,)
        if noun in ("yours", "theirs"):
            among = mention.described.among if isinstance(mention.described, Target) else None
            return (
                among is not None
                and among.contains(ControlledBy)
                and (ControlledBy(s.You()) in among.children()) is (noun == "yours")
            )
        if noun in ("spell", "ability"):
            return mention.described is None or Zone.STACK in zones_of(mention.described)
        if zones_of(mention.described) == (Zone.STACK,):
            return noun in ("", "card", "source") or _TYPE_NAMED.get(noun) in types_of(mention.described)
        return True

    def _fits(self, mention: Mention, noun: str) -> bool:
        if noun == "card":
            return self._is_card(mention)
        if noun == "source":
            return Zone.STACK in zones_of(mention.described) or mention.described is None
        if noun == "token":
            return mention.again == MADE or is_of_tokens(mention.described)
        if noun.title() in SUBTYPES and mention.described and mention.described.contains(OfType):
            return OfSubtype(noun.title()) in mention.described.walk()
        if noun == "permanent" or noun in _TYPE_NAMED:
            zones = zones_of(mention.described) or (Zone.LIBRARY,) * isinstance(mention.by, PutIntoLibrary)
            if zones and Zone.BATTLEFIELD not in (*zones, self.moved.get(mention.again)):
                return False
        if (
            noun in _TYPE_NAMED
            and isinstance(mention.described, Target)
            and isinstance(mention.described.among, s.Union)
        ):
            return False  # "Any target".
        types = types_of(mention.described)
        return noun not in _TYPE_NAMED or not types or _TYPE_NAMED[noun] in types

    def _is_of_another_type(self, mention: Mention, noun: str) -> bool:
        types = types_of(mention.described)
        return bool(types) and noun in _TYPE_NAMED and _TYPE_NAMED[noun] not in types

    def _named(self, pronoun: Pronoun, role: Role, *, plural: bool) -> list[Mention]:
        """ "That creature", "those cards"."""
        noun = pronoun.noun
        found = [m for m in self.latest() if not m.is_player and m.plural is plural and self._answers_to(m, noun)]
        found = [m for m in found if (m.again != s.Source() or noun == "exiled") and m.again != EACH_SOURCE]
        found = _preferring(found, lambda m: self._fits(m, noun), lambda m: self._suits(m, role))
        if found and role is Role.RECIPIENT and self._is_of_another_type(found[0], noun):
            return []
        if found and found[0].by is None:
            found.sort(key=lambda m: not m.incidental)
        if plural and noun == "exiled" and found:  # They would be those of several instructions.
            require(len({id(m.by) for m in self.mentions if isinstance(m.by, Exile) and m.again != s.Source()}) < 2)
        if not found and noun == "chosen" and not plural:
            return [Mention(Kept())]
        if not found and noun in ("exiled", "revealed"):
            return [
                Mention(s.Linked(Relation.EXILED) if noun == "exiled" else s.Recalled(Slot.REVEALED), plural=plural)
            ]
        return found

    def candidates(self, pronoun: Pronoun, role: Role) -> list[Mention]:
        """What it could mean, the likeliest first."""
        objects = [m for m in self.latest() if not m.is_player]
        others = [m for m in self.latest() if m.is_player and m.again not in (s.You(), s.Actor())]
        players = [self.actor] if self.actor else others
        match pronoun.refers:
            case Refers.IT | Refers.SHE:
                found = [m for m in objects if not m.plural and not m.incidental]
                return _preferring(found, lambda m: self._suits(m, role))
            case Refers.IT_BESIDES:
                return self._named(pronoun, role, plural=False) + [m for m in objects if m.again == s.Source()]
            case Refers.THAT | Refers.THOSE:
                return self._named(pronoun, role, plural=pronoun.refers is Refers.THOSE)
            case Refers.THAT_PLAYER:
                if pronoun.noun and self.actor and isinstance(self.actor.described, s.ControllerOf | s.OwnerOf):
                    # In "deals damage to a player, its controller ... that player", only one was called a player.
                    return [m for m in others if m.again == s.Recalled(Slot.PLAYER, players=True)] or players
                return players
            case Refers.THEY:
                groups = _preferring([m for m in objects if m.plural], lambda m: self._suits(m, role))
                return (
                    (players or groups)
                    if role is Role.RECIPIENT
                    else (groups or players * (role in (Role.ANY, Role.TESTED)))
                )
            case Refers.EITHER:
                return [m for m in objects if not m.plural and m.described and m.described.contains((s.Union, AnyOf))]
            case Refers.SUBJECT:
                return [self.topic] if self.topic else []
            case Refers.TARGET:
                return [m for m in self.latest() if isinstance(m.again, TargetChosen)]
            case Refers.THE_REST:
                cards = [m for m in objects if m.plural and zones_of(m.described) == (Zone.LIBRARY,)]
                return cards or [m for m in objects if isinstance(m.by, Select) and isinstance(m.described, Chosen)]

    def antecedent(self, pronoun: Pronoun, role: Role, unlikely: Selector | None = None) -> Mention:
        for found in _preferring(self.candidates(pronoun, role), lambda m: m.again != unlikely):
            return found
        raise NotUnderstood

    def alike(self, mention: Mention, objects: Selector) -> bool:
        """Whether it might be one of these objects, so that "other" could be there to leave it out."""
        if isinstance(mention.again, s.Attached) or isinstance(mention.described, s.Attached):
            return CardType.CREATURE in types_of(objects)
        mine, theirs = types_of(mention.described), types_of(objects)
        return not mine or not theirs or bool(mine & theirs)
