"""Conditions about what has happened: this turn, or earlier in the same resolution."""

from functools import reduce

from domain.abilities import conditions as c
from domain.abilities import patterns as p
from domain.abilities.amounts import (
    ONE,
    ZERO,
    AmongPlayers,
    Count,
    Number,
    Occurrences,
    Period,
    TimesActivated,
    TimesResolved,
    TurnNumber,
)
from domain.abilities.combat_patterns import Attackers, AttackingPower, Attacks, DealsDamage
from domain.abilities.conditions import Compares, Fits, Negated
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Did
from domain.abilities.filters import (
    Comparison,
    ControlledBy,
    Is,
    Not,
    OfType,
    OwnedBy,
    PaidFor,
)
from domain.abilities.groups import Formerly
from domain.abilities.node import Condition, Pattern
from domain.abilities.recent_events import EnteredSinceYourLastTurn, ManaPaidThisWay
from domain.abilities.relations import SomeTwoShare
from domain.abilities.selectors import Actor, Except, PlayersAmong, Recalled, You
from domain.events.objects import Verb
from domain.events.slots import Slot
from domain.events.terms import CardType, Zone
from domain.oracle.grammar.conditions import CONDITION, IS, SOME, Existing, counts, happened
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.happenings import ANY_SPELL, DRAWS, HOLE, about
from domain.oracle.grammar.history import DID, HAVE, life_changed
from domain.oracle.grammar.nouns import EVERYONE, buried, done_to
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.triggers import HAPPENING
from domain.oracle.pronouns import IT
from domain.oracle.syntax import Category, require, said


def _done_this_way(existing: Existing, done: Slot) -> Condition:
    bound, what = existing
    return counts(bound, done_to(what, done))


def _did_this_way(done: str, existing: Existing) -> Condition:
    """As the actor's own share of it."""
    bound, what = existing
    return counts(bound, Formerly(Recalled(Slot(done)), (*what.filters, ControlledBy(Actor()))))


IS.add(f"{HAVE} <player did> <period>", happened)
IS.add("(haven't|hasn't|didn't) <player did> <period>", lambda *past: Negated(happened(*past)))
IS.add(f"{HAVE} cast <bound> <description> <period>", lambda n, what, t: happened(p.Casts(Actor(), what), t, n))
IS.add(
    "had <bound> <description> enter under (your|their) control <period>",
    lambda bound, what, t: happened(p.Enters(what, under=Actor()), t, bound),
)
IS.add(
    f"{HAVE} (drawn|drew) <bound> (card|cards) <period>", lambda n, t: happened(DRAWS.substituted(HOLE, Actor()), t, n)
)
IS.add(
    f"{HAVE} sacrificed <bound> <description> <period>",
    lambda bound, what, t: happened(p.Leaves(what, verb=Verb.SACRIFICE, by=Actor()), t, bound),
)
IS.add(
    f"{HAVE} cast [both] <one indefinite> and <one indefinite> <period>",
    lambda one, other, t: (
        require(one.zones == other.zones == (Zone.STACK,))
        or c.Both(happened(p.Casts(Actor(), one), t), happened(p.Casts(Actor(), other), t))
    ),
)
IS.add(f"{HAVE} <:lost|gained> <bound> life <period>", lambda how, n, t: Compares(life_changed(Actor(), how, t), *n))
IS.add("<:discarded|sacrificed|milled> <existing> this way", _did_this_way)
IS.add("didn't <do or did> <existing> this way", lambda *what: Negated(_did_this_way(*what)))
IS.add(
    f"{HAVE} gained <:or|and> lost life <period>",
    lambda joint, t: (c.Either if joint == "or" else c.Both)(
        happened(p.GainsLife(Actor()), t), happened(p.LosesLife(Actor()), t)
    ),
)
IS.words(
    {
        "(searches|searched) (their|a) library this way": Compares(
            Count(Except(Actor(), Is(Recalled(Slot.SEARCHED, players=True)))), Comparison.EXACTLY, ZERO
        )
    }
)
IS.add("attacked with <bound> <description> this turn", lambda bound, what: Compares(Attackers(what), *bound))
IS.add(
    "(was|were|has been|have been) dealt <bound> damage this turn",
    lambda bound: Compares(Occurrences(DealsDamage(None, Actor()), summed=True), *bound),
)
IS.words({"drew a card this way": counts(SOME, Formerly(Recalled(Slot.DRAWN_AT_ALL), (OwnedBy(Actor()),)))})
IS.add("attacked <some> !(this|last|during)", lambda whom: happened(Attacks(None, whom, Actor()), Period.THIS_COMBAT))
IS.add("attacked with creatures with total power <bound> this combat", lambda bound: Compares(AttackingPower(), *bound))

