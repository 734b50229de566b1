"""Testing a deck: bots play it on the server, within a budget."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.cards.formats import DeckFormat
from server.model.table_facts import BotLevel
from server.protocol.frames import Count, Id, Reply, Request
from server.protocol.lobby import DeckChoice
from server.protocol.summary import Summary

MOST_ROUNDS = 1000
MOST_OPPONENTS = 12


class StartTest(Request, frozen=True, tag="start_test"):
    """Answered with `deck_test`. Nothing is stored."""

    cost: ClassVar[int] = 300
    deck: DeckChoice
    opponents: Annotated[tuple[DeckChoice, ...], Meta(max_length=MOST_OPPONENTS)] = ()
    """With none, the deck plays single games against a goldfish."""
    compare: DeckChoice | None = None
    """Another version, which plays every round again on the same shuffles."""
    format: DeckFormat = DeckFormat.CASUAL
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 100
    """Games, or matches."""
    best_of: Literal[1, 3] = 1
    level: BotLevel = BotLevel.FAST
    seed: Count = 0


class ReadTest(Request, frozen=True, tag="read_test"):
    """Answered with `deck_test`, as is `stop_test`."""

    test: Id


class StopTest(Request, frozen=True, tag="stop_test"):
    test: Id


class DeckTestStage(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    STOPPED = "stopped"
    OUT_OF_TIME = "out_of_time"
    """It has had its budget, or has given its place to another client's."""
    FAILED = "failed"


class DeckTest(Reply, frozen=True, tag="deck_test"):
    """The results so far."""

    test: str
    """Whoever has this id may read and stop it."""
    stage: DeckTestStage
    rounds: int
    planned: int
    budget_used: float
    """From 0 to 1."""
    summary: Summary


class ReportForm(StrEnum):
    HTML = "html"
    CSV = "csv"
    JSON = "json"


class ExportTest(Request, frozen=True, tag="export_test"):
    """Answered with `file`, which is what `tapedeck lab` or `tapedeck goldfish` writes."""

    cost: ClassVar[int] = 100
    test: Id
    form: ReportForm
