"""What a seat has been sent, to hold the server to after a reconnection."""

from typing import NamedTuple

from projections.view import HistoryLine
from server.protocol.table import Update


class _Seen(NamedTuple):
    head: str
    lines: int
    """The length of the history with it."""
    own: bool


class Memory:
    def __init__(self) -> None:
        self._seen: list[_Seen] = []
        self._history: list[HistoryLine] = []
        self.lost: set[str] = set()
        """The heads of the moves that this seat was told of and a later snapshot lacked."""

    @property
    def begun(self) -> bool:
        return bool(self._seen)

    def note(self, update: Update) -> None:
        self._history += update.history
        self._seen.append(_Seen(update.head, len(self._history), own=update.accepted is not None))

    def compare(self, history: list[HistoryLine], head: str) -> None:
        """With a snapshot's, which may be ahead by moves whose updates never came. No head means no game at all."""
        pairs = list(zip(self._history, history, strict=False))
        agreed = next((place for place, (old, new) in enumerate(pairs) if old != new), len(pairs))
        # A move without a line of history leaves its trace in the head.
        places = {seen.head: place for place, seen in enumerate(self._seen)}
        last = places.get(head, len(self._seen)) if head else -1
        self.lost.update(seen.head for place, seen in enumerate(self._seen) if place > last or seen.lines > agreed)
        self._history = list(history)
        if head:
            self._seen.append(_Seen(head, len(history), own=False))

    def disown_last_answer(self) -> None:
        """For a receipt that contradicts this seat's answers, when nothing else shows which of them is missing."""
        self.lost.update([seen.head for seen in self._seen if seen.own][-1:])
