"""Effects that limit or tax casting spells, activating abilities, playing lands and choosing targets."""

from domain.abilities import restrictions as r
from domain.abilities.amounts import ANY_NUMBER, ZERO, Number, X, beyond_the_first
from domain.abilities.casting_abilities import PaidOnlyWith, PaysTaxWithLife
from domain.abilities.casting_restrictions import (
    CantActivateAny,
    CantPayLife,
    CantPlayLands,
    CastAsThoughFlash,
    CastOnlyIf,
    CastsOnlyAsSorcery,
    CostChange,
    CostsAtLeast,
    ExtraLands,
    MustTarget,
    XPaidWith,
)
from domain.abilities.conditions import During, Fits, Negated
from domain.abilities.described_objects import Objects
from domain.abilities.filters import Comparison, Not, OfType, OwnedBy, Targeting
from domain.abilities.kinds import Standing
from domain.abilities.node import Filter, Selector
from domain.abilities.relations import WasIn
from domain.abilities.replacements import ExiledUnlessCast
from domain.abilities.scripts import LimitX, Uncopiable
from domain.abilities.selectors import Source, Union, You
from domain.abilities.stack_details import TargetCount
from domain.events.terms import CardType, Zone
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import SPELL, Place, narrowed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.predicates import PREDICATE, RULE, Qualities
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import SENTENCE, Standings, provided
from domain.oracle.grammar.triggers import STEPS
from domain.oracle.syntax import require, said

COUNTED.words({"target beyond the first": beyond_the_first(TargetCount(Source()))})


@SENTENCE("<standing> if it targets <some>")
def _if_it_targets(effect: Standing, what: Selector) -> Standings:
    require(effect.subject == Source() and effect.contains(CostChange))
    return provided((effect,), Fits(Source(), (Targeting(what),)))


SENTENCE.add(
    "players can't pay life or sacrifice <bare description> to cast spells or activate abilities",
    lambda what: (Standing(EVERYONE, (CantPayLife(),)), Standing(what, (r.CantBeSacrificed(as_cost=True),))),
)


STANDING.add(
    "each spell that would cost less than <integer> mana to cast costs <integer> mana to cast",
    lambda less, least: require(less == least) or Standing(Objects((SPELL,), (Zone.STACK,)), (CostsAtLeast(least),)),
)
STANDING.add(
    "spend only <color> [and/or <color>] mana on X",
    lambda *colors: Standing(Source(), (XPaidWith("".join(filter(None, colors))),)),
)
STANDING.add(
    "while an opponent is choosing targets as part of casting a spell they control or activating an ability they"
    " control , that player must choose at least one <bare description> on the battlefield if able",
    lambda what: Standing(OPPONENTS, (MustTarget(what),)),
)
STANDING.add(
    "any player may cast <description> as though they had flash", lambda what: Standing(what, (CastAsThoughFlash(),))
)
STANDING.add(
    "<players> can't activate planeswalkers ' loyalty abilities",
    lambda who: Standing(who, (CantActivateAny(Objects((OfType(CardType.PLANESWALKER),)), only_loyalty=True),)),
)

RULE.words({"can cast spells only any time they could cast a sorcery": (CastsOnlyAsSorcery(),)})
RULE.words({"can't play lands": (CantPlayLands(),), "can't draw cards": (r.DrawsAtMost(0),)})
PREDICATE.add(
    "can be the (target|targets) of spells and abilities [<:you control>] as though (it|they) didn't have hexproof",
    lambda yours: (r.IgnoresHexproof(You() if yours else None),),
)
PREDICATE.add(
    "can be the target of spells and abilities controlled by <players> as though it didn't have shroud",
    lambda who: (r.IgnoresHexproof(who, shroud=True),),
)


CLAUSE.words({"X can't be 0": LimitX(Comparison.MORE, ZERO)})
CLAUSE.add("X can't be greater than <amount>", lambda most: LimitX(Comparison.AT_MOST, most))
CLAUSE.add("X must be <bound>", lambda bound: LimitX(*bound))
LINE.add(
    "spend only mana produced by <description> to cast ~ [<:for its alternative cost>] .",
    lambda sources, way: (PaidOnlyWith(sources, "alternative" if way else ""),),
)
LINE.words(
    {
        "rather than pay {2} for each previous time you 've cast ~ from the command zone this game , pay 2 life that"
        " many times .": (PaysTaxWithLife(),)
    }
)


RULE.add("can't activate abilities of <description>", lambda of: (CantActivateAny(of),))
RULE.words({"can't activate abilities that aren't mana abilities": (CantActivateAny(None, True),)})
RULE.words({"may play any number of lands on each of your turns": (ExtraLands(ANY_NUMBER),)})

STANDING.add(
    "you can't cast ~ during your first , second , or third turns of the game",
    lambda: Standing(
        Source(), (CastOnlyIf(Negated(said(CONDITION, "it's your first, second, or third turn of the game"))),)
    ),
)
STANDING.add(
    "your opponents and <description> can be the targets of spells and abilities you control as though they didn't"
    " have hexproof",
    lambda what: Standing(Union((OPPONENTS, what)), (r.IgnoresHexproof(You()),)),
)


@RULE("can't play <bare description> [from <place>] [<qualifier>]", fallback=True)
def _only_some_lands(lands: Objects, place: Place | None, more: Filter | None) -> Qualities:
    require(OfType(CardType.LAND) in lands.filters and (place or more or lands.filters[1:]))
    where = (WasIn(place[0]), *([OwnedBy(place[1])] if place[1] else [])) if place else ()
    return (CantPlayLands(narrowed(lands, *where, more).filters),)


RULE.add("may play up to <integer> additional lands", lambda more: (ExtraLands(Number(more)),))
RULE.words({"may play X additional lands": (ExtraLands(X()),)})

CONDITION.add("it 's <player's> <:upkeep|end step>", lambda whose, step: During(whose, said(STEPS, step)))
QUALIFIER.add("!(you) <players> (don't|doesn't) own", lambda who: Not(OwnedBy(who)))

CLAUSE.words({"this ability can't be copied": Uncopiable()})
STANDING.add(
    "if <some> would enter and it wasn't cast or no mana was spent to cast it , exile it instead",
    lambda what: Standing(what, (ExiledUnlessCast(with_mana=True),)),
)
