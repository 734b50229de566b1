"""What follows "if", "unless" and "as long as"."""

from domain.abilities import conditions as c
from domain.abilities import patterns as p
from domain.abilities.amounts import ONE, ZERO, Count, CountersOn, Distinct, LifeTotal, Occurrences, Period
from domain.abilities.conditions import Compares, During, Fits, Negated, TrueOf
from domain.abilities.effects.flow import Did
from domain.abilities.filters import Comparison, ControlledBy, Not, PaidFor, Tapped
from domain.abilities.node import Amount, Condition, Pattern, Selector
from domain.abilities.selectors import Actor, Objects, Source, You
from domain.events.terms import Step, Zone
from domain.oracle.grammar.descriptions import narrowed, placed
from domain.oracle.grammar.happenings import ANY_SPELL, DRAWS, HAVE, HOLE, MAIN_PHASES, about, life_changed
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS, whole
from domain.oracle.grammar.numbers import Bound
from domain.oracle.pronouns import Other
from domain.oracle.syntax import Category, require

SOME: Bound = (Comparison.AT_LEAST, ONE)


def counts(bound: Bound, what: Selector) -> Condition:
    return Compares(Count(what), *bound)


def happened(pattern: Pattern, period: Period, bound: Bound = SOME) -> Condition:
    return Compares(Occurrences(pattern, period), *bound)


# "Three or more artifacts", "another Elf".
Existing = tuple[Bound, Objects]
EXISTING = Category[Existing]("existing")
EXISTING.add("<quantity> <description>", lambda *both: both)
EXISTING.add("another <description>", lambda objects: (SOME, narrowed(objects, Other())))


def _controls(existing: Existing) -> Condition:
    return counts(existing[0], narrowed(existing[1], ControlledBy(Actor())))


def _more_than_you(of_them: Amount) -> Condition:
    return Compares(of_them, Comparison.MORE, of_them.substituted(Actor(), You()))


# What is so of a player, who is the actor.
IS = Category[Condition]("player predicate")
IS.add("(control|controls) <existing>", _controls)
IS.add("(control|controls) <existing> and <existing>", lambda *both: c.Both(*map(_controls, both)))
IS.add("(control|controls) <existing> or <existing>", lambda *both: c.Either(*map(_controls, both)))
IS.add("(don't|doesn't) control <existing>", lambda existing: Negated(_controls(existing)))
IS.add("control ~", lambda: c.Both(c.IsIn(Source(), Zone.BATTLEFIELD), Fits(Source(), (ControlledBy(Actor()),))))
IS.add("(have|has) <bound> life", lambda bound: Compares(LifeTotal(Actor()), *bound))
IS.add("(have|has) <quantity> (card|cards) in hand", lambda bound: counts(bound, whole(Zone.HAND, Actor())))
IS.add(
    "(have|has) <existing>",
    lambda e: require(len(e[1].places) == 1 and e[1].zones != (Zone.BATTLEFIELD,)) or counts(*e),
)
IS.add("(have|has) <quantity> <counters>", lambda bound, kind: Compares(CountersOn(kind, Actor()), *bound))
IS.add("has more life than you", lambda: _more_than_you(LifeTotal(Actor())))
IS.add("has more cards in hand than you", lambda: _more_than_you(Count(whole(Zone.HAND, Actor()))))
IS.add(
    "controls more <description> than you", lambda what: _more_than_you(Count(narrowed(what, ControlledBy(Actor()))))
)
IS.add(f"{HAVE} <player did> <period>", happened)
IS.add("(haven't|hasn't|didn't) <player did> <period>", lambda *past: Negated(happened(*past)))
IS.add(f"{HAVE} cast <bound> <description> <period>", lambda n, what, t: happened(p.Casts(Actor(), what), t, n))
IS.add(f"{HAVE} drawn <bound> cards <period>", lambda n, t: happened(DRAWS.substituted(HOLE, Actor()), t, n))
IS.add(f"{HAVE} <:lost|gained> <bound> life <period>", lambda how, n, t: Compares(life_changed(Actor(), how, t), *n))
IS.words({"does": Did(Actor()), "(doesn't|can't)": Negated(Did(Actor()))})

CONDITION = Category[Condition]("one condition")


@CONDITION("!(each|your opponents|players|opponents|all|<someone> (does|doesn't|can't) ,) <someone> <player predicate>")
def _of_player(who: Selector, predicate: Condition) -> Condition:
    return predicate.substituted(Actor(), who) if who == You() else TrueOf(who, predicate)


