"""Requirements and costs to attack and block (CR 508.1, 509.1)."""

from domain.abilities.combat_restrictions import (
    AttackTax,
    BlocksMore,
    BlockTax,
    CantAttackAlone,
    CantBlockAlone,
    Goaded,
    MustAttack,
    MustBeBlocked,
    MustBlock,
)
from domain.abilities.effects.lasting import Lasting
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Effect, Quality, Selector
from domain.abilities.selectors import You
from domain.events.values import Expiry
from domain.mechanics.attacking import IsGoaded
from domain.oracle.grammar.descriptions import ADJECTIVE
from domain.oracle.grammar.forms import CLAUSE, DEED
from domain.oracle.grammar.nouns import THINGS
from domain.oracle.grammar.numbers import generic_mana
from domain.oracle.grammar.predicates import PREDICATE, Qualities
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.pronouns import SUBJECT
from domain.oracle.syntax import Category, said

PREDICATE.words(
    {
        "can't attack alone": (CantAttackAlone(),),
        "can't block alone": (CantBlockAlone(),),
        "can't attack or block alone": (CantAttackAlone(), CantBlockAlone()),
        "must be blocked if able": (MustBeBlocked(),),
        "can block an additional creature [each combat]": (BlocksMore(1),),
        "can block any number of creatures": (BlocksMore(1000),),
        "attacks or blocks each combat if able": (MustAttack(), MustBlock()),
        "(is|are) goaded": (Goaded(),),
    }
)
STANDING.add("all creatures able to block <thing> do so", lambda what: Standing(what, (MustBeBlocked(by_all=True),)))


def _this(period: str, subject: Selector, quality: Quality) -> Effect:
    return Lasting(Standing(subject, (quality,)), Expiry.END_OF_TURN if period == "turn" else Expiry.END_OF_COMBAT)


THIS = "this <:turn|combat>"
CLAUSE.add(f"all creatures able to block <thing> {THIS} do so", lambda what, t: _this(t, what, MustBeBlocked(True)))
DEED.add(f"must be blocked {THIS} if able", lambda period: _this(period, SUBJECT, MustBeBlocked()))
DEED.add(f"(blocks|block) <other things> {THIS} if able", lambda what, t: _this(t, SUBJECT, MustBlock(what)))


_FOR_EACH = "[for each (creature they control that 's (attacking you|blocking)|of those creatures)]"
TAX = Category[Amount]("tax")
TAX.add(
    f"(its controller|their controller|you) (pays|pay) <symbol> {_FOR_EACH} [, where X is <amount>]",
    generic_mana,
)
TAX.add("(its controller|you) (pays|pay) {1} for each <counted>", lambda each: each)


@PREDICATE("can't attack you [<:or planeswalkers you control>] unless <tax>")
def _tax(walkers: str | None, generic: Amount) -> Qualities:
    return (AttackTax(said(THINGS, "you and planeswalkers you control") if walkers else You(), generic),)


@PREDICATE("can't <:attack or block|attack|block> unless <tax>")
def _taxes(what: str, generic: Amount) -> Qualities:
    return (*[AttackTax(None, generic)] * ("attack" in what), *[BlockTax(generic)] * ("block" in what))


PREDICATE.add("can block an additional <integer> creatures each combat", lambda more: (BlocksMore(more),))
ADJECTIVE.words({"goaded": IsGoaded()})
