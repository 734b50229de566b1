"""`python -m bench.bots`. docs/bots.md says how these are used."""

import asyncio
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import fmean

import typer

from bench.bots import crowd, fitting, self_play
from bench.bots.released import games_against
from bench.bots.unplayed import held_and_played
from server.bots import valuing
from server.bots.policy import Policy
from server.cli.terminal import say
from server.system.cores import map_on_all_cores

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def released(python: Path, decks: list[Path], games: int = 400, seats: int = 2) -> None:
    """Play mirror games against the bot of 0.1.0, given the Python of its install. Four seats play Commander."""
    won = Counter[bool]()
    for game in games_against(python, decks, seats, games):
        won[game["won"]] += 1
        result = "won " if game["won"] else "lost"
        say(f"{result} in {game['turns']:>2} turns with {game['deck']}: {won[True]} of {won.total()}")
        if game["faults"]:
            say(f"     the released bot failed to decide {game['faults']} times")


@app.command()
def play(
    out: Path, decks: list[Path], games: int = 100, seats: int = 2, seed: int = 0, policy: Policy = Policy.FAST
) -> None:
    """Write tapes of games between lists drawn at random, and time the decisions."""
    out.mkdir(exist_ok=True)
    game = partial(self_play.play, decks, seats, policy, out)
    seconds = [each for played in map(game, range(seed, seed + games)) for each in played]
    say(f"{len(seconds):,} decisions: {1000 * fmean(seconds):.0f} ms on average, {1000 * max(seconds):.0f} ms at most")


@app.command("crowd")
def crowd_(games: int = 50, seconds: float = 15, pause: float = 1) -> None:
    """Time the wait for a bot's move on a server: alone, and with so many people who each pause before an answer."""
    for line in asyncio.run(crowd.measure(games, seconds, pause)):
        say(line)


@app.command()
def fit(tapes: Path) -> None:
    """Fit the weights to a folder of tapes, and write them. Every fifth game is first held out, to test the method."""
    games = list(map_on_all_cores(fitting.positions, sorted(tapes.glob("*.tape")), chunk=20))
    tested = fitting.Games(games[::5])
    trained = fitting.Games([game for number, game in enumerate(games) if number % 5]).fit()
    say(f"Brier score on held-out games: {tested.brier(trained):.4f}, and {tested.brier(fitting.BELIEFS):.4f} unfitted")
    weights = fitting.Games(games).fit()
    Path(valuing.__file__).with_name("weights.json").write_bytes(fitting.written(weights))


@app.command()
def unplayed(tapes: Path, least: int = 5) -> None:
    """List the cards that were held at least so often, and played less than one time in five."""
    held, played = Counter[str](), Counter[str]()
    for game in map_on_all_cores(held_and_played, sorted(tapes.glob("*.tape")), chunk=50):
        held, played = held + game[0], played + game[1]
    common = {name: count for name, count in held.most_common() if count >= least}
    idle = [name for name, count in common.items() if 5 * played[name] < count]
    for name in idle:
        say(f"{played[name]:>4} of {held[name]:<4} {name}")
    say(f"{len(idle)} of {len(common)} cards, {sum(not played[name] for name in idle)} of them never played")


app()
