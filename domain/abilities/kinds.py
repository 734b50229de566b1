"""The kinds of ability (CR 113.3)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import ClassVar

from domain.abilities import selectors
from domain.abilities.amounts import ONE, X
from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.index_keys import ManaSource, ManualMana, ParticularMana, ReadsEvents, TimedMana
from domain.abilities.keywords import Keyword
from domain.abilities.needs import X_IN_COST, Link, Need, Needs, Place
from domain.abilities.node import Amount, Condition, Effect, Node, Passive, Pattern, Quality, Reads, Selector, Watched
from domain.abilities.picks import Chosen
from domain.abilities.scripts import ManaEffect, Script
from domain.abilities.watch import Watch
from domain.engine.touched import CHANGES_POOL, TOUCHED
from domain.events.base import Event
from domain.events.facts import Relation
from domain.events.slots import Quantity, Slot
from domain.events.terms import Zone

BATTLEFIELD = (Zone.BATTLEFIELD,)
EVERYWHERE = tuple(Zone)


class Discount(Passive, frozen=True):
    """A part of a cost whose objects each take generic mana off the rest, as with emerge (CR 702.119)."""

    supplies = provides = (Slot.DISCOUNTING,)
    among: Selector
    each: Amount
    """Of `Affected`."""
    action: Effect
    """What is done with those that are noted as `discounting`."""
    words: str
    most: Amount = ONE
    least: int = 0
    pays: bool = False
    """Each is used rather than a mana, so there can be no more of them than that."""


class Cost(Passive, frozen=True):
    """CR 118."""

    place = Place.COST
    mana: str = ""
    actions: tuple[Effect, ...] = ()
    taps: bool = False
    untaps: bool = False
    discounts: tuple[Discount, ...] = ()

    def __add__(self, other: Cost) -> Cost:
        taps, untaps = self.taps or other.taps, self.untaps or other.untaps
        return Cost(
            self.mana + other.mana, self.actions + other.actions, taps, untaps, self.discounts + other.discounts
        )

    @property
    def has_x(self) -> bool:
        return "{X}" in self.mana or self.contains(X)

    def actions_possible(self, ctx: Context, later: Callable[[Effect, Cost, Context], bool] | None = None) -> bool:
        """As far as can be told before any is taken: in "behold an Elf and exile it", there is no "it" yet. `later`
        says whether paying the rest first would make an action possible."""
        return all(
            action.possible(ctx) or self._follows_another(action) or (later and later(action, self, ctx))
            for action in self.actions
        )

    def _follows_another(self, action: Effect) -> bool:
        named = (node for node in self.walk() if isinstance(node, selectors.Remembered))
        return any(selectors.Recalled(node.name) in action.walk() for node in named)


class Ability(Node, frozen=True):
    from_costs: ClassVar[Needs] = ()
    """What the costs of casting its card could note for it."""

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        """What to index, each with the zones in which it functions (CR 113.6)."""
        yield from ()

    @property
    def place(self) -> Place:
        return Place.STATIC_ABILITY

    @property
    def x_from(self) -> Link | None:
        """The cost of its card that gives it an X (CR 107.3)."""
        return X_IN_COST


class Named(Ability, frozen=True):
    """One of `Keyword`, or a keyword that only matters to deck construction."""

    name: str

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        if self.name in (Keyword.DAYBOUND, Keyword.NIGHTBOUND, Keyword.START_YOUR_ENGINES, Keyword.ASCEND):
            yield BATTLEFIELD, Watch(Keyword, self, self)

    @property
    def links(self) -> Needs:
        return (Link(self.name), Link(Relation.EXILED)) if self.name == Keyword.DELVE else ()


class Resolving(Ability, frozen=True, kw_only=True):
    text: str = ""
    """Reading this text again gives this ability: it is how events name it."""
    script: Script

    @property
    def place(self) -> Place:
        return Place.RESOLUTION


class Spell(Resolving, frozen=True):
    """The instructions of an instant or sorcery."""

    from_costs = (
        Slot.PICKED,
        Slot.BEHELD,
        Slot.DISCARDED,
        Slot.EXILED,
        Slot.MILLED,
        Quantity.RESULT,
        Slot.RETURNED,
        Slot.REVEALED,
        Slot.SACRIFICED,
        Slot.TAPPED,
    )

    def flaw(self, ability: Node) -> str | None:
        return (
            "is not on the battlefield to keep exiled cards"
            if selectors.Linked(Relation.EXILED) in self.walk()
            else None
        )


class Activated(Resolving, frozen=True):
    """CR 602."""

    x_from = None
    cost: Cost
    zones: tuple[Zone, ...] = BATTLEFIELD
    as_sorcery: bool = False
    as_instant: bool = False
    """A mana ability that can't be activated in the middle of a payment (CR 602.5e)."""
    only_if: Condition | None = None
    per_turn: int | None = None
    loyalty: bool = False
    discount: Amount | None = None
    """It costs so much generic mana less."""
    x_colors: str = ""
    """Only these may be spent on X."""
    in_chosen_color: bool = False
    """Only mana of its source's chosen color may be spent on it."""
    free_if: Condition | None = None
    """When all the mana in its cost is taken off."""
    powers_up: bool = False
    """It costs its source's mana cost less if that entered this turn."""
    once: bool = False
    """ "Activate only once"."""
    keyword: str = ""
    """The keyword line that it stands for, such as `Cycling {2}`."""
    open_to: Selector | None = None
    """Who may activate it, if not just its controller (CR 602.2)."""

    @cached_property
    def is_mana_ability(self) -> bool:
        """CR 605.1a."""
        return self.script.adds_mana and not self.script.targets and not self.loyalty

    @cached_property
    def automatic(self) -> bool:
        """Whether a payment can count on this mana ability."""
        return not self.cost.has_x and self.zones == BATTLEFIELD and not self.as_instant

    @cached_property
    def has_fixed_yield(self) -> bool:
        """Whether this mana ability offers the same whenever it can be used."""
        return self.script.adds_fixed_mana and not (self.open_to or self.cost.untaps or self.picked_in_cost)

    @cached_property
    def is_steady(self) -> bool:
        """Whether this mana ability's own text lets it be used at any time, and always for the same."""
        limited = self.only_if or self.as_sorcery or self.per_turn is not None or self.once
        return self.has_fixed_yield and not (limited or self.cost.actions)

    @cached_property
    def picked_in_cost(self) -> selectors.Remembered | None:
        """The one thing that is chosen as the cost is paid and that the effect speaks of."""
        named = (node for node in self.cost.walk() if isinstance(node, selectors.Remembered))
        return next((it for it in named if isinstance(it.what, Chosen) and it.what.count is None), None)

    @cached_property
    def costly(self) -> bool:
        """Whether using this mana ability does more than tap its source and add mana."""
        leaves = (node for node in self.script.walk() if isinstance(node, Effect) and not node.is_compound)
        return bool(self.cost.actions or self.cost.discounts) or not all(
            isinstance(leaf, ManaEffect) for leaf in leaves
        )

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        yield self.zones, Watch(ManaSource if self.is_mana_ability else Activated, self, self)
        unsteady = self.only_if and any(it.reads is Reads.ANYTHING or it.reads_turn for it in self.only_if.walk())
        if self.is_mana_ability and (unsteady or self.as_sorcery or self.per_turn or self.once):
            yield self.zones, Watch(TimedMana, self, self)
        if self.is_mana_ability and self.script.restriction:
            yield self.zones, Watch(ParticularMana, self, self)
        if self.is_mana_ability and not self.automatic:
            yield self.zones, Watch(ManualMana, self, self)

    @property
    def place(self) -> Place:
        return Place.MANA_ABILITY if self.is_mana_ability else Place.RESOLUTION

    @property
    def supplies(self) -> Needs:
        return (Need.X,) * self.cost.has_x

    def flaw(self, ability: Node) -> str | None:
        elsewhere = self.zones != BATTLEFIELD and (self.cost.taps or self.cost.untaps)
        return "would tap or untap a card outside the battlefield" if elsewhere else None


