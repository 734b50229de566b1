"""Casting a card at another time or from another place."""

from domain.abilities.casting_abilities import Afterwards, AlternativeCost, Special
from domain.abilities.changes import LoseAbilities
from domain.abilities.conditions import Both, Fits, WasCast
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import If, Sequence
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.lasting import Delayed
from domain.abilities.effects.zones import Exile, PutIntoLibrary
from domain.abilities.filters import AllOf, HasCounter, HasKeyword, OwnedBy
from domain.abilities.kinds import Cost, Standing, Static
from domain.abilities.node import Effect
from domain.abilities.patterns import Performs
from domain.abilities.relations import WasIn
from domain.abilities.selectors import Recalled, Source, Union, You
from domain.events.facts import Later
from domain.events.slots import Slot
from domain.events.terms import Step, Zone
from domain.mechanics import casting_later
from domain.mechanics.copies import CopySpell
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import DESCRIPTION
from domain.oracle.grammar.forms import ACTION, DEED, verb
from domain.oracle.grammar.happenings import ACTS, HOLE
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import KEYWORD, Meaning, line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.alternative_costs import alternative
from domain.oracle.grammar.mechanics.defining import as_it_resolves, at_next, stands_for, triggered
from domain.oracle.grammar.nouns import PARTICULAR, TARGETABLE
from domain.oracle.grammar.qualifiers import ATTRIBUTE
from domain.oracle.grammar.triggers import HAPPENING, Trigger
from domain.oracle.pronouns import SUBJECT
from domain.oracle.syntax import require, said

# These are followed for a spell or its permanent, so they have to be text: that of CR 702.185a, 715.3d and 702.88a.
WARPED = (
    "Exile ~ at the beginning of the next end step."
    " Its owner may cast it after the current turn has ended for as long as it remains exiled."
)
INSTRUCTIONS.words({WARPED: at_next(Step.END, casting_later.ExileForLater(Source(), Later.WARP))})
ADVENTURED = "exile ~. For as long as it remains exiled, you may play it, but not as an Adventure."
INSTRUCTIONS.words({ADVENTURED: casting_later.ExileForLater(Source(), Later.ADVENTURE)})
REBOUND = "Exile ~. At the beginning of your next upkeep, you may cast it without paying its mana cost."

alternative("warp", on_entering=WARPED, zone=Zone.HAND)
_FROM_YOUR_HAND = Both(WasCast(Source(), Zone.HAND), Fits(Source(), (OwnedBy(You()),)))
KEYWORD.words({"rebound": (as_it_resolves(REBOUND, _FROM_YOUR_HAND),)})
KEYWORD.add("cascade", lambda: (triggered("When you cast ~", casting_later.Discover()),))
KEYWORD.add("plot <mana>", lambda mana: (Special("plot", Cost(mana)),))


@KEYWORD('madness <"price>')
def _madness(cost: Cost, words: str) -> Meaning:
    """CR 702.35a."""
    return (
        AlternativeCost("madness", cost, f"Madness {words.strip('—. ')}", offered=False),
        Static((Standing(Source(), (casting_later.Madness(),)),), (Zone.HAND,)),
        triggered("When you discard ~", casting_later.CastForMadness(), casting_later.ExiledByThisMadness()),
    )


AS_IT_RESOLVES = "Instead of putting ~ into its owner's graveyard as it resolves,"
LINE.add(
    f'{AS_IT_RESOLVES} <"instructions>',
    lambda effect, text: (
        as_it_resolves(line_of(text), of_copies=True)  # The library is shuffled even so (CR 720.3d).
        if isinstance(effect, PutIntoLibrary)
        else as_it_resolves(line_of(text), WasCast(Source())),
    ),
)
_DEFEATED = "When the last defense counter is removed from ~"
SIEGE = f"{_DEFEATED}, exile it, then you may cast it transformed without paying its mana cost."
LINE.add(SIEGE, lambda: (triggered(_DEFEATED, Sequence((Exile(Source()), casting_later.CastTransformed()))),))
verb("airbend <objects>", lambda what: casting_later.ExileForLater(what, Later.AIRBEND))
verb("discover <number>", casting_later.Discover)
DEED.words({"becomes plotted": casting_later.BecomePlotted(SUBJECT)})
HAPPENING.words({"~ becomes plotted": Trigger((casting_later.BecomesPlotted(Source()),))})
ACTS.add("foretell a card", lambda: Performs(HOLE, "foretell"))

