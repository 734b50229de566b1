"""How soon a deck wins against an opponent who does nothing."""

from random import Random

from msgspec.structs import replace

from domain.engine.prompts import Picks
from domain.events.terms import CardType
from domain.events.values import Card, Characteristics
from projections.view import TableView
from server.bots.policy import Policy
from server.cards.playable_deck import PlayableDeck
from server.protocol.prompts import WirePrompt
from server.tools.simulation import begin, play_out

LAST_TURN = 15
"""A game that is lost, or not won by this turn of the deck's, scores one more."""
_LAND = Characteristics("Wastes", supertypes=("Basic",), types=(CardType.LAND,), abilities=("{T}: Add {C}.",))
_GOLDFISH = PlayableDeck("Goldfish", (_LAND.name,) * 60, (Card(_LAND.name, (_LAND,), ("",)),))


class _DoesNothing:
    def decide(self, prompt: WirePrompt, view: TableView) -> Picks:
        return prompt.default


def winning_turn(deck: PlayableDeck, seed: int, policy: Policy) -> int:
    """The deck is on the play, and the opponent keeps, passes and plays no land."""
    own = {card.name: card for card in deck.cards}
    recording = begin((deck, replace(_GOLDFISH, cards=(own.get(_LAND.name, _GOLDFISH.cards[0]),))), seed)
    play_out(recording, [policy.bot(0, Random(seed)), _DoesNothing()], last_turn=2 * LAST_TURN - 1)
    state = recording.engine.state
    return (state.turn + 1) // 2 if state.winners == (0,) else LAST_TURN + 1
