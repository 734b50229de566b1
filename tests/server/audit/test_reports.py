"""The report as the command gives it."""

import json
import re

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from domain.events.by_hand import Life
from domain.events.game import Asked, Decision
from domain.events.inputs import Correct, Decide, Placement, SeatSetup, Start
from domain.events.players import LifeGained
from domain.events.terms import Zone
from server.cards.starters import pin_starters
from server.cli import application
from server.system.errors import Unusable
from server.trust.recording import Recording
from tests.server.audit.forging import HOST, OTHER_RULES, replayed, resealed, with_event_changed

NAME = "<img src=x>\x1b[2J\nother: ok"


def audit(*arguments, status):
    result = CliRunner().invoke(application("audit"), ["audit", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status
    return result.stdout


@pytest.fixture
def files(tmp_path):
    """An honest game with a correction, and the same with more life than that gave."""
    start = Start((SeatSetup(NAME), SeatSetup("Bob")), first=0, position=(Placement(0, Zone.HAND, "Mountain"),))
    recording = Recording("g-1", "seed", start, pin_starters(["Mountain"]))
    recording.apply(Correct("Jo", 0, Life(3), (0,)))
    start, move = recording.moves
    events = tuple(replace(event, amount=30) if isinstance(event, LifeGained) else event for event in move.events)
    (tmp_path / "honest.tape").write_bytes(resealed(recording.tape()).pack())
    (tmp_path / "forged.tape").write_bytes(resealed(recording.tape(), [start, replace(move, events=events)]).pack())
    return tmp_path / "honest.tape", tmp_path / "forged.tape"


def test_text_gives_one_game_whole_and_several_a_line_each(files):
    summary, *rest = audit(files[1], status=1).splitlines()
    assert re.match(f"g-1: tampered: move 2: .* signed by key {HOST.key} .nothing vouches.*correction ×1", summary)
    assert re.match(r'  First bad move: 2 +expected: .*"amount":3,.* recorded: .*"amount":30,', " ".join(rest))
    assert all(line.startswith("  ") and "\x1b" not in line for line in rest)
    honest, _ = audit(*files, "--key", HOST.key.upper(), status=1).splitlines()
    assert honest.startswith(f"g-1: ok: 2 moves signed by key {HOST.key} (vouched for by the key that you gave)")
    with pytest.raises(Unusable, match="64 hexadecimal digits"):
        audit(*files, "--key", "abc", status=2)


def test_json_has_the_first_bad_move_and_each_correction(files):
    honest, forged = map(json.loads, audit(*files, "--json", status=1).splitlines())
    assert [(each["move"], each["kind"]) for each in honest["incidents"]] == [(2, "correction")]
    bad = forged["first_bad"]
    assert (honest["first_bad"], bad["move"], bad["expected"]["amount"], bad["recorded"]["amount"]) == (None, 2, 3, 30)


def test_the_page_stands_alone_and_names_stay_text(files, tmp_path):
    audit(*files, tmp_path / "absent.tape", "--html", tmp_path / "report.html", status=2)
    page = (tmp_path / "report.html").read_text()
    assert re.findall("<strong>. (.*)</strong>", page) == ["Every check passed", "Tampered", "Unreadable"]
    assert "✗ amount</th><td><code>3</code></td><td><code>30</code>" in page
    assert "&lt;img src=x&gt;" in page
    assert not re.search("<(img|script|link)|https?:|url\\(", page)
    with pytest.raises(Unusable, match="not overwritten"):
        audit(files[0], "--html", files[1], status=2)


def test_a_decision_in_an_unverified_game_is_only_a_claim_in_every_format(played, tmp_path):
    award, page = Decide((0,), Decision.AWARD, "Jo"), tmp_path / "report.html"
    tape = replayed(played.tape(), 5, award, rules=OTHER_RULES)
    moves, _ = with_event_changed(tape.moves(), Asked, lambda event: replace(event, rule="1"))
    (file := tmp_path / "game.tape").write_bytes(resealed(tape, moves).pack())
    report = json.loads(audit(file, "--json", "--html", page, status=1))
    (told,) = (each["text"] for each in report["incidents"])
    assert (report["verdict"], told.startswith("the archive claims: ")) == ("unverified", True)
    assert told in audit(file, status=1)
    assert "</strong>\n<p>Result not verified: the archive claims a win" in page.read_text()
