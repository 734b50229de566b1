"""Counters of several kinds, of a chosen kind, or shared out; and rules about counters."""

from msgspec.structs import replace

from domain.abilities.amounts import ANY_NUMBER, ONE, ZERO, UpTo
from domain.abilities.counter_restrictions import AdaptsAnyway, HoldsAtMost, KeepsCounters
from domain.abilities.described_objects import Objects
from domain.abilities.effects import counters as c
from domain.abilities.effects.counters import THAT_KIND, OfThatKind
from domain.abilities.effects.permanents import AddCounters, DistributeCounters, RemoveCounters, RemoveSomeCounters
from domain.abilities.effects.zones import EntersIf, PutOntoBattlefield
from domain.abilities.filters import AllOf, HasCounter
from domain.abilities.kinds import Standing
from domain.abilities.named_groups import NotedIn
from domain.abilities.node import Amount, Effect, Filter, Selector
from domain.abilities.picks import Chosen, Target
from domain.abilities.replacements import EntersWithAbility
from domain.abilities.selectors import Actor, Source, Union
from domain.engine.proposals import Replacement
from domain.mechanics.actions import MoveCounters
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.forms import CLAUSE, verb, verbs
from domain.oracle.grammar.predicates import PREDICATE
from domain.oracle.grammar.qualifiers import FEATURE
from domain.oracle.grammar.replacements import ENTERING, STANDING
from domain.oracle.grammar.riders import RIDER, Rider, amend_last
from domain.oracle.grammar.sentences import SENTENCE
from domain.oracle.grammar.verbs.lasting import THIS_TURN, has
from domain.oracle.pronouns import SUBJECT, Topic, is_plural
from domain.oracle.syntax import Category, require, series

SoMany = tuple[Amount, str]
_SO_MANY = Category[SoMany]("counters to put")
_SO_MANY.add("<so many counters>", lambda counters: counters)
_SO_MANY.words({"(a|another|an additional) counter of that kind": (ONE, THAT_KIND)})
series("kinds to put", "counters to put", ", and|and|,")


@Category[tuple[AddCounters, ...]]("counters placed")("<kinds to put> on <objects>")
def _placed(kinds: tuple[SoMany, ...], on: Selector) -> tuple[AddCounters, ...]:
    holders = (Topic(on), *[SUBJECT] * len(kinds)) if kinds[1:] else (on,)
    return tuple(AddCounters(kind, to, n) for (n, kind), to in zip(kinds, holders, strict=False))


series("earlier counters placed", "counters placed", ",")


@verbs("put <counters placed>", fallback=True)
def _put(parts: tuple[AddCounters, ...]) -> Effect:
    effect = c.AddTogether(parts) if parts[1:] else parts[0]
    return OfThatKind(effect) if any(part.kind == THAT_KIND for part in parts) else effect


verb("put <earlier counters placed> [,] and <counters placed>", lambda first, last: _put((*sum(first, ()), *last)))
verb("put up to <number> <counters> on <objects>", lambda most, kind, on: c.AddUpTo(kind, on, most))
CLAUSE.add(
    "put up to <number> <counters> on ~ . this ability can't cause the total number of <counters> on ~ to be greater"
    " than <integer>",
    lambda most, kind, same, total: require(kind == same) or c.AddUpTo(kind, Source(), most, total=total),
)
verb("put the same number and kind of counters on <objects>", c.AddAsTriggered)
verb("put one of each of those kinds of counters on <objects>", lambda on: c.AddAsTriggered(on, one_each=True))
verb(
    "choose a kind of counter at random that <particular> doesn't have on it from among <counter kinds>",
    c.ChooseMissingKind,
)
FEATURE.words({"a counter of that kind on it": c.HasThatKind()})
verb("give <things> another counter of that kind", lambda to: OfThatKind(AddCounters(THAT_KIND, to, ONE)))
verb("remove a counter of that kind from <objects>", lambda of: OfThatKind(RemoveCounters(THAT_KIND, of, ONE)))
verb(
    "move a counter of that kind from <objects> onto <other things>",
    lambda of, onto: (
        require(not is_plural(of) and not is_plural(onto)) or OfThatKind(MoveCounters(THAT_KIND, of, onto))
    ),
)


@verbs("choose a [kind of] counter on <things>")
def _choose_kind(on: Selector) -> Effect:
    if isinstance(on, Chosen) and isinstance(on.among, Objects):
        on = replace(on, among=narrowed(on.among, HasCounter()))
    return c.ChooseKind(on)


verb("choose a kind of counter from among <counter kinds>", lambda kinds: c.ChooseKind(Union(()), kinds))
SENTENCE.add(
    "for each kind of counter (on|among) <things> [and not on <particular>] , <sentence>",
    lambda on, but, effect: require(effect.contains(OfThatKind)) or c.ForEachKind(on, effect, but),
)
ENTERING.add(
    "with the counters that were on the one noted in <named group>",
    lambda name: (c.EntersWithSameCounters(NotedIn(name)),),
)
ENTERING.add("with a counter of each kind that 's on <particular>", lambda on: (c.EntersWithEachKind(on),))

verb(
    "distribute <number> <counters> among <objects>",
    lambda total, kind, among: require(not _is_targeted(among)) or c.ShareCounters(total, kind, among),
    fallback=True,
)
verb(
    "distribute up to <number> <counters> among <divided among>",
    lambda most, kind, among: DistributeCounters(kind, replace(among, divides=UpTo(most))),
)


def _is_targeted(what: Selector) -> bool:
    return isinstance(what, Target) or (isinstance(what, Union) and any(map(_is_targeted, what.parts)))


verb(
    "move any number of <counters of any kind> from <particular> onto <description>",
    lambda kind, of, onto: require(onto.plural) or c.SpreadCounters(kind or None, of, onto, ZERO, ANY_NUMBER),
)
verb(
    "move one or more <counters of any kind> from <particular> onto <other things>",
    lambda kind, of, onto: require(not is_plural(onto)) or MoveCounters(kind or None, of, onto, ONE, ANY_NUMBER),
)
verb(
    "remove one or more <counters of any kind> from <particular>",
    lambda kind, of: RemoveSomeCounters(kind or None, of, ONE, ANY_NUMBER),
)
verb("lose all <counters>", lambda kind: RemoveCounters(kind, Actor(), None))

verb("adapt <number>", lambda count: c.Adapt(AddCounters("+1/+1", Source(), count)))
CLAUSE.add(
    "the next time <thing> adapts this turn , it adapts as though it had no +1/+1 counters on it",
    lambda what: has((AdaptsAnyway(),), THIS_TURN, what),
)
STANDING.add(
    "<name word> counters can't be removed from <things>", lambda kind, of: Standing(of, (KeepsCounters(kind.lower()),))
)
PREDICATE.add("can't have more than <integer> <counters> on it", lambda *limit: (HoldsAtMost(*limit),))


@RIDER("if it enters as <attribute> , it enters <entering>")
@RIDER("if (a|an) <kind entering> enters this way , it enters <entering>")
def _entering_as(test: Filter | None, how: tuple[Replacement, ...]) -> Rider:
    return amend_last(PutOntoBattlefield, lambda old: replace(old, ways=(*old.ways, EntersIf(test, how))))


Category[Filter]("kind entering").add(
    "<bare description> [<qualifier>]", lambda what, test: AllOf(narrowed(what, test).filters)
)
RIDER.add("it also enters <entering>", lambda how: _entering_as(None, how))
ENTERING.add(
    "as a <subtype> in addition to its other types",
    lambda word: (EntersWithAbility(f"~ becomes a {word} in addition to its other types for the rest of the game."),),
)
