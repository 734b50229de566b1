"""All the abilities of one object, sorted by kind and by what they watch."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import TypeVar

from domain.abilities.amounts import AsCast
from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost
from domain.abilities.kinds import Ability, Cost, Static
from domain.abilities.watch import Watch
from domain.events.terms import Zone

A = TypeVar("A", bound=Ability)


_DONE_ONCE = ("Blitz", "Read ahead")
"""Keywords whose static abilities do not add up over several instances (CR 702.152b, 702.155c)."""


def _without_redundant(lines: list[tuple[str, Ability]]) -> list[tuple[str, Ability]]:
    kept: list[tuple[str, Ability]] = []
    for line, ability in lines:
        if not (isinstance(ability, Static) and line.startswith(_DONE_ONCE) and any(ability == it for _, it in kept)):
            kept.append((line, ability))
    return kept


class Abilities:
    """All of an object's abilities, sorted for the rules' use."""

    def __init__(self, lines: list[tuple[str, Ability]]) -> None:
        self.lines = lines = _without_redundant(lines)
        self._by_kind: defaultdict[type, list[Ability]] = defaultdict(list)
        self.watches: dict[Zone, list[tuple[str, Watch]]] = {}
        for line, ability in lines:
            self._by_kind[AlternativeCost if isinstance(ability, AlternativeCost) else type(ability)].append(ability)
            for zones, watch in ability.watches():
                for zone in zones:
                    self.watches.setdefault(zone, []).append((line, watch))
        self.keys = {watch.key for watches in self.watches.values() for _, watch in watches}

    @cached_property
    def nodes(self) -> frozenset[type]:
        """The kinds of node that are in them."""
        return frozenset(type(node) for _, ability in self.lines for node in ability.walk())

    @cached_property
    def links(self) -> frozenset[object]:
        """What they note for linked abilities (CR 607.2)."""
        return frozenset(link for _, ability in self.lines for node in ability.walk() for link in node.links)

    @cached_property
    def wording(self) -> str:
        """Their lines, and the words that keywords and restated lines stand for."""
        return "\n".join(f"{line}\n{getattr(ability, 'text', '')}" for line, ability in self.lines)

    @cached_property
    def as_cast(self) -> list[AsCast]:
        return [node for _, ability in self.lines for node in ability.walk() if isinstance(node, AsCast)]

    @cached_property
    def mandatory_costs(self) -> tuple[tuple[Cost, ...], ...]:
        """The options of each additional cost that must be paid."""
        return tuple(extra.options for extra in self.of(AdditionalCost) if not extra.keyword)

    def of(self, kind: type[A]) -> list[A]:
        return self._by_kind[kind]  # type: ignore[return-value]
