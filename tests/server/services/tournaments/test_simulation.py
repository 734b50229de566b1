import asyncio
from statistics import mean

import pytest

from server.bots.policy import Policy
from server.services.tournaments import simulation
from server.trust.tape import read_moves
from server.trust.texts import named


def tiebreaks(rounds):
    """Appendix C of the Magic Tournament Rules, worked out apart from the server's own code."""
    played = {}
    for match in (match for matches in rounds for match in matches):
        *wins, draws = match["games"]
        for seat, player in enumerate(match["players"]):
            points = 3 if wins[seat] > wins[1 - seat] else int(wins[0] == wins[1])
            opponents = [other for other in match["players"] if other != player]
            played.setdefault(player, []).append((points, 3 * wins[seat] + draws, sum(match["games"]), opponents))
    totals = {player: [sum(match[at] for match in own) for at in range(3)] for player, own in played.items()}
    mw = {player: max(0.33, totals[player][0] / 3 / len(own)) for player, own in played.items()}
    gw = {player: max(0.33, points / 3 / games) for player, (_, points, games) in totals.items()}
    for player, own in played.items():
        met = [other for match in own for other in match[3]]
        assert len(set(met)) == len(met) >= len(own) - 1
        omw, ogw = mean(map(mw.get, met)), mean(map(gw.get, met))
        yield {"player": player, "points": totals[player][0], "omw": omw, "gw": gw[player], "ogw": ogw}


def check_standings(summary):
    expected = {row["player"]: row for row in tiebreaks(summary["rounds"])}
    assert {row["player"]: row for row in summary["standings"]} == {k: pytest.approx(v) for k, v in expected.items()}
    keys = [(row["points"], row["omw"], row["gw"], row["ogw"]) for row in summary["standings"]]
    assert keys == sorted(keys, reverse=True)


def test_a_simulation_that_is_killed_goes_on_to_the_right_standings_and_passes_its_audit(tapedeck, tmp_path):
    command = "tournament", "simulate", "--players", 3, "--policy", "random", "--keep", tmp_path / "kept"
    with tapedeck.start(*command) as process:
        assert [process.stderr.readline() for _ in range(2)] == ["Round 1 of 2\n", "Round 2 of 2\n"]
        process.kill()
    (summary,) = tapedeck.json(*command, "--out", tmp_path / "cup.tar")
    assert [[len(match["players"]) for match in matches] for matches in summary["rounds"]] == [[2, 1]] * 2
    assert summary["rounds"][0][1]["games"] == [2, 0, 0]
    check_standings(summary)
    (report,) = tapedeck.json("tournament", "audit", tmp_path / "cup.tar")
    assert (report["ok"], report["games"]) == (True, sum(sum(matches[0]["games"]) for matches in summary["rounds"]))


def test_the_same_seed_gives_the_same_games(tmp_path):
    def games(folder):
        with simulation.open_store(tmp_path / folder) as store:
            played = asyncio.run(simulation.simulate(store, simulation.starter_field(2, 5), 5, Policy.RANDOM, 1))
            (table,) = played.reports
            # The salts of the names are not seeded.
            return [named({}, move.input) for move in read_moves(store.game(f"{table}-1").lines)]

    assert games("one") == games("other")
