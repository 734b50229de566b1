"""`cards`, `deck` and `scenario` as scripts call them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from domain.oracle.restatements import by_digest, digest_of
from server.cards import pinning
from server.cli import main
from tests.limited import set_file

CARDS = {
    "Peek": [{"name": "Peek", "type": "Instant", "text": "Draw a card.", "legalities": {"modern": "Legal"}}],
    "Juggling": [
        {"name": "Juggling", "type": "Instant", "text": "Juggle.", "rulings": [{"date": "2020", "text": "[b]\x1b"}]}
    ],
}
ROOT = Path(__file__).parents[3]
MANUAL = ROOT / "docs" / "scenarios.md"
EXAMPLE = json.loads(re.search(r"```json(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1])


@pytest.fixture
def tapedeck(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TAPEDECK_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def run(command, status=0, file=None):
        if file is not None:
            Path("file").write_text(file, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", ["tapedeck", *command.split()])
        with pytest.raises(SystemExit) as exit:
            main()
        out, err = capsys.readouterr()
        assert exit.value.code == status, out + err
        return out or err

    return run


@pytest.fixture
def imported(tapedeck):
    tapedeck("cards import file", file=json.dumps({"data": CARDS}))
    return tapedeck


def test_coverage_names_what_is_not_understood_and_can_keep_to_a_format(imported):
    assert json.loads(imported("cards coverage --json")) == {
        "total": 2,
        "supported": 1,
        "unsupported": {"Juggling": "Juggle."},
    }
    assert "1  juggle" in imported("cards coverage")
    assert "1 of 1 cards" in imported("cards coverage --format modern")


def test_a_list_of_cards_that_are_known_to_be_supported_is_checked_without_the_compiler(imported):
    verdict = imported("deck check file --json", file="4 Peek")
    command = [sys.executable, "-X", "importtime", "-m", "server", "deck", "check", Path("file").absolute(), "--json"]
    again = subprocess.run(command, capture_output=True, check=True, text=True, cwd=ROOT)
    assert again.stdout == verdict
    assert "server.cards.decks" in again.stderr
    assert "domain.oracle" not in again.stderr


def test_a_kept_verdict_outlasts_neither_the_cards_text_nor_the_rules(imported, monkeypatch):
    imported("deck check file", file="4 Peek")
    with monkeypatch.context() as upgrade:
        upgrade.setattr("server.trust.rules_version.RULES_VERSION", "newer")
        upgrade.setattr(pinning, "compiled_or_assisted", lambda facts: (None, "Draw a card."))
        assert "Peek is not supported" in imported("deck check file", status=1)
    imported("deck check file")
    imported("cards import file", file=json.dumps({"data": {"Peek": [CARDS["Peek"][0] | {"text": "Peek twice."}]}}))
    for _ in range(2):
        assert "Peek is not supported" in imported("deck check file", status=1, file="4 Peek")


def test_a_list_is_checked_although_the_kept_verdicts_are_damaged(imported):
    Path("home/cards.sqlite3.supported").write_text("x" * 5000, encoding="utf-8")
    assert "can be played" in imported("deck check file", file="4 Peek")


def test_an_import_counts_the_malformed_records_that_it_skips(tapedeck):
    cards = CARDS | {"Gaze": [{"name": "Gaze", "type": None}], "Snake": [{"name": "Snake", "type": "Token Creature"}]}
    counts = json.loads(tapedeck("cards import file --json", file=json.dumps({"data": cards})))
    assert counts == {"imported": 2, "rulings": 1, "skipped": 2, "malformed": 1, "total": 2}


def test_a_failed_import_leaves_the_old_cards(imported):
    assert "Nothing was imported" in imported("cards import file --replace", status=2, file='{"data": {"Peek": [')
    assert "1 of 2 cards" in imported("cards coverage")


def test_a_card_is_shown_with_its_tree_or_with_what_is_not_understood(imported):
    assert "Draw(" in imported("cards show peek")
    shown = imported("cards show Juggling")
    assert "not understood:\n  Juggle." in shown
    assert "2020  [b]\\x1b" in shown
    assert "did you mean Peek?" in imported("cards show Peeek", status=2)


def test_a_card_that_could_not_be_carried_out_is_shown_with_the_reason(imported):
    card = {"name": "Guess", "type": "Instant", "manaCost": "{U}", "text": "Draw X cards."}
    imported("cards import file", file=json.dumps({"data": {"Guess": [card]}}))
    assert "cannot be carried out:\n  X needs a value for X" in imported("cards show Guess")


def test_a_restated_card_is_shown_with_both_texts(imported, monkeypatch):
    monkeypatch.setitem(by_digest(), digest_of("Glimpse."), "Scry 1.")
    card = {"name": "Glimpse On", "type": "Instant", "text": "Glimpse."}
    imported("cards import file", file=json.dumps({"data": {"Glimpse On": [card]}}))
    assert "Glimpse.\nis read as its restatement:\n  Scry 1." in imported("cards show Glimpse On")
    assert json.loads(imported("cards show Glimpse On --json"))["restated"] == {"Glimpse.": "Scry 1."}


def test_deck_check_exits_by_its_verdict(imported):
    imported("deck check file --format modern", file="4 Peek\n56 Island")
    report = json.loads(imported("deck check file --json", status=1, file="4 Peeek\n1 Juggling\nSB: 2 Island"))
    assert (report["main"], report["sideboard"], report["commanders"], report["problems"]) == (5, 2, [], [])
    assert report["unknown"] == [{"name": "Peeek", "line": 1, "suggestion": "Peek"}]
    assert report["unsupported"] == [{"name": "Juggling", "line": 2, "text": "Juggle.", "assistable": True}]
    assert "holds no cards" in imported("deck check file", status=2, file="")
    assert "missing" in imported("deck check missing", status=2)


def test_deck_check_takes_the_terms_of_a_table(imported):
    deck = "40 Island\nSB: 1 Juggling"
    assert "assisted cards" in imported("deck check file", status=1, file=deck)
    imported("deck check file --one-game", file=deck)
    report = json.loads(imported("deck check file --assisted --json", file=deck))
    assert ([card["name"] for card in report["assisted"]], report["unsupported"]) == (["Juggling"], [])


def test_the_manuals_scenario_passes_and_its_tape_replays_and_audits(tapedeck):
    result = json.loads(tapedeck("scenario run file --json --out tapes", file=json.dumps(EXAMPLE, indent=2)))
    assert result == {"id": "neheb", "result": "pass", "detail": ""}
    assert "Neheb, the Eternal" in tapedeck("replay tapes/neheb.tape")
    assert json.loads(tapedeck("audit tapes/neheb.tape --json"))["ok"]


def test_tapes_stay_in_their_folder_and_apart_whatever_the_ids(tapedeck):
    tapedeck("scenario run file --out tapes", file=json.dumps([EXAMPLE | {"id": "../up"}] * 2))
    assert sorted(path.as_posix() for path in Path().rglob("*.tape")) == ["tapes/___up.2.tape", "tapes/___up.tape"]


def test_a_failure_tells_what_happened(tapedeck):
    wrong = EXAMPLE | {"expect": [{"check": "life", "player": "B", "is": 20}]}
    assert "What happened:" in tapedeck("scenario run file", status=1, file=json.dumps(wrong))


def test_a_malformed_line_costs_only_its_own_result(tapedeck):
    out = tapedeck("scenario run file --json", status=2, file=f"{json.dumps(EXAMPLE)}\n\n{{oops\n[]")
    results = [(line["id"], line["result"]) for line in map(json.loads, out.splitlines())]
    assert results == [("neheb", "pass"), ("file:3", "error"), ("file:4", "error")]


def test_cards_are_searched_as_in_the_builder(tapedeck):
    tapedeck("cards import file", file=json.dumps({"data": CARDS}))
    assert tapedeck("cards search t:instant").splitlines() == [
        "Juggling  Instant  (not supported)",
        "Peek  Instant",
        "Cards that match: 2.",
    ]
    for words in ("t:instant --supported", "t:instant -o:juggle"):
        found = json.loads(tapedeck(f"cards search {words} --json"))
        assert (found["matches"], [card["name"] for card in found["cards"]]) == (1, ["Peek"])
    assert "match: 0" in tapedeck("cards search peek --format legacy", status=1)
    assert "“r:rare” is not understood" in tapedeck("cards search r:rare", status=2)
    assert "no option --suported" in tapedeck("cards search peek --suported", status=2)


def test_a_set_file_adds_boosters_and_leaves_the_cards(tapedeck, monkeypatch):
    monkeypatch.setenv("TAPEDECK_SETS_URL", "")
    tapedeck("cards import file", file=json.dumps({"data": CARDS}))
    imported = json.loads(tapedeck("cards import file --replace --json", file=json.dumps(set_file())))
    assert (imported["sets"], imported["total"]) == (["TST"], 2)
    opened = tapedeck("packs tst --count 3 --seed 1 --json")
    assert [len(set(json.loads(line)["cards"])) for line in opened.splitlines()] == [14, 14, 14]
    assert opened == tapedeck("packs TST --count 3 --seed 1 --json") != tapedeck("packs TST --count 3 --seed 2 --json")


def test_checking_a_cube_names_what_cannot_be_played(tapedeck):
    tapedeck("cards import file", file=json.dumps({"data": CARDS}))
    checked = json.loads(tapedeck("cube file --json", status=1, file="2 Peek\nJuggling"))
    assert (checked["cards"], [fault[:16] for fault in checked["left_out"]]) == ({"Peek": 2}, ["line 2: Juggling"])
