"""Tap, untap, attach, counters, tokens."""

from msgspec.structs import replace

from domain.abilities.amounts import ANY_NUMBER, ONE, ZERO, CountersOn, Number, ThatMuch, X
from domain.abilities.described_objects import Objects
from domain.abilities.effects import permanents as p
from domain.abilities.effects.flow import OneOf, Select, Sequence
from domain.abilities.filters import Comparison, HasCounter, Measures
from domain.abilities.narrowing import only
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.picks import Chosen
from domain.abilities.selectors import Actor, Affected, Recalled, Union
from domain.events.slots import Slot
from domain.oracle.grammar.forms import verb, verbs
from domain.oracle.grammar.nouns import HowMany
from domain.oracle.pronouns import SUBJECT, SaidFirst, Topic
from domain.oracle.syntax import Category, require, series

verb("tap <objects>", p.Tap)
verb("untap <objects>", p.Untap)
verb(
    "tap or untap <objects>",
    lambda what: Sequence((Select(Topic(what)), OneOf((p.Tap(SUBJECT), p.Untap(SUBJECT)), ("Tap", "Untap")))),
)
verb("attach <objects> to <other things>", p.Attach)
verb("choose <word choice>", lambda choice: choice)

verb("put <number> <counters> on <objects>", lambda count, kind, on: p.AddCounters(kind, on, count))
verb("put a number of <counters> on <objects> equal to <amount>", p.AddCounters)
verb(
    "put a number of <counters> equal to <amount> on <objects>",
    lambda kind, count, on: p.AddCounters(kind, on, SaidFirst(count)),
)
verb("put (another|an additional) <counters> on <objects>", lambda kind, on: p.AddCounters(kind, on, ONE))
verb("put <object's> counters on <other things>", p.PutSameCounters)
Category[tuple[Amount, str]]("so many counters").add("<number> <counters>", lambda *both: both)
series("counter list", "so many counters", ", and|and|,")


@verbs("put your choice of <counter choices> on <objects>")
def _choice_of_kind(kinds: tuple[tuple[Amount, str], ...], on: Selector) -> Effect:
    options = tuple(p.AddCounters(kind, SUBJECT, count) for count, kind in kinds)
    return Sequence((Select(Topic(on)), OneOf(options, tuple(kind for _, kind in kinds))))


series("counter choices", "so many counters", ", or|or|,")
verb(
    "distribute <number> <counters> among <divided among>",
    lambda total, kind, among: p.DistributeCounters(kind, replace(among, divides=total)),
)
verb("get <number> <counters>", lambda count, kind: p.AddCounters(kind, Actor(), count))
verb("remove all <counters> from <objects>", lambda kind, of: p.RemoveCounters(kind, of, None))
Category[int]("energy").add("{E} [<energy>]", lambda more: 1 + (more or 0))
verb("get <energy>", lambda count: p.AddCounters("energy", Actor(), Number(count)))
verb("pay <energy>", lambda count: p.PayEnergy("energy", Actor(), Number(count)))


KIND = Category[str]("counters of any kind")
KIND.add("<counters>", lambda kind: kind)
KIND.words({"(counter|counters)": ""})
verb("remove all counters from <objects>", lambda of: p.RemoveSomeCounters(None, of, ANY_NUMBER, ANY_NUMBER))
verb("remove <objects> from combat", p.RemoveFromCombat)
verb("get <:that many|X> {E}", lambda count: p.AddCounters("energy", Actor(), X() if count == "X" else ThatMuch()))
verb("get an amount of {E} equal to <amount>", lambda count: p.AddCounters("energy", Actor(), count))
verb("pay <number> {E}", lambda count: p.PayEnergy("energy", Actor(), count))
verb(
    "pay <:any amount of|one or more> {E}",
    lambda how: p.RemoveSomeCounters("energy", Actor(), ONE if "one" in how else ZERO, ANY_NUMBER),
)


@verbs("remove <how many> <counters of any kind> from <objects>")
def _remove_some(how_many: HowMany, kind: str, of: Selector) -> Effect:
    most = how_many[0] or ONE
    if isinstance(of, Chosen) and isinstance(of.among, Objects | Union):
        require(most == ONE or not how_many[1])
        enough = Measures(CountersOn(kind or None, Affected()), Comparison.AT_LEAST, most)
        of = only(HasCounter(kind or None) if most == ONE else enough, of)
    if kind and not how_many[1]:
        return p.RemoveCounters(kind, of, most)
    return p.RemoveSomeCounters(kind or None, of, ZERO if how_many[1] else most, most)


verb("put those counters on <other things>", lambda on: p.PutSameCounters(Recalled(Slot.IT), on))
verb("remove (a|one) <counters> from (yourself|themselves)", lambda kind: p.RemoveCounters(kind, Actor(), ONE))

verb(
    "remove <how many> <counters of any kind> from among <description>",
    lambda n, kind, among: p.RemoveCountersAmong(kind or None, among, ZERO if n[1] else n[0] or ONE, n[0] or ONE),
)
verb("lose all counters", lambda: p.RemoveSomeCounters(None, Actor(), ANY_NUMBER, ANY_NUMBER))
verb("pay an amount of {E} equal to <amount>", lambda count: p.PayEnergy("energy", Actor(), count))
verb(
    "put your choice of <kinds of counter> on <objects>",
    lambda kinds, on: _choice_of_kind(tuple((ONE, kind) for kind in kinds), on),
)

verb(
    "remove one or more <counters> from among <description>",
    lambda kind, among: p.RemoveCountersAmong(kind, among, ONE, ANY_NUMBER),
)
