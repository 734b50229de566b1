"""A review as lines of plain text."""

from collections.abc import Iterator, Sequence

from domain.events.terms import Step
from server.protocol.review import Comparison, Estimate, Lines, Mistake, Review, Sureness
from server.review.words import percent, points

_BAR = 30
_FILLS = "#.=+o~"


def review_text(review: Review) -> Iterator[str]:
    players = review.players
    yield f"Chances to win: {', '.join(f'{name} ({fill})' for name, fill in zip(players, _FILLS, strict=False))}"
    for point in review.chances:
        ends = [round(_BAR * sum(point.win[:seats])) for seats in range(len(players) + 1)]
        bar = "".join(fill * (end - start) for fill, start, end in zip(_FILLS, ends, ends[1:], strict=False))
        yield f"  turn {point.turn:>2}  #{point.event:<5} {bar} {' '.join(f'{each:>4.0%}' for each in point.win)}"
    if review.turning_points:
        yield from ("", "Turning points (`tapedeck why GAME EVENT` explains each)")
    for swing in review.turning_points:
        change = f"{players[swing.seat]} from {percent(swing.before)} to {percent(swing.after)}"
        yield from (f"  #{swing.event} Turn {swing.turn}: {change}", f"      {swing.text}")
    yield from ("", f"Mistakes, among {review.judged} decisions")
    for mistake in review.mistakes:
        yield from _mistake(mistake, players)
    if not review.mistakes:
        yield "  None stands out from the noise."
    yield from ("", "Luck", f"  {review.result}")
    for name, luck in zip(players, review.luck, strict=True):
        yield f"  {name}: {luck.text}"
        for label, draw in (("Best", luck.best), ("Worst", luck.worst)):
            if draw:
                when = f"turn {draw.turn}" if draw.turn else "opening hand"
                yield f"      {label}: {draw.card}, #{draw.event}, {when}, {points(draw.gain)}"
    yield from ("", *review.caveats, "The chances are those of bots playing on.")


def _mistake(mistake: Mistake, players: Sequence[str]) -> Iterator[str]:
    cost = mistake.cost
    verdict = f"{mistake.sureness}, cost {100 * cost.mean:.0f} points ({100 * cost.low:.0f} to {100 * cost.high:.0f})"
    if mistake.sureness is Sureness.PROVEN:
        verdict = "missed lethal, proven against all that they could see"
    yield f"  #{mistake.event} {_when(mistake.turn, mistake.step)}, {players[mistake.seat]}: {verdict}"
    yield f"      Played: {mistake.played}"
    yield f"      Better: {'; '.join(mistake.better)}  [line {mistake.line}]"


def lines_text(lines: Lines, players: Sequence[str]) -> Iterator[str]:
    yield f"#{lines.event} {_when(lines.turn, lines.step)}, {players[lines.seat]} decides. Line 0 begins as they did."
    yield from (f"  {number:>2}  {'; '.join(steps)}" for number, steps in enumerate(lines.lines))
    if not lines.lines:
        yield "  No line could be played to the end of this turn."


def comparison_text(comparison: Comparison, first: int, second: int) -> Iterator[str]:
    gain = comparison.gain
    yield f"Bots played each on {comparison.games} times. With 95% intervals:"
    for number, wins in zip((first, second), comparison.wins, strict=True):
        yield f"  line {number} wins {_interval(wins)}"
    verdict = "better" if gain.low > 0 else "worse" if gain.high < 0 else "too close to call"
    yield f"Line {second} is {verdict}: {points(gain.mean)} ({100 * gain.low:+.0f} to {100 * gain.high:+.0f})."


def _interval(chance: Estimate) -> str:
    return f"{chance.mean:.0%} ({chance.low:.0%} to {chance.high:.0%})"


def _when(turn: int, step: Step | None) -> str:
    return f"Turn {turn}, {step.replace('_', ' ')}" if turn and step else "Before the first turn"
