"""A report in words, tables and charts."""

from collections.abc import Iterator, Mapping

from projections.history.sentences import counted
from projections.seat_result import STUCK_TURNS
from server.lab.plan import Kind, Plan
from server.lab.reports import Comparison, DeckFigures, GoldfishReport, OpponentFigures, Report, Speed
from server.lab.rounds import GOLDFISH_TURNS
from server.lab.tally import NO_WIN
from server.protocol.summary import Bar, BarChart, RateRow, RateTable, Summary, percent, with_interval
from server.system.intervals import Mean, Rate

INTERVALS = "Each range is a 95% confidence interval."
_CARDS = (
    "A card is drawn if a copy is in the hand that is kept, or comes there from the library. It is stuck if that "
    f"copy is never played, although {STUCK_TURNS} of its owner's turns begin with it in hand. Long games draw more "
    "cards, so compare the cards with each other and not with the whole deck."
)
_MOST_BARS = 20


def summary(plan: Plan, report: Report | GoldfishReport) -> Summary:
    if isinstance(report, GoldfishReport):
        return _goldfish(plan, report)
    decks = report.decks
    findings = [_won(deck) for deck in decks if deck.games.of and not decks[2:]]
    if report.comparison:
        findings[:0] = _compared(plan, report.comparison, *decks)
    sections: list[RateTable | BarChart] = [_results(decks)]
    for deck in decks[::-1] if report.comparison else decks:
        sections += _details(deck, f"{deck.name}: " if decks[1:] else "")
    if plan.kind is Kind.SIMULATION:
        size, names = plan.format.definition.team_size, [deck.name for deck in decks]
        teams = (" and ".join(names[first : first + size]) for first in range(0, len(names), size))
        title = " against ".join(teams) if not plan.lineups[1:] else "The starter decks"
    else:
        field = counted(len(plan.lineups), "deck") if plan.lineups[1:] else plan.lineups[0][1].name
        title = f"{' and '.join(deck.name for deck in decks)} against {field}"
    totals = f"Games: {report.games:,} played, {report.finished:,} finished, {report.errors:,} with errors."
    return Summary(title, (*findings, f"{totals} {_players(plan)}"), tuple(sections) if report.games else ())


def _players(plan: Plan) -> str:
    bots = list(dict.fromkeys(plan.bots))
    return f"Played by the {' and '.join(bots)} bot{'s' * bool(bots[1:])}, with seed {plan.seed}."


def _won(deck: DeckFigures) -> str:
    matches = f"{with_interval(deck.matches)} of matches and " if deck.matches and deck.matches.of else ""
    return f"{deck.name} wins {matches}{with_interval(deck.games)} of games."


def _compared(plan: Plan, comparison: Comparison, first: DeckFigures, second: DeckFigures) -> list[str]:
    if not (gap := comparison.difference):
        return []
    return [
        f"{_verdict(gap, first.name, second.name, 'better')} On the same shuffles, {second.name} changes the win "
        f"rate by {100 * gap.mean:+.0f} points{_range(gap, '+.0f', 100)}.",
        f"Of {comparison.pairs:,} pairs of {plan.unit}, only {first.name} won {comparison.only_first_won:,}, and "
        f"only {second.name} won {comparison.only_second_won:,}.",
    ]


def _verdict(gap: Mean, if_less: str, if_more: str, quality: str) -> str:
    if gap.low is None or gap.high is None or gap.low <= 0 <= gap.high:
        return f"Neither version is clearly {quality}."
    return f"{if_more if gap.low > 0 else if_less} is {quality}."


def _range(mean: Mean | Speed, form: str, scale: int = 1) -> str:
    if mean.low is None or mean.high is None:
        return ""
    return f" ({scale * mean.low:{form}} to {scale * mean.high:{form}})"


def _results(decks: list[DeckFigures]) -> RateTable:
    if decks[1:]:
        return _by_deck("Results", "Deck", decks)
    deck = decks[0]
    rates = {
        "Matches": deck.matches,
        "All games": deck.games,
        "On the play": deck.on_play,
        "On the draw": deck.on_draw,
        "First games": deck.first_games,
        "Later games": deck.later_games,
    }
    return RateTable("Results", ("Games", "Won"), _rows(rates), INTERVALS)


