"""Titles, day and night, skipped and added steps, and ending the turn."""

from functools import reduce

from msgspec.structs import replace

from domain.abilities import restrictions as r
from domain.abilities.amounts import Number, Period
from domain.abilities.combat_restrictions import AttackersChosenByYou, MustAttack
from domain.abilities.conditions import Compares, During, Either, Negated, TrueOf
from domain.abilities.effects.flow import If, Repeat, Select, Sequence
from domain.abilities.effects.game import AddPhases
from domain.abilities.effects.lasting import Lasting
from domain.abilities.effects.zones import Exile
from domain.abilities.filters import Comparison
from domain.abilities.groups import Among, Formerly
from domain.abilities.kinds import BATTLEFIELD, Activated, Standing
from domain.abilities.node import Condition, Effect, Selector
from domain.abilities.patterns import BecomesUntapped, StepBegins, While
from domain.abilities.permissions import NoteMoment
from domain.abilities.picks import Target
from domain.abilities.selectors import Actor, Recalled, Source, ThePlayer, You
from domain.events.slots import Slot
from domain.events.terms import Phase, Step
from domain.events.values import Expiry
from domain.mechanics import days_and_turns as c
from domain.mechanics.ascend import BLESSING
from domain.mechanics.designations import Title
from domain.mechanics.entering import AsItEnters
from domain.mechanics.faces import PhasesOut
from domain.mechanics.game_designations import MAX_SPEED, MONARCH, SPEED, CantBecomeMonarch
from domain.mechanics.monarchy import AwaitsNewMonarch, BecomesMonarch, BeganTurnAsMonarch, OpponentCrownedInResponse
from domain.mechanics.phasing import CantPhase, PhasedOutNow, PhaseIn
from domain.oracle.grammar.conditions import CONDITION, IS, happened
from domain.oracle.grammar.forms import ACTION, CLAUSE, DEED, verb, verbs
from domain.oracle.grammar.happenings import ACTS as PLAYER_HAPPENING
from domain.oracle.grammar.happenings import DOES, HOLE
from domain.oracle.grammar.keywords import Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import DONE, EVERYONE, THING
from domain.oracle.grammar.numbers import TERM
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.predicates import PREDICATE, RULE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.sentences import NEXT, SENTENCE
from domain.oracle.grammar.timing import TIMING
from domain.oracle.grammar.triggers import HAPPENING, Trigger
from domain.oracle.grammar.verbs.game import ADDED
from domain.oracle.grammar.verbs.lasting import THIS_TURN, Duration, has, lasting
from domain.oracle.linking.mentions import zones_of
from domain.oracle.pronouns import SUBJECT, Pronoun, Refers
from domain.oracle.syntax import Category, require
from domain.rules.turn.changes import DrawsWithOthers, PhasesToCome, UntapsOneType


def _holds(title: str, level: int = 1) -> Condition:
    return Compares(Title(title, Actor()), Comparison.AT_LEAST, Number(level))


verb("become the monarch", lambda: c.TakeTitle(MONARCH))
PLAYERS.words({"the monarch": ThePlayer(_holds(MONARCH))})
CONDITION.words({"there is no monarch": Negated(TrueOf(EVERYONE, _holds(MONARCH)))})
CONDITION.words({"it 's day": c.IsNight(False), "it 's night": c.IsNight(True)})
CONDITION.add("it 's the first <added step> of the turn", c.FirstOfTheTurn)

IS.words({"('re|are|is) the monarch": _holds(MONARCH), "(have|has) the city 's blessing": _holds(BLESSING)})
IS.words({"have max speed": _holds(SPEED, MAX_SPEED), "don't have max speed": Negated(_holds(SPEED, MAX_SPEED))})
ACTION.words({"increase your speed": c.IncreaseSpeed()})
ACTION.words({"end the turn": c.EndTheTurn()})

TERM.words({"your speed": Title(SPEED, You())})


@LINE('max speed — <"line>')
def _max_speed(meaning: Meaning, line: str) -> Meaning:
    """CR 702.178. It functions where the ability that it grants does."""
    match meaning:
        case (Activated(only_if=None) as ability,) if ability.zones != BATTLEFIELD:
            return (replace(ability, only_if=_holds(SPEED, MAX_SPEED)),)
    return (f"As long as you have max speed | {line}",)


CLAUSE.add("it becomes <:day|night>", lambda time: c.BecomeDayOrNight(time == "night"))
CLAUSE.add("there (is|'s) an additional <added step> after this step", c.AddStep)

HAPPENING.words({"day becomes night or night becomes day": Trigger((c.DayAndNightChange(),))})
STANDING.words(
    {
        "if it 's neither day nor night , it becomes day as ~ enters": Standing(
            Source(), (AsItEnters(c.BecomeDayOrNight(False)),), c.IsNight(None)
        )
    }
)
STANDING.add("skip your <skipped>", lambda what: require(what != "turn") or Standing(You(), (r.Skips(what),)))
STANDING.add(
    "if <someone> would begin an extra turn , that player skips that turn instead",
    lambda who: Standing(who, (r.Skips("extra turn"),)),
)

