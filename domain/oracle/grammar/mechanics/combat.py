"""Requirements and costs to attack and block (CR 508.1, 509.1), and redirection of damage."""

from domain.abilities import restrictions as r
from domain.abilities.amounts import Count, Number, Sum
from domain.abilities.combat_patterns import Attacks
from domain.abilities.conditions import Fits
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import AnyOf, AttachedTo, Blocking, Not, OfType
from domain.abilities.kinds import Standing
from domain.abilities.mechanics.actions import SharesColor
from domain.abilities.mechanics.progress import Marked
from domain.abilities.mechanics.replacing import Redirects
from domain.abilities.node import Amount, Condition, Effect, Quality, Selector
from domain.abilities.patterns import While
from domain.abilities.selectors import Objects, Source, You
from domain.events.terms import CardType, Zone
from domain.events.values import Expiry
from domain.oracle.grammar.descriptions import CREATURE
from domain.oracle.grammar.happenings import TRIGGER, Trigger
from domain.oracle.grammar.mechanics.defining import said
from domain.oracle.grammar.nouns import THINGS
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.predicates import PREDICATE
from domain.oracle.grammar.qualifiers import ATTRIBUTE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.verbs.forms import CLAUSE, DEED
from domain.oracle.pronouns import IT, SUBJECT
from domain.oracle.syntax import require

_UNLIKE = Objects((Not(AnyOf((OfType(CardType.ARTIFACT), SharesColor(Source())))),))
PREDICATE.words(
    {
        "can't be blocked except by artifact creatures or those that share a color with it": (
            r.CantBeBlocked(_UNLIKE),
        ),
        "can't attack alone": (r.CantAttackAlone(),),
        "can't block alone": (r.CantBlockAlone(),),
        "can't attack or block alone": (r.CantAttackAlone(), r.CantBlockAlone()),
        "must be blocked if able": (r.MustBeBlocked(),),
        "can block an additional creature [each combat]": (r.BlocksMore(1),),
        "can block any number of creatures": (r.BlocksMore(1000),),
        "attacks or blocks each combat if able": (r.MustAttack(), r.MustBlock()),
        "(is|are) goaded": (r.Goaded(),),
    }
)
STANDING.add("all creatures able to block <thing> do so", lambda what: Standing(what, (r.MustBeBlocked(by_all=True),)))


def _this(period: str, subject: Selector, quality: Quality) -> Effect:
    return Lasting(Standing(subject, (quality,)), Expiry.END_OF_TURN if period == "turn" else Expiry.END_OF_COMBAT)


THIS = "this <:turn|combat>"
CLAUSE.add(f"all creatures able to block <thing> {THIS} do so", lambda what, t: _this(t, what, r.MustBeBlocked(True)))
DEED.add(f"must be blocked {THIS} if able", lambda period: _this(period, SUBJECT, r.MustBeBlocked()))
DEED.add(f"(blocks|block) <other things> {THIS} if able", lambda what, t: _this(t, SUBJECT, r.MustBlock(what)))
DEED.add(f"(attacks|attack) you {THIS} if able", lambda period: _this(period, SUBJECT, r.MustAttack(You())))


@STANDING(
    "creatures can't attack you [<:or planeswalkers you control>] unless their controller pays <symbol> for each"
    " (creature they control that 's attacking you|of those creatures)"
)
def _tax(walkers: str | None, symbol: str) -> Standing:
    require(symbol[1:-1].isdigit())
    whom = said(THINGS, "you and planeswalkers you control") if walkers else You()
    return Standing(Objects((CREATURE,)), (r.AttackTax(whom, Number(int(symbol[1:-1]))),))


COUNTED.add(
    "creature blocking <particular> beyond the first", lambda what: Sum(Count(Objects((Blocking(what),))), Number(-1))
)
ATTRIBUTE.words({"attached to a creature": AttachedTo(Objects((CREATURE,)))})


@TRIGGER("(when|whenever) <happening> while <condition>")
def _while(trigger: Trigger, condition: Condition) -> Trigger:
    """The condition is part of the event, so it is not checked again on resolution."""
    condition = condition.substituted(IT, Source()) if Source() in trigger.patterns[0].walk() else condition
    return trigger._replace(patterns=tuple(While(pattern, condition) for pattern in trigger.patterns))


TRIGGER.add(
    "whenever ~ attacks while saddled",
    lambda: Trigger((While(Attacks(Source()), Fits(Source(), (Marked("saddled"),))),)),
)

STANDING.words({"damage can't be prevented": Standing(Objects((), tuple(Zone)), (r.Unpreventable(),))})
STANDING.add("damage that would be dealt by <things> can't be prevented", lambda by: Standing(by, (r.Unpreventable(),)))

INSTEAD = "is dealt to <other things> instead"
STANDING.add(
    f"all <damage> that would be dealt to <things> [by <things>] {INSTEAD}",
    lambda combat, to, by, other: require(other.specific) or Standing(to, (Redirects(other, by=by, combat=combat),)),
)


@CLAUSE(f"the next <number> damage that would be dealt to <things> this turn {INSTEAD}")
def _redirect_next(amount: Amount, to: Selector, other: Selector) -> Effect:
    return Lasting(Standing(to, (Redirects(other, amount),)), Expiry.END_OF_TURN)


@CLAUSE(f"all <damage> that would be dealt to <things> this turn [by <things>] {INSTEAD}")
def _redirect_all(combat: bool | None, to: Selector, by: Selector | None, other: Selector) -> Effect:
    return Lasting(Standing(to, (Redirects(other, by=by, combat=combat),)), Expiry.END_OF_TURN)
