"""What has happened in combat, and restrictions and requirements for a later combat."""

from collections.abc import Callable
from functools import reduce

from domain.abilities.amounts import Period
from domain.abilities.combat_patterns import GoesUnblocked
from domain.abilities.combat_restrictions import MustAttack
from domain.abilities.conditions import Either
from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import AnyOf, Blocking
from domain.abilities.kinds import Standing
from domain.abilities.node import Condition, Effect, Pattern, Selector
from domain.abilities.patterns import StepBegins, While
from domain.abilities.permissions import NoteMoment
from domain.abilities.relations import BlockedBy
from domain.abilities.selectors import ControllerOf, Target, You
from domain.events.terms import Step
from domain.events.values import Expiry
from domain.mechanics.combat_history import (
    Alone,
    BecomesSaddled,
    BeingAttackedBy,
    EntersAttacking,
    InAddedPhase,
    InExtraTurn,
    InLastTurnOf,
    KeywordResolves,
    SinceLastUpkeep,
    TheirNextCombat,
)
from domain.mechanics.days_and_turns import TheirNextTurn
from domain.oracle.grammar.conditions import CONDITION, happened
from domain.oracle.grammar.forms import CLAUSE, DEED
from domain.oracle.grammar.happenings import DOES, HOLE
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.predicates import Qualities
from domain.oracle.grammar.qualifiers import ATTRIBUTE, QUALIFIER
from domain.oracle.grammar.sentences import NEXT, done_by, later
from domain.oracle.grammar.triggers import Trigger
from domain.oracle.grammar.verbs.lasting import Duration, lasting
from domain.oracle.pronouns import SUBJECT, THAT_PLAYER
from domain.oracle.syntax import require

DOES.words({"attack and aren't blocked": GoesUnblocked(HOLE), "enters attacking": EntersAttacking(HOLE)})
DOES.words({"becomes crewed": KeywordResolves(HOLE, "Crew"), "becomes saddled": BecomesSaddled(HOLE)})
DOES.add("mentors <indefinite>", lambda other: KeywordResolves(HOLE, "Mentor", other))
ATTRIBUTE.words({"attacking or blocking alone": AnyOf((Alone(False), Alone(True)))})
QUALIFIER.words({"that 's attacking alone": Alone(False)})
QUALIFIER.add("blocking target <description>", lambda foe: Blocking(Target(foe)))
ATTRIBUTE.add("blocking or blocked by <some>", lambda foe: AnyOf((Blocking(foe), BlockedBy(foe))))
PLAYERS.add("the (player|players) attacked by <things>", BeingAttackedBy)
CONDITION.words({"it 's an extra turn": InExtraTurn(), "it 's that combat": InAddedPhase()})


def _ever(trigger: Trigger, narrowed: Callable[[Pattern], Pattern]) -> Condition:
    return reduce(Either, (happened(narrowed(pattern), Period.THIS_GAME) for pattern in trigger.patterns))


CONDITION.add(
    "it happened during <player's> last turn that <happening>",
    lambda whose, trigger: _ever(trigger, lambda pattern: InLastTurnOf(pattern, whose)),
)
CONDITION.add("it has happened since your last upkeep that <happening>", lambda it: _ever(it, SinceLastUpkeep))


def _rules_only(qualities: Qualities) -> Qualities:
    """The layers do not run again whenever such a condition changes."""
    require(not any(quality.fixes_subject for quality in qualities))
    return qualities


@DEED("<predicates> <duration> while <condition>")
def _while(qualities: Qualities, time: Duration, condition: Condition) -> Effect:
    return lasting(Standing(SUBJECT, _rules_only(qualities), condition), time)


def _next_time(qualities: Qualities, period: str, whose: Selector) -> Effect:
    kind = TheirNextTurn if period == "turn" else TheirNextCombat
    timed = Standing(SUBJECT, _rules_only(qualities), kind(whose))
    return Sequence((NoteMoment(), Lasting(timed, Expiry.CONDITION, ends_unless=kind(whose, to_come=True))))


_ITS_NEXT = "during its controller 's next <:turn|combat phase>"
DEED.add(f"<predicates> {_ITS_NEXT}", lambda *parts: _next_time(*parts, ControllerOf(SUBJECT)))
DEED.add(
    f"attacks [<particular>] {_ITS_NEXT} if able",
    lambda whom, period: _next_time((MustAttack(whom),), period, ControllerOf(SUBJECT)),
)
CLAUSE.add(
    "that player <player rule> during that player 's next turn",
    lambda rule: done_by(THAT_PLAYER, (_next_time(rule, "turn", SUBJECT),)),
    fallback=True,
)
NEXT.add(
    "the beginning of <player's> next declare attackers step",
    lambda whose: StepBegins((Step.DECLARE_ATTACKERS,), whose),
)
CLAUSE.add(
    "at the beginning of the declare attackers step on your next turn , <clauses>",
    lambda effect: Sequence(
        (NoteMoment(), later(While(StepBegins((Step.DECLARE_ATTACKERS,), You()), TheirNextTurn(You())), effect))
    ),
)
