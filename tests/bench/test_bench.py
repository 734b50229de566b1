import json
import subprocess
import sys
from pathlib import Path


def test_one_command_gives_figures_for_the_parts_that_are_named():
    parts = ["turns", "fold", "moves", "commit_thread"]
    command = [sys.executable, "-m", "bench", "--scale", "0.004", "--json", *(f"--only={part}" for part in parts)]
    results = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    assert list(results) == parts
    assert all(figures and min(figures.values()) > 0 for figures in results.values())
