"""What has happened in combat, and restrictions and requirements for a later combat."""

from collections.abc import Callable
from functools import reduce

from msgspec.structs import replace

from domain.abilities.amounts import ONE, Count, Period
from domain.abilities.changes import SetSize
from domain.abilities.combat_patterns import BecomesBlocked, Blocks, GoesUnblocked
from domain.abilities.combat_restrictions import MustAttack
from domain.abilities.conditions import Compares, During, Either
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import AnyOf, Attacking, Blocking, Comparison, OfType
from domain.abilities.kinds import Standing
from domain.abilities.node import Condition, Effect, Pattern, Selector
from domain.abilities.patterns import StepBegins, While
from domain.abilities.permissions import NoteMoment
from domain.abilities.picks import Chosen, Target
from domain.abilities.relations import BlockedBy
from domain.abilities.selectors import Affected, ControllerOf, Players, Source, Union
from domain.events.facts import Relation
from domain.events.terms import CardType, Step
from domain.events.values import Expiry
from domain.mechanics.combat_history import (
    Alone,
    AttacksWithPower,
    BecomesSaddled,
    BeingAttackedBy,
    BlocksWeaker,
    EntersAttacking,
    InAddedPhase,
    InExtraTurn,
    InLastTurnOf,
    KeywordResolves,
    NthBlock,
    SinceLastTurn,
    SinceLastUpkeep,
    TheirNextCombat,
    TurnsBegun,
)
from domain.mechanics.days_and_turns import TheirNextTurn
from domain.mechanics.designations import PerformedWith
from domain.mechanics.totals import Helps
from domain.oracle.grammar.conditions import COMBAT, CONDITION, happened
from domain.oracle.grammar.descriptions import CREATURE
from domain.oracle.grammar.forms import CLAUSE, DEED
from domain.oracle.grammar.happenings import ACTS, DOES, HOLE
from domain.oracle.grammar.history import HAPPENED
from domain.oracle.grammar.mechanics.defining import about
from domain.oracle.grammar.nouns import THING
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.predicates import PREDICATE, Qualities
from domain.oracle.grammar.qualifiers import ATTRIBUTE, QUALIFIER, ever
from domain.oracle.grammar.sentences import NEXT, SENTENCE, done_by, later, whenever
from domain.oracle.grammar.timing import TIMING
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
COUNTED.add("(player|players) attacked by <things>", lambda what: Count(BeingAttackedBy(what)))
_NOT_BATTLES = Union((Players(), Objects((OfType(CardType.PLANESWALKER),))))
THING.add("a player or planeswalker attacked by <things>", lambda what: Chosen(BeingAttackedBy(what, _NOT_BATTLES)))
QUALIFIER.words({"attacking the same player or planeswalker as ~": Attacking(BeingAttackedBy(Source(), _NOT_BATTLES))})
QUALIFIER.add("<particular> blocked this turn", lambda by: ever(Blocks(Affected(), by, passive=True)))
QUALIFIER.add("crewed by <particular> this turn", lambda by: ever(Helps(by, Affected(), (Relation.CREW,))))
DOES.words({"fight": PerformedWith(HOLE, "fight")})
HAPPENED.words({"(was|were) blocked !(by)": BecomesBlocked(HOLE)})
DOES.add("blocks <integer> or more creatures", lambda count: require(count > 1) or NthBlock(HOLE, count))
DOES.add(
    "becomes blocked by <integer> or more creatures",
    lambda count: require(count > 1) or NthBlock(HOLE, count, passive=True),
)
DOES.add(
    "<:blocks|becomes blocked by> a weaker creature",
    lambda how: BlocksWeaker(HOLE, Objects((CREATURE,)), how != "blocks"),
)
ACTS.add("(attack|attacks) with creatures with total power <integer> or greater", lambda n: AttacksWithPower(HOLE, n))
TIMING.add(
    "during combat before blockers are declared or <timing>", lambda other: Either(During(Players(), COMBAT[:2]), other)
)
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
DEED.add(f"<predicates> {_ITS_NEXT}", lambda rules, period: _next_time(rules, period, ControllerOf(SUBJECT)))
DEED.add(
    f"attacks [<particular>] {_ITS_NEXT} if able",
    lambda whom, period: _next_time((MustAttack(whom),), period, ControllerOf(SUBJECT)),
)
CLAUSE.add(
    "that player <player rule> during that player 's next turn",
    lambda rule: done_by(THAT_PLAYER, (_next_time(rule, "turn", SUBJECT),)),
    fallback=True,
)


@CLAUSE("during the next turn of <players> , <standing> , and <standing>")
def _in_their_turn(whose: Selector, *effects: Standing) -> Effect:
    require(not any(effect.condition for effect in effects))
    timed = (Standing(effect.subject, _rules_only(effect.qualities), TheirNextTurn(whose)) for effect in effects)
    ends = TheirNextTurn(whose, to_come=True)
    return Sequence((NoteMoment(), *(Lasting(effect, Expiry.CONDITION, ends_unless=ends) for effect in timed)))


NEXT.add(
    "the beginning of <player's> next declare attackers step",
    lambda whose: StepBegins((Step.DECLARE_ATTACKERS,), whose),
)


@CLAUSE("at the beginning of the <:declare attackers|end> step on <player's> next turn , <clauses>")
def _in_their_next_turn(step: str, whose: Selector, effect: Effect) -> Effect:
    begins = StepBegins((Step.END if step == "end" else Step.DECLARE_ATTACKERS,), whose)
    return Sequence((NoteMoment(), later(While(begins, TheirNextTurn(whose)), effect)))


SENTENCE.add(
    "<trigger> this combat , <sentence>", lambda *parts: replace(whenever(*parts), expiry=Expiry.END_OF_COMBAT)
)


@SENTENCE("until the end of !(your) <player's> next turn , <trigger> , <sentence>", fallback=True)
def _through_their_next_turn(whose: Selector, trigger: Trigger, effect: Effect) -> Effect:
    ends = TheirNextTurn(SUBJECT, to_come=True)
    return about(whose, NoteMoment(), replace(whenever(trigger, effect), expiry=Expiry.CONDITION, ends_unless=ends))


@CLAUSE("this turn and next turn , <standing> [, <standing>] [, and <standing>]")
def _for_two_turns(*effects: Standing | None) -> Effect:
    two = Duration(Expiry.CONDITION, Compares(TurnsBegun(), Comparison.AT_MOST, ONE))
    return Sequence((NoteMoment(), *(lasting(effect, two) for effect in effects if effect)))


PREDICATE.add("(has|have) base power equal to <amount>", lambda amount: (SetSize(amount, None),))


CONDITION.add("it has happened since your last turn that <happening>", lambda it: _ever(it, SinceLastTurn))
