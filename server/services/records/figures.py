"""A player's record: their rows, added up in several ways."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.events.terms import COLOR_NAMES
from server.lab.wording import INTERVALS, mulligans
from server.protocol.summary import RateRow, RateTable, Summary, with_interval
from server.services.records.games import GameRow, Outcome
from server.system.intervals import Rate, Rates

K = TypeVar("K", bound=Hashable)
_SEEN = "Only the spells, basic lands and commanders that you saw in that match count, and only in games for two."


class Record(Struct, frozen=True):
    """Each rate is of games won. Forks and games without a result are left out."""

    games: Rate
    lost: int
    drawn: int
    on_play: Rate
    on_draw: Rate
    by_deck: dict[str, Rate]
    by_opponent_colors: dict[str, Rate]
    by_mulligans: dict[int, Rate]


def counting(rows: Sequence[GameRow]) -> list[GameRow]:
    """Those that count. Each list goes by the name under which it was last played, so `rows` has the latest first."""
    rows = [row for row in rows if row.result is not Outcome.NO_RESULT and not row.forked_from]
    names = {row.list: row.deck for row in reversed(rows)}
    return [row if row.deck == names[row.list] else replace(row, deck=names[row.list]) for row in rows]


def record(rows: Sequence[GameRow]) -> Record:
    """Of rows that count."""
    outcomes, starts = Counter(row.result for row in rows), _rates(rows, lambda row: row.on_play)
    duels = [row for row in rows if row.players == 2]
    return Record(
        Rate.counted(outcomes[Outcome.WIN], len(rows)),
        outcomes[Outcome.LOSS],
        outcomes[Outcome.DRAW],
        starts[True],
        starts[False],
        _commonest_first(_rates(rows, lambda row: row.deck)),
        _commonest_first(_rates(duels, lambda row: row.opponent_colors)),
        dict(sorted(_commonest_first(_rates(rows, lambda row: row.mulligans)).items())),
    )


def summary(rows: Sequence[GameRow]) -> Summary:
    if not rows:
        return Summary("Your record", ("No finished game counts here yet.",), ())
    figures, colors = record(rows), {row.deck: row.colors for row in reversed(rows)}
    games, drawn = figures.games, f" and drawn {figures.drawn:,}" * bool(figures.drawn)
    findings = (
        f"You have won {with_interval(games)} of {games.of:,} game{'s' * (games.of != 1)}.",
        f"You have won {games.count:,}{',' if drawn else ' and'} lost {figures.lost:,}{drawn}. {INTERVALS}",
    )
    decks = (RateRow(deck, rate, colors=colors[deck]) for deck, rate in figures.by_deck.items())
    against = (RateRow(_named(seen), rate, colors=seen) for seen, rate in figures.by_opponent_colors.items())
    starts = RateRow("On the play", figures.on_play), RateRow("On the draw", figures.on_draw)
    hands = (RateRow(mulligans(count), rate) for count, rate in figures.by_mulligans.items())
    tables = (
        RateTable("By deck", ("Deck", "Won"), tuple(decks)),
        RateTable("By the opponent's colors", ("Colors", "Won"), tuple(against), _SEEN),
        RateTable("Play or draw", ("Start", "Won"), starts),
        RateTable("Mulligans", ("Mulligans", "Won"), tuple(hands)),
    )
    return Summary("Your record", findings, tuple(table for table in tables if table.rows))


def _rates(rows: Sequence[GameRow], key: Callable[[GameRow], K]) -> Rates[K]:
    rates = Rates[K]()
    for row in rows:
        rates.add(key(row), row.result is Outcome.WIN)
    return rates


def _commonest_first(rates: Rates[K]) -> dict[K, Rate]:
    return dict(sorted(((key, rates[key]) for key in rates), key=lambda item: -item[1].of))


def _named(colors: str) -> str:
    return "-".join(COLOR_NAMES[color] for color in colors).capitalize() or "None seen"
