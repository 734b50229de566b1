"""Figures as they are shown. A terminal, an HTML file and the browser client each draw the same summary."""

from msgspec import Struct

from server.system.intervals import Rate


class RateRow(Struct, frozen=True):
    label: str
    """It may be a user's text."""
    rate: Rate
    cells: tuple[str, ...] = ()
    colors: str = ""
    """To be drawn beside the label."""


class RateTable(Struct, frozen=True, tag_field="kind", tag="rates"):
    title: str
    columns: tuple[str, ...]
    """The headings of the label, of the rate and of each further cell."""
    rows: tuple[RateRow, ...]
    note: str = ""


class Bar(Struct, frozen=True):
    label: str
    count: int


class BarChart(Struct, frozen=True, tag_field="kind", tag="bars"):
    title: str
    bars: tuple[Bar, ...]
    note: str = ""


class Summary(Struct, frozen=True):
    title: str
    findings: tuple[str, ...]
    """Sentences, the most important first."""
    sections: tuple[RateTable | BarChart, ...]


def percent(rate: Rate) -> str:
    return "–" if rate.rate is None else f"{rate.count / rate.of:.0%}"


def with_interval(rate: Rate) -> str:
    return "–" if rate.rate is None else f"{percent(rate)} ({100 * rate.low:.0f}–{rate.high:.0%})"
