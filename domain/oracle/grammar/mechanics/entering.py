"""Keywords that change how a permanent enters, and those that go on to use its counters."""

from domain.abilities.amounts import Count
from domain.abilities.conditions import Fits
from domain.abilities.filters import OfOwnType, OfSubtype
from domain.abilities.groups import Formerly
from domain.abilities.selectors import (
    Source,
)
from domain.events.facts import Designation
from domain.events.terms import CardType
from domain.mechanics import entering as e
from domain.mechanics.designations import Marked
from domain.mechanics.progress import READ_AHEAD
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.mechanics.defining import of_itself, stands_for
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.qualifiers import ATTRIBUTE
from domain.oracle.syntax import said

UPKEEP = "At the beginning of your upkeep"

stands_for(
    "bloodthirst <integer>", "If an opponent was dealt damage this turn, ~ enters with $1 +1/+1 counter$s on it."
)
stands_for(
    "fading <integer>",
    "~ enters with $1 fade counter$s on it.",
    f"{UPKEEP}, remove a fade counter from ~. If you can't, sacrifice ~.",
)
_VANISHES = (
    f"{UPKEEP}, if ~ has a time counter on it, remove a time counter from it.",
    "When the last time counter is removed from ~, sacrifice it.",
)
stands_for("vanishing <integer>", "~ enters with $1 time counter$s on it.", *_VANISHES)
stands_for("vanishing", *_VANISHES)
_PASSES_ON = (
    "When ~ is put into a graveyard from the battlefield,"
    " you may put a +1/+1 counter on target artifact creature for each +1/+1 counter on ~."
)
stands_for("modular <integer>", "~ enters with $1 +1/+1 counter$s on it.", _PASSES_ON)
stands_for(  # CR 702.44c
    "modular — sunburst", "~ enters with a +1/+1 counter on it for each color of mana spent to cast it.", _PASSES_ON
)
stands_for(
    "graft <integer>",
    "~ enters with $1 +1/+1 counter$s on it.",
    "Whenever another creature enters, if ~ has a +1/+1 counter on it,"
    " you may move a +1/+1 counter from ~ onto that creature.",
)
stands_for("ravenous", "~ enters with X +1/+1 counters on it.", "When ~ enters, if X is 5 or more, draw a card.")
stands_for(
    "sunburst",
    "If ~ is a creature by itself, it enters with a +1/+1 counter on it for each color of mana spent to cast it.",
    "If ~ isn't a creature by itself, it enters with a charge counter on it for each color of mana spent to cast it.",
)
ATTRIBUTE.words({"a creature by itself": OfOwnType(CardType.CREATURE)})  # CR 702.44a

KEYWORD.words(
    {
        "compleated": of_itself(e.Compleated()),
        "riot": of_itself(e.Riot()),
        "unleash": (*of_itself(e.Unleash()), "~ can't block as long as it has a +1/+1 counter on it."),
        READ_AHEAD: of_itself(e.ReadAhead()),
    }
)
KEYWORD.add("tribute <integer>", lambda count: of_itself(e.Tribute(count)))
KEYWORD.add("amplify <integer>", lambda count: of_itself(e.Amplify(count)))

CONDITION.words({"tribute wasn't paid": Fits(Source(), (Marked(Designation.UNPAID),))})


@KEYWORD("devour [<:artifact|land|Food>] <integer>")
@KEYWORD("devour X , where X is the number of creatures devoured this way")
def _devour(quality: str | None = None, count: int | None = None) -> Meaning:
    """CR 702.82."""
    meal = said(INSTRUCTIONS, f"Sacrifice any number of {quality or 'creature'}s.")
    return of_itself(e.Devour(meal, count))


COUNTED.add("(creature|creatures) <particular> devoured", e.Devoured)
stands_for(
    "bloodthirst X", "~ enters with X +1/+1 counters on it, where X is the damage dealt to your opponents this turn."
)


COUNTED.add("<subtype> <particular> devoured", lambda kind, by: Count(Formerly(e.DevouredBy(by), (OfSubtype(kind),))))
