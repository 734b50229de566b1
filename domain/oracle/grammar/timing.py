"""What follows "activate only" and "cast this spell only"."""

from domain.abilities.amounts import ONE, ZERO, CombatsSoFar, Period
from domain.abilities.combat_patterns import Attacks
from domain.abilities.conditions import BlockersWereDeclared, Both, Compares, During, Either, Negated
from domain.abilities.filters import Comparison
from domain.abilities.node import Condition
from domain.abilities.selectors import You
from domain.events.terms import Step
from domain.mechanics.days_and_turns import FirstOfTheTurn
from domain.oracle.grammar.conditions import COMBAT, happened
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
TIMING.words({"during the end of combat step": During(EVERYONE, (Step.END_COMBAT,))})
TIMING.words({"during combat before blockers are declared": During(EVERYONE, COMBAT[:2])})
TIMING.words({"during combat after blockers are declared": Both(During(EVERYONE, COMBAT[2:]), BlockersWereDeclared())})
TIMING.words(
    {
        "during any upkeep step": During(EVERYONE, (Step.UPKEEP,)),
        "before attackers are declared": _BEFORE_ATTACKERS,
    }
)
TIMING.add(  # CR 503.2
    "during <player's> turn after their upkeep step",
    lambda whose: Both(During(whose), Negated(FirstOfTheTurn(Step.UPKEEP))),
)
TIMING.add("during combat on <player's> turn", lambda whose: During(whose, COMBAT))
TIMING.add(
    "during <player's> turn , before attackers are declared", lambda whose: Both(During(whose), _BEFORE_ATTACKERS)
)

_DECLARING = Both(During(EVERYONE, COMBAT[1:2]), Compares(CombatsSoFar(), Comparison.EXACTLY, ONE))
TIMING.words({"before blockers are declared": Either(_BEFORE_ATTACKERS, _DECLARING)})
_BEFORE_DAMAGE = Both(During(EVERYONE, COMBAT[1:3]), Compares(CombatsSoFar(), Comparison.EXACTLY, ONE))
TIMING.words({"before the combat damage step": Either(_BEFORE_ATTACKERS, _BEFORE_DAMAGE)})
TIMING.add("during the declare blockers step on <player's> turn", lambda whose: During(whose, (Step.DECLARE_BLOCKERS,)))
TIMING.words(
    {
        "during the declare attackers step and only if you 've been attacked this step": Both(
            During(EVERYONE, (Step.DECLARE_ATTACKERS,)), happened(Attacks(whom=You()), Period.THIS_COMBAT)
        )
    }
)

for _words, _step in (
    ("the end step", Step.END),
    ("the end of combat step", Step.END_COMBAT),
    ("combat", Step.BEGIN_COMBAT),
):
    # CR 506.7d-e: where a turn has several combats, only the first counts.
    _early = During(EVERYONE, tuple(Step)[: list(Step).index(_step)])
    _combats = Compares(CombatsSoFar(), Comparison.AT_MOST, ZERO if _step is Step.BEGIN_COMBAT else ONE)
    TIMING.words({f"before {_words}": _early if _step is Step.END else Both(_early, _combats)})

_OVER = Negated(During(EVERYONE, (*_EARLY_STEPS, *COMBAT)))
_BETWEEN = Both(Negated(During(EVERYONE, COMBAT)), Compares(CombatsSoFar(), Comparison.EXACTLY, ONE))
TIMING.words({"after combat": Either(_OVER, Either(_BETWEEN, Compares(CombatsSoFar(), Comparison.MORE, ONE)))})
