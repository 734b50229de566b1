"""Adds up a plan's rounds, and gives the report so far."""

from collections import Counter
from enum import Enum, auto
from statistics import fmean, median, stdev

from msgspec.structs import asdict

from domain.events.terms import Seat
from server.lab.plan import Kind, Plan
from server.lab.reports import CardFigures, Comparison, DeckFigures, GoldfishReport, OpponentFigures, Report, Speed
from server.lab.rounds import GOLDFISH_TURNS, PlayedGame, PlayedMatch, Round
from server.system.intervals import Rate, Rates, mean_of, paired_difference

NO_WIN = GOLDFISH_TURNS + 1
"""The score of a goldfish game that is lost, or not won in time."""


class _Count(Enum):
    GAMES = auto()
    ON_PLAY = auto()
    ON_DRAW = auto()
    MATCHES = auto()
    FIRST_GAMES = auto()
    LATER_GAMES = auto()
    MULLIGANED = auto()


class _Deck:
    def __init__(self, name: str) -> None:
        self.name = name
        self.scores: list[int] = []
        """Against the goldfish."""
        self._all, self._against = Rates[_Count](), Rates[tuple[int, _Count]]()
        self._by_mulligans, self._turns = Rates[int](), Counter[int]()
        self._drawn, self._not_drawn, self._stuck = Rates[str](), Rates[str](), Rates[str]()

    def add(self, match: PlayedMatch, seat: Seat, lineup: int) -> None:
        if not match.failed:
            self._count(_Count.MATCHES, lineup, match.won_by(seat))
        for nth, game in enumerate(match.games):
            if game.error:
                continue
            (result, cards), won = game.seats[seat], seat in (game.winners or ())
            self._count(_Count.GAMES, lineup, won)
            self._count(_Count.ON_PLAY if result.on_play else _Count.ON_DRAW, lineup, won)
            self._all.add(_Count.LATER_GAMES if nth else _Count.FIRST_GAMES, won)
            self._all.add(_Count.MULLIGANED, result.mulligans > 0)
            self._by_mulligans.add(result.mulligans, won)
            self._turns.update([result.turns] * won)
            for name in cards.deck:
                (self._drawn if name in cards.drawn else self._not_drawn).add(name, won)
            for name in cards.deck & cards.drawn:
                self._stuck.add(name, name in cards.stuck)

    def _count(self, count: _Count, lineup: int, won: bool) -> None:
        self._all.add(count, won)
        self._against.add((lineup, count), won)

    def figures(self, plan: Plan) -> DeckFigures:
        rates, against, matches = self._all, self._against, plan.best_of > 1
        opponents = [
            OpponentFigures(
                lineup[1].name,
                against[at, _Count.GAMES],
                against[at, _Count.ON_PLAY],
                against[at, _Count.ON_DRAW],
                against[at, _Count.MATCHES] if matches else None,
            )
            for at, lineup in enumerate(plan.lineups if plan.kind is Kind.LAB else ())
        ]
        names = sorted({*self._drawn, *self._not_drawn})
        return DeckFigures(
            self.name,
            rates[_Count.GAMES].count,
            rates[_Count.GAMES],
            rates[_Count.ON_PLAY],
            rates[_Count.ON_DRAW],
            rates[_Count.MATCHES] if matches else None,
            rates[_Count.FIRST_GAMES] if matches else None,
            rates[_Count.LATER_GAMES] if matches else None,
            rates[_Count.MULLIGANED],
            {count: self._by_mulligans[count] for count in sorted(self._by_mulligans)},
            mean_of(sorted(self._turns.elements())),
            dict(sorted(self._turns.items())),
            opponents,
            [CardFigures(name, self._drawn[name], self._not_drawn[name], self._stuck[name]) for name in names],
        )

    def speed(self) -> Speed:
        scores, mean = self.scores, mean_of(self.scores)
        wins = [score for score in scores if score < NO_WIN]
        turns = range(min(wins), max(wins) + 1) if wins else ()
        return Speed(
            len(scores),
            round(fmean(scores), 3) if scores else None,
            scores[:],
            self.name,
            mean.low if mean else None,
            mean.high if mean else None,
            round(stdev(scores), 3) if scores[1:] else None,
            median(scores) if scores else None,
            dict(sorted(Counter(scores).items())),
            {turn: Rate.counted(sum(score <= turn for score in wins), len(scores)) for turn in turns},
            self._all[_Count.MULLIGANED],
        )


class Tally:
    """Rounds are added in order. If a test stops early, its short games are then no likelier to be in than its long."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.rounds = self.errors = 0
        self._games = self._finished = self._turns = self._decisions = self._events = 0
        self._cpu_seconds = 0.0
        self._pairs = Counter[int]()
        """By how much more the second version scored than the first."""
        if plan.kind is not Kind.SIMULATION:
            names = [lineup[0].name for lineup in plan.lineups_in(0)]
        elif plan.lineups[1:]:
            names = list(dict.fromkeys(deck.name for lineup in plan.lineups for deck in lineup))
        else:
            names = [deck.name for deck in plan.lineups[0]]
        self._decks = [_Deck(name) for name in names]

    def add(self, played: Round) -> None:
        plan, lineup = self.plan, played.number % len(self.plan.lineups)
        self.rounds += 1
        for version, match in enumerate(played.matches):
            for game in match.games:
                self._total(game)
            for seat, deck in self._measured(lineup, version):
                deck.add(match, seat, lineup)
            if plan.kind is Kind.GOLDFISH and not match.failed:
                self._decks[version].scores.append(self._score(match))
        if plan.version and not any(match.failed for match in played.matches):
            first, second = map(self._score, played.matches)
            self._pairs[second - first] += 1

    def report(self) -> Report | GoldfishReport:
        plan, pairs, seconds = self.plan, self._pairs, round(self._cpu_seconds, 4)
        if plan.kind is Kind.GOLDFISH:
            return GoldfishReport(
                **asdict(self._decks[0].speed()),
                errors=self.errors,
                cpu_seconds=seconds,
                rounds=self.rounds,
                planned=plan.rounds,
                seed=plan.seed,
                version=self._decks[1].speed() if plan.version else None,
                difference=mean_of(sorted(pairs.elements())),
            )
        difference = paired_difference(pairs[1], pairs[-1], pairs.total())
        return Report(
            self._games,
            self._finished,
            self.errors,
            self._turns,
            self._decisions,
            self._events,
            seconds,
            [deck.figures(plan) for deck in self._decks],
            self.rounds,
            plan.rounds,
            plan.seed,
            Comparison(pairs.total(), pairs[-1], pairs[1], difference) if plan.version else None,
        )

    def _total(self, game: PlayedGame) -> None:
        self._games += 1
        self._finished += game.winners is not None
        self.errors += bool(game.error)
        self._turns += game.turns
        self._decisions += game.decisions
        self._events += game.events
        self._cpu_seconds += game.cpu_seconds

    def _measured(self, lineup: int, version: int) -> list[tuple[Seat, _Deck]]:
        if self.plan.kind is not Kind.SIMULATION:
            return [(0, self._decks[version])]
        if not self.plan.lineups[1:]:
            return list(enumerate(self._decks))
        by_name = {deck.name: deck for deck in self._decks}
        return [(seat, by_name[deck.name]) for seat, deck in enumerate(self.plan.lineups[lineup])]

    def _score(self, match: PlayedMatch) -> int:
        if self.plan.kind is not Kind.GOLDFISH:
            return int(match.won_by(0))
        return (match.games[0].turns + 1) // 2 if match.won_by(0) else NO_WIN
