"""What a test found. These are the JSON of `simulate`, `lab` and `goldfish`, to which fields may only be added."""

from msgspec import Struct

from server.system.intervals import Mean, Rate


class CardFigures(Struct, frozen=True):
    name: str
    won_when_drawn: Rate
    won_when_not_drawn: Rate
    stuck: Rate
    """Of the games in which it was drawn."""


class OpponentFigures(Struct, frozen=True):
    """The measured deck's wins against it."""

    name: str
    games: Rate
    on_play: Rate
    on_draw: Rate
    matches: Rate | None


class DeckFigures(Struct, frozen=True):
    """A game that is drawn or cut off is not won. One that failed is left out."""

    name: str
    wins: int
    games: Rate
    on_play: Rate
    on_draw: Rate
    matches: Rate | None
    first_games: Rate | None
    later_games: Rate | None
    mulliganed: Rate
    by_mulligans: dict[int, Rate]
    winning_turn: Mean | None
    winning_turns: dict[int, int]
    """How many games it won on each of its own turns."""
    opponents: list[OpponentFigures]
    cards: list[CardFigures]


class Comparison(Struct, frozen=True):
    """Of the rounds that both versions played."""

    pairs: int
    only_first_won: int
    only_second_won: int
    difference: Mean | None
    """The second's win rate less the first's."""


class Report(Struct, frozen=True):
    games: int
    finished: int
    """Ended by the rules, and not at the limit of turns or by an error."""
    errors: int
    turns: int
    decisions: int
    events: int
    cpu_seconds: float
    decks: list[DeckFigures]
    rounds: int
    planned: int
    """It was stopped if this is more than `rounds`."""
    seed: int
    comparison: Comparison | None


class Speed(Struct, frozen=True):
    """How soon one deck beats the goldfish."""

    games: int
    mean_turn: float | None
    turns: list[int]
    name: str
    low: float | None
    high: float | None
    deviation: float | None
    median: float | None
    spread: dict[int, int]
    """How many games had each score."""
    won_by: dict[int, Rate]
    mulliganed: Rate


class GoldfishReport(Speed, frozen=True):
    errors: int
    cpu_seconds: float
    rounds: int
    planned: int
    seed: int
    version: Speed | None
    difference: Mean | None
    """The other version's winning turn less this one's."""
