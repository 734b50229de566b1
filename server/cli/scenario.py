"""`tapedeck scenario`."""

import re
from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from server.cli.terminal import JsonOption, Status, progress, say, say_json
from server.system.errors import Unusable
from server.system.home import home

if TYPE_CHECKING:
    from server.scenarios.runner import Outcome

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help='Ask the rules "what happens if?"')


@app.command("run")
def run_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="JSON or JSON Lines.")],
    id: Annotated[list[str] | None, typer.Option("--id", help="Run only this scenario. May be repeated.")] = None,
    history: Annotated[bool, typer.Option("--history", help="Tell what happened in those that pass too.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game there as a .tape file.")] = None,
    json: JsonOption = False,
) -> None:
    """Play scenarios, and check that what they expect comes true."""
    from server.cards.catalogue import Catalogue
    from server.scenarios.files import read_scenarios
    from server.scenarios.runner import run
    from server.scenarios.schema import Verdict
    from server.system.cores import map_on_all_cores

    entries = [entry for path in files for entry in read_scenarios(path) if not id or entry.id in id]
    if missing := set(id or ()) - {entry.id for entry in entries}:
        raise Unusable(f"there is no scenario with the id {min(missing)!r}")
    if out:
        out.mkdir(parents=True, exist_ok=True)
    work = partial(run, catalogue=Catalogue(home()), history=history, tape=out is not None)
    # A bar redirects standard output to its own stream, so nothing is printed while it shows.
    outcomes = [
        outcome for _, outcome in zip(progress(entries, "Playing"), map_on_all_cores(work, entries, 25), strict=True)
    ]
    names: Counter[str] = Counter()
    for outcome in outcomes:
        if out and outcome.tape:
            name = re.sub(r"[^\w-]", "_", outcome.id, flags=re.ASCII)[:100].lower()
            names[name] += 1
            (out / f"{name}{f'.{names[name]}' if names[name] > 1 else ''}.tape").write_bytes(outcome.tape)
        (_print_json if json else _print)(outcome)
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    say(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict), err=json)
    if any(entry.scenario is None for entry in entries):
        raise typer.Exit(Status.UNUSABLE)
    raise typer.Exit(Status.SUCCESS if verdicts[Verdict.PASS] == len(outcomes) else Status.NEGATIVE)


def _remarks(outcome: "Outcome") -> list[str]:
    return [*outcome.problems, *(f"warning: {warning}" for warning in outcome.warnings)]


def _print_json(outcome: "Outcome") -> None:
    line = {"id": outcome.id, "result": outcome.verdict, "detail": "; ".join(_remarks(outcome))}
    say_json(line | {"history": outcome.history} if outcome.history else line)


def _print(outcome: "Outcome") -> None:
    say(f"{outcome.verdict:<11} {outcome.id}")
    for remark in _remarks(outcome):
        say(f"  {remark}")
    if outcome.history:
        say("  What happened:")
    for line in outcome.history:
        say(f"    {line}")
