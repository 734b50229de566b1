"""Which scenarios have passed. They are not the project's, so it keeps only digests of their ids."""

from functools import partial
from hashlib import sha256
from pathlib import Path

from server.cards.catalogue import Catalogue
from server.scenarios.files import read_scenarios
from server.scenarios.runner import Outcome, run
from server.scenarios.schema import Verdict
from server.system.cores import map_on_all_cores
from server.system.home import home

PASSED = Path(__file__).with_name("passed.txt")


def results(files: list[Path]) -> list[Outcome]:
    entries = [entry for path in files for entry in read_scenarios(path)]
    return list(map_on_all_cores(partial(run, catalogue=Catalogue(home()), history=False, tape=False), entries, 25))


def record(outcomes: list[Outcome]) -> None:
    passed = sorted(_digest(outcome) for outcome in outcomes if outcome.verdict is Verdict.PASS)
    PASSED.write_text("".join(f"{digest}\n" for digest in passed), encoding="ascii")


def regressions(outcomes: list[Outcome]) -> list[str]:
    passed = set(PASSED.read_text(encoding="ascii").split())
    known = [outcome for outcome in outcomes if _digest(outcome) in passed]
    if not known:
        return ["none of these scenarios is recorded as having passed"]
    failed = (outcome for outcome in known if outcome.verdict is not Verdict.PASS)
    return [f"{outcome.id} is now {outcome.verdict}: {'; '.join(outcome.problems)}" for outcome in failed]


def _digest(outcome: Outcome) -> str:
    return sha256(outcome.id.encode()).hexdigest()[:10]
