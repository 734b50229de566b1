"""Which continuous effects could depend on which, judged by their text alone, and the order that follows (CR 613.8).

Whether one does depend on another is found by trying: see `layers`. This spares nearly every effect the trial.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from domain.abilities import amounts as a
from domain.abilities import conditions as c
from domain.abilities import filters as f
from domain.abilities.changes import Change, GainActivated, Layer
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Condition, Filter, Node, Reads, Selector
from domain.abilities.selectors import ActivePlayer, ActiveTeam, Affected, ControllerOf, Linked, Source, TeamOf
from domain.engine.index import InForce

T = TypeVar("T")

_SIZES = (Layer.DEFINE_SIZE, Layer.SET_SIZE, Layer.MODIFY_SIZE, Layer.SWITCH_SIZE)
_SEES: dict[type[Node], tuple[Layer, ...]] = {
    **dict.fromkeys((f.Not, f.AnyOf, f.AllOf, f.Is, f.Such, f.Measures, f.OfKind, f.OwnedBy, f.IsCommander), ()),
    **dict.fromkeys((f.HasCounter, f.Tapped, f.Attacking, f.Blocking, f.AttachedTo, c.Fits, c.IsIn, c.During), ()),
    **dict.fromkeys((a.Count, a.CountersOn, a.LifeTotal, a.StartingLife, a.Occurrences, a.AmongPlayers), ()),
    **dict.fromkeys((ActivePlayer, ActiveTeam, TeamOf, Linked), ()),
    **dict.fromkeys((f.ControlledBy, ControllerOf, a.Devotion), (Layer.CONTROL,)),
    **dict.fromkeys((f.OfType, f.OfSupertype, f.OfSubtype), (Layer.TYPE,)),
    **dict.fromkeys((f.OfColor, f.ColorCount), (Layer.COLOR,)),
    **dict.fromkeys((f.HasKeyword, GainActivated), (Layer.TYPE, Layer.ABILITIES)),  # CR 305.7
    a.Party: (Layer.CONTROL, Layer.TYPE),
    f.Called: (Layer.TEXT,),
    f.OfChosen: (Layer.TEXT, Layer.TYPE, Layer.COLOR),
    f.Wearing: (Layer.CONTROL, Layer.TYPE),
}
"""The layers whose work a node looks at, besides copying and apart from what its children look at.

A node that is not listed is taken to look at them all, which costs only time.
"""


class Sight(NamedTuple):
    """What an effect looks at, to tell what it applies to and what it does."""

    layers: frozenset[Layer]
    """Those whose work it can see, of its own layer and the later ones. The earlier ones are finished by then."""
    others: bool
    """It looks at objects other than its source and the one that it applies to."""
    earlier: frozenset[Layer]
    """The earlier layers whose work it can see."""


def sight(entry: InForce[Change]) -> Sight:
    if entry.sight is None:
        entry.sight = _sight(entry.holder, entry.node.layer, entry.only is None)
    return entry.sight


@lru_cache(2**14)
def _sight(standing: Standing, layer: Layer, by_description: bool) -> Sight:
    roots: list[Node | None] = [standing.subject if by_description else None, standing.condition]
    roots += [part for part in standing.qualities if isinstance(part, Change) and part.layer is layer]
    nodes = [node for root in roots if root for node in root.walk()]
    near = [Source(), Affected(), *[standing.subject] * standing.subject.specific]
    selections = (part for node in nodes if node.reads is Reads.ITS_SELECTION for part in node.children())
    far = [part for part in selections if isinstance(part, Selector) and part not in near]
    others = bool(far) or any(node.reads >= Reads.THE_BOARD for node in nodes)
    seen = frozenset(each for node in nodes for each in _seen_by(node))
    later = frozenset(each for each in seen if each >= layer)
    return Sight(later, others, (seen - later) | {Layer.COPY})


def _seen_by(node: Node) -> Iterable[Layer]:
    # These import the rules, which import this.
    from domain.abilities import card_patterns, groups, quantifiers, relations
    from domain.abilities.effects import words
    from domain.mechanics import crafting, designations, entering, faces, soulbond

    if (listed := _SEES.get(type(node))) is not None:
        return listed
    match node:
        case designations.Marked() | designations.Title() | relations.CastFrom() | words.WordIs():
            return ()
        case words.ChosenNumber() | entering.PaidOnEntering() | card_patterns.GreatestNoted() | quantifiers.Across():
            return ()
        case crafting.Materials() | faces.FaceDown() | groups.TopCards():
            return ()
        case soulbond.BothOfPair():
            return Layer.CONTROL, Layer.TYPE
        case a.Total(measure) | a.Greatest(measure):
            return () if measure is a.Statistic.MANA_VALUE else (Layer.TYPE, *_SIZES)
        case a.Distinct(variety) if variety is not a.Variety.POWERS:
            return Layer.TEXT, Layer.TYPE, Layer.COLOR
        case relations.Shares(aspect) if aspect not in (relations.Aspect.POWER, relations.Aspect.TOUGHNESS):
            return Layer.CONTROL, Layer.TEXT, Layer.TYPE, Layer.COLOR
    asks = isinstance(node, Filter | Amount | Condition) and not isinstance(node, a.Formula | c.Logic)
    return Layer if asks or node.reads else ()


def may_see(entry: InForce[Change], other: InForce[Change]) -> bool:
    """Whether the other effect could change, on some object, a thing that this one goes by (CR 613.8a)."""
    mine, theirs = entry.node, other.node
    if mine.layer is not theirs.layer or mine.defining is not theirs.defining:
        return False
    return mine.layer in sight(entry).layers and (entry.holder is not other.holder or entry.owner != other.owner)


def next_to_apply(effects: Sequence[T], dependencies: Callable[[T], list[T]]) -> T:
    """The first, in timestamp order, that need not wait. Those of a loop wait only for its earlier ones (CR 613.8b)."""
    if not (first := dependencies(effects[0])):
        return effects[0]
    direct = cache(lambda effect: first if effect is effects[0] else dependencies(effect))

    @cache
    def reached(start: T) -> set[T]:
        found, last = set[T](), {start}
        while last := {other for effect in last for other in direct(effect)} - found:
            found |= last
        return found

    def is_ready(place: int, effect: T) -> bool:
        loop = {other for other in reached(effect) if effect in reached(other)}
        return loop.issuperset(direct(effect)) and loop.isdisjoint(effects[:place])

    return next(effect for place, effect in enumerate(effects) if is_ready(place, effect))
