"""What is stored for a player. A deck's text is an aggregate of its own, so that a profile stays quick to load."""

from dataclasses import dataclass, field
from typing import ClassVar

from server.model.aggregate import Aggregate
from server.model.records import Fact


class PlayerNamed(Fact, frozen=True, tag="player.named"):
    name: str
    claimed: bool = False
    """Stored together with its `NameClaim`s."""


class DeckSaved(Fact, frozen=True, tag="player.deck_saved"):
    """Its text is the `DeckList` with this fact's version as its revision."""

    deck: str
    title: str
    commanders: tuple[str, ...]
    colors: str


class DeckDeleted(Fact, frozen=True, tag="player.deck_deleted"):
    deck: str


class ProfileErased(Fact, frozen=True, tag="player.erased"):
    pass


class ListWritten(Fact, frozen=True, tag="decklist.written"):
    text: str


@dataclass
class Profile(Aggregate):
    prefix: ClassVar[str] = "player/"
    name: str | None = None
    claimed: bool = False
    erased: bool = False
    decks: dict[str, tuple[int, DeckSaved]] = field(default_factory=dict)
    """Each with its revision."""

    def rename(self, name: str, *, claimed: bool = False) -> None:
        if (name, claimed) != (self.name, self.claimed):
            self.trigger_event(PlayerNamed(name, claimed))

    def save_deck(self, saved: DeckSaved, text: str) -> "DeckList":
        """The list must be saved together with this profile."""
        self.trigger_event(saved)
        written = DeckList(self.list_id(self.version))
        written.trigger_event(ListWritten(text))
        return written

    def revision_of(self, deck: str) -> int | None:
        return self.decks[deck][0] if deck in self.decks else None

    def delete_deck(self, deck: str) -> None:
        if deck in self.decks:
            self.trigger_event(DeckDeleted(deck))

    def apply(self, fact: Fact) -> None:
        match fact:
            case PlayerNamed():
                self.name, self.claimed = fact.name, fact.claimed
            case DeckSaved():
                self.decks[fact.deck] = self.version, fact
            case DeckDeleted():
                self.decks.pop(fact.deck, None)
            case ProfileErased():
                self.name, self.decks, self.erased = None, {}, True

    def list_id(self, revision: int) -> str:
        return f"{self.id}/{revision}"


@dataclass
class DeckList(Aggregate):
    prefix: ClassVar[str] = "decklist/"
    text: str = ""

    def apply(self, fact: Fact) -> None:
        assert isinstance(fact, ListWritten)
        self.text = fact.text