class Triggered(Resolving, frozen=True):
    """CR 603."""

    works_in = Place.INSTRUCTIONS
    patterns: Watched
    only_if: Condition | None = None
    """The intervening "if" (CR 603.4)."""
    once_per_batch: bool = False
    """ "One or more" (CR 603.2c)."""
    per_turn: int | None = None
    once: bool = False
    """A delayed trigger that triggers only the next time (CR 603.7b)."""
    zones: tuple[Zone, ...] = ()
    """Where it functions, if its effect or condition rather than its trigger decides that (CR 113.6m)."""
    ever: bool = False
    """`per_turn` is for the whole game."""

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        for pattern in self.patterns:
            for kind in pattern.kinds:
                yield (
                    self.zones or pattern.zones,
                    Watch(kind, pattern, self, selectors.Source() in pattern.plain.subjects),
                )

    @property
    def x_from(self) -> Link | None:
        return self.patterns[0].x_from if self.patterns and all(seen.x_from for seen in self.patterns) else None

    @property
    def supplies(self) -> Needs:
        return tuple(n for first in self.patterns[:1] for n in first.slots if all(n in p.slots for p in self.patterns))


class Standing(Passive, frozen=True):
    """A continuous effect: something that is so of its subject for as long as the effect exists (CR 611)."""

    passes_on = (Need.CHOICE,)
    subject: Selector
    qualities: tuple[Quality, ...]
    condition: Condition | None = None

    @cached_property
    def sensitivity(self) -> Reads:
        return max(node.reads for node in self.walk())

    @cached_property
    def sensitivity_once_fixed(self) -> Reads:
        """When it is settled what the subject is."""
        return max(node.reads for part in (*self.qualities, self.condition) if part for node in part.walk())

    @cached_property
    def reads_the_turn(self) -> bool:
        return any(node.reads_turn for node in self.walk())

    @cached_property
    def watched_zones(self) -> frozenset[Zone]:
        """Where the selections that it reads look."""
        parts = (part for node in self.walk() if node.reads is Reads.ITS_SELECTION for part in node.children())
        return frozenset(zone for part in parts if isinstance(part, Selector) for zone in part.found_in)

    def watches(self) -> Iterator[Watch]:
        yield from (Watch(each.key, each, self, self.subject == selectors.Source()) for each in self.qualities)
        if self.events_read:
            yield Watch(ReadsEvents, self, self)

    @cached_property
    def events_read(self) -> frozenset[type[Event]]:
        """The kinds that matter to it although they change nothing on the board, such as mana or a crime."""
        parts = (part for node in self.walk() if node.reads is Reads.ANYTHING for part in node.children())
        past = {kind for part in parts if isinstance(part, Pattern) for kind in part.kinds if kind not in TOUCHED}
        return frozenset(past.union(CHANGES_POOL) if any(node.reads_mana for node in self.walk()) else past)

    @cached_property
    def is_about_particular_things(self) -> bool:
        return self.subject.specific and not self.subject.open_ended

    @property
    def is_open_ended(self) -> bool:
        """Whether it reaches objects that come later, although a resolution began it (CR 611.2f)."""
        return self.subject.open_ended or any(quality.reaches_later for quality in self.qualities)

    @cached_property
    def per_object(self) -> bool:
        """Whether its amounts are about each affected object, as in "gets +X/+X, where X is its power"."""
        return any(selectors.Affected() in amount.walk() for amount in self.amounts())

    @cached_property
    def asks_about_each(self) -> bool:
        """Whether its condition may hold for one affected object and not for another."""
        refers = self.condition is not None and self.condition.contains((selectors.Affected, selectors.Recalled))
        return refers or self.subject.specific

    @cached_property
    def treats_all_alike(self) -> bool:
        """Whether it does the same to everything that fits a description, which looks at only the object itself."""
        plain = isinstance(self.subject, Objects) and not any(node.reads for node in self.subject.walk())
        return plain and not self.contains(selectors.Affected)

    def amounts(self) -> list[Amount]:
        return [child for quality in self.qualities for child in quality.children() if isinstance(child, Amount)]


class Static(Ability, frozen=True):
    """CR 604."""

    effects: tuple[Standing, ...]
    zones: tuple[Zone, ...] = BATTLEFIELD

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        return ((self.zones, watch) for effect in self.effects for watch in effect.watches())

    @property
    def place(self) -> Place:
        changes = any(quality.fixes_subject for effect in self.effects for quality in effect.qualities)
        return Place.CONTINUOUS_CHANGE if changes else Place.STATIC_ABILITY

    @property
    def x_from(self) -> Link | None:
        takes_x = any(isinstance(node, Quality) and node.takes_x for node in self.walk())
        return X_IN_COST if takes_x and self.effects[0].subject == selectors.Source() else None


class Enchant(Ability, frozen=True):
    """CR 702.5."""

    place = Place.RESOLUTION
    what: Selector
    script: Script
    """The Aura spell's: it does nothing but target (CR 303.4a)."""
