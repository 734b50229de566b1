"""A report as CSV, or as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from msgspec import Struct

from server.lab.plan import Plan
from server.lab.reports import DeckFigures, GoldfishReport, Report, Speed
from server.lab.wording import summary
from server.protocol.summary import BarChart, with_interval
from server.system.intervals import Mean, Rate

if TYPE_CHECKING:
    from jinja2 import Template


class Figure(Struct, frozen=True):
    """One row of the CSV."""

    deck: str
    measure: str
    group: str | int | None
    """The opponent, the card, the turn or the number of mulligans, if the measure has one."""
    count: int | None
    of: int
    value: float | None
    low: float | None
    high: float | None


def figures(report: Report | GoldfishReport) -> Iterator[Figure]:
    if isinstance(report, GoldfishReport):
        yield from _of_speed(report)
        if other := report.version:
            yield from _of_speed(other)
            yield from _mean(other.name, "turn_difference", min(report.games, other.games), report.difference)
        return
    for deck in report.decks:
        yield from _of_deck(deck)
    if compared := report.comparison:
        yield from _mean(report.decks[1].name, "win_rate_difference", compared.pairs, compared.difference)


@cache
def template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.tests["chart"] = lambda section: isinstance(section, BarChart)
    return environment.from_string((files(__package__) / "page.html").read_text(encoding="utf-8"))


def html_page(plan: Plan, report: Report | GoldfishReport) -> str:
    return template().render(summary=summary(plan, report), report=report, unit=plan.unit, with_interval=with_interval)


def _of_deck(deck: DeckFigures) -> Iterator[Figure]:
    name = deck.name
    for measure in ("games", "on_play", "on_draw", "matches", "first_games", "later_games", "mulliganed"):
        yield from _rate(name, measure, None, getattr(deck, measure))
    for count, rate in deck.by_mulligans.items():
        yield from _rate(name, "by_mulligans", count, rate)
    yield from _mean(name, "winning_turn", deck.wins, deck.winning_turn)
    for turn, count in deck.winning_turns.items():
        yield from _rate(name, "winning_turns", turn, Rate.counted(count, deck.wins))
    for opponent in deck.opponents:
        for measure in ("games", "on_play", "on_draw", "matches"):
            yield from _rate(name, f"{measure}_against", opponent.name, getattr(opponent, measure))
    for card in deck.cards:
        for measure in ("won_when_drawn", "won_when_not_drawn", "stuck"):
            yield from _rate(name, measure, card.name, getattr(card, measure))


def _of_speed(deck: Speed) -> Iterator[Figure]:
    yield Figure(deck.name, "mean_turn", None, None, deck.games, deck.mean_turn, deck.low, deck.high)
    for measure in ("median", "deviation"):
        yield Figure(deck.name, measure, None, None, deck.games, getattr(deck, measure), None, None)
    for turn, count in deck.spread.items():
        yield from _rate(deck.name, "spread", turn, Rate.counted(count, deck.games))
    for turn, rate in deck.won_by.items():
        yield from _rate(deck.name, "won_by", turn, rate)
    yield from _rate(deck.name, "mulliganed", None, deck.mulliganed)


def _rate(deck: str, measure: str, group: str | int | None, rate: Rate | None) -> Iterator[Figure]:
    if rate:
        yield Figure(deck, measure, group, rate.count, rate.of, rate.rate, rate.low, rate.high)


def _mean(deck: str, measure: str, of: int, mean: Mean | None) -> Iterator[Figure]:
    if mean:
        yield Figure(deck, measure, None, None, of, mean.mean, mean.low, mean.high)
