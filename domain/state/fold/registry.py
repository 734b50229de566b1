"""Which function folds which event."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from domain.events.base import Event
from domain.state.state import State

F = TypeVar("F", bound=Callable[[State, Any], None])
FOLDS: dict[type[Event], Callable[[State, Any], None]] = {}


def folds(function: F) -> F:
    """Registers a function for the type of its `event` parameter."""
    FOLDS[get_type_hints(function)["event"]] = function
    return function


def only_history(*kinds: type[Event]) -> None:
    """Registers events that change nothing but the history."""
    FOLDS.update(dict.fromkeys(kinds, lambda state, event: None))
