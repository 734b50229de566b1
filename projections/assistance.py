"""Whether a game is labelled as assisted."""

from domain.events.base import Event
from domain.events.by_hand import CardAssisted, StepTaken
from domain.events.game import CardsPinned


def assists(event: Event) -> bool:
    """It lets a card be played by hand, or is a player's manual step. A judge's correction is neither."""
    if isinstance(event, CardsPinned):
        return any(card.assisted for card in event.cards)
    return isinstance(event, CardAssisted) or (isinstance(event, StepTaken) and not event.judge)