SKIPPED = Category[str]("skipped")
SKIPPED.words(
    {f"{step} (step|steps)": step for step in ("untap", "upkeep", "draw")} | {"combat phase": "combat", "turn": "turn"}
)
SKIPPED.words({"main (phase|phases)": Phase.MAIN, "combat phases": Phase.COMBAT})
verb(
    "skip (your|their) next <skipped> [<:this turn>]",
    lambda what, soon: lasting(Standing(Actor(), (r.Skips(what, once=True),)), THIS_TURN if soon else None),
)
verb(
    "skip the <skipped> of that turn",
    lambda what: Lasting(Standing(Actor(), (r.Skips(what, once=True),), c.InAddedTurn())),
)
RULE.add("(skip|skips) (your|their) <skipped>", lambda what: require(what != "turn") or (r.Skips(what),))

STEP = Category[Step]("added step")
STEP.words({"upkeep [step]": Step.UPKEEP, "end step": Step.END})
verb("get an additional <added step> after this step", lambda step: c.AddStep(step, for_actor=True))
ADDED.words({"an additional beginning phase": (Phase.BEGINNING,)})
NEXT.words({"the beginning of that turn 's end step": While(StepBegins((Step.END,), EVERYONE), c.InAddedTurn())})


@SENTENCE("during target <player noun> 's next turn , <standing>")
def _during_next_turn(who: Selector, effect: Standing) -> Effect:
    require(not effect.condition and not any(quality.fixes_subject for quality in effect.qualities))
    whose = Pronoun(Refers.TARGET)
    timed = replace(effect, condition=c.TheirNextTurn(whose))
    lasts = Lasting(timed, Expiry.CONDITION, ends_unless=c.TheirNextTurn(whose, to_come=True))
    return Sequence((Select(Target(who)), NoteMoment(), lasts))


PREDICATE.add("(attacks|attack) [<particular>] if able", lambda whom: (MustAttack(whom),))


ACTION.words({"end the combat phase": c.EndTheCombat()})
CLAUSE.add(
    "after the second main phase this turn , there 's <added phases>",
    lambda phases: c.AddPhasesLater(Standing(You(), (PhasesToCome(phases),)), Expiry.END_OF_TURN),
)
TIMING.add("during <player's> untap step", lambda whose: During(whose, (Step.UNTAP,)))
DOES.words({"become untapped": BecomesUntapped(HOLE)})
DEED.add(
    "doesn't untap during its controller 's next <integer> untap steps",
    lambda count: Sequence(
        (NoteMoment(), has((r.DoesntUntap(),), Duration(Expiry.CONDITION, c.WithinUntapSteps(SUBJECT, count))))
    ),
)
RULE.words({"draw a card during each opponent 's draw step": (DrawsWithOthers(),)})
RULE.add(
    "choose <listed card types> during their untap step and can untap only permanents of that type in it",
    lambda types: (UntapsOneType(types),),
)
CONDITION.add(
    "it happened during <player's> last combat that <happening>",
    lambda whose, trigger: reduce(
        Either, (happened(c.InLastCombatOf(pattern, whose), Period.THIS_GAME) for pattern in trigger.patterns)
    ),
)
CLAUSE.add("you choose which creatures attack this turn", lambda: has((AttackersChosenByYou(),), THIS_TURN, EVERYONE))

PLAYER_HAPPENING.words({"(become|becomes) the monarch": BecomesMonarch(HOLE)})
IS.words({"(were|was) the monarch as the turn began": BeganTurnAsMonarch()})
RULE.words({"can't become the monarch": (CantBecomeMonarch(),)})


@verbs("exile <objects> until an opponent becomes the monarch")
def _until_crowned(what: Selector) -> Effect:
    require(zones_of(what) == BATTLEFIELD)
    waiting = Lasting(Standing(Among(Recalled(Slot.EXILED), moved=True), (AwaitsNewMonarch(),)))
    return If(Negated(OpponentCrownedInResponse()), Sequence((Exile(what), waiting)))


PREDICATE.add("can't phase <:in|out>", lambda way: (CantPhase(way == "out"),))
DEED.words({"(phases|phase) in": PhaseIn(SUBJECT)})
DOES.words({"phase out": PhasesOut(HOLE)})
DONE.words({"[that] phased out": Slot.PHASED_OUT})
THING.add("all phased-out <bare description>", lambda what: Formerly(PhasedOutNow(), what.filters))


CLAUSE.add(
    "you get <number> additional upkeep (step|steps) after this phase",
    lambda count: If(During(You()), Repeat(AddPhases((Phase.BEGINNING,), only=Step.UPKEEP), count)),  # CR 500.10a
)


@SENTENCE("during that turn , <standing>")
def _during_added_turn(effect: Standing) -> Effect:
    require(not effect.condition and not any(quality.fixes_subject for quality in effect.qualities))
    return Lasting(replace(effect, condition=c.InAddedTurn()))
