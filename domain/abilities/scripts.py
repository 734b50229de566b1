"""What a spell or ability does as it resolves, with its modes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from domain.abilities import selectors
from domain.abilities.amounts import Period, ThatMuch, X
from domain.abilities.context import Context
from domain.abilities.filters import Comparison
from domain.abilities.needs import Link, Need, Needs, Part, Place
from domain.abilities.node import Amount, Condition, Effect, Node, Passive
from domain.abilities.picks import Target, TargetChosen
from domain.abilities.watch import Watch
from domain.engine.prompts import Procedure
from domain.events.facts import Relation
from domain.events.slots import Numbered, Slot, Wording
from domain.events.values import Expiry


class Script(Passive, frozen=True):
    """Everything that one spell or ability does as it resolves."""

    supplies = (Need.SCRIPT, Need.TARGETS)
    effect: Effect

    def _own(self, node: Node) -> Iterator[Node]:
        yield node
        if not isinstance(node, Script):
            for child in node.children():
                yield from self._own(child)

    @cached_property
    def team_members(self) -> list[selectors.OneOfATeam]:
        """Its nouns that could mean either of two teammates."""
        return list(dict.fromkeys(node for node in self._own(self.effect) if isinstance(node, selectors.OneOfATeam)))

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        """Those of a delayed or reflexive trigger inside it belong to that trigger."""
        found = (node for node in self._own(self.effect) if isinstance(node, Target))
        return tuple(sorted(found, key=lambda target: target.slot))  # One that describes another is chosen first.

    @cached_property
    def modal(self) -> Modes | None:
        return next((node for node in self._own(self.effect) if isinstance(node, Modes)), None)

    @cached_property
    def adds_mana(self) -> bool:
        return any(isinstance(node, ManaEffect) for node in self._own(self.effect))

    @cached_property
    def adds_fixed_mana(self) -> bool:
        """Whether the mana that it offers follows from its source alone, replacement effects aside."""
        return _has_fixed_forecast(self.effect)

    @cached_property
    def restriction(self) -> str:
        """What the mana that it adds may be spent on."""
        return next((node.restriction for node in self._own(self.effect) if isinstance(node, ManaEffect)), "")

    @cached_property
    def limits_on_x(self) -> tuple[LimitX, ...]:
        return tuple(node for node in self._own(self.effect) if isinstance(node, LimitX))

    def allows_x(self, ctx: Context, x: int) -> bool:
        return all(limit.comparison(x, limit.amount.value(ctx)) for limit in self.limits_on_x)

    @cached_property
    def uses_source(self) -> bool:
        return self.contains(
            (selectors.Source, selectors.SourceIn, selectors.Attached, selectors.Linked, selectors.DefendingPlayer)
        )

    @cached_property
    def uses_bindings(self) -> bool:
        return self.contains((selectors.Recalled, TargetChosen, ThatMuch, X))

    @cached_property
    def _clauses(self) -> list[Outlasting]:
        return [node for node in self.walk() if isinstance(node, Outlasting)]

    def clause(self, words: Wording) -> Outlasting:
        """Raises LookupError rather than take another for one that this compiler does not have."""
        for clause in self._clauses:
            if words == clause.words or (isinstance(words, Numbered) and words.nth == clause.nth):
                return clause
        raise LookupError(f"the ability has no lasting clause {words!r}")


class Modes(Effect, frozen=True):
    """CR 700.2."""

    works_in = Place.RESOLUTION
    modes: tuple[Effect, ...]
    labels: tuple[str, ...]
    least: int = 1
    most: int = 1
    prices: tuple[str, ...] = ()
    """The additional mana that each mode costs (CR 702.172)."""
    printed: int = 0
    """If a mode may be chosen again: how many the text has. Further copies of them all follow (CR 700.2d)."""
    weights: tuple[int, ...] = ()
    """Each mode's pawprints, of which `most` is then the greatest total (CR 700.2i)."""
    fresh: Period | None = None
    """A mode that this ability has had in this period can't be chosen."""
    at_random: bool = False
    x_times: bool = False
    """X modes that have no targets, each any number of times."""
    apart: bool = False
    """Each mode must target a different player."""
    more: MoreModes | None = None
    limit: Annotated[Amount | None, Part(announced=True)] = None
    """No more than this, as in "choose up to X"."""
    optional: bool = False
    """Or none at all."""
    by_opponent: bool = False
    """Who is then "that player" (CR 700.2e)."""

    @property
    def supplies(self) -> Needs:
        return (Slot.PLAYER,) * self.by_opponent


class LimitX(Effect, frozen=True):
    """ "X can't be 0". It bears on announcing X, and does nothing afterwards."""

    comparison: Comparison
    amount: Annotated[Amount, Part(announced=True)]

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()


class StillResolves(Effect, frozen=True):
    """ "This ability still resolves if its target becomes illegal", whatever CR 608.2b says."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()


class Uncopiable(Effect, frozen=True):
    """ "This ability can't be copied". It does nothing as it resolves."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()


class MoreModes(Passive, frozen=True):
    """ "If it was kicked, choose both instead"."""

    condition: Condition
    least: int
    most: int


class ManaEffect(Effect, frozen=True, kw_only=True):
    """An instruction that could add mana."""

    restriction: str = ""
    rider: str = ""
    """The sentence that says what happens when the mana is spent (CR 106.6)."""
    lasts: Expiry | None = None

    @property
    def is_fixed(self) -> bool:
        """See `Script.adds_fixed_mana`."""
        return False

    @property
    def links(self) -> Needs:
        return (Link(Relation.EXILED),) * (" exile " in self.rider)


def _has_fixed_forecast(node: Node) -> bool:
    if isinstance(node, ManaEffect):
        return node.is_fixed
    if not isinstance(node, Effect):
        return False
    adds_none = type(node).forecast is Effect.forecast
    return adds_none or (node.is_compound and all(map(_has_fixed_forecast, node.children())))


class Outlasting(Effect, frozen=True, kw_only=True):
    """An instruction that leaves something behind. The state names it by its ability's text and `words`."""

    needs = (Need.SCRIPT,)
    words: str = ""
    nth: int = 0
    """Its place among them, from 0, which is what release 0.1.0 stored."""
    ends_unless: Condition | None = None

    def watches(self, amounts: tuple[int, ...]) -> Iterator[Watch]:
        raise NotImplementedError
