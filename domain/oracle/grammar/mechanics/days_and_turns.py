"""Titles, day and night, skipped and added steps, and ending the turn."""

from msgspec.structs import replace

from domain.abilities import restrictions as r
from domain.abilities.amounts import Number
from domain.abilities.combat_restrictions import MustAttack
from domain.abilities.conditions import Compares, Negated, TrueOf
from domain.abilities.effects.flow import Select, Sequence
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import Comparison
from domain.abilities.kinds import BATTLEFIELD, Activated, Standing
from domain.abilities.node import Condition, Effect, Selector
from domain.abilities.patterns import StepBegins, While
from domain.abilities.permissions import NoteMoment
from domain.abilities.selectors import Actor, Source, Target, ThePlayer, You
from domain.events.terms import Phase, Step
from domain.events.values import Expiry
from domain.mechanics import days_and_turns as c
from domain.mechanics.designations import Title
from domain.mechanics.entering import AsItEnters
from domain.mechanics.game_designations import BLESSING, MAX_SPEED, MONARCH, SPEED
from domain.oracle.grammar.conditions import CONDITION, IS
from domain.oracle.grammar.forms import ACTION, CLAUSE, verb
from domain.oracle.grammar.keywords import Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.grammar.numbers import TERM
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.predicates import PREDICATE, RULE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.sentences import NEXT, SENTENCE
from domain.oracle.grammar.triggers import HAPPENING, Trigger
from domain.oracle.grammar.verbs.game import ADDED
from domain.oracle.pronouns import Pronoun, Refers
from domain.oracle.syntax import Category, require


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
verb("skip (your|their) next <skipped>", lambda what: Lasting(Standing(Actor(), (r.Skips(what, once=True),))))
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
