"""Where the components of a merged or melded permanent go as it leaves the battlefield (CR 730.3)."""

from domain.engine.choices import ask
from domain.engine.game import Game
from domain.engine.prompts import Choose, Option, Procedure
from domain.events.terms import Purpose
from domain.state.objects import GameObject


def in_order(game: Game, permanent: GameObject, places: list[int]) -> Procedure[list[int]]:
    """CR 730.3a: its owner arranges the cards that go into a library, from the top down."""
    cards = [place for place in places if permanent.components[place].card]
    if len(cards) < 2:
        return places
    options = tuple(Option(game.state.cards[permanent.components[place].card].faces[0].name) for place in cards)
    text, count = "Order the cards, from the top down.", len(cards)
    prompt = Choose(
        options,
        count,
        count,
        True,
        seat=permanent.owner,
        purpose=Purpose.ORDER,
        text=text,
        source=permanent.id,
        default=tuple(range(count)),
    )
    _, picks = yield from ask(game, lambda: prompt)
    return [*(cards[pick] for pick in picks), *(place for place in places if place not in cards)]
