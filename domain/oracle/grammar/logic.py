"""Logic and arithmetic that go with any condition, amount or trigger event. Restatements use these most."""

from functools import reduce
from typing import cast

from msgspec.structs import replace

from domain.abilities import amounts as a
from domain.abilities.amounts import Occurrences, Period
from domain.abilities.as_card import CardOf
from domain.abilities.conditions import Both, Compares, During, Either, Fits, IsIn, Negated
from domain.abilities.effects.flow import If, Sequence
from domain.abilities.effects.in_turn import InTurn
from domain.abilities.effects.lasting import Delayed, Reflexive
from domain.abilities.effects.words import ChosenNumber, NoteNumber
from domain.abilities.ending import MayBeEnded
from domain.abilities.filters import Comparison
from domain.abilities.kinds import Standing, Triggered
from domain.abilities.loss_patterns import ChangesHands
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.occasions import AfterMoment, Involved, LatestInvolved, Occasions, OneInvolved
from domain.abilities.origins import NewlyControlled, UntappedAsTurnBegan
from domain.abilities.patterns import Leaves, StepBegins
from domain.abilities.permissions import NoteMoment
from domain.abilities.picks import Chosen
from domain.abilities.quantifiers import Across, Aggregate, Depending, IsPrime, Lesser, LetX, SuchThat
from domain.abilities.relations import HasPhyrexianCost, TimesKicked
from domain.abilities.replacements import EntersChoosing
from domain.abilities.scripts import Script
from domain.abilities.selectors import Actor, Source, opponents_of
from domain.abilities.states import WhileEachExists, WhileSo
from domain.events.slots import Quantity, Slot
from domain.events.terms import Zone
from domain.events.values import Expiry
from domain.mechanics.copies import CastBefore
from domain.oracle.grammar.conditions import CONDITION, CONDITIONS, IS, SOME
from domain.oracle.grammar.forms import CLAUSE, verb
from domain.oracle.grammar.instructions import SENTENCES
from domain.oracle.grammar.nouns import THING
from domain.oracle.grammar.numbers import AMOUNT, BOUND, COUNTED, TERM, VARIETY
from domain.oracle.grammar.qualifiers import FEATURE, QUALIFIER
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.sentences import NEXT, SENTENCE, whenever
from domain.oracle.grammar.triggers import TRIGGER, Trigger, either_trigger
from domain.oracle.grammar.verbs.lasting import FOREVER, Duration
from domain.oracle.pronouns import Pronoun, Refers
from domain.oracle.syntax import require

CONDITION.add("both <one condition> and <one condition>", Both)
CONDITION.add("either <one condition> or <one condition>", Either)
CONDITION.add("it 's not true that <one condition>", Negated)
CONDITIONS.add(
    "<one condition> , !(<someone> can't) <one condition> , !(<someone> can't)"
    " [<one condition> ,] <:and|or> <one condition>",
    lambda one, two, three, joint, last: reduce(
        Both if joint == "and" else Either, filter(None, (two, three, last)), one
    ),
)
CONDITION.add(
    "<amount> (is|was) <:odd|even>",
    lambda amount, parity: Compares(a.Remainder(amount), Comparison.EXACTLY, a.Number(int(parity == "odd"))),
)
CONDITION.add("<amount> is prime", IsPrime)
CLAUSE.words({"nothing happens": Sequence(())})
BOUND.add("different from <amount>", lambda amount: (Comparison.DIFFERENT, amount))

_OPERATIONS: dict[str, type[Amount]] = {"sum": a.Sum, "product": a.Product, "greater": a.Greater, "lesser": Lesser}
TERM.add("the <:sum|product|greater|lesser> of <term> and <term>", lambda how, *both: _OPERATIONS[how](*both))
AMOUNT.add("<term> divided by <integer> <rounded>", lambda of, parts, up: require(parts) or a.Half(of, up, parts))
AMOUNT.add("<term> if <condition> and <amount> otherwise", Depending)
CLAUSE.add("let X be <amount>", LetX)

# Inside these, "it" is each object, and "they" or "that player" each player.
QUALIFIER.add("for which <one condition>", SuchThat)
IS.add("is such that <one condition>", lambda condition: condition)
TERM.add(
    "the <:greatest|least|total> , over <things> , of <term>",
    lambda how, among, amount: Across(Aggregate[how.upper()], among, amount),
)


TRIGGER.add("whenever <one indefinite> exists", lambda what: Trigger((WhileEachExists(what),)))
TRIGGER.add("(when|whenever) it 's true that <condition>", lambda condition: Trigger((WhileSo(condition),)))


def _occasions(period: Period, trigger: Trigger) -> Amount:
    require(len(trigger.patterns) == 1 or not trigger.once_per_batch)
    each = [Occasions(pattern, period, once_per_batch=trigger.once_per_batch) for pattern in trigger.patterns]
    return reduce(lambda total, more: a.Sum(total, more), each[1:], cast(Amount, each[0]))


