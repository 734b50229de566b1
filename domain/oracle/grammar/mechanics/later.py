"""Casting a card at another time or from another place."""

from domain.abilities import restrictions as r
from domain.abilities.conditions import CostPaid, During, IsIn, WasCast
from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.zones import Exile
from domain.abilities.kinds import Afterwards, AlternativeCost, Cost, Special, Standing, Static
from domain.abilities.mechanics import later
from domain.abilities.selectors import Objects, Source, You
from domain.events.terms import Step, Zone
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import KEYWORD, Meaning, line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.alternative_costs import alternative
from domain.oracle.grammar.mechanics.defining import at_next, triggered
from domain.oracle.grammar.nouns import cards_for
from domain.oracle.grammar.verbs.forms import verb
from domain.oracle.syntax import require

# These are followed for a spell or its permanent, so they have to be text: that of CR 702.185a, 715.3d and 702.88a.
WARPED = (
    "Exile ~ at the beginning of the next end step."
    " Its owner may cast it after the current turn has ended for as long as it remains exiled."
)
INSTRUCTIONS.words({WARPED: at_next(Step.END, later.ExileForLater(Source(), later.Later.WARP))})
ADVENTURED = "exile ~. For as long as it remains exiled, you may play it, but not as an Adventure."
INSTRUCTIONS.words({ADVENTURED: later.ExileForLater(Source(), later.Later.ADVENTURE)})
REBOUND = "Exile ~. At the beginning of your next upkeep, you may cast it without paying its mana cost."

alternative("warp", on_entering=WARPED, zone=Zone.HAND)
KEYWORD.words({"rebound": (Afterwards(REBOUND, WasCast(Source(), Zone.HAND)),)})
AS_IT_RESOLVES = "Instead of putting ~ into its owner's graveyard as it resolves,"
LINE.add(
    f'{AS_IT_RESOLVES} <"instructions>',
    lambda _, text: (Afterwards(line_of(text), WasCast(Source())),),
)
_DEFEATED = "When the last defense counter is removed from ~"
SIEGE = f"{_DEFEATED}, exile it, then you may cast it transformed without paying its mana cost."
LINE.add(SIEGE, lambda: (triggered(_DEFEATED, Sequence((Exile(Source()), later.CastTransformed()))),))
verb("airbend <objects>", lambda what: later.ExileForLater(what, later.Later.AIRBEND))
verb("discover <number>", later.Discover)
KEYWORD.add("cascade", lambda: (triggered("When you cast ~", later.Discover()),))

alternative("foretell", Special("foretell", Cost("{2}")), offered=False)
KEYWORD.add("plot <mana>", lambda mana: (Special("plot", Cost(mana)),))
CONDITION.words({"~ was foretold": CostPaid("foretell")})
CONDITION.add("(its|~ 's) <:madness|warp> cost was paid", CostPaid)


@KEYWORD('madness <"price>')
def _madness(cost: Cost, words: str) -> Meaning:
    """CR 702.35a."""
    return (
        AlternativeCost("madness", cost, f"Madness {words.strip('—. ')}", offered=False),
        Static((Standing(Source(), (later.Madness(),)),), (Zone.HAND,)),
        triggered("When you discard ~", later.CastForMadness(), IsIn(Source(), Zone.EXILE)),
    )


@KEYWORD("suspend <integer> — <mana>")
def _suspend(count: int, mana: str) -> Meaning:
    """CR 702.62a."""
    hasty = "If ~ is a creature, ~ gains haste for as long as you control ~."
    return (
        Special("suspend", Cost(mana), count),
        AlternativeCost("suspend", Cost(), "Without paying its mana cost", offered=False, on_entering=hasty),
        triggered("When the last time counter is removed from ~ while it's exiled", later.CastSuspended()),
        "At the beginning of your upkeep, if ~ is in exile and ~ has a time counter on it,"
        " remove a time counter from it.",
    )


@LINE("once during each of your turns , you may cast (a|an) <description> .")
def _once_a_turn(spell: Objects) -> Meaning:
    cards = cards_for(spell)
    require(cards.zones == (Zone.GRAVEYARD,))
    return (Static((Standing(cards, (r.MayPlay(once_a_turn=True),), During(You())),)),)
