"""Questions at which a bot must try no lines, since the waiting procedure holds something that no guess replaces."""

from domain.engine.prompts import Choose, Divide, Prompt
from domain.engine.takebacks import is_checkpoint
from domain.events.base import Event
from domain.events.game import Asked, StopsSet
from domain.events.judging import Judging
from domain.events.objects import Revealed
from domain.events.table import TableEvent
from domain.events.terms import Purpose, Seat, Zone
from domain.events.turn import PriorityPassed
from domain.state.state import State

_DECLARATIONS = (Purpose.ATTACKERS, Purpose.BLOCKERS)


def lines_would_tell(state: State, prompt: Prompt) -> bool:
    return follows_a_secret_answer(state, prompt.seat) or _is_blind(state, prompt)


def follows_a_secret_answer(state: State, seat: Seat) -> bool:
    """Another player has answered, and nothing has come of it yet. A line would show what they chose."""
    questions = state.history.this_game(Asked)
    last_pass = max((passed.n for passed in state.history.this_game(PriorityPassed)[-1:]), default=0)
    for place in range(len(questions) - 2, -1, -1):
        question, following = questions[place], questions[place + 1]
        if is_checkpoint(following) or is_checkpoint(question) or question.n < last_pass:
            return False
        is_shown = question.purpose in _DECLARATIONS and question.player in state.team(seat)
        if (
            question.player != seat
            and not is_shown
            and all(map(_tells_nothing, state.log[question.n : following.n - 1]))
        ):
            return True
    return False


def _tells_nothing(event: Event) -> bool:
    """Of what a player has chosen."""
    is_private = isinstance(event, Revealed) and event.to is not None
    return is_private or isinstance(event, StopsSet | TableEvent | Judging)


def _is_blind(state: State, prompt: Prompt) -> bool:
    """It is to pick unseen from a hand or library. A line would show which option is a card that it remembers."""
    options = prompt.options if isinstance(prompt, Choose | Divide) else ()
    unread = (state.objects.get(option.entity or 0) for option in options if not option.label)
    return any(card and card.zone in (Zone.HAND, Zone.LIBRARY) for card in unread)