def _giving(what: Slot | Quantity, period: Period, trigger: Trigger) -> Occurrences:
    require(len(trigger.patterns) == 1 and what in trigger.patterns[0].slots)
    return Occurrences(trigger.patterns[0], period, summed=what is Quantity.AMOUNT)


# What follows "that" is in the present tense, as in a trigger.
COUNTED.add("(time|times) it has happened <period> that <happening>", _occasions)
CONDITION.add(
    "it has happened [<bound> (time|times)] <period> that <happening>",
    lambda bound, *past: Compares(_occasions(*past), *(bound or SOME)),
)
TERM.add("the total amount involved <period> when <happening>", lambda *past: _giving(Quantity.AMOUNT, *past))
THING.add("the objects involved <period> when <happening>", lambda *past: Involved(_giving(Slot.IT, *past)))
COUNTED.add("objects involved <period> when <happening>", lambda *past: a.Count(Involved(_giving(Slot.IT, *past))))
COUNTED.add("<variety> among <things>", a.Distinct, fallback=True)


def _delayed(trigger: Trigger, effect: Effect, time: Duration = FOREVER, *, once: bool = False) -> Effect:
    return replace(whenever(trigger, effect, once=once), expiry=time.expiry, ends_unless=time.ends_unless)


SENTENCE.add("<duration> , <trigger> , <sentence>", lambda time, when, what: _delayed(when, what, time), fallback=True)
SENTENCE.add(
    "the next time that <happening> [or <happening>] , <sentence>",
    lambda one, other, effect: _delayed(either_trigger(one, other) if other else one, effect, once=True),
)
SENTENCE.add(
    "when <someone> (lose|loses) control of <particular> , <sentence>",
    lambda who, what, effect: _delayed(Trigger((Leaves(what, by=who), ChangesHands(who, what))), effect, once=True),
)
NEXT.add("the beginning of !(your) <player's> next <step>", lambda whose, steps: StepBegins(steps, whose))
SENTENCES.add(
    "then when <condition> , <instructions>",
    lambda so, effect: (If(so, Reflexive(Triggered((), script=Script(effect)), asks=False)),),
)
SENTENCES.add(
    "repeat the following process for each <each> [in turn order] . <instructions>",
    lambda among, effect: (InTurn(among, effect),),
)
CONDITION.add("it 's <timing>", lambda during: require(isinstance(during, During)) or during)


SENTENCE.add(
    "at <next moment> this turn , <sentence>",
    lambda moment, effect: Delayed(Triggered((moment,), once=True, script=Script(effect)), Expiry.END_OF_TURN),
)
COUNTED.add("<description> cast before <particular> this turn", CastBefore)
verb("note <amount>", lambda amount: NoteNumber("number", amount=amount))
STANDING.add(
    "as ~ enters , note <amount>", lambda n: Standing(Source(), (EntersChoosing(NoteNumber("number", amount=n)),))
)
TERM.words({"the [last] noted (number|life total for ~)": ChosenNumber()})


VARIETY.words({"different color pairs": a.Variety.COLOR_PAIRS})

CONDITION.add(
    "<particular> isn't on the battlefield", lambda what: Negated(IsIn(what, Zone.BATTLEFIELD)), fallback=True
)


@SENTENCE("<clause> unless <players> (pay|pays) <mana> before that [draw] step")
def _unless_paid_before(effect: Effect, who: Selector, mana: str) -> Effect:
    require(isinstance(effect, Delayed) and effect.ability.once and who.specific)
    return replace(effect, way_out=Standing(who, (MayBeEnded(mana),)))


COUNTED.add("(time|times) that spell was kicked", lambda: TimesKicked(Pronoun(Refers.THAT, "spell")))
FEATURE.words({"{H} in its mana cost": HasPhyrexianCost()})
COUNTED.add("untapped <bare description> <players> controlled at the beginning of this turn", UntappedAsTurnBegan)
CONDITION.add("<particular> came under your control this turn", lambda what: Fits(what, (NewlyControlled(),)))


THING.add("the cards that <thing> became", CardOf)
THING.words({"one of their opponents": Chosen(opponents_of(Actor()))})
THING.add(
    "<:one|the latest> of the objects involved <period> when <happening>",
    lambda which, *past: (OneInvolved if which == "one" else LatestInvolved)(_giving(Slot.IT, *past)),
)


@SENTENCE("counting only what happens from now on , <sentence>")
def _from_now_on(effect: Effect) -> Effect:
    require(effect.contains(Occurrences))
    later = effect
    for asked in dict.fromkeys(node for node in effect.walk() if isinstance(node, Occurrences)):
        later = later.substituted(asked, replace(asked, pattern=AfterMoment(asked.pattern)))
    return Sequence((NoteMoment(), later))
