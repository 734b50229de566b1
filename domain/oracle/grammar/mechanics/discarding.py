"""Effects on discarding, drawing and mulligans, and on where a countered spell goes."""

from msgspec.structs import replace

from domain.abilities.described_objects import Objects
from domain.abilities.effects.countering import Counter
from domain.abilities.filters import CountsAsNamed, OwnedBy
from domain.abilities.kinds import Standing
from domain.abilities.replacements import GoesElsewhere
from domain.abilities.restrictions import CantBeMadeToDiscard, DrawsFromBottom
from domain.abilities.selectors import Source, You
from domain.events.terms import Zone
from domain.mechanics.discarding import MayDiscardOntoLibrary
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import OPPONENTS
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.riders import RIDER, amend_last
from domain.rules.turn.opening_hands import MulliganAction

_YOUR_HAND = Objects((OwnedBy(You()),), (Zone.HAND,))
STANDING.words(
    {
        "if an effect causes you to discard a card , discard it , but you may put it on top of your library instead of"
        " into your graveyard": Standing(_YOUR_HAND, (MayDiscardOntoLibrary(),)),
        "if a spell or ability an opponent controls causes you to discard a card , you may reveal that card and put it"
        " on top of your library instead of putting it anywhere else": Standing(
            _YOUR_HAND, (MayDiscardOntoLibrary(OPPONENTS, reveal=True),)
        ),
        "spells and abilities your opponents control can't cause you to discard cards": Standing(
            You(), (CantBeMadeToDiscard(),)
        ),
        "you draw cards from the bottom of your library rather than the top": Standing(You(), (DrawsFromBottom(),)),
    }
)
STANDING.add(
    "effects from spells named <card name> count ~ as a card with that name",
    lambda name: Standing(Source(), (CountsAsNamed(name),)),
)


@STANDING(
    "if a spell or ability an opponent controls causes you to discard ~ , put it onto the battlefield with <integer>"
    " <counters> on it instead of putting it into your graveyard"
)
def _onto_the_battlefield(count: int, kind: str) -> Standing:
    instead = GoesElsewhere(Zone.HAND, Zone.GRAVEYARD, Zone.BATTLEFIELD, discarded_by=OPPONENTS)
    return Standing(Source(), (replace(instead, counter=kind, counters=count),))


LINE.add(
    'any time you could mulligan and ~ is in your hand , you may <"instructions>',
    lambda _, words: (MulliganAction(line_of(words)),),
)

_COUNTERED = "if that spell is countered this way , put that card"
RIDER.words(
    {
        f"{_COUNTERED} on your choice of the top or bottom of its owner 's library instead of into that player 's"
        " graveyard": amend_last(Counter, lambda old: replace(old, to=Zone.LIBRARY, either_end=True)),
        f"{_COUNTERED} onto the battlefield under your control instead of into its owner 's graveyard": amend_last(
            Counter, lambda old: replace(old, to=Zone.BATTLEFIELD)
        ),
    }
)
