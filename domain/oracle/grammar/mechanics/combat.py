"""Requirements and costs to attack and block (CR 508.1, 509.1)."""

from domain.abilities.amounts import ZERO, X
from domain.abilities.casting_restrictions import CantActivate
from domain.abilities.combat_patterns import AttackedYouLastTurn
from domain.abilities.combat_quotas import (
    AttacksOnlyAlone,
    DeclaresAtMost,
    MustAttackWithOne,
    MustBeBlockedBy,
    MustJoin,
    NeedsCompany,
)
from domain.abilities.combat_restrictions import (
    AttacksAsThoughHasty,
    AttacksUntapped,
    AttackTax,
    BandsWithOther,
    BlockedOnlyBy,
    BlocksAsThough,
    BlocksChosenBy,
    BlocksMore,
    BlocksWhileTapped,
    BlockTax,
    CantAttack,
    CantAttackAlone,
    CantBlockAlone,
    Goaded,
    IgnoresDefender,
    InCombatAlready,
    MustAttack,
    MustBeBlocked,
    MustBlock,
    NoLongerGoaded,
)
from domain.abilities.described_objects import Objects
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import Nameless, Not
from domain.abilities.kinds import Cost, Standing
from domain.abilities.node import Amount, Effect, Quality, Selector
from domain.abilities.restrictions import CantBeTargeted
from domain.abilities.selectors import Players, Source, Union, You
from domain.events.values import Expiry
from domain.mechanics.attacking import BandedWith, IsGoaded, LoseBandsWithOther
from domain.oracle.grammar.conditions import IS
from domain.oracle.grammar.costs import as_cost
from domain.oracle.grammar.descriptions import ADJECTIVE
from domain.oracle.grammar.forms import CLAUSE, DEED
from domain.oracle.grammar.keywords import KEYWORD
from domain.oracle.grammar.mechanics.defining import of_itself
from domain.oracle.grammar.numbers import generic_mana
from domain.oracle.grammar.predicates import PREDICATE, RULE, Qualities
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.pronouns import SUBJECT, Pronoun
from domain.oracle.syntax import Category, require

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


_FOR_EACH = (
    "[for each (creature they control that 's (attacking you|blocking)|(attacking|blocking) creature they control"
    "|of those creatures)]"
)
Price = tuple[Amount, Cost]
TAX = Category[Price]("tax")
TAX.add("(its controller|you) (pays|pay) {1} for each <counted>", lambda each: (each, Cost()))


@TAX(f"(its controller|their controller|you) (pays|pay) <symbol> {_FOR_EACH} [, where X is <amount>]")
def _mana(symbol: str, x: Amount | None) -> Price:
    if symbol == "{X}":
        return x or X(), Cost()
    return (generic_mana(symbol, x), Cost()) if x or symbol[1:-1].isdigit() else (ZERO, Cost(symbol))


@TAX(f"(you <one action>|their controller <one act>) {_FOR_EACH}")
def _deed(action: Effect) -> Price:
    """Its choices are the payer's."""
    cost = as_cost(action)
    require(not cost.mana and not cost.contains((Source, Pronoun)))
    return ZERO, cost


QUALIFIER.words({"not declared as an attacking or blocking creature this combat": Not(InCombatAlready())})


PREDICATE.add("can't attack <defenders> unless <tax>", lambda whom, price: (AttackTax(whom, *price),))
PREDICATE.add("can't block <some> unless <tax>", lambda whom, price: (BlockTax(whom, *price),))
DEFENDERS = Category[Selector]("defenders")
DEFENDERS.add("<some>", lambda whom: whom)
DEFENDERS.add("<players> or <description>", lambda *parts: require(parts[1].plural) or Union(parts))
PREDICATE.add("can't attack <defenders>", lambda whom: (CantAttack(whom),))


@PREDICATE("can't <:attack or block|attack|block> unless <tax>")
def _taxes(what: str, price: Price) -> Qualities:
    return (*[AttackTax(None, *price)] * ("attack" in what), *[BlockTax(None, *price)] * ("block" in what))


PREDICATE.add("can block an additional <integer> creatures [each combat]", lambda more: (BlocksMore(more),))
PREDICATE.add("can block an additional creature each combat for each <counted>", lambda each: (BlocksMore(1, each),))
ADJECTIVE.words({"goaded": IsGoaded()})


