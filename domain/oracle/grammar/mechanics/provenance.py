"""How an object came to be where it is, and the details of a spell or ability on the stack."""

from functools import reduce

from domain.abilities import provenance as v
from domain.abilities import stack_details as d
from domain.abilities.activations import ActivatesMore
from domain.abilities.aiming import TargetsOf
from domain.abilities.amounts import Count, Number, OneIf, Sum, Variety
from domain.abilities.casting_restrictions import CantBeCounteredBy
from domain.abilities.conditions import Compares, Fits
from domain.abilities.effects.flow import By
from domain.abilities.effects.game import DrawGame
from domain.abilities.filters import Comparison, HasKeyword, Is, Not, ProtectedBy
from domain.abilities.kinds import Cost, Standing
from domain.abilities.node import Amount, Selector
from domain.abilities.patterns import Enters
from domain.abilities.relations import Aspect, HasOneTarget, ItsController, Shares, TargetingOnly
from domain.abilities.restrictions import CantUntap
from domain.abilities.selectors import Attached, SourceAsSpell
from domain.mechanics.days_and_turns import ReduceSpeed
from domain.mechanics.designations import Title
from domain.mechanics.faces import BackFaceUp
from domain.mechanics.game_designations import SPEED
from domain.mechanics.soulbond import PairedWithOne
from domain.mechanics.trading import PayManaCost, SacrificeAndReturn
from domain.oracle.grammar import forms
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.costs import PART
from domain.oracle.grammar.descriptions import STACK, narrowed
from domain.oracle.grammar.forms import CLAUSE, verb
from domain.oracle.grammar.nouns import PARTICULAR, THING
from domain.oracle.grammar.numbers import COUNTED, TERM, VARIETY
from domain.oracle.grammar.predicates import PREDICATE
from domain.oracle.grammar.qualifiers import ATTRIBUTE, FEATURE, QUALIFIER
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.triggers import HAPPENING, Trigger
from domain.oracle.pronouns import SUBJECT, Pronoun, Refers
from domain.oracle.syntax import require

QUALIFIER.add("that used to be (<particular>|one of <things>)", v.UsedToBe)
QUALIFIER.words({"that (was|were) cast this turn": v.CastThisTurn(), "that you drew last this turn": v.DrawnLast()})
QUALIFIER.words({"other than the one that became ~": Not(Is(SourceAsSpell()))})
QUALIFIER.add("whose controller <player predicate> as you cast ~", lambda so: v.WhenTargeted(ItsController(so)))
ATTRIBUTE.add("paired with <particular>", PairedWithOne)
CONDITION.add("<someone> protects <particular>", lambda who, what: Fits(what, (ProtectedBy(who),)))
CONDITION.add("<particular> started the turn untapped", lambda what: Fits(what, (v.StartedTurnUntapped(),)))
FEATURE.words({"the same controller !(as)": Shares(Aspect.CONTROLLER, Pronoun(Refers.TARGET))})
PARTICULAR.words({"the creature returned to pay ~ 's cost": d.ReturnedAsCost()})
THING.add("each <bare description> that became a creature this way", lambda _: SUBJECT)
HAPPENING.add(
    "<one indefinite> enters transformed",
    lambda what: Trigger((Enters(narrowed(what, BackFaceUp(), v.NotItsModalBack())),)),
)


@COUNTED("abilities among <keyword names> that <particular> has")
def _keywords_of(names: tuple[str, ...], what: Selector) -> Amount:
    each: list[Amount] = [OneIf(Fits(what, (HasKeyword(name),))) for name in names]
    return reduce(Sum, each)


TERM.add("<object's> value of X", d.ValueOfX)
verb("double <object's> value of X", d.DoubleX)
COUNTED.add("targets that <particular> has", d.TargetCount)
CONDITION.words(
    {
        "both targets are still legal as this ability resolves": Compares(
            Count(TargetsOf()), Comparison.EXACTLY, Number(2)
        )
    }
)
verb(
    "change the target of <objects> to <some>",
    lambda what, to: (
        require(what.specific or what.contains((HasOneTarget, TargetingOnly))) or d.ChangeTargetTo(what, to)
    ),
)
verb("reselect <object's> target at random", d.ChangeTargetTo)
HAPPENING.add(
    "<one indefinite> is put onto the stack",
    lambda what: (
        require(what.zones == STACK and HasOneTarget() in what.filters) or Trigger((d.IsStackedWithTargets(what),))
    ),
)
verb(
    "pay <object's> mana cost [reduced by <:{1}|{2}|{3}>]",
    lambda of, less: PayManaCost(of, int(less[1]) if less else 0),
)
PART.words({"pay enchanted creature 's mana cost": Cost(actions=(PayManaCost(Attached()),))})
forms.ACTS.add("simultaneously sacrifices <particular> and returns <particular> to the battlefield", SacrificeAndReturn)

PREDICATE.add("can't be countered by <description>", lambda by: require(by.zones == STACK) or (CantBeCounteredBy(by),))
PREDICATE.words({"can't become untapped": (CantUntap(),)})
STANDING.add(
    "each <:loyalty|exhaust> ability of <things> can be activated any number of times",
    lambda keyword, what: Standing(what, (ActivatesMore(keyword.capitalize(), without_limit=True),)),
)
CLAUSE.words({"the game is a draw": DrawGame()})
TERM.add("<player's> speed", lambda whose: require(whose.specific) or Title(SPEED, whose), fallback=True)
verb("reduce <player's> speed by 1", lambda whose: By(whose, ReduceSpeed()))
VARIETY.words({"different mana (cost|costs)": Variety.MANA_COSTS})
