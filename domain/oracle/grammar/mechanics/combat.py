"""Requirements and costs to attack and block (CR 508.1, 509.1)."""

from domain.abilities import restrictions as r
from domain.abilities.amounts import Number
from domain.abilities.effects.lasting import Lasting
from domain.abilities.kinds import Standing
from domain.abilities.node import Effect, Quality, Selector
from domain.abilities.selectors import Objects, You
from domain.events.values import Expiry
from domain.oracle.grammar.descriptions import CREATURE
from domain.oracle.grammar.forms import CLAUSE, DEED
from domain.oracle.grammar.nouns import THINGS
from domain.oracle.grammar.predicates import PREDICATE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.pronouns import SUBJECT
from domain.oracle.syntax import require, said

PREDICATE.words(
    {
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