# The declaration as a whole.
STANDING.add(
    "no more than <integer> (creature|creatures) can (attack [<some>]) each combat",
    lambda most, whom: Standing(Players(), (DeclaresAtMost(most, whom),)),
)
STANDING.add(
    "no more than <integer> (creature|creatures) can block each combat",
    lambda most: Standing(Players(), (DeclaresAtMost(most, blocking=True),)),
)
RULE.add(
    "can't block with more than <integer> (creature|creatures)", lambda n: (DeclaresAtMost(n, own=True, blocking=True),)
)
RULE.add("must attack [<some>] with at least one creature each combat if able", lambda whom: (MustAttackWithOne(whom),))
RULE.add("can't attack <defenders>", lambda whom: (CantAttack(whom),))
PREDICATE.add(
    "can't <:attack|block> unless at least <integer> other creatures <:attack|block>",
    lambda how, count, same: require(how == same) or (NeedsCompany(count, Objects(), blocking=how == "block"),),
)
PREDICATE.add(
    "can't <:attack|block> unless <indefinite> also <:attacks|blocks>",
    lambda how, like, same: require(same[:-1] == how) or (NeedsCompany(1, like, blocking=how == "block"),),
)
STANDING.add(
    "if <some> attacks , <subject> [also] (attack|attacks) if able",
    lambda leaders, what: Standing(what, (MustJoin(leaders),)),
)
PREDICATE.add("must be blocked by <indefinite> if able", lambda like: (MustBeBlockedBy(like, blocking=True),))
PREDICATE.add(
    "must be blocked by (<integer> or more creatures) if able", lambda n: (MustBeBlockedBy(least=n, blocking=True),)
)
PREDICATE.words(
    {
        "must be blocked by exactly one creature if able": (MustBeBlockedBy(most=1, blocking=True),),
        "can't be blocked unless all creatures defending player controls block it": (BlockedOnlyBy(everyone=True),),
        "can block as though (it|they) were untapped": (BlocksWhileTapped(),),
        "(attacks|attack) without tapping": (AttacksUntapped(),),
    }
)
PREDICATE.add("(attacks|attack) <some> each combat if able", lambda whom: (MustAttack(whom),))
PREDICATE.add("(blocks|block) <some> each combat if able", lambda what: (MustBlock(what),))
STANDING.add(
    "<players> (choose|chooses) how <player's> creatures block",
    lambda who, whose: Standing(whose, (BlocksChosenBy(who),)),
)
CLAUSE.add(
    f"you choose which creatures block {THIS} and how those creatures block",
    lambda period: _this(period, Players(), BlocksChosenBy(You())),
)

# Evasion that is overlooked.
EVASION = Category[str]("evasion")
EVASION.add("<keyword name>", str)
EVASION.words({"landwalk [abilities]": "Landwalk"})
_WITHOUT = "creatures with <evasion>"
_AS_THOUGH = "as though they didn't have (<evasion>|<:those abilities>)"


def _overlooking(keyword: str, same: str) -> Qualities:
    require(same in (keyword, "those abilities"))
    return (BlocksAsThough(None, keyword),)


PREDICATE.add(f"can block {_WITHOUT} {_AS_THOUGH}", _overlooking)
STANDING.add(f"{_WITHOUT} can be blocked {_AS_THOUGH}", lambda *words: Standing(Objects(), _overlooking(*words)))
PREDICATE.add(
    "can block <description> as though it had <keyword name>", lambda what, name: (BlocksAsThough(what, name, True),)
)

# Banding (CR 702.22).
KEYWORD.add("bands with other <description>", lambda quality: of_itself(BandsWithOther(quality)))

Category[bool]("bands with other").token(lambda token: token == '"bands with other"' or None)
PREDICATE.add("loses all <bands with other> abilities", lambda _: (LoseBandsWithOther(),))
QUALIFIER.add("banded with <particular>", BandedWith)

PREDICATE.words({"can only attack alone": (AttacksOnlyAlone(),)})
PREDICATE.add("can attack <things> as though it didn't have defender", lambda whom: (IgnoresDefender(whom),))
PREDICATE.add("can attack <things> as though those creatures had haste", lambda whom: (AttacksAsThoughHasty(whom),))
IS.words({"attacked you during their last turn": AttackedYouLastTurn()})
DEED.words({"(is|are) no longer goaded": Lasting(Standing(SUBJECT, (NoLongerGoaded(),)))})

PREDICATE.words(
    {"(its|their) activated abilities with {T} in their costs can't be activated": (CantActivate(only_tapping=True),)}
)

PREDICATE.words(
    {"can't be the targets of spells or activated abilities": (CantBeTargeted(False, spares_triggers=True),)}
)
RULE.words({"can't be the targets of spells or activated abilities": (CantBeTargeted(False, spares_triggers=True),)})
QUALIFIER.words({"that don't have a name": Nameless()})
