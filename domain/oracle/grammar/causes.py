"""State triggers, and effects that make abilities trigger again or not at all."""

from domain.abilities import patterns as p
from domain.abilities import restrictions as r
from domain.abilities.ability_patterns import CostingX
from domain.abilities.amounts import Count, CountersOn, LifeTotal, Total
from domain.abilities.combat_patterns import Attacks, DealsDamage
from domain.abilities.conditions import Compares, Fits, Negated, TrueOf
from domain.abilities.described_objects import Objects
from domain.abilities.filters import ControlledBy, HasCounter, OfKind, Targeting
from domain.abilities.kinds import Standing
from domain.abilities.loss_patterns import ChangesHands
from domain.abilities.node import Condition, Pattern
from domain.abilities.other_triggers import CausesTrigger
from domain.abilities.selectors import Source, You
from domain.abilities.states import WhileSo
from domain.events.terms import ObjectKind
from domain.oracle.grammar.descriptions import ABILITY, STACK, narrowed
from domain.oracle.grammar.happenings import ACTS, ANYTHING, HOLE, about, dies
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import SENTENCE
from domain.oracle.grammar.triggers import HAPPENING, TRIGGER, Trigger
from domain.oracle.pronouns import Pronoun
from domain.oracle.syntax import Category, require

SENTENCE.add(
    "<standing> . ward abilities of those creatures don't trigger",
    lambda effect: (effect, Standing(effect.subject, (r.TriggersNothing((), "Ward"),))),
)


STANDING.add(
    "<cause> don't cause abilities [of <description>] to trigger",
    lambda causes, of: Standing(of or ANYTHING, (r.TriggersNothing(causes),)),
)
STANDING.add(
    "if <cause> causes a triggered ability of <some> to trigger , that ability triggers an additional time",
    lambda causes, of: Standing(of, (r.TriggersAgain(causes),)),
)
STANDING.add(
    "if (a triggered ability|an ability) of <some> triggers , (it|that ability) triggers an additional time",
    lambda of: Standing(of, (r.TriggersAgain(),)),
)


CAUSE = Category[tuple[Pattern, ...]]("cause")
CAUSING = Category[Pattern]("object causing")
CAUSING.words({"entering": p.Enters(HOLE), "dying": dies(HOLE), "attacking": Attacks(HOLE)})
CAUSING.words({"being dealt damage": DealsDamage(None, HOLE)})
CAUSING.words({"dealing combat damage to a player": DealsDamage(HOLE, EVERYONE, True)})


@CAUSE("[a|an] <bare description> [<:you control>] <object causing> [or <object causing>]")
def _cause(what: Objects, yours: str | None, *verbs: Pattern | None) -> tuple[Pattern, ...]:
    return tuple(about(verb, narrowed(what, ControlledBy(You())) if yours else what) for verb in verbs if verb)


CAUSE.add("you casting or copying <indefinite>", lambda what: (p.Casts(You(), what), p.Copies(You(), what)))


CAUSE.add(
    "<indefinite> entering under an opponent 's control",
    lambda what: (p.Enters(narrowed(what, ControlledBy(OPPONENTS))),),
)
TRIGGER.add(
    "whenever <cause> causes a triggered ability [<:of that creature>] to trigger",
    lambda causes, own: Trigger((CausesTrigger(causes, Objects((ABILITY,), STACK), bool(own)),)),
)


@TRIGGER("when <one condition>")
def _state_trigger(condition: Condition) -> Trigger:
    """Only for what can be counted on the table: "when you do" and "when it dies" are not states."""
    plain = condition.condition if isinstance(condition, Negated | TrueOf) else condition
    require(not condition.contains(Pronoun))
    counted = isinstance(plain, Compares) and isinstance(plain.left, Count | CountersOn | LifeTotal | Total)
    require(
        counted or (isinstance(plain, Fits) and plain.what == Source() and plain.contains((HasCounter, CountersOn)))
    )
    return Trigger((WhileSo(condition),))


_ABILITY = Objects((ABILITY,), STACK)
ACTS.add(
    "(activate|activates) an ability !(that isn't a mana) <qualifier>",
    lambda test: require(isinstance(test, Targeting)) or p.Activates(HOLE, what=narrowed(_ABILITY, test)),
)
ACTS.add(
    "(activate|activates) an ability with {X} in its activation cost",
    lambda: CostingX(p.Activates(HOLE, any_kind=True, what=_ABILITY)),
)
HAPPENING.add("an opponent gains control of <indefinite> from you", lambda what: Trigger((ChangesHands(You(), what),)))

ACTS.words({"(cast|casts) a card !(from|with|that)": p.Casts(HOLE, Objects((OfKind((ObjectKind.CARD,)),), STACK))})
