import json
import subprocess
import sys
from pathlib import Path

from domain.cards.starter import starter_decks


def test_one_command_measures_the_engine_the_fold_and_the_server():
    command = [sys.executable, "-m", "bench", next(iter(starter_decks())), "--seconds", "0.1", "--games", "2", "--json"]
    figures = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    assert "turns_per_cpu_second" in figures["engine"]
    assert "events_folded_per_second" in figures["fold"]
    assert figures["server"]["moves"] > 0
