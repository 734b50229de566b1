"""Settles what each pronoun refers to, and numbers an ability's targets and lasting clauses.

It reads the tree in the order of the text. A pronoun with nothing to refer to makes the ability not understood.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeVar

from msgspec.structs import replace

from domain.abilities import patterns as p
from domain.abilities import selectors as s
from domain.abilities.amounts import ONE, ThatMuch
from domain.abilities.conditions import CostPaid, Fits, TrueOf
from domain.abilities.effects.flow import By, If, Where
from domain.abilities.effects.zones import Exile, Moving
from domain.abilities.filters import Is, Not, OfSubtype, OfType
from domain.abilities.kinds import Ability, Activated, Modes, Outlasting, Resolving, Spell, Standing, Triggered
from domain.abilities.node import Condition, Effect, Node, Pattern, Selector
from domain.abilities.replacements import Rescaling
from domain.events.terms import Zone
from domain.oracle.hints import is_harmful
from domain.oracle.pronouns import Other, Pronoun, Refers, Topic
from domain.oracle.syntax import require

N = TypeVar("N", bound=Node)


@dataclass
class Mention:
    """Something that a later pronoun could mean."""

    again: Selector
    """How to refer to it."""
    described: Selector | None = None
    plural: bool | None = False
    """None if either will do."""
    by: Node | None = None
    """The instruction that named it."""
    incidental: bool = False
    """Only "that creature" means it, not "it"."""

    @property
    def is_player(self) -> bool:
        return self.again.means_players

    def could_be(self, noun: str) -> bool:
        if noun == "exiled":
            return isinstance(self.by, Exile)
        if self.described is None or noun in ("", "card", "permanent", "token", "source"):
            return noun != "permanent" or self.described is None or Zone.STACK not in _zones(self.described)
        if noun in ("spell", "ability"):
            return Zone.STACK in _zones(self.described)
        tests = list(self.described.walk())
        types = {test.type.lower() for test in tests if isinstance(test, OfType)}
        return noun in types or not types or any(isinstance(test, OfSubtype | Not) for test in tests)


def _zones(selector: Selector) -> tuple[Zone, ...]:
    return (selector.among if isinstance(selector, s.Target) else selector).zones


@dataclass
class Linker:
    mentions: list[Mention] = field(default_factory=list)
    used: set[str] = field(default_factory=set)
    targets: list[s.TargetChosen] = field(default_factory=list)
    clauses: int = 0
    names: int = 0
    topic: Mention | None = None
    actor: Mention | None = None
    instruction: Node | None = None
    mode: int | None = None
    only_if: Condition | None = None
    amount: str | None = None
    """The note that "that much" means."""
    attacker: Selector = field(default_factory=s.Source)
    harmful: bool | None = None
    spell: bool = False

    def visit(self, node: N) -> N:
        """Calls `_link_KIND` for the most specific kind of node that has one."""
        for kind in type(node).__mro__:
            if method := getattr(self, f"_link_{kind.__name__}", None):
                return method(node)  # type: ignore[no-any-return]
        return node.mapped(self.visit)

    def mention(self, selector: Selector) -> Selector:
        """Links a noun phrase that an instruction acts on, and makes it available to pronouns."""
        if isinstance(selector, Topic):
            linked = self.mention(selector.what)
            self.topic = self.mentions[-1] if self.mentions and linked != s.You() else None
            return linked
        if isinstance(selector, Pronoun) and selector.refers is not Refers.THE_REST:
            found = self.antecedent(selector)
            self.mentions.append(Mention(found.again, found.described, found.plural, self.instruction))
            return self.refer(found)
        linked = self.visit(selector)
        if isinstance(linked, s.Target) or linked in (s.You(), s.Actor()):
            return linked
        if isinstance(linked, s.Source | s.SourceIn | s.Attached):
            self.mentions.append(Mention(s.Source() if isinstance(linked, s.SourceIn) else linked, by=self.instruction))
            return linked
        self.names += 1
        name = f"mention {self.names}"
        self.mentions.append(
            Mention(s.Recalled(name, linked.means_players), linked, _is_plural(linked), self.instruction)
        )
        return s.Remembered(linked, name)

    def refer(self, found: Mention) -> Selector:
        if found is self.actor:
            return s.Actor()
        if isinstance(found.again, s.Recalled):
            self.used.add(found.again.name)
        return found.again

    def antecedent(self, pronoun: Pronoun) -> Mention:
        latest = self.mentions[::-1]
        objects = [m for m in latest if not m.is_player]
        single = [m for m in objects if not m.plural]
        match pronoun.refers:
            case Refers.IT:
                found = [m for m in single if not m.incidental]
            case Refers.THAT:
                found = [m for m in single if m.again != s.Source() and m.could_be(pronoun.noun)]
                if found and found[0].by is None:
                    found.sort(key=lambda m: not m.incidental)
                if not found and pronoun.noun == "exiled":
                    found = [Mention(s.Linked("exiled"))]
            case Refers.THOSE:
                found = [m for m in objects if m.plural is not False]
            case Refers.THAT_PLAYER:
                found = [self.actor] if self.actor else [m for m in latest if m.is_player]
            case Refers.THEY:
                found = [m for m in latest if m.is_player or m.plural is not False]
                found.sort(key=lambda m: m is self.actor)
            case Refers.SUBJECT:
                found = [self.topic] if self.topic else []
            case Refers.TARGET:
                found = [Mention(target) for target in self.targets[-1:]]
            case Refers.THE_REST:
                found = [m for m in objects if isinstance(m.described, s.TopCards) or m.plural is None][:1]
        require(found)
        return found[0]

    def _link_Pronoun(self, pronoun: Pronoun) -> Selector:
        found = self.antecedent(pronoun)
        if pronoun.refers is not Refers.THE_REST:
            return self.refer(found)
        picks = [
            m for m in self.mentions[self.mentions.index(found) :] if m.described and m.described.contains(s.Among)
        ]
        return s.Among(
            self.refer(found), tuple(Not(Is(self.refer(pick))) for pick in picks), isinstance(found.by, Moving)
        )

    def _link_Among(self, among: s.Among) -> Selector:
        moved = isinstance(among.group, Pronoun) and isinstance(self.antecedent(among.group).by, Moving)
        return replace(among.mapped(self.visit), moved=moved)

    def _link_Topic(self, topic: Topic) -> Selector:
        return self.mention(topic)

    def _link_Target(self, target: s.Target) -> Selector:
        linked = target.mapped(self.visit)
        again = s.TargetChosen(len(self.targets), linked.means_players)
        self.targets.append(again)
        self.mentions.append(Mention(again, linked, linked.most is not None, self.instruction))
        return replace(linked, slot=again.slot, mode=self.mode, only_if=self.only_if, harmful=self.harmful)

    def _link_Chosen(self, chosen: s.Chosen) -> Selector:
        return replace(chosen.mapped(self.visit), harmful=self.harmful)

    def _link_Other(self, _: Other) -> Node:
        """Other than this instruction's subject or the earlier targets, if there are any; else than the source."""
        here = [m for m in self.mentions if m.by is self.instruction and m.by and not m.is_player]
        targets = [
            m for m in self.mentions if isinstance(m.again, s.TargetChosen) and isinstance(m.described, s.Target)
        ]
        in_target = isinstance(self.instruction, Effect) and self.instruction.contains(s.Target)
        triggering = (m for m in self.mentions if m.by is None and m.again == s.Recalled("it"))
        subject = [m for m in triggering if m.described and not m.described.contains((Is, s.Source))]
        others = here or (targets if in_target else []) or subject
        references = tuple(dict.fromkeys(map(self.refer, others))) or (s.Source(),)
        return Not(Is(references[0] if len(references) == 1 else s.Union(references)))

    def _link_DefendingPlayer(self, _: s.DefendingPlayer) -> Selector:
        return s.DefendingPlayer(self.attacker)

    def _link_ThatMuch(self, amount: ThatMuch) -> Node:
        require(self.amount)
        return amount if amount.name == "result" else ThatMuch(self.amount or "")

    def _link_Rescaling(self, node: Rescaling) -> Node:
        return node

    def _named(self, node: N) -> N:
        """Links a node whose own nouns are mentions."""
        return node.mapped(lambda child: self.mention(child) if isinstance(child, Selector) else self.visit(child))

    _link_Hit = _link_HitTo = _named

    def _link_Fits(self, condition: Fits) -> Node:
        return (
            self._named(condition)
            if isinstance(condition.what, s.Source | s.Attached)
            else condition.mapped(self.visit)
        )

    _link_IsIn = _link_Fits

    def _link_CountersOn(self, amount: Any) -> Node:
        return self._named(amount) if amount.on == s.Source() and not self.mentions else amount.mapped(self.visit)  # type: ignore[no-any-return]

    def _link_TrueOf(self, condition: TrueOf) -> Node:
        who, outer = self.visit(condition.who), self.actor
        self.actor = Mention(s.Actor())
        linked = TrueOf(who, self.visit(condition.condition))
        self.actor = outer
        return linked

    def _link_Effect(self, effect: Effect) -> Effect:
        outer = self.instruction, self.harmful
        self.instruction, self.harmful = effect, is_harmful(effect)
        linked = self._named(effect)
        self.instruction, self.harmful = outer
        if effect.makes:
            count = getattr(effect, "amount", None) or getattr(getattr(effect, "what", None), "count", None) or ONE
            self.mentions.append(Mention(s.Recalled("made"), plural=None if count != ONE else False, by=effect))
        if effect.measures and self.amount != "amount":
            self.amount = "result"
        return linked

    def _link_By(self, effect: By) -> Effect:
        outer = self.actor, self.harmful
        self.harmful = is_harmful(effect)
        who = self.mention(effect.who)
        self.actor = self.mentions[-1]
        linked = By(who, self.visit(effect.effect))
        self.actor, self.harmful = outer
        return linked

    def _link_If(self, effect: If) -> Effect:
        condition, outer = self.visit(effect.condition), self.only_if
        if self.spell and isinstance(condition, CostPaid):
            self.only_if = condition
        then = self.visit(effect.then)
        self.only_if = outer
        return If(condition, then, self.visit(effect.otherwise))

    def _link_Where(self, effect: Where) -> Effect:
        """X is worked out first, so it can refer to the sentence's targets but to nothing else in it."""
        names, linked = self.names, effect.mapped(self.visit)
        recalled = (node.name for node in linked.x.walk() if isinstance(node, s.Recalled))
        require(not any(name.startswith("mention") and int(name.split()[1]) > names for name in recalled))
        return linked

    def _link_Modes(self, modal: Modes) -> Effect:
        modes, known = [], self.mentions
        for self.mode, mode in enumerate(modal.modes):
            self.mentions = known[:]
            modes.append(self.visit(mode))
        self.mode = None
        return replace(modal, modes=tuple(modes))

    def _link_Outlasting(self, effect: Outlasting) -> Effect:
        nth, self.clauses = self.clauses, self.clauses + 1
        linked = self._link_Effect(effect)
        assert isinstance(linked, Outlasting)
        return replace(linked, nth=nth)

    def _link_Standing(self, effect: Standing) -> Standing:
        """Inside an effect on whatever fits a description, "it" is each such thing."""
        subject = self.mention(effect.subject)
        each = not subject.specific
        if each:
            self.mentions.append(Mention(s.Actor() if subject.means_players else s.Affected(), plural=None))
        rest = replace(effect, subject=s.You()).mapped(self.visit)
        if each:
            self.mentions.pop()
        return replace(
            rest, subject=subject.what if isinstance(subject, s.Remembered) and not self.instruction else subject
        )

    def _link_Triggered(self, ability: Triggered) -> Triggered:
        outer = self.mode, self.only_if, self.instruction, self.actor
        self.only_if = self.instruction = self.actor = None
        self.mode = None if outer[2] else self.mode
        patterns = tuple(map(self.visit, ability.patterns))
        if patterns and not (outer[2] and isinstance(patterns[0], p.StepBegins)):
            self._introduce(patterns, ability.once_per_batch)
        condition = ability.only_if and self.visit(ability.only_if)
        linked = replace(ability, patterns=patterns, only_if=condition, script=self.visit(ability.script))
        self.mode, self.only_if, self.instruction, self.actor = outer
        return linked

    def _link_Activated(self, ability: Activated) -> Activated:
        cost, script = self.visit(ability.cost), self.visit(ability.script)
        self.mentions.append(Mention(s.Source()))
        return replace(ability, cost=cost, script=script, only_if=ability.only_if and self.visit(ability.only_if))

    def _introduce(self, patterns: tuple[Pattern, ...], plural: bool) -> None:
        """What a trigger gives its effect to refer to."""
        first = patterns[0]
        while isinstance(first, p.Narrowed):
            first = first.pattern
        subject = next(filter(None, (getattr(first, name, None) for name in ("what", "source", "on", "to"))), None)
        other = getattr(first, "other", None) or getattr(first, "of", None) or getattr(first, "to", None)
        for name in first.notes:
            if not all(name in pattern.notes for pattern in patterns):
                continue
            if name == "amount":
                self.amount = name
            elif name == "player":
                self.mentions.append(Mention(s.Recalled(name, players=True)))
            elif name == "other" and other:
                self.mentions.append(Mention(s.Recalled(name), other, plural, incidental=True))
            elif name == "it":
                own = all(s.Source() in pattern.children() for pattern in patterns) and subject == s.Source()
                self.mentions.append(Mention(s.Source() if own else s.Recalled(name), None if own else subject, plural))
        if isinstance(first, p.Attacks | p.BecomesBlocked) or (isinstance(first, p.Blocks) and first.passive):
            self.attacker = s.Recalled("it")

    def tidied(self, node: N) -> N:
        """Without the notes that no pronoun needs."""

        def tidy(child: Node) -> Node:
            unused = isinstance(child, s.Remembered) and child.name not in self.used
            return tidy(child.what) if unused else child.mapped(tidy)  # type: ignore[attr-defined]

        return node.mapped(tidy)


def _is_plural(selector: Selector) -> bool:
    if isinstance(selector, s.Chosen | s.TopCards):
        return selector.count not in (None, ONE)
    return not selector.specific or isinstance(selector, s.Union | s.Among)


def link(ability: Ability) -> Ability:
    linker = Linker(spell=isinstance(ability, Spell))
    if not isinstance(ability, Resolving):
        linker.mentions.append(Mention(s.Source()))
    return linker.tidied(linker.visit(ability))
