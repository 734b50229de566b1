"""The corpus commands, in a copy of the project whose grammar the tests change."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TEXTS = {"Ponderer": "Ponderize.", "Muser": "Museify.", "Dreamer": "Dreamify.", "Nester": "Nestify."}
PHRASES = """
from domain.oracle.syntax import said
LINE.add("ponderize .", lambda: said(LINE, "Draw a card."))
LINE.add("museify .", lambda: said(LINE, "Scry 1."))
LINE.add("nestify .", lambda: said(LINE, "Innerize."))
LINE.add("innerize .", lambda: said(LINE, "Scry 3."))
LINE.add("ponderize", lambda: said(LINE, "Scry 4."))
"""


class Project:
    def __init__(self, folder):
        self.folder, self.grammar = folder, folder / "domain/oracle/grammar/lines.py"
        self.env = os.environ | {"TAPEDECK_HOME": str(folder / "home"), "XDG_CACHE_HOME": str(folder / "cache")}

    def run(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def corpus(self, *arguments, status=0):
        return self.run(sys.executable, "-m", "bench.corpus", *arguments, status=status)

    def edit(self, old, new):
        self.grammar.write_text(self.grammar.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture
def project(tmp_path):
    for package in ("bench", "domain", "projections", "server"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__", "[a-z].txt"))
    project = Project(tmp_path)
    project.grammar.write_text(project.grammar.read_text("utf-8") + PHRASES, "utf-8")
    cards = {name: [{"name": name, "type": "Instant", "text": text}] for name, text in TEXTS.items()}
    (tmp_path / "cards.json").write_text(json.dumps({"data": cards}))
    project.run("git", "init")
    project.run("git", "add", "domain")
    project.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", "Begin")
    project.run(sys.executable, "-m", "server", "cards", "import", "cards.json")
    return project


def test_diff_lists_what_was_lost_gained_and_changed_and_compiles_each_version_once(project):
    project.edit('"ponderize ."', '"dreamify ."')
    project.edit('said(LINE, "Scry 1.")', 'said(LINE, "Scry 2.")')
    first = project.corpus("diff", "HEAD", "--match", "ize|ify", status=1)
    for expected in (
        "Ponderer: lost support",
        "Dreamer: gained support",
        "Muser: different tree: Number.number: 1 -> 2",
    ):
        assert expected in first
    assert "Nester" not in first
    assert "Compiling" in first
    assert project.corpus("diff", "HEAD", "--card", "nester") == "0 of 1 cards differ\n"
    assert "cannot read the commit" in project.corpus("diff", "no-such-commit", status=2)


def test_phrases_counts_the_final_parse_with_what_its_meanings_said(project):
    rows = [row.split("\t") for row in project.corpus("phrases").splitlines() if "\t" in row]
    users = {text: cards for _, _, text, _, cards in rows}
    assert (users["ponderize ."], users["innerize ."], users["ponderize"]) == ("Ponderer", "Nester", "")
    assert users["When you move your venture marker into this room"] == "(the rules)"


def test_a_restatement_takes_the_place_of_a_phrase_until_the_card_changes(project):
    assert "different tree" in project.corpus("restate", "Muser", "Scry 2.", status=1)
    project.corpus("check")  # The grammar reads the real text, but as something else.
    assert "nothing was written" in project.corpus("restate", "Ponderer", "Juggle.", status=2)
    assert "identical tree" in project.corpus("restate", "Muser", "Scry 1.", "--against", "HEAD")
    assert "Muser: not needed" in project.corpus("check", status=1)
    project.edit('"museify ."', '"unused ."')
    project.corpus("check")
    project.corpus("diff", "HEAD", "--card", "Muser")
    (project.folder / "cards.json").write_text(json.dumps({"data": {"Muser": [{"name": "Muser", "type": "Instant"}]}}))
    project.run(sys.executable, "-m", "server", "cards", "import", "cards.json")
    assert "Muser: no card of this name has text" in project.corpus("check", status=1)