def _by_deck(title: str, heading: str, decks: list[DeckFigures] | list[OpponentFigures]) -> RateTable:
    rows = []
    for deck in decks:
        rates = filter(None, (deck.on_play, deck.on_draw, deck.matches))
        rows.append(RateRow(deck.name, deck.games, tuple(map(with_interval, rates))))
    columns = heading, "Games won", "On the play", "On the draw", "Matches won"
    return RateTable(title, columns[: 2 + len(rows[0].cells)], tuple(rows), INTERVALS)


def _details(deck: DeckFigures, whose: str) -> Iterator[RateTable | BarChart]:
    def titled(title: str) -> str:
        return whose + title if whose else title.capitalize()

    if deck.opponents[1:]:
        yield _by_deck(titled("by opponent"), "Opponent", sorted(deck.opponents, key=lambda each: _rank(each.games)))
    if turn := deck.winning_turn:
        note = f"Counted in its own turns. It wins on turn {turn.mean:.1f} on average{_range(turn, '.1f')}."
        yield BarChart(titled("turn of the win"), _bars(deck.winning_turns), note)
    hands = {mulligans(count): rate for count, rate in deck.by_mulligans.items()}
    yield RateTable(titled("mulligans"), ("Mulligans", "Won"), _rows(hands), _mulliganed(deck.mulliganed))
    rows = tuple(
        RateRow(card.name, card.won_when_drawn, (percent(card.won_when_not_drawn), percent(card.stuck)))
        for card in sorted(deck.cards, key=lambda card: _rank(card.won_when_drawn))
    )
    yield RateTable(titled("cards"), ("Card", "Won when drawn", "When not drawn", "Stuck in hand"), rows, _CARDS)


def mulligans(count: int) -> str:
    return counted(count, "mulligan") if count else "No mulligan"


def _mulliganed(rate: Rate) -> str:
    return f"It takes a mulligan in {with_interval(rate)} of games."


def _rank(rate: Rate) -> float:
    return 1 if rate.rate is None else -rate.rate


def _rows(rates: Mapping[str, Rate | None]) -> tuple[RateRow, ...]:
    return tuple(RateRow(label, rate) for label, rate in rates.items() if rate)


def _bars(turns: Mapping[int, int]) -> tuple[Bar, ...]:
    """One for each turn from the first to the last, or for as many as fit and then one for the rest."""
    if not turns:
        return ()
    shown = range(min(turns), max(turns) + 1)[:_MOST_BARS]
    bars = [Bar(str(turn), turns.get(turn, 0)) for turn in shown]
    if max(turns) > shown[-1]:
        bars[-1] = Bar(f"{shown[-1]}+", sum(count for turn, count in turns.items() if turn >= shown[-1]))
    return tuple(bars)


def _goldfish(plan: Plan, report: GoldfishReport) -> Summary:
    decks = [report, report.version] if report.version else [report]
    findings, sections = list[str](), list[RateTable | BarChart]()
    if report.version and (gap := report.difference):
        findings.append(
            f"{_verdict(gap, report.version.name, report.name, 'faster')} On the same shuffles, "
            f"{report.version.name} changes the winning turn by {gap.mean:+.2f}{_range(gap, '+.2f')}."
        )
    for deck in decks:
        if not deck.games:
            continue
        findings.append(f"{deck.name} wins on turn {deck.mean_turn:.1f} on average{_range(deck, '.1f')}.")
        whose = f"{deck.name}: t" if report.version else "T"
        bars = _bars({turn: count for turn, count in deck.spread.items() if turn < NO_WIN})
        note = f"The median is {deck.median:g}"
        note += "." if deck.deviation is None else f", and the standard deviation {deck.deviation:.1f}."
        if NO_WIN in deck.spread:
            bars += (Bar("None", deck.spread[NO_WIN]),)
            note += f" A game that is not won by turn {GOLDFISH_TURNS} counts as {NO_WIN}."
        sections.append(BarChart(f"{whose}urn of the win", bars, f"{note} {_mulliganed(deck.mulliganed)}"))
        if rows := _rows({f"By turn {turn}": rate for turn, rate in deck.won_by.items()}):
            sections.append(RateTable(f"{whose}he chance to have won", ("Turn", "Won"), rows, INTERVALS))
    totals = f"Games: {sum(deck.games for deck in decks) + report.errors:,} played, {report.errors:,} with errors."
    title = f"{' and '.join(deck.name for deck in decks)} against a goldfish"
    return Summary(title, (*findings, f"{totals} {_players(plan)}"), tuple(sections))
