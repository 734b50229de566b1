"""What is shown of a tournament."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple

from server.model.tournament import Tournament
from server.model.tournament_facts import PairedTable, Presence
from server.protocol import tournaments as wire
from server.system.names import folded
from server.tournament.matches import BYE, Outcome


class StandingRow(Struct, frozen=True):
    rank: int
    player: str
    points: int
    wins: int
    losses: int
    draws: int
    omw: float
    gw: float
    ogw: float
    presence: Presence


def tournament_status(tournament: Tournament, names: Sequence[str]) -> wire.TournamentStatus:
    """Without its countdowns. Namesakes are told apart by their places among the entries."""
    schedule, rounds, alike = tournament.schedule, len(tournament.rounds), Counter(map(folded, names))
    players = (
        wire.ShownPlayer(f"{name} #{place}" if alike[folded(name)] > 1 else name, entry.presence, bool(entry.bot))
        for place, (name, entry) in enumerate(zip(names, tournament.entries, strict=True), 1)
    )
    # Before the first round, the order would give away the lots, and with them a bracket's seeds.
    standings = (
        wire.ShownStanding(
            row.entrant,
            row.points,
            row.outcomes.count(Outcome.WIN),
            row.outcomes.count(Outcome.LOSS),
            row.outcomes.count(Outcome.DRAW),
            float(row.omw),
            float(row.gw),
            float(row.ogw),
        )
        for row in (tournament.ranking() if rounds else ())
    )
    return wire.TournamentStatus(
        tournament.id,
        tournament.title,
        tournament.plan,
        tournament.stage,
        tournament.secret.digest(),
        tournament.head.hex(),
        tuple(players),
        tuple(standings),
        not tournament.is_over and schedule.can_go_on(tournament.active),
        shown_round(tournament, rounds) if rounds else None,
        schedule.scored_rounds if rounds else 0,
        schedule.bracket_rounds if rounds else 0,
        can_cancel=tournament.why_not_cancel is None,
        restored=tournament.restored_before_end,
        foreseeable_packs=tournament.foreseeable_packs,
    )


def shown_round(tournament: Tournament, number: int) -> wire.ShownRound:
    pairings = (_shown(tournament, paired) for paired in tournament.rounds[number - 1].tables)
    return wire.ShownRound(number, number > tournament.schedule.scored_rounds, tuple(pairings))


def _shown(tournament: Tournament, paired: PairedTable) -> wire.ShownPairing:
    number, players, table = astuple(paired)
    if (report := tournament.reports.get(table)) is None:
        return wire.ShownPairing(number, players, table, None if table else BYE)
    corrected, games = table in tournament.corrected, tuple(tape.game for tape in report.tapes)
    return wire.ShownPairing(number, players, table, report.result, report.ended.ending, corrected, games)


def standing_rows(status: wire.TournamentStatus) -> list[StandingRow]:
    rows = []
    for rank, row in enumerate(status.standings, 1):
        player, (omw, gw, ogw) = status.players[row.entrant], (round(each, 6) for each in (row.omw, row.gw, row.ogw))
        rows.append(
            StandingRow(rank, player.name, row.points, row.wins, row.losses, row.draws, omw, gw, ogw, player.presence)
        )
    return rows
