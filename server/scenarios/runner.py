"""Plays a scenario on the engine, through the same inputs and log as any game."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from domain.events.inputs import Answer, ByHand
from domain.events.positions import PositionResumed
from domain.events.terms import Purpose
from domain.state.fold import replay
from projections.view import Onlooker
from projections.viewer import Viewer
from server.cards.catalogue import Catalogue
from server.scenarios.checks import failures, spelled
from server.scenarios.files import Written
from server.scenarios.offers import is_offer, offers_checked
from server.scenarios.paying import Payer
from server.scenarios.position import Position, set_up
from server.scenarios.schema import AnyCheck, Attack, Block, Can, Scenario, Stopped, Verdict
from server.scenarios.script import Failure, Script
from server.scenarios.stop import StopWatch
from server.scenarios.table import Table
from server.trust.recording import Recording

MOST_MOVES = 20_000
MOST_ATTEMPTS = 16
MOST_LINES = 400


class Outcome(Struct, frozen=True):
    id: str
    verdict: Verdict
    problems: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    history: tuple[str, ...] = ()
    tape: bytes | None = None


def run(written: Written, catalogue: Catalogue, *, history: bool = False, tape: bool = False) -> Outcome:
    """Unless it passed, the outcome has its history whether or not that was asked for."""
    if written.scenario is None:
        return Outcome(written.id, Verdict.ERROR, (written.remark,))
    try:
        position = set_up(written.scenario, catalogue)
    except Stopped as stopped:
        return Outcome(written.id, stopped.verdict, (str(stopped),))
    attempts = []
    for number in range(MOST_ATTEMPTS):
        attempts.append(attempt := _Attempt(written.id, written.scenario, position, number))
        if not attempt.might_pay_better:
            break
    best = attempt if attempt.verdict is Verdict.PASS else max(attempts, key=lambda attempt: attempt.moves)
    return Outcome(
        written.id,
        best.verdict,
        tuple(best.problems),
        tuple(filter(None, (written.remark, *best.warnings()))),
        best.history() if history or best.verdict is not Verdict.PASS else (),
        best.recording.tape().pack() if tape and best.recording else None,
    )


class _Attempt:
    """One playing of the scenario. Attempts differ only in how they pay mana."""

    def __init__(self, id: str, scenario: Scenario, position: Position, number: int) -> None:
        self.recording: Recording | None = None
        self.problems: list[str] = []
        self.might_pay_better = False
        self._scenario = scenario
        self._scripts: list[Script] = []
        self._end: int | None = None
        try:
            self.recording = Recording(id, id, position.start, position.cards)
            self._play_and_check(self.recording, position, number)
            self.verdict = Verdict.FAIL if self.problems else Verdict.PASS
        except Stopped as stopped:
            self.verdict = stopped.verdict
            self.problems.append(str(stopped))
        except Exception as error:
            # One scenario that breaks the engine must not cost the results of the others.
            self.verdict = Verdict.ERROR
            self.problems.append(f"internal error: {error!r}")

    @property
    def moves(self) -> int:
        return len(self.recording.moves) if self.recording else 0

    def _play_and_check(self, recording: Recording, position: Position, number: int) -> None:
        scenario, table = self._scenario, Table(recording.engine.state, position.ids)
        for name in (*scenario.answers, *(scripted.player for scripted in scenario.actions if scripted.player)):
            table.seat(name)
        payer = Payer(table, number)
        self._scripts = [Script(scenario, name, table, payer) for name in sorted(scenario.players)]
        failed: list[tuple[AnyCheck, str]] = []
        if scenario.resume:
            (resumed,) = table.state.history.this_game(PositionResumed)
            at_first = failures(scenario.resume.expect, Table(replay(table.state.log[: resumed.n]), position.ids))
            self.problems += (f"as play resumes: {why}" for _, why in at_first)
        try:
            self._play(recording, table)
        except Failure as failure:
            unfinished, short_of_mana = [str(failure)], True
        else:
            if self._end:
                table = Table(replay(table.state.log[: self._end - 1]), position.ids, table.offered)
            failed += failures(scenario.expect, table)
            left = (
                scripted
                for script in self._scripts
                for scripted in script.actions
                if not isinstance(scripted, Attack | Block)
            )
            unfinished, short_of_mana = [f"{spelled(scripted)} was never taken" for scripted in left], False
        failed[:0] = (each for script in self._scripts for each in script.failed_checks)
        self.problems += [*unfinished, *(why for _, why in failed)]
        short_of_mana |= any(isinstance(check, Can) and check.expected for check, _ in failed)
        short_of_mana |= bool(failed) and any(script.answers.missed_an_offer for script in self._scripts)
        self.might_pay_better = short_of_mana and payer.had_a_choice

    def _play(self, recording: Recording, table: Table) -> None:
        watch, offers = StopWatch(self._scenario.stop), offers_checked(self._scenario)
        while True:
            self._end = watch.first_event_after(recording.moves[-1].events)
            prompt = None if self._end else recording.engine.prompt
            if prompt is None or prompt.purpose is Purpose.PRIORITY:
                for script in self._scripts:
                    script.confirm_action()
            if prompt is None:
                return
            if self.moves >= MOST_MOVES:
                raise Stopped(Verdict.ERROR, f"the stop was not reached in {MOST_MOVES:,} moves")
            table.offered.update(check for check in offers if is_offer(prompt, check, table))
            # A controlled player's script says what is decided for them.
            response = self._scripts[prompt.player].respond(replace(prompt, seat=prompt.player))
            recording.apply(replace(response, seat=prompt.seat) if isinstance(response, Answer | ByHand) else response)

    def warnings(self) -> Iterator[str]:
        for script in self._scripts:
            yield from (f"{script.name} did not use the answer {spelled(reply)}" for reply in script.answers.unused)
            yield from (
                f"{spelled(scripted)} lapsed" for scripted in script.actions if isinstance(scripted, Attack | Block)
            )
            if self._scenario.strict:
                yield from (f"{script.name} had no answer to {text!r}" for text in script.answers.defaulted)

    def history(self) -> tuple[str, ...]:
        moves = self.recording.moves[:] if self.recording else []
        if self._end:
            moves[-1] = replace(moves[-1], events=tuple(event for event in moves[-1].events if event.n < self._end))
        lines = [line.text for line in Viewer.after(Onlooker.EVERYTHING, moves).history]
        if (more := len(lines) - MOST_LINES) > 0:
            lines[MOST_LINES // 2 : -MOST_LINES // 2] = [f"({more:,} more lines)"]
        return tuple(lines)
