"""Which games a test plays. Each of its rounds follows from the plan and the round's number alone."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.events.terms import CardType
from domain.events.values import Card, Characteristics
from server.bots.policy import Policy
from server.cards.playable_deck import PlayableDeck
from server.system.errors import Unusable

_LAND = Characteristics("Wastes", supertypes=("Basic",), types=(CardType.LAND,), abilities=("{T}: Add {C}.",))


class Kind(Enum):
    SIMULATION = auto()
    """Every deck is measured."""
    LAB = auto()
    """The deck in the first seat is measured, against each of its opponents."""
    GOLDFISH = auto()
    """It is on the play, and its opponent keeps, passes and plays no land."""


class Plan(Struct, frozen=True):
    kind: Kind
    lineups: tuple[tuple[PlayableDeck, ...], ...]
    """They take turns."""
    rounds: int
    """A round is one game or one match, played once more if there is another version."""
    seed: int
    bots: tuple[str, ...]
    """By seat: a policy, or an import path."""
    best_of: int = 1
    format: DeckFormat = DeckFormat.CASUAL
    version: PlayableDeck | None = None
    """Takes the place of the first seat's deck, on the same shuffles."""
    tapes: Path | None = None
    """The folder for an archive of each game."""

    @property
    def unit(self) -> str:
        """What its rounds are called."""
        return "games" if self.best_of == 1 else "matches"

    def lineups_in(self, round: int) -> list[tuple[PlayableDeck, ...]]:
        lineup = self.lineups[round % len(self.lineups)]
        return [lineup, (self.version, *lineup[1:])] if self.version else [lineup]

    def without_cards(self) -> "Plan":
        """Enough for a report, in a small part of the memory."""
        lineups = tuple(tuple(map(_unpinned, lineup)) for lineup in self.lineups)
        return replace(self, lineups=lineups, version=_unpinned(self.version) if self.version else None)

    def for_round(self, round: int) -> "Plan":
        """Only with the cards that it plays."""
        lineups, at = list(self.without_cards().lineups), round % len(self.lineups)
        lineups[at] = self.lineups[at]
        return replace(self, lineups=tuple(lineups))

    def first_in(self, round: int) -> int:
        """Each time that a lineup comes round, its next seat or team starts."""
        lap, table = divmod(round, len(self.lineups))
        if self.kind is Kind.SIMULATION:
            return lap * self.format.definition.team_size % len(self.lineups[table])
        # With many opponents a test may end in its first lap, which must not be all on the play.
        return 0 if self.kind is Kind.GOLDFISH else (lap + table) % 2


def _unpinned(deck: PlayableDeck) -> PlayableDeck:
    return PlayableDeck(deck.name, (), ())


def deck_test(
    deck: PlayableDeck,
    version: PlayableDeck | None,
    opponents: Sequence[PlayableDeck],
    rounds: int,
    seed: int,
    policy: Policy,
) -> Plan:
    """Single games. Without opponents, they are against the goldfish."""
    if fault := deck.format.seats_fault(2):
        raise Unusable(f"a deck test plays duels, and {fault}")
    if version and version.name == deck.name:
        version = replace(version, name=f"{deck.name} (2)")
    if opponents:
        lineups = tuple((deck, opponent) for opponent in opponents)
        return Plan(Kind.LAB, lineups, rounds, seed, (policy, policy), version=version)
    # A game has one card of each name, and the deck's own must be the one.
    own = (card for each in (deck, version) if each for card in each.cards if card.name == _LAND.name)
    goldfish = PlayableDeck("Goldfish", (_LAND.name,) * 60, (next(own, Card(_LAND.name, (_LAND,), ("",))),))
    return Plan(Kind.GOLDFISH, ((deck, goldfish),), rounds, seed, (policy,), version=version)
