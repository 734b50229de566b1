"""A summary's tables and charts as plain text."""

from textwrap import fill

from server.cli.rows import say_aligned
from server.cli.terminal import say
from server.protocol.summary import BarChart, Summary, with_interval

_WIDTH, _LONGEST_BAR = 100, 40


def say_summary(summary: Summary, *, brief: bool = False) -> None:
    """If `brief`, only its first section."""
    say("\n".join([summary.title, "", *summary.findings]))
    for section in summary.sections[: 1 if brief else None]:
        say(f"\n{section.title}")
        if isinstance(section, BarChart):
            scale = _LONGEST_BAR / max(_LONGEST_BAR, *(bar.count for bar in section.bars))
            rows = [[bar.label, str(bar.count), "#" * round(scale * bar.count)] for bar in section.bars]
            rows.insert(0, ["TURN", "GAMES", ""])
        else:
            label, rate, *more = map(str.upper, section.columns)
            rows = [[label, rate, "COUNT", *more]]
            for row in section.rows:
                rows.append([row.label, with_interval(row.rate), f"{row.rate.count} of {row.rate.of}", *row.cells])
        say_aligned(rows, indent="  ")
        if section.note:
            say(fill(section.note, _WIDTH, initial_indent="  ", subsequent_indent="  "))
