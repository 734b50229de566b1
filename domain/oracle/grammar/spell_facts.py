"""What text asks about spells: when they were cast, what they target, and what went into their costs."""

from domain.abilities.activations import HeldSinceLastTurnBegan, SourceOf
from domain.abilities.aiming import HasTargets, TargetsOf
from domain.abilities.amounts import Occurrences, TimesActivated, TimesPaid
from domain.abilities.arrivals import PutThereBy, Surveilled
from domain.abilities.casting_abilities import ADDITIONAL
from domain.abilities.casting_history import AnnouncedX, LastCast, PaidWithMana, SharedTypes, WasNthCast
from domain.abilities.conditions import Fits, IsIn
from domain.abilities.counter_patterns import LosesCounters
from domain.abilities.described_objects import Objects
from domain.abilities.filters import AllOf, Attacking, ControlledBy, HasKeyword, Not
from domain.abilities.occasions import Involved
from domain.abilities.patterns import Activates, Arrives, Casts
from domain.abilities.relations import ArrivedThisTurn, TargetingOnly
from domain.abilities.selectors import Actor, Affected, Source, You
from domain.events.objects import Verb
from domain.events.terms import Zone
from domain.mechanics.dungeons import IsDungeon
from domain.mechanics.mana_spent import ManaSpentOn
from domain.oracle.grammar.conditions import CONDITION, IS, SOME, counts
from domain.oracle.grammar.descriptions import BATTLEFIELD, HEAD, STACK, narrowed
from domain.oracle.grammar.happenings import ACTS, ANY_SPELL, ANYTHING
from domain.oracle.grammar.nouns import PARTICULAR, THING
from domain.oracle.grammar.nouns import SOME as SOME_THING
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.grammar.qualifiers import FEATURE, QUALIFIER
from domain.oracle.grammar.triggers import HAPPENING, Trigger
from domain.oracle.syntax import require, said

CONDITION.add(
    "<particular> (is|'s|was) the <ordinal> <bare description> you cast this turn",
    lambda what, nth, like: require(like.zones == STACK) or WasNthCast(what, nth, like),
)
CONDITION.add("<particular> targets only <some>", lambda what, only: Fits(what, (TargetingOnly(only),)))
CONDITION.words({"~ is on the stack": IsIn(Source(), Zone.STACK)})
PARTICULAR.words({"the spell most recently cast this turn": LastCast()})
SOME_THING.add(
    "any of the objects involved <period> when <happening>",
    lambda period, trigger: Involved(Occurrences(trigger.patterns[0], period)),
)
THING.words({"the permanents ~ targets": TargetsOf()})
FEATURE.add("the ability <granted ability>", HasKeyword)
FEATURE.words({"one or more targets": HasTargets(), "enchant creature": HasKeyword("Enchant creature")})
TERM.words({"the X chosen for ~": AnnouncedX()})
COUNTED.add("card type they share with <among>", lambda others: SharedTypes(Affected(), others))
COUNTED.add("additional <mana> you paid", lambda _: TimesPaid(ADDITIONAL))
COUNTED.add(
    "{E} you 've paid or lost this turn",
    lambda: Occurrences(LosesCounters("energy", You()), summed=True),
)
COUNTED.add("<color> mana from <one indefinite> spent to <paid for>", lambda it, by, what: ManaSpentOn(what, it, by))
HAPPENING.add(
    "<someone> (cast|casts) a spell or (activate|activates) an ability using mana from <one indefinite>",
    lambda who, source: Trigger(
        tuple(PaidWithMana(it, source) for it in (Casts(who, ANY_SPELL), Activates(who, any_kind=True)))
    ),
)
ACTS.add(
    "(spend|spends) <integer> or more mana to activate an ability that isn't a mana ability",
    lambda least: PaidWithMana(said(ACTS, "activate an ability that isn't a mana ability"), least=least),
)
HAPPENING.add(
    "one or more <counters> are removed from <indefinite>", lambda kind, of: Trigger((LosesCounters(kind, of),))
)
PARTICULAR.add("the source of <particular>", SourceOf)
COUNTED.words({"times this ability has been activated this turn": TimesActivated()})
CONDITION.add(
    "you 've controlled <particular> continuously since the beginning of your most recent turn",
    lambda what: Fits(what, (ControlledBy(You()), HeldSinceLastTurnBegan())),
)
HAPPENING.add(
    "!(you) <someone> plays a land from exile",
    lambda who: Trigger((Arrives(ANYTHING, BATTLEFIELD, Zone.EXILE, Verb.PLAY, who),)),
)
QUALIFIER.words(
    {
        "that were put there by a spell or ability you controlled": PutThereBy(You()),
        "you 've surveilled this turn": Surveilled(),
        "that were put there from anywhere other than the battlefield this turn": AllOf(
            (ArrivedThisTurn(), Not(ArrivedThisTurn(Zone.BATTLEFIELD)))
        ),
    }
)
IS.add(
    "(is|are) being attacked [<:by you>]",
    lambda by_you: counts(SOME, narrowed(Objects((Attacking(Actor()),)), ControlledBy(You()) if by_you else None)),
)
HEAD.words({"dungeon": Objects((IsDungeon(),), (Zone.COMMAND,))})
