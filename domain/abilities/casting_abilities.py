"""Abilities that change how their card is cast or played: other costs, splicing and special actions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import ClassVar

from domain.abilities.index_keys import ParticularMana
from domain.abilities.kinds import Ability, Cost
from domain.abilities.needs import Link, Need, Needs, Place
from domain.abilities.node import (
    Amount,
    Condition,
    Effect,
    Filter,
    Quality,
    Selector,
)
from domain.abilities.watch import Watch
from domain.events.terms import Zone
from domain.events.values import Characteristics
from domain.state.objects import GameObject


class AlternativeCost(Ability, frozen=True):
    """CR 118.9."""

    works_in, place, supplies = Place.STANDING, Place.COST, (Need.X,)
    keyword: str
    cost: Cost | None
    """None stands for the card's own mana cost."""
    label: str = ""
    zone: Zone | None = None
    """A zone that it also permits casting from, and the only one."""
    only_if: Condition | None = None
    extra: tuple[Effect, ...] = ()
    """Paid as well as the card's own mana cost."""
    adds_text: str = ""
    overloads: bool = False
    new_text: str = ""
    """The spell's instructions instead."""
    on_entering: str = ""
    """Instructions about the permanent, followed as the spell resolves."""
    face: int | None = None
    """The face that it is cast with, if not the one that has this ability."""
    any_time: bool = False
    """It also lets the spell be cast at instant speed."""
    offered: bool = True
    """False if only another ability lets it be used, as with madness."""
    surcharge: str = ""
    """Mana that is paid on top of whatever else."""
    less: int = 0
    """So much generic mana comes off it, once X has been chosen."""
    as_announced: Condition | None = None
    """It must hold once X and the targets are chosen (CR 601.2e)."""

    @property
    def target(self) -> str:
        """The instruction that gives a permanent spell a target, if it has one when it is cast this way."""
        return ""

    def form(self, printed: Characteristics) -> Characteristics:
        """What the spell is, cast this way."""
        return printed

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        if self.zone:
            yield (self.zone,), Watch(AlternativeCost, self, self)

    def reworded(self, text: str, restated: Callable[[str], str]) -> str:
        """The spell's instructions when it is cast this way (CR 702.96b, 702.113a, 702.148a)."""
        if self.overloads:
            return restated(text).replace("target", "each").replace("Target", "Each")
        return f"{text}\n{self.adds_text}" if self.adds_text else self.new_text or text

    @property
    def links(self) -> Needs:
        return (Link(self.keyword),)


def is_exiled_afterwards(spell: GameObject) -> bool:
    """Whenever it would leave the stack. A half with aftermath is, whatever let it be cast (CR 702.127a)."""
    return spell.bindings.way in ("flashback", "jump-start", "harmonize") or "Aftermath" in spell.own.abilities


ADDITIONAL = "additional"
"""The keyword of an optional additional cost that has none."""


class AdditionalCost(Ability, frozen=True):
    """CR 118.8. One of the options is paid or, if it has a keyword, may be."""

    options: tuple[Cost, ...]
    labels: tuple[str, ...]
    keyword: str = ""
    repeatable: bool = False
    alias: str = ""
    """Which of two kickers it is (CR 702.33f). With no keyword, what is noted if its second option is paid."""
    least_x: int = 0

    @property
    def links(self) -> Needs:
        return (Link(self.keyword), Link(self.alias))


SPLICED = "\nSpliced onto it:\n"
"""Parts a spell's text from each that is added, which is no part of a last mode or row."""


class Splice(Ability, frozen=True):
    """CR 702.47."""

    onto: Filter
    cost: Cost

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        yield (Zone.HAND,), Watch(Splice, self, self)


class SpliceOntoAny(Splice, frozen=True):
    """Onto spells of some card types, and not only Arcane ones."""


class DiscardsAtWill(Ability, frozen=True):
    """As a special action (CR 116.2e)."""

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        yield (Zone.HAND,), Watch(DiscardsAtWill, self, self)


class PaidOnlyWith(Ability, frozen=True):
    """Only mana that these produced may be spent to cast it."""

    sources: Selector
    way: str = ""
    """If it is so only of the alternative cost with this keyword."""

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        yield tuple(Zone), Watch(ParticularMana, self, self)


class PaysTaxWithLife(Ability, frozen=True):
    """The commander tax (CR 903.8) is as much life instead."""


class PerExtraMode(Ability, frozen=True):
    """CR 702.120."""

    cost: Cost


class Afterwards(Ability, frozen=True):
    """What a keyword adds to the end of a spell's instructions."""

    instructions: str
    always: bool = False
    """Also for a copy."""


class Special(Ability, frozen=True):
    """A keyword that offers a special action (CR 116.2): from the hand, or to turn the card face up."""

    keyword: str
    cost: Cost
    counters: int = 0
    """Time counters for suspend; +1/+1 counters for megamorph."""

    for_less: bool = False
    """Its foretell cost is {2} less than its mana cost."""
    discount: Amount | None = None
    """The action costs so much generic mana less."""

    FROM_HAND: ClassVar[frozenset[str]] = frozenset({"foretell", "plot", "suspend"})

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        if self.keyword in self.FROM_HAND:
            yield (Zone.HAND,), Watch(Special, self, self)


IGNORES = "ignore"
"""The action of a player who has paid to ignore a permanent's effect."""


class MayBeIgnored(Quality, frozen=True):
    """Of the players whom the effect is on: each may pay for it to end for them this turn (CR 116.2d)."""

    cost: Cost
    words: str


class OpeningHandAction(Ability, frozen=True):
    """CR 103.6."""

    instructions: str
    offer: str = "begin with ~ on the battlefield"
    unless_first: bool = False
    """It is not for the starting player."""