_AS_OFFERED = "(put (it|the card|that card) (onto the battlefield|into your hand)|cast (it|that card)) [this way]"
CONDITION.add("<particular> <object did> <period>", lambda what, verb, period: happened(about(verb, what), period))
CONDITION.add("<particular> <object didn't> <period>", lambda what, verb, t: Negated(happened(about(verb, what), t)))
CONDITION.words(
    {
        "no spells were cast last turn": c.Both(
            Compares(TurnNumber(), Comparison.MORE, ONE),
            Negated(happened(p.Casts(EVERYONE, ANY_SPELL), Period.LAST_TURN)),
        )
    }
)
CONDITION.add("<existing> (is|was|are|were) <done> this way", _done_this_way)
CONDITION.add(
    "<particular> (is|was) <done> this way", lambda what, done: counts(SOME, Formerly(Recalled(done), (Is(what),)))
)
CONDITION.add("you <do or did> <existing> this way", lambda done, what: _done_this_way(what, done), fallback=True)
CONDITION.words({"you (search|searched) your library this way": counts(SOME, Recalled(Slot.SEARCHED, players=True))})
CONDITION.add(
    "(this is|it 's) the <ordinal> time [this ability has resolved this turn]",
    lambda nth: Compares(TimesResolved(), Comparison.EXACTLY, Number(nth)),
)
_DO = Category[str]("do or did")
_DO.add("<done>", lambda done: done)
_DO.words({verb: verb.removesuffix("e") + "ed" for verb in ("discard", "exile", "mill", "reveal", "sacrifice")})


@CONDITION("you 've played a land or cast a spell this turn <\"played elsewhere>")
def _played_from(_: object, words: str) -> Condition:
    plays = [happened(play, Period.THIS_TURN) for play in said(HAPPENING, f"you play a card {words}").patterns]
    return reduce(c.Either, plays)


CONDITION.add(
    "this ability has been activated <bound> times this turn", lambda bound: Compares(TimesActivated(), *bound)
)
CONDITION.words({f"you (don't|didn't) {_AS_OFFERED}": Negated(Did())})


@CONDITION("<existing> <object did> <period>")
def _any_did(existing: Existing, verb: Pattern, period: Period) -> Condition:
    bound, what = existing
    if verb == Attacks(HOLE) and period is Period.THIS_TURN and bound[1] not in (ZERO, ONE):
        return Compares(AmongPlayers(Attackers(what), EVERYONE), *bound)  # One that attacks twice counts once.
    in_one_attack = verb == Attacks(HOLE) and period is Period.THIS_COMBAT
    require(isinstance(verb, p.Leaves | p.Enters | p.Arrives) or in_one_attack or bound[1] in (ZERO, ONE))
    return happened(about(verb, what), period, bound)


CONDITION.add(
    "<particular> (dies|is put into a graveyard) this way", lambda what: counts(SOME, buried(Objects((Is(what),))))
)
CONDITION.add("<existing> (dies|(is|are) put into a graveyard) this way", lambda e: counts(e[0], buried(e[1])))
Category[Slot]("put where").words({"(into|to) your hand": Slot.RETURNED, "onto the battlefield": Slot.ENTERED})
CONDITION.add("you (put|returned) <existing> <put where> this way", _done_this_way)
CONDITION.add("you (didn't|don't) put <existing> <put where> this way", lambda *what: Negated(_done_this_way(*what)))
CONDITION.add(
    "a nonland permanent left the battlefield this turn or a spell was warped this turn",
    lambda: c.Either(
        happened(p.Leaves(Objects((Not(OfType(CardType.LAND)),))), Period.THIS_TURN),
        happened(p.Casts(EVERYONE, narrowed(ANY_SPELL, PaidFor("warp"))), Period.THIS_TURN),
    ),
)
CONDITION.add(
    "two <bare description> that share a <aspect> were <done> this way",
    lambda what, aspect, done: SomeTwoShare(aspect, done_to(what, done)),
)
CONDITION.add(
    "<particular> has dealt <bound> damage [to <some>] this turn",
    lambda by, bound, to: Compares(Occurrences(DealsDamage(by, to), summed=True), *bound),
)
CONDITION.add(
    "<particular> <object did> or <object did> <period>",
    lambda what, one, other, t: c.Either(happened(about(one, what), t), happened(about(other, what), t)),
)
CONDITION.add("<particular> hasn't dealt damage yet", lambda by: Negated(happened(DealsDamage(by), Period.THIS_GAME)))
CONDITION.add(
    "<description> dealt <bound> <damage> this turn",
    lambda by, bound, combat: (
        require(by.plural) or Compares(Occurrences(DealsDamage(by, None, combat), summed=True), *bound)
    ),
)
CONDITION.add(
    "it entered from your <:graveyard|library> or <:you cast it|was cast> from your (graveyard|library)",
    lambda zone, cast: c.Both(
        Fits(IT, (OwnedBy(You()),)),
        c.Either(
            happened(p.Enters(IT, origin=Zone(zone)), Period.THIS_TURN),
            c.WasCast(IT, Zone(zone), You() if "you" in cast else None),
        ),
    ),
)
CONDITION.words({"a player is dealt damage this way": counts(SOME, PlayersAmong(Recalled(Slot.DAMAGED)))})
CONDITION.add(
    "it wasn't the first land you played this turn",
    lambda: happened(said(DID, "played a land").substituted(Actor(), You()), Period.THIS_TURN, (Comparison.MORE, ONE)),
)

COUNTED.words({"times this ability has resolved this turn": TimesResolved()})

QUALIFIER.words({"that entered since your last turn ended": EnteredSinceYourLastTurn()})
TERM.words({"the amount of mana they paid this way": ManaPaidThisWay()})
CONDITION.add("<players> is you", lambda who: Compares(Count(Except(You(), Is(who))), Comparison.EXACTLY, ZERO))
