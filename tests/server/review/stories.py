"""Short games to review."""

from collections import deque

from server.review.retracing import Retraced
from server.review.reviewing import reviews
from server.trust.recording import Recording
from tests.story import KEY


def reviewed(game):
    return deque(reviews(game), 1)[0]


def review_of(table):
    return reviewed(Retraced(table.moves, KEY))


def tape_of(table):
    start, *answers = (move.input for move in table.moves)
    recording = Recording("story", "seed", start, table.state.cards.values())
    for answer in answers:
        recording.apply(answer)
    return recording.tape()


def miss_lethal(table):
    """Ann could win with the Giant and the Bolt. She does nothing, and Bob's Angel wins."""
    _, bob = table(
        life=4, Ann="Mountain; Hill Giant; hand: Lightning Bolt", Bob="tapped Serra Angel; hand: Shivan Dragon"
    )
    table.next_turn()
    with table.ending():
        bob.attack("Serra Angel")
        table.next_turn()
