"""`python -m bench.review`. Each command takes a folder of tapes, such as `python -m bench.bots play` writes."""

import time
from collections import Counter, deque
from pathlib import Path
from random import Random
from statistics import fmean

import typer

from bench.review import planting
from domain.state.fold import replay
from server.cli.terminal import say
from server.review.curve import Curve
from server.review.mistakes import judge
from server.review.retracing import Retraced
from server.review.reviewing import reviews
from server.trust.tape import Tape

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _tapes(folder: Path, games: int) -> list[Path]:
    return sorted(folder.glob("*.tape"))[:games]


@app.command()
def calibration(tapes: Path, games: int = 1000) -> None:
    """Score the curve's chances, without the point for the result, against who won."""
    given: list[tuple[float, bool]] = []
    won = 0
    for tape in _tapes(tapes, games):
        state = replay(event for move in Tape.read(tape).moves() for event in move.events)
        if state.winners:
            won += 1
            points = Curve(state).points[:-1]
            given += ((chance, seat in state.winners) for point in points for seat, chance in enumerate(point.win))
    say(f"Brier score {fmean((chance - wins) ** 2 for chance, wins in given):.4f}, in {won} games")
    for tenth in range(5, 11):
        if near := [wins for chance, wins in given if round(10 * chance) == tenth]:
            say(f"given about {10 * tenth:>3}%: {fmean(near):.1%} won, of {len(near)}")


@app.command()
def blunders(tapes: Path, games: int = 100, each: int = 10, seed: int = 0) -> None:
    """Plant so many blunders of each kind in duels, one of a kind in a game, and count those that are found."""
    tried, found, rng = Counter[str](), Counter[str](), Random(seed)
    paths = _tapes(tapes, 10**6)
    for tape in rng.sample(paths, min(games, len(paths))):
        game = Retraced.of(Tape.read(tape), tape.name)
        places = list(planting.chances_to_blunder(game))
        rng.shuffle(places)
        for blunder, question, picks in {place[0]: place for place in places}.values():
            if tried[kind := blunder.__name__] < each:
                spoilt = planting.planted(game, blunder, question, picks)
                own = (it for it in spoilt.questions if it.event >= question.event and it.seat == question.seat)
                mistake = next(filter(None, (judge(spoilt, it) for it in own if not it.idle)), None)
                tried[kind], found[kind] = tried[kind] + 1, found[kind] + bool(mistake)
                verdict = f"{mistake.sureness} {mistake.cost.mean:.2f}" if mistake else "MISSED"
                say(f"{tape.name} #{question.event} {kind}: {verdict}")
    for kind, count in tried.items():
        say(f"{kind}: {found[kind]} of {count}")
    say(f"{found.total()} of {tried.total()} found")


@app.command()
def accusations(tapes: Path, games: int = 20) -> None:
    """Review games in which nothing was planted: count the mistakes that are named, and time it."""
    named, decisions, seconds = 0, 0, []
    for tape in _tapes(tapes, games):
        began = time.process_time()
        [review] = deque(reviews(Retraced.of(Tape.read(tape), tape.name)), 1)
        seconds.append(time.process_time() - began)
        named, decisions = named + len(review.mistakes), decisions + review.decisions
        say(f"{tape.name}: {review.chances[-1].turn} turns, {review.decisions} decisions, {seconds[-1]:.1f} s")
        for it in review.mistakes:
            say(f"  #{it.event} {it.sureness} {it.cost.mean:.2f}: {it.played}, and not {'; '.join(it.better)}")
    say(f"{named} of {decisions} decisions accused; {fmean(seconds):.1f} CPU s a game, {max(seconds):.1f} at most")


app()
