"""What people have typed into a game. Its engine, its viewers and its log have only references to that."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct

from server.model.game import TextKept
from server.model.records import DomainEvent
from server.trust.texts import Text, by_reference, references_in, worded

S = TypeVar("S", bound=Struct)


class TypedWords:
    def __init__(self, texts: Iterable[Text], *, inherited: bool) -> None:
        """`inherited` if the game is a fork, whose first move can refer to any of its parent's."""
        self.texts = dict(by_reference(texts))
        """With the players' names."""
        self._references = {text: reference for reference, text in self.texts.items()}
        self._unstored: dict[str, TextKept] = {}
        self.in_use = inherited
        """Whether any move refers to words."""

    def typed_by(self, author: str | None) -> Callable[[str], str]:
        """For the next move. Any that were given for a move which was then refused are forgotten."""
        for reference in self._unstored:
            del self._references[self.texts.pop(reference)]
        self._unstored = {}

        def refer(words: str) -> str:
            if words not in self._references:
                kept = TextKept(Text.salted(words), author)
                reference = self._references[words] = kept.text.reference
                self.texts[reference], self._unstored[reference] = words, kept
            return self._references[words]

        return refer

    def note(self, line: bytes) -> list[DomainEvent]:
        """For each move but the first. It returns what must be stored with that move."""
        if not (references := references_in(line)):
            return []
        self.in_use = True
        return [self._unstored.pop(each).event() for each in references if each in self._unstored]

    def shown(self, value: S) -> S:
        return worded(self.texts, value) if self.in_use else value
