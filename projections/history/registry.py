"""Which function tells of which event."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, get_type_hints

from domain.events.base import Event
from projections.history.sentences import Sentence, ViewedState
from projections.view import Topic

Teller: TypeAlias = Callable[[ViewedState, Any], Sentence | None]
F = TypeVar("F", bound=Teller)
TELLERS: dict[type[Event], tuple[Topic, Teller] | None] = {}


def tells(topic: Topic) -> Callable[[F], F]:
    """Registers a function for the type of its `event` parameter. It returns None to say nothing this time."""

    def register(function: F) -> F:
        TELLERS[get_type_hints(function)["event"]] = topic, function
        return function

    return register


def untold(*kinds: type[Event]) -> None:
    """Registers events that are secret, or that another event or the table already tells of."""
    TELLERS.update(dict.fromkeys(kinds))
