"""The state of a walk through one ability in the order of its text, and how a noun phrase is linked."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import singledispatch
from typing import Any, TypeVar, cast

from domain.abilities import selectors as s
from domain.abilities.context import NounPhrase
from domain.abilities.described_objects import Objects
from domain.abilities.effects.damage import DealDamage
from domain.abilities.filters import ControlledBy, OwnedBy
from domain.abilities.granting import Granter
from domain.abilities.groups import Formerly
from domain.abilities.node import Amount, Condition, Effect, Node, Selector
from domain.abilities.picks import Chosen, Target, TargetChosen
from domain.events.facts import Relation
from domain.events.slots import Slot
from domain.oracle.linking.mentions import LOST, MADE, Discourse, Mention, Role
from domain.oracle.pronouns import Pronoun, Refers, Topic, is_plural
from domain.oracle.syntax import require

N = TypeVar("N", bound=Node)


@singledispatch
def linked(node: Node, linker: Linker) -> Node:
    """A node with its pronouns settled. Kinds of node that need more than their children linked register here."""
    return node.mapped(linker.visit)


@dataclass(frozen=True)
class Scope:
    """What surrounds the node being linked."""

    instruction: Effect | None = None
    role: Role = Role.ANY
    besides: Selector | None = None
    """The subject of the verb whose object this is."""
    subject: Selector | None = None
    """That of the continuous effect that this is a part of."""
    harmful: bool | None = None
    mode: int | None = None
    only_if: Condition | None = None
    target: Target | None = None
    objects: Objects | None = None
    in_condition: bool = False
    in_cost: bool = False
    defines_x: bool = False
    unfollowed: frozenset[Selector] = frozenset()
    """Named by an instruction that comes earlier in the text, but is not followed before this node is read."""
    settled: frozenset[Selector] = frozenset()
    """What is known by the time that the ability is put on the stack."""
    each_their_own: frozenset[Selector] | None = None
    """While several players act at once: what had been named before they began."""


@dataclass
class Linker:
    spell: bool = False
    has_x: bool = False
    said: Discourse = field(default_factory=Discourse)
    scope: Scope = Scope()
    referred: list[Selector] = field(default_factory=list)
    """Each reference made so far."""
    targets: int = 0
    harm: dict[int, bool] = field(default_factory=dict)
    """For each target that is named again, whether the first thing then done to it is bad for it."""
    clauses: list[Node] = field(default_factory=list)
    """Those that outlast the resolution, as they were parsed."""
    nouns: list[Node] = field(default_factory=list)
    """Those that a pronoun could refer to, as they were parsed."""
    that_much: Amount | None = None
    measured: Effect | None = None
    """The last instruction with a `result`."""
    attacker: Selector = field(default_factory=s.Source)
    difference: Amount | None = None
    """Between the two sides of the latest comparison."""
    chose_name: bool = False
    outlives_host: bool = False
    """The ability triggers when what its source is attached to leaves the battlefield."""

    def visit(self, node: N) -> N:
        return cast(N, linked(node, self))

    @contextmanager
    def within(self, **changes: Any) -> Iterator[None]:
        outer, self.scope = self.scope, replace(self.scope, **changes)
        yield
        self.scope = outer

    def named(self, node: N) -> N:
        """Links a node whose own nouns are mentions."""
        return node.mapped(lambda child: self.mention(child) if isinstance(child, Selector) else self.visit(child))

    def mention(self, selector: Selector) -> Selector:
        """Links a noun phrase that an instruction acts on, and makes it the latest thing said."""
        said, by = self.said, self.scope.instruction
        if isinstance(selector, Topic):
            found = self.mention(selector.what)
            said.topic = said.mentions[-1]
            return found
        if isinstance(selector, Pronoun) and selector.refers is not Refers.THE_REST:
            meant = self.antecedent(selector)
            said.add(replace(meant, by=by, incidental=False))
            deals = isinstance(by, DealDamage) and self.scope.role is not Role.RECIPIENT
            if isinstance(meant.again, TargetChosen) and self.scope.harmful is not None and not deals:
                self.harm.setdefault(meant.again.slot, self.scope.harmful)
            return self.refer(meant)
        found = self.visit(selector)
        if isinstance(found, Target | Granter):
            return found
        if isinstance(found, s.Source | s.SourceIn | s.Attached | s.Recalled | s.You | s.Actor):
            said.add(Mention(s.Source() if isinstance(found, s.SourceIn) else found, by=by))
            if isinstance(found, s.SourceIn):
                said.moved[s.Source()] = found.zone
            return found
        self.nouns.append(selector)
        name = NounPhrase(len(self.nouns))
        said.add(Mention(s.Recalled(name, found.means_players), found, is_plural(found), by))
        return s.Remembered(found, name)

    def antecedent(self, pronoun: Pronoun) -> Mention:
        if pronoun.refers is Refers.SHE and not self.spell:
            return Mention(s.Source())
        scope = self.scope
        unlikely = None if pronoun.refers is Refers.SUBJECT else scope.besides
        if pronoun.refers is Refers.IT_BESIDES:
            unlikely = unlikely or scope.subject
        found = self.said.antecedent(pronoun, Role.TESTED if scope.in_condition else scope.role, unlikely)
        require(pronoun.refers is not Refers.IT_BESIDES or found.again != unlikely)
        if self.spell and found.again == s.Linked(Relation.EXILED):
            return replace(found, again=s.Recalled(Slot.EXILED))  # As a cost.
        require(found is self.said.actor or not (found.is_player and found.plural))
        return found

    def refer(self, found: Mention) -> Selector:
        if self.said.actor and found.again == self.said.actor.again:
            if not self.scope.target or found.again == s.Actor():
                return s.Actor()
            require(not found.plural)
        require(found.again != LOST)
        if found.again in self.scope.unfollowed:
            return _restated(found)
        self.referred.append(found.again)
        before = self.scope.each_their_own
        if before is not None and found.again not in before and isinstance(found.again, s.Recalled):
            require(found.again == MADE or (found.described and found.described.contains(s.Actor)))
            return Formerly(found.again, (ControlledBy(s.Actor()),))
        return found.again

    def known(self) -> frozenset[Selector]:
        return frozenset(mention.again for mention in self.said.mentions)

    @contextmanager
    def before(self, known: frozenset[Selector]) -> Iterator[None]:
        """For what is read before anything is done with what the text has named since it knew only these."""
        since = {again for again in self.known() - known if isinstance(again, s.Recalled)}
        mentions = self.said.mentions
        self.said.mentions = [m for m in mentions if m.again != MADE or MADE in known]
        count = len(self.said.mentions)
        with self.within(unfollowed=self.scope.unfollowed | since):
            yield
        self.said.mentions = mentions + self.said.mentions[count:]


def _restated(found: Mention) -> Selector:
    """The description again, for what nothing has noted."""

    require(found.described and not found.described.contains((Chosen, s.Actor)))
    return cast(Selector, said_again(cast(Selector, found.described)))


def said_again(node: Node) -> Node:
    """The same words, choosing no new targets."""
    return TargetChosen(node.slot, node.means_players) if isinstance(node, Target) else node.mapped(said_again)


def implied_player(what: Selector | None, again: Selector) -> Mention | None:
    """After "a creature an opponent controls", "that player" is its controller."""
    described = what.among if isinstance(what, Target) else what
    for test in described.filters if isinstance(described, Objects) else ():
        if isinstance(test, ControlledBy | OwnedBy) and test.who != s.You() and not test.who.contains(Target):
            if test.who.specific:
                return Mention(test.who) if isinstance(test.who, s.DefendingPlayer | s.Attached) else None
            return Mention(s.ControllerOf(again) if isinstance(test, ControlledBy) else s.OwnerOf(again))
    return None
