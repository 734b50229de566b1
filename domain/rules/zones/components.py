"""Where the components of a merged or melded permanent go as it leaves the battlefield (CR 730.3)."""

from domain.engine.choices import ask
from domain.engine.game import Game
from domain.engine.prompts import Choose, Option, Procedure
from domain.events.objects import Revealed
from domain.events.terms import Purpose, Seat
from domain.state.objects import GameObject


def in_order(game: Game, seat: Seat, permanent: GameObject, places: list[int]) -> Procedure[list[int]]:
    """The player arranges its cards from the top down, which in exile is the newest first (CR 730.3a-b)."""
    cards = [place for place in places if permanent.components[place].card]
    if len(cards) < 2:
        return places
    if seat != permanent.owner and any(permanent.components[place].down for place in cards):
        game.emit(Revealed((permanent.id,), rule="708.9"))
    options = tuple(Option(game.state.cards[permanent.components[place].card].faces[0].name) for place in cards)
    text, count = "Order the cards, from the top down.", len(cards)
    prompt = Choose(
        options,
        count,
        count,
        True,
        seat=seat,
        purpose=Purpose.ORDER,
        text=text,
        source=permanent.id,
        default=tuple(range(count)),
    )
    _, picks = yield from ask(game, lambda: prompt)
    return [*(cards[pick] for pick in picks), *(place for place in places if place not in cards)]