alternative("foretell", Special("foretell", Cost("{2}")), offered=False)
CONDITION.words({"~ was foretold": Fits(Source(), (casting_later.WasForetold(),))})


@KEYWORD("suspend <integer> — <mana>")
def _suspend(count: int, mana: str) -> Meaning:
    """CR 702.62a."""
    return (Special("suspend", Cost(mana), count), *_suspended())


@KEYWORD("suspend")
def _suspended() -> Meaning:
    """All that a card in exile gains by gaining suspend."""
    hasty = "If ~ is a creature, ~ gains haste for as long as you control ~."
    return (
        AlternativeCost("suspend", Cost(), "Without paying its mana cost", offered=False, on_entering=hasty),
        triggered("When the last time counter is removed from ~ while it's exiled", casting_later.CastSuspended()),
        "At the beginning of your upkeep, if ~ is in exile and ~ has a time counter on it,"
        " remove a time counter from it.",
    )


_REST = "the rest on the bottom of your library in a random order"
stands_for(
    "hideaway <integer>",
    f"When ~ enters, look at the top $1 cards of your library. Exile one of them face down and put {_REST}.",
    "You may look at cards exiled with ~.",
)
stands_for(
    "ripple <integer>",
    "When you cast ~, you may reveal the top $1 cards of your library. If you do, you may cast any number of spells"
    " named ~ from among them without paying their mana costs. Then put all revealed cards not cast this way on the"
    " bottom of your library in any order.",
)
_PARADIGM = "Exile ~. If this is the first time a spell you control with ~'s name has resolved this game,"
_PARADIGM += (
    " at the beginning of each of your precombat main phases for the rest of the game, you may cast a copy of ~."
)
KEYWORD.words({"paradigm": (Afterwards(_PARADIGM, always=True),)})


@INSTRUCTIONS(_PARADIGM)
def _paradigm() -> Effect:
    """CR 702.192a."""
    again = Sequence((casting_later.CopyAsItWas(), MayCast(Recalled(Slot.COPIES), free=True)))
    lesson = Delayed(triggered("At the beginning of your precombat main phase", again))
    return Sequence((If(casting_later.FirstOfItsName(), lesson), Exile(Source())))


_EPIC = (
    "You can't cast spells for the rest of the game. At the beginning of each of your upkeeps for the rest of the"
    " game, copy ~ except for its epic ability. You may choose new targets for the copy."
)
KEYWORD.words({"epic": (Afterwards(_EPIC, always=True),)})


@INSTRUCTIONS(_EPIC)
def _epic() -> Effect:
    """CR 702.50a."""
    copy = CopySpell(Source(), retarget=True, exceptions=(LoseAbilities(("Epic",)),))
    ban = said(INSTRUCTIONS, "You can't cast spells for the rest of the game.")
    return Sequence((ban, Delayed(triggered("At the beginning of your upkeep", copy))))


ACTION.words({"time travel": casting_later.TimeTravel()})
_SUSPENDED = AllOf((WasIn(Zone.EXILE), HasKeyword("Suspend"), HasCounter("time")))
ATTRIBUTE.words({"suspended": _SUSPENDED})
DESCRIPTION.add(
    "suspended (card|cards) [<qualifier>]", lambda more: Objects((_SUSPENDED, *filter(None, [more])), (Zone.EXILE,))
)
TARGETABLE.add(
    "<description> or suspended card [<qualifier>]",
    lambda first, more: Union((first, Objects((_SUSPENDED, *filter(None, [more])), (Zone.EXILE,)))),
)

PARTICULAR.words({"the discovered card": Recalled(Slot.DISCOVERED)})
DEED.add(
    "becomes foretold [. <:its foretell cost is its mana cost reduced by {2}>]",
    lambda less: casting_later.BecomeForetold(SUBJECT, bool(less)),
)


@KEYWORD("suspend X — <mana> . X can't be 0 .")
def _suspend_x(mana: str) -> Meaning:
    require("{X}" in mana)
    return (Special("suspend", Cost(mana)), *_suspended())
