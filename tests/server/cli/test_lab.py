"""The deck lab as real processes."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

RANDOM = ("--policy", "random")


def test_a_deck_plays_a_folder_whose_unplayable_files_are_named_and_left_out(tapedeck, tmp_path):
    (field := tmp_path / "field").mkdir()
    (field / "=lands.txt").write_text("60 Mountain\n")
    (field / "typo.txt").write_text("60 Mountian\n")
    (field / "picture.png").write_bytes(b"\x89PNG\xff\x00")
    page = tmp_path / "report.html"
    text = tapedeck.run("lab", "neheb", field, "moraug", *RANDOM, "--games", 4, "--csv", "--html", page)
    rows = {(row["measure"], row["group"]): row for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))}
    assert ("Mountian" in tapedeck.err, "picture.png" in tapedeck.err) == (True, True)
    assert (rows["games", ""]["of"], rows["games_against", "'=lands"]["value"]) == ("4", "1.0")
    assert ("<svg" in (html := page.read_text("utf-8")), "<script" in html, "http" in html.split("<title")[1]) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lab", "neheb", "EMPTY"], "has no deck that can be played"),
        (["simulate", "neheb", "EMPTY"], "tapedeck lab DECK FOLDER"),
        (["lab", "neheb", "--best-of", 2], "1 or 3"),
        (["lab", "neheb", "--compare", "moraug", "--out", "EMPTY"], "cannot go with --out"),
        (["goldfish", "neheb", "--html", "MINE"], "is not overwritten"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_game(tapedeck, tmp_path, arguments, cause):
    paths = {"EMPTY": tmp_path / "empty", "MINE": tmp_path / "mine.txt"}
    paths["EMPTY"].mkdir()
    paths["MINE"].write_text("60 Mountain\n")
    tapedeck.run(*(paths.get(each, each) for each in arguments), status=2)
    assert (cause in tapedeck.err, paths["MINE"].read_text()) == (True, "60 Mountain\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_gives_the_results_so_far_and_leaves_no_process(tapedeck, tmp_path):
    arguments = ["simulate", "neheb", "moraug", "--json"]
    command = [sys.executable, "-m", "server", *arguments, "--games", "1000000", "--cores", "2", "--out", tmp_path]
    env = os.environ | {"TAPEDECK_HOME": str(tmp_path / "home")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env, start_new_session=True) as running:
        while running.poll() is None and not (tmp_path / "sim-0.tape").exists():
            time.sleep(0.02)
        workers = psutil.Process(running.pid).children()
        os.killpg(running.pid, signal.SIGINT)
        report = json.loads(running.communicate()[0])
    assert (running.returncode, report["planned"], len(list(tmp_path.glob("*.tape")))) == (0, 10**6, report["games"])
    assert len(workers) >= 2
    _, left = psutil.wait_procs(workers, timeout=20)
    assert {each.status() for each in left} <= {psutil.STATUS_ZOMBIE}
    assert tapedeck.json(*arguments, "--games", report["games"], "--cores", 1)[0]["decks"] == report["decks"]
