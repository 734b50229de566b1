"""Answers that outlive most changes on the table. The index drops each when what it follows from changes."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from domain.events.terms import ObjectId, Seat

Memo = dict[object, Any]


class Kept:
    def __init__(self) -> None:
        self.about_object: defaultdict[ObjectId, Memo] = defaultdict(dict)
        """What follows from one object alone, whether it is tapped or not."""
        self.about_player: defaultdict[Seat, Memo] = defaultdict(dict)
        """What follows from the turn, from a player's objects outside their library, and from which effects exist. It
        must not depend on what those effects apply to."""
        self.readings: dict[int, Memo] = {}
        """By their owners, what continuous effects last made of the game: see `continuous.readings`."""
        self._controllers: dict[ObjectId, Seat] = {}

    def copy(self) -> Kept:
        """Both may add to an object's memo, since whichever changes the object drops that."""
        copy = Kept()
        copy.about_object, copy._controllers = self.about_object.copy(), self._controllers.copy()
        copy.readings = {owner: readings.copy() for owner, readings in self.readings.items()}
        return copy

    def note_change(self, id: ObjectId, controller: Seat | None) -> None:
        """`controller` is None if the object is gone, or in a library."""
        self.about_object.pop(id, None)
        self.about_player.pop(self._controllers.pop(id, -1), None)
        if controller is not None:
            self._controllers[id] = controller
            self.about_player.pop(controller, None)

    def note_tapping(self, id: ObjectId) -> None:
        self.about_player.pop(self._controllers.get(id, -1), None)
