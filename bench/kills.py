"""`kill -9` at random moments of a load test, then an audit of every game."""

import json
import subprocess
from random import Random

from bench.parts import Bench, Figures, part
from bench.processes import Serving, Tapedeck

_REQUESTS = "tapedeck_request_seconds_count"


@part
def crashes(bench: Bench) -> Figures:
    """100 times `kill -9` at a random moment, under 50 games at once. Every game must finish and pass its audit."""
    outcome = kills(bench.tapedeck(), bench.sized(100), bench.sized(100, least=4))
    assert (outcome["lost_moves"], outcome["finished"], outcome["audited_ok"]) == (0, *[outcome["games"]] * 2), outcome
    return outcome


def kills(tapedeck: Tapedeck, count: int, games: int, *options: object, seed: int = 0) -> dict[str, float]:
    """Load tests follow one another until the server has been killed that often while one was running."""
    rng, killed, summaries = Random(seed), 0, []
    with tapedeck.serving(*options) as server:
        while killed < count:
            with tapedeck.start("loadtest", server.url, "--games", games, "--concurrent", games // 2, "--json") as load:
                try:
                    while killed < count and _is_playing_after(server, load, rng.uniform(0, 0.3)):
                        server.kill()
                        killed += 1
                        server.start()
                    out, err = load.communicate()
                finally:
                    load.kill()
            assert out, err
            summaries.append(json.loads(out))
            assert not summaries[-1]["problems"], summaries[-1]["problems"]
    played = [game for summary in summaries for game in summary["games"]]
    reports = tapedeck.start("audit", *played, *options, "--json", hash_seed=1).communicate()[0].splitlines()
    return {
        "kills": killed,
        "games": games * len(summaries),
        "audited_ok": sum(json.loads(report)["ok"] for report in reports),
        **{key: sum(each[key] for each in summaries) for key in ("finished", "moves", "reconnections", "lost_moves")},
    }


def _is_playing_after(server: Serving, process: subprocess.Popen[str], seconds: float) -> bool:
    """Counted from the server's first answer, as a kill while it loads its games would put no move at risk."""
    server.wait_for(lambda: server.metric(_REQUESTS, type="answer") > 0 or process.poll() is not None)
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        return True
    return False
