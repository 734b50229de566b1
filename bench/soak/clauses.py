"""Every clause acts: watches which nodes of each card are tried in a game, and which of those do something."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum
from functools import wraps
from typing import Any, NamedTuple
from unittest.mock import patch

from domain.abilities.amounts import Number
from domain.abilities.changes import Change
from domain.abilities.effects.flow import Select
from domain.abilities.node import Amount, Condition, Effect, Filter, Node, Pattern, Quality
from domain.engine.index import InForce
from domain.engine.proposals import Replacement
from domain.events.game import Asked, RandomnessUsed
from domain.events.slots import Group, Mentioned
from domain.events.stack import HistoryCounted
from domain.events.values import Card
from domain.oracle.cards import explain

_WATCHED = (Effect, Filter, Condition, Amount, Pattern, Quality)
_NO_CHANGE = (Asked, RandomnessUsed, HistoryCounted)


class Clause(NamedTuple):
    card: str
    place: int
    """Among the card's nodes."""


class Sightings(NamedTuple):
    tried: frozenset[Clause] = frozenset()
    acted: frozenset[Clause] = frozenset()


def nodes_of(card: Card) -> list[tuple[str, Node]]:
    """Each with its line. A plain number is left out, as the rules often read one without asking for its value."""
    nodes = ((line, node) for line, tree in explain(card) if isinstance(tree, Node) for node in tree.walk())
    return [(line, node) for line, node in nodes if isinstance(node, _WATCHED) and type(node) is not Number]


def _key(node: Node, line: str) -> Hashable:
    """A lasting effect holds a copy of each quality, with its amounts fixed."""
    return (line, type(node)) if isinstance(node, Quality) else id(node)


class Watcher:
    """An instruction acts if it records an event or notes something for later text, and a change if it changes an
    object. A replacement acts if it is applied, and another rule if the rules find that it covers something. A
    filter, condition, amount or trigger acts if it is ever true, or other than 0."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._nodes = {card.name: nodes_of(card) for card in cards}
        self._acted: dict[Hashable, bool] = {}

    def sightings(self) -> Sightings:
        seen = {
            Clause(name, place): self._acted[key]
            for name, nodes in self._nodes.items()
            for place, (line, node) in enumerate(nodes)
            if (key := _key(node, line)) in self._acted
        }
        return Sightings(frozenset(seen), frozenset(filter(seen.get, seen)))

    @contextmanager
    def watching(self) -> Iterator[None]:
        kinds = {type(node) for nodes in self._nodes.values() for _, node in nodes}
        with ExitStack() as patches:
            for base, method, wrap in (
                (Effect, "resolve", self._instruction),
                (Change, "apply", self._change),
                (Replacement, "replace", self._replacement),
                (Filter, "test", self._answer),
                (Condition, "holds", self._answer),
                (Amount, "value", self._answer),
                (Pattern, "match", self._match),
            ):
                for kind, real in [(kind, getattr(kind, method)) for kind in kinds if issubclass(kind, base)]:
                    patches.enter_context(patch.object(kind, method, wraps(real)(wrap(real))))
            patches.enter_context(patch.object(InForce, "covers", self._covers(InForce.covers)))
            yield

    def _note(self, node: Node, acted: object, line: str = "") -> None:
        key = _key(node, line)
        self._acted[key] = bool(acted) or self._acted.get(key, False)

    def _instruction(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def resolve(node: Effect, ctx: Any, *rest: Any) -> Any:
            start, bindings = len(ctx.state.log), ctx.bindings
            result = yield from real(node, ctx, *rest)
            changed = any(not isinstance(event, _NO_CHANGE) for event in ctx.state.log[start:])
            noted = (value for value in ctx.bindings.values if value not in bindings.values)
            self._note(node, changed or any(_is_result(value, node) for value in noted))
            return result

        return resolve

    def _change(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def apply(node: Change, draft: Any, ctx: Any) -> None:
            before = draft.now, draft.controller
            real(node, draft, ctx)
            self._note(node, (draft.now, draft.controller) != before, ctx.text)

        return apply

    def _replacement(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def replace(node: Replacement, proposal: Any, ctx: Any, *rest: Any) -> Any:
            self._note(node, True, ctx.text)
            return real(node, proposal, ctx, *rest)

        return replace

    def _answer(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def answer(node: Node, *arguments: Any) -> Any:
            self._note(node, result := real(node, *arguments))
            return result

        return answer

    def _match(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def match(node: Node, *arguments: Any) -> Any:
            self._note(node, (result := real(node, *arguments)) is not None)
            return result

        return match

    def _covers(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def covers(entry: InForce[Any], *arguments: Any) -> Any:
            found = real(entry, *arguments)
            self._note(entry.node, found and not isinstance(entry.node, Change | Replacement), entry.line)
            return found

        return covers


def _is_result(value: object, node: Effect) -> bool:
    """Any instruction notes what it names, but only for one that merely chooses is that its whole job."""
    if isinstance(value, Mentioned):
        return isinstance(node, Select) and bool(value.entities)
    return bool(value.entities if isinstance(value, Group) else getattr(value, "number", True))


class Tally:
    """Over many games."""

    def __init__(self) -> None:
        self._games: Counter[Clause] = Counter()
        self._acted: set[Clause] = set()

    def add(self, sightings: Sightings) -> None:
        self._games.update(sightings.tried)
        self._acted |= sightings.acted

    def rows(self, cards: Iterable[Card]) -> tuple[int, list[tuple[int, int, str, str]]]:
        """How many nodes there are, and those that never acted: in how many games the node was tried, how many nodes
        of its form did act, its card, and the node."""
        nodes = {Clause(card.name, place): node for card in cards for place, (_, node) in enumerate(nodes_of(card))}
        acting = Counter(_form(nodes[clause]) for clause in self._acted if clause in nodes)
        idle = ((clause, node) for clause, node in nodes.items() if clause not in self._acted)
        rows = [(self._games[clause], acting[_form(node)], clause.card, repr(node)) for clause, node in idle]
        return len(nodes), sorted(rows, key=lambda row: (row[1] > 0, -row[0], row[2:]))


def _form(node: Node) -> tuple[object, ...]:
    """Its class, its flags and the classes of its parts, but no numbers or names."""
    fields = (getattr(node, name) for name in node.__struct_fields__)
    return type(node), *(field if isinstance(field, bool | Enum) else type(field) for field in fields)
