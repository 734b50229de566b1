"""What `simulate`, `lab` and `goldfish` share: running a plan until it ends or is stopped, and giving its report."""

import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeAlias

import typer

from domain.cards.formats import DeckFormat
from server.bots.policy import Policy
from server.cli.rows import check_form, say_rows
from server.cli.terminal import Status, progress, say, say_json
from server.system.errors import Unusable

if TYPE_CHECKING:
    from server.lab.plan import Plan
    from server.lab.rounds import Round
    from server.lab.tally import Tally

MOST_ROUNDS = 10**9
DeckArgument: TypeAlias = Annotated[str, typer.Argument(help="A deck file or a starter deck's id.")]
SeedOption: TypeAlias = Annotated[int, typer.Option(help="The same seed gives the same games.")]
FormatOption: TypeAlias = Annotated[DeckFormat | None, typer.Option(help="Refuse deck files that are not legal in it.")]
BestOfOption: TypeAlias = Annotated[
    int, typer.Option(metavar="1|3", help="With 3, --games counts matches, in which the bots sideboard.")
]
CompareOption: TypeAlias = Annotated[
    str | None, typer.Option(metavar="DECK", help="Another version, which plays every game on the same shuffles.")
]
OutOption: TypeAlias = Annotated[
    Path | None, typer.Option(metavar="DIR", file_okay=False, help="Write a .tape a game.")
]
HtmlOption: TypeAlias = Annotated[
    Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also write one page with charts.")
]
CoresOption: TypeAlias = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Default: all. The results are the same with any number.")
]
SecondsOption: TypeAlias = Annotated[
    float | None, typer.Option(min=0, help="Stop with the results so far, as Ctrl-C does, after about this long.")
]

_SEAT_SECONDS: dict[str, float] = {
    Policy.RANDOM: 0.01,
    Policy.EASY: 0.4,
    Policy.FAST: 0.4,
    Policy.SMART: 4,
    Policy.HARD: 16,
}
"""Roughly what a game costs."""
_CHUNK_SECONDS, _WORTH_PROCESSES = 0.2, 4
_DOCTYPE = b"<!doctype html>"


class Output(NamedTuple):
    json: bool
    csv: bool
    html: Path | None


def check_best_of(best_of: int) -> bool:
    """Whether there is sideboarding."""
    if best_of not in (1, 3):
        raise Unusable("--best-of is 1 or 3")
    return best_of > 1


def run(plan: "Plan", output: Output, cores: int | None, seconds: float | None) -> None:
    from server.cli.summaries import say_summary
    from server.lab import files, wording

    check_form(output.json, output.csv)
    if output.html:
        _check_page(output.html)
    if plan.tapes:
        plan.tapes.mkdir(parents=True, exist_ok=True)
    tally = _play(plan, cores, seconds)
    report = tally.report()
    if tally.rounds < plan.rounds:
        say(f"Stopped after {tally.rounds:,} of {plan.rounds:,} {plan.unit}.", err=True)
    if output.json:
        say_json(report)
    elif output.csv:
        say_rows(files.Figure, files.figures(report), json=False, as_csv=True)
    else:
        say_summary(wording.summary(plan, report), brief=len(getattr(report, "decks", ())) > 2)
        say(f"\nIt took {report.cpu_seconds:.2f} CPU seconds.")
    if output.html:
        output.html.write_text(files.html_page(plan, report), encoding="utf-8")
    if tally.errors:
        raise typer.Exit(Status.NEGATIVE)


def _check_page(file: Path) -> None:
    """Before the games are played, so that they are not played in vain."""
    with file.open("a+b") as opened:
        opened.seek(0)
        if opened.read(len(_DOCTYPE)).lower() not in (b"", _DOCTYPE):
            raise Unusable(f"{file} exists and is not an HTML page, so it is not overwritten")


def _play(plan: "Plan", cores: int | None, seconds: float | None) -> "Tally":
    from concurrent.futures import BrokenExecutor

    from server.lab.rounds import play_round
    from server.lab.tally import Tally
    from server.system.cores import map_on_all_cores

    tally, began, stopper, numbers = Tally(plan), time.monotonic(), _Stopper(), range(plan.rounds)
    cost = sum(_SEAT_SECONDS.get(bot, _CHUNK_SECONDS) for bot in plan.bots) * plan.best_of * len(plan.lineups_in(0))
    chunk, worth = max(1, int(_CHUNK_SECONDS / cost)), max(1, int(_WORTH_PROCESSES / cost))
    rounds = map_on_all_cores(partial(play_round, plan), numbers, chunk, cores, worth)
    with (
        stopper.listening(),
        closing(rounds),
        closing(progress(numbers, "Playing")) as bar,
        suppress(KeyboardInterrupt),
    ):
        for _ in bar:
            try:
                played = stopper.wait_for(rounds)
            except BrokenExecutor:
                say("A process that played the games was killed.", err=True)
                tally.errors += 1
                break
            tally.add(played)
            for game in played.games:
                if game.error:
                    say(game.error, err=True)
                if game.tape and plan.tapes:
                    (plan.tapes / game.tape[0]).write_bytes(game.tape[1])
            if seconds is not None and time.monotonic() - began >= seconds:
                break
    return tally


class _Stopper:
    """Ctrl-C and SIGTERM interrupt the wait for a round, but never the counting of one."""

    def __init__(self) -> None:
        self._asked = self._waiting = False

    @contextmanager
    def listening(self) -> Iterator[None]:
        usual = {number: signal.signal(number, self._stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in usual.items():
                signal.signal(number, handler)

    def wait_for(self, rounds: "Iterator[Round]") -> "Round":
        self._waiting = True
        try:
            if self._asked:
                raise KeyboardInterrupt
            return next(rounds)
        finally:
            self._waiting = False

    def _stop(self, number: int, frame: object) -> None:
        interrupts, self._asked, self._waiting = self._waiting, True, False
        if interrupts:
            raise KeyboardInterrupt
