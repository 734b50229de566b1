"""What follows "activate only" and "cast this spell only"."""

from domain.abilities.amounts import ONE, ZERO, CombatsSoFar
from domain.abilities.conditions import Both, Compares, During, Either
from domain.abilities.filters import Comparison
from domain.abilities.node import Condition
from domain.abilities.selectors import You
from domain.events.terms import Step
from domain.oracle.grammar.conditions import COMBAT
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.syntax import Category, require

_EARLY_STEPS = tuple(Step)[: list(Step).index(Step.BEGIN_COMBAT)]
# CR 506.7d: in the turn's first combat.
_BEFORE_ATTACKERS = Either(
    Both(During(EVERYONE, _EARLY_STEPS), Compares(CombatsSoFar(), Comparison.EXACTLY, ZERO)),
    Both(During(EVERYONE, (Step.BEGIN_COMBAT,)), Compares(CombatsSoFar(), Comparison.EXACTLY, ONE)),
)

TIMING = Category[Condition]("timing")
TIMING.add("if <condition>", lambda condition: condition)
TIMING.add("during <player's> turn", During)
TIMING.words({"during combat": During(EVERYONE, COMBAT)})
TIMING.words({"during the declare attackers step": During(EVERYONE, (Step.DECLARE_ATTACKERS,))})
TIMING.words({"during the declare blockers step": During(EVERYONE, (Step.DECLARE_BLOCKERS,))})
TIMING.add(
    "during <player's> <step>", lambda whose, steps: require(Step.BEGIN_COMBAT not in steps) or During(whose, steps)
)
TIMING.words({"during combat before blockers are declared": During(EVERYONE, COMBAT[:2])})
TIMING.words({"during combat after blockers are declared": During(EVERYONE, COMBAT[2:])})
TIMING.words(
    {
        "during any upkeep step": During(EVERYONE, (Step.UPKEEP,)),
        "before attackers are declared": _BEFORE_ATTACKERS,
    }
)
TIMING.add("during combat on <player's> turn", lambda whose: During(whose, COMBAT))
TIMING.words({"during your turn , before attackers are declared": Both(During(You()), _BEFORE_ATTACKERS)})