CONDITION.add("no opponent <player predicate>", lambda predicate: Negated(TrueOf(OPPONENTS, predicate)))
CONDITION.add("there (is|are|'s) <existing>", lambda existing: counts(*existing))
CONDITION.add("<existing> (is|are) in <place>", lambda e, place: counts(e[0], placed(e[1], place)))
CONDITION.add("<existing> (is|are) on the battlefield", lambda existing: counts(*existing))
CONDITION.add("there are <bound> <variety> among <description>", lambda n, *among: Compares(Distinct(*among), *n))
CONDITION.add("there (is|are) <quantity> <counters> on <particular>", lambda n, *on: Compares(CountersOn(*on), *n))
CONDITION.add("<amount> (is|was) <bound>", lambda amount, bound: Compares(amount, *bound))
CONDITION.add("<particular> (is|'s|was) <attribute>", lambda what, test: Fits(what, (test,)))
CONDITION.add("<particular> (isn't|'s not|is not|wasn't) <attribute>", lambda what, test: Fits(what, (Not(test),)))
CONDITION.add("<particular> (has|had) <feature>", lambda what, test: Fits(what, (test,)))
CONDITION.add("<particular> (doesn't|didn't) have <feature>", lambda what, test: Fits(what, (Not(test),)))
CONDITION.add(
    "<particular> remains tapped", lambda what: c.Both(c.IsIn(what, Zone.BATTLEFIELD), Fits(what, (Tapped(),)))
)
CONDITION.add("<particular> (is|'s|remains) on the battlefield", lambda what: c.IsIn(what, Zone.BATTLEFIELD))
CONDITION.add("<particular> (is|'s) in your graveyard", lambda what: c.IsIn(what, Zone.GRAVEYARD))
CONDITION.add("<particular> <object did> <period>", lambda what, verb, period: happened(about(verb, what), period))
CONDITION.add(
    "<particular> (didn't|hasn't) (attack|attacked) <period>", lambda what, t: Negated(happened(p.Attacks(what), t))
)
CONDITION.add(
    "no spells were cast <period>", lambda t: happened(p.Casts(EVERYONE, ANY_SPELL), t, (Comparison.EXACTLY, ZERO))
)
CONDITION.add("it 's <player's> turn", During)
CONDITION.add("it 's not <player's> turn", lambda whose: Negated(During(whose)))
CONDITION.words({"it 's your main phase": During(You(), MAIN_PHASES)})
CONDITION.words({"(you|they|the player|that player) (do|does)": Did()})
CONDITION.words({"(you|they|the player|that player) (don't|doesn't|can't)": Negated(Did())})
CONDITION.add("<particular> was bargained", lambda what: Fits(what, (PaidFor("bargain"),)))
CONDITION.add("(its|~ 's) <:evoke|dash|surge|spectacle|blitz> cost was paid", c.CostPaid)
_ORIGIN = Category[Zone]("cast from")
_ORIGIN.add("from (your|a) <:hand|graveyard>", Zone)
_ORIGIN.words({"from exile": Zone.EXILE})
CONDITION.add("you cast <particular> [<cast from>]", lambda what, zone: c.WasCast(what, zone, You()))
CONDITION.add("you didn't cast <particular> [<cast from>]", lambda what, zone: Negated(c.WasCast(what, zone, You())))
CONDITION.add("<particular> was cast [<cast from>]", c.WasCast)
CONDITION.add("<particular> wasn't cast [<cast from>]", lambda *cast: Negated(c.WasCast(*cast)))
CONDITION.add(
    "<particular> was cast from anywhere other than your hand",
    lambda what: c.Both(c.WasCast(what), Negated(c.WasCast(what, Zone.HAND))),
)


@CONDITION("<existing> <object did> <period>")
def _any_did(existing: Existing, verb: Pattern, period: Period) -> Condition:
    bound, what = existing
    require(isinstance(verb, p.Leaves | p.Enters) or bound[1] in (ZERO, ONE))
    return happened(about(verb, what), period, bound)


CONDITIONS = Category[Condition]("condition")
CONDITIONS.add("<one condition>", lambda condition: condition)
CONDITIONS.add("<one condition> and [if] <one condition>", c.Both)
CONDITIONS.add("<one condition> or [if] <one condition>", c.Either)

_COMBAT = tuple(Step)[list(Step).index(Step.BEGIN_COMBAT) : list(Step).index(Step.POSTCOMBAT_MAIN)]
_BEFORE_ATTACKERS = tuple(Step)[: list(Step).index(Step.DECLARE_ATTACKERS)]

# What follows "activate only" or "cast this spell only".
TIMING = Category[Condition]("timing")
TIMING.add("if <condition>", lambda condition: condition)
TIMING.add("during <player's> turn", During)
TIMING.add("during <player's> upkeep", lambda whose: During(whose, (Step.UPKEEP,)))
TIMING.words({"during combat": During(EVERYONE, _COMBAT)})
TIMING.words({"during the declare attackers step": During(EVERYONE, (Step.DECLARE_ATTACKERS,))})
TIMING.words({"during the declare blockers step": During(EVERYONE, (Step.DECLARE_BLOCKERS,))})
TIMING.words({"during your turn , before attackers are declared": During(You(), _BEFORE_ATTACKERS)})
