"""Damage that is prevented (CR 615), redirected (CR 614.9) or changed, by a static ability or for a time."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities import damage_replacements as d
from domain.abilities import restrictions as r
from domain.abilities.amounts import Greater, Number, Product, ThatMuch
from domain.abilities.conditions import Compares, Fits
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import If, Select, Sequence
from domain.abilities.effects.lasting import Lasting, Reflexive
from domain.abilities.filters import Is
from domain.abilities.groups import Among
from domain.abilities.kinds import Standing, Triggered
from domain.abilities.node import Amount, Condition, Effect, N, Selector
from domain.abilities.picks import Chosen, Target
from domain.abilities.replacements import Rescaling
from domain.abilities.scripts import Script
from domain.abilities.selectors import Affected, Attached, Recalled, Union
from domain.abilities.sources import AndAsPermanent, ChosenSource
from domain.events.slots import Slot
from domain.oracle.grammar.conditions import SOME
from domain.oracle.grammar.descriptions import ANYWHERE, narrowed
from domain.oracle.grammar.forms import ACTION, CLAUSE
from domain.oracle.grammar.happenings import ANYTHING, card
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.nouns import EVERYONE, PARTICULAR
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.grammar.predicates import PREDICATE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.riders import RIDER, Rider, amend_last
from domain.oracle.grammar.statics import SENTENCE
from domain.oracle.grammar.verbs.lasting import THIS_TURN, Duration, lasting
from domain.oracle.pronouns import IT, SUBJECT, Pronoun, Refers, Topic
from domain.oracle.syntax import Category, require

EVERYTHING = Union((EVERYONE, Objects()))
_THAT_SOURCE = Pronoun(Refers.THAT, "source")

# What an event would happen to, or what would deal damage. "A creature" is any creature.
PARTY = Category[Selector]("party")
PARTY.add("<some>", lambda what: what)
PARTY.add("<things>", lambda what: require(not what.contains(Chosen)) or what, fallback=True)
PARTY.add("any !(target|other target) <description>", lambda what: what)
PARTY.add("(a|an) <description> of your choice [<qualifier>]", lambda *source: ChosenSource(narrowed(*source)))
PARTY.add("<conjunct> (and/or <conjunct>|and <conjunct> !(!(is dealt)))", lambda *parts: _either(parts), fallback=True)


def _either(parts: tuple[Selector, ...]) -> Selector:
    require(not any(part.contains(Chosen) for part in parts))
    return Union(parts)


class Coming(NamedTuple):
    """Damage that would be dealt, and for how long an effect waits for it."""

    to: Selector | None = None
    by: Selector | None = None
    time: Duration | None = None
    combat: bool | None = None
    only_if: Condition | None = None
    jointly: bool = False
    """The recipients are named with "and/or"."""

    def along_with(self, more: "Coming | None") -> "Coming":
        if more is None:
            return self
        said = {name: value for name, value in more._asdict().items() if value is not self._field_defaults[name]}
        require(all(getattr(self, name) is self._field_defaults[name] for name in said))
        return self._replace(**said)

    def standing(self, outcome: d.OfDamage) -> Standing:
        by, shared = self.by and card(self.by, *ANYWHERE), outcome.is_shield and (self.jointly or self.to is None)
        quality = replace(outcome, by=by, combat=self.combat, only_if=self.only_if, shared=shared)
        return Standing(self.to or EVERYTHING, (quality,))

    def always(self, outcome: d.OfDamage) -> Standing:
        require(self.time is None and not outcome.is_shield)
        return self.standing(outcome)

    def for_a_time(self, outcome: d.OfDamage) -> Effect:
        """A chosen source must still be as described when the damage would be dealt (CR 609.7b)."""
        require(self.time)
        if isinstance(outcome, d.Redirects) and outcome.to == Attached():  # CR 608.2h: the one of now.
            return Sequence((Select(Topic(Among(outcome.to))), self.for_a_time(replace(outcome, to=SUBJECT))))
        if self.by == _THAT_SOURCE:
            return self._replace(by=AndAsPermanent(self.by)).for_a_time(outcome)
        if not isinstance(self.by, ChosenSource):
            return lasting(self.standing(outcome), self.time)
        by = Objects((Is(AndAsPermanent(SUBJECT)), *self.by.among.filters), ANYWHERE)
        return Sequence((Select(Topic(self.by)), lasting(self._replace(by=by).standing(outcome), self.time)))


TERMS = Category[Coming]("damage terms")
TERMS.add(
    'to <"party> [<damage terms>]', lambda to, words, more: Coming(to, jointly="and/or" in words).along_with(more)
)
TERMS.add("by <party> [<damage terms>]", lambda by, more: Coming(by=by).along_with(more))
TERMS.add("<duration> [<damage terms>]", lambda time, more: Coming(time=time).along_with(more))

AMOUNT_OF = Category[Coming]("amount of damage")
AMOUNT_OF.add("[<bound>] <damage>", lambda n, combat: Coming(combat=combat, only_if=n and Compares(ThatMuch(), *n)))
COMING = Category[Coming]("coming damage")
COMING.add("<amount of damage> would be dealt <damage terms>", Coming.along_with)
COMING.add(
    "<party> would deal <amount of damage> [<damage terms>]",
    lambda by, what, more: what._replace(by=by).along_with(more),
)
SOME_DAMAGE = Category[Coming]("some damage")
SOME_DAMAGE.add(
    "<damage> that would be dealt [<damage terms>]", lambda combat, more: Coming(combat=combat).along_with(more)
)
SOME_DAMAGE.add(
    "<damage> [that] <party> would deal [<damage terms>]",
    lambda combat, by, more: Coming(by=by, combat=combat).along_with(more),
)


def of_source(node: N) -> N:
    """Settles "that source"."""
    return node.substituted(_THAT_SOURCE, Recalled(Slot.SOURCE))


def _redirects(other: Selector, amount: Amount | None = None) -> d.OfDamage:
    require(other.specific)
    return of_source(d.Redirects(other, amount))


def _both(category_phrase: str, meaning: Callable[..., tuple[Coming, d.OfDamage]], timed: Category[Effect]) -> None:
    """With a duration among its terms it is an instruction, and without one it is static."""
    STANDING.add(category_phrase, lambda *parts: Coming.always(*meaning(*parts)))
    timed.add(category_phrase, lambda *parts: Coming.for_a_time(*meaning(*parts)))


_INSTEAD = "is dealt to <other things> instead"
_both("prevent all <some damage>", lambda damage: (damage, d.Prevents()), ACTION)
_both(f"all <some damage> {_INSTEAD}", lambda damage, other: (damage, _redirects(other)), CLAUSE)
ACTION.add("prevent the next <number> <some damage>", lambda n, damage: damage.for_a_time(d.Prevents(n, shield=True)))
CLAUSE.add(f"the next <number> <some damage> {_INSTEAD}", lambda n, damage, to: damage.for_a_time(_redirects(to, n)))


@ACTION("prevent the next <number> damage that would be dealt this turn to <divided among> , divided as you choose")
def _divided(total: Amount, among: Target) -> Effect:
    shield = d.Prevents(d.Allotted(Pronoun(Refers.TARGET)), shield=True)
    return lasting(Standing(replace(among, divides=total), (shield,)), THIS_TURN)


@ACTION("prevent all <damage> that would be dealt to and dealt by <things> <duration>")
def _both_ways(combat: bool | None, what: Selector, time: Duration) -> Effect:
    ways = Coming(Topic(what), None, time, combat), Coming(None, SUBJECT, time, combat)
    return Sequence(tuple(way.for_a_time(d.Prevents()) for way in ways))


SENTENCE.add(
    "prevent all <damage> that would be dealt to and dealt by <party>",
    lambda combat, what: tuple(
        Coming(to, by, None, combat).always(d.Prevents()) for to, by in ((what, None), (None, what))
    ),
)

OUTCOME = Category[d.OfDamage]("outcome")
OUTCOME.words({"prevent that damage": d.Prevents()})
OUTCOME.add("prevent half that damage <rounded>", lambda up: d.Prevents(half=up))
OUTCOME.add("prevent [<:all but>] <number> of that damage", lambda but, n: d.Prevents(n, all_but=bool(but)))
OUTCOME.add(
    'prevent that damage (and|,) <"sentence>',
    lambda effect, words: of_source(d.PreventsThen(effect, "prevented this way" in words)),
)
OUTCOME.add("(that damage is|have that damage) dealt to <other things> instead", _redirects)
OUTCOME.add("that damage is still dealt and <sentence>", lambda effect: of_source(d.AlongWithDamage(effect)))
PARTICULAR.words({"the recipient": Affected()})
OUTCOME.add(
    "(it|that (source|spell|creature)) deals that damage to <other things> instead",
    lambda other: _redirects(other).substituted(IT, Recalled(Slot.SOURCE)).substituted(SUBJECT, Recalled(Slot.SOURCE)),
)
OUTCOME.add("(<clauses>|<actions>) instead", lambda effect: of_source(d.InsteadOfDamage(effect)), fallback=True)
OUTCOME.add(
    'you may <"outcome>',
    lambda outcome, words: replace(outcome, offer=f"{line_of(words)}?"),
)
_SAME = "[to (that (permanent|creature|player) [or (player|permanent)])]"
NEW_AMOUNT = Category[Amount]("new damage")
NEW_AMOUNT.add("<rescaling> [damage]", lambda amount: amount)
NEW_AMOUNT.add("<integer> damage", Number)
for _phrase in (f"(it|that source) deals <new damage> {_SAME} instead", f"instead it deals <new damage> {_SAME}"):
    OUTCOME.add(_phrase, lambda amount: d.ChangesDamage(Rescaling(amount)))


def _if_coming(damage: Coming, condition: Condition | None, outcome: d.OfDamage) -> tuple[Coming, d.OfDamage]:
    return damage.along_with(Coming(only_if=condition and of_source(condition))), outcome


_both("if <coming damage> [while <condition>] , <outcome>", _if_coming, CLAUSE)
CLAUSE.add("the next time <coming damage> , <outcome>", lambda damage, how: damage.for_a_time(replace(how, once=True)))
STANDING.add(
    "double all damage [that] <things> would deal",
    lambda by: Coming(by=by).always(d.ChangesDamage(Rescaling(Product(Number(2), ThatMuch())))),
)
STANDING.add(
    "if <some> would deal an amount of <damage> less than <amount> to <some> ,"
    " that source deals damage equal to <amount> instead",
    lambda by, combat, least, to, same: (
        require(least == same)
        or Coming(to, by, None, combat).always(d.ChangesDamage(Rescaling(Greater(ThatMuch(), least))))
    ),
)
TERM.words({"the [amount of] damage prevented this way": ThatMuch()})
COUNTED.words({"1 damage prevented this way": ThatMuch()})


def when_prevented(effect: Effect) -> Effect:
    """CR 615.13."""
    return If(Compares(ThatMuch(), *SOME), Reflexive(Triggered((), script=Script(effect)), asks=False))


def _also(effect: Effect) -> Rider:
    """CR 615.5."""
    more = of_source(effect)
    return amend_last(d.Prevents, lambda old: replace(old, then=Sequence((old.then, more)) if old.then else more))


@RIDER('[<:if damage is prevented this way ,>] <"sentence>')
def _with_what_was_prevented(asked: str | None, effect: Effect, words: str) -> Rider:
    require((asked or "damage prevented this way" in words) and not effect.contains(Lasting))
    return _also(effect)


RIDER.add("when damage is prevented this way , <sentence>", lambda effect: _also(when_prevented(effect)))


@RIDER("<:if|when> damage from (a|an) <bare description> is prevented this way , <sentence>")
def _by_its_source(word: str, kind: Objects, effect: Effect) -> Rider:
    source = Recalled(Slot.SOURCE)
    effect = of_source(effect).substituted(Pronoun(Refers.THAT, "creature"), source)
    require(not effect.contains((Lasting, Pronoun)))
    return _also(If(Fits(source, kind.filters), effect if word == "if" else when_prevented(effect)))


STANDING.add(
    "[<:combat>] damage [that would be dealt by <things>] can't be prevented",
    lambda combat, by: Standing(by or ANYTHING, (r.Unpreventable(bool(combat)),)),
)
STANDING.add(
    "damage that would be dealt to <party> [by <party>] can't be prevented or dealt instead to another permanent or"
    " player",
    lambda to, by: Standing(to, (r.DamageIsCertain(by),)),
)
STANDING.add(
    "all damage is dealt [to <party>] as though its source had <:wither|infect>",
    lambda to, keyword: Standing(to or EVERYTHING, (r.DealtAsThough(keyword.title()),)),
)
STANDING.add("damage doesn't cause <players> to lose life", lambda who: Standing(who, (r.KeepsLifeFromDamage(),)))


OUTCOME.add("remove a <counters> from it to prevent each 1 of that damage", d.PreventsWithCounters)
PREDICATE.words({"survives lethal damage unless a single source dealt it": (r.OnlyOneSourceKills(),)})
