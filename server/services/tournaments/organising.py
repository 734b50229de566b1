"""What only a tournament's organiser can do. All of it goes into its log."""

from server.model import tournament_facts as facts
from server.model.match_results import is_possible
from server.model.table_facts import Score
from server.model.tournament import Tournament
from server.model.tournament_facts import Presence, TournamentStage
from server.protocol import tournaments as wire
from server.protocol.directions import DecideMatch
from server.protocol.endpoints import Client
from server.services.tournaments import running
from server.services.tournaments.live_tournament import LiveTournament, at_tournament
from server.services.tournaments.taking_part import acknowledge, change_presence, check_has_room_for, check_not_over
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now

LONGEST_ROUND_DAYS = 30


@at_tournament
async def open_check_in(live: LiveTournament, client: Client, request: wire.OpenCheckIn) -> None:
    if _organised(live, client).stage is not TournamentStage.REGISTRATION:
        raise Rejected(ErrorCode.NOT_NOW, "check-in is opened once, before the first round")
    await live.store(facts.CheckInOpened(now()))
    await acknowledge(live, client)


@at_tournament
async def pair_round(live: LiveTournament, client: Client, request: wire.PairRound) -> None:
    tournament = await _between_rounds(live, client)
    if request.round != len(tournament.rounds) + 1:
        raise Rejected(ErrorCode.NOT_NOW, f"the next round is round {len(tournament.rounds) + 1}")
    if not tournament.schedule.can_go_on(active := tournament.active):
        cause = "a round needs two players" if len(active) < 2 else "every round has been played"
        raise Rejected(ErrorCode.NOT_NOW, cause)
    await running.pair_round(live)
    await acknowledge(live, client)


@at_tournament
async def cancel_round(live: LiveTournament, client: Client, request: wire.CancelRound) -> None:
    tournament = _organised(live, client)
    await live.gather_results()
    if request.round != len(tournament.rounds):
        raise Rejected(ErrorCode.NOT_NOW, f"round {request.round} is not being played")
    if cause := tournament.why_not_cancel:
        raise Rejected(ErrorCode.NOT_NOW, cause)
    await live.store(facts.RoundCancelled(now()))
    await running.open_tables(live)
    await running.tell_tables(live)
    await acknowledge(live, client)


@at_tournament
async def extend_round(live: LiveTournament, client: Client, request: wire.ExtendRound) -> None:
    tournament = _organised(live, client)
    if not tournament.unfinished or tournament.round_ends is None:
        raise Rejected(ErrorCode.NOT_NOW, "no round with a time limit is being played")
    if tournament.round_ends <= now():
        raise Rejected(ErrorCode.NOT_NOW, "time has been called already")
    if (ends := tournament.round_ends + 60_000 * request.minutes) > tournament.rounds[
        -1
    ].at + LONGEST_ROUND_DAYS * 86_400_000:
        raise Rejected(ErrorCode.FORBIDDEN, f"a round can last {LONGEST_ROUND_DAYS} days")
    await live.store(facts.RoundExtended(now(), ends))
    live.untold = list(dict.fromkeys([*live.untold, *tournament.unfinished]))
    await running.tell_tables(live)
    await acknowledge(live, client)


@at_tournament
async def set_result(live: LiveTournament, client: Client, request: wire.SetResult) -> None:
    """The table stores it, as it would a judge's. So the table, the tournament and any ratings never disagree."""
    tournament, wins = _organised(live, client), request.wins
    if (place := tournament.places.get(request.table)) is None:
        raise Rejected(ErrorCode.NO_SUCH_TABLE, f"this tournament has no table {request.table!r}")
    best_of, seats = tournament.plan.settings.best_of, len(place.pairing.players)
    if len(wins) != seats:
        raise Rejected(ErrorCode.MALFORMED, f"give the games won by each of that table's {seats} players")
    if not is_possible(score := Score(wins, request.draws), best_of):
        raise Rejected(ErrorCode.MALFORMED, f"a best of {best_of} cannot end {'–'.join(map(str, wins))}")
    await live.direct(DecideMatch(request.table, () if request.all_lose else score.leaders, score, request.all_lose))
    await live.gather_results()
    await acknowledge(live, client)


@at_tournament
async def set_playing(live: LiveTournament, client: Client, request: wire.SetPlaying) -> None:
    if request.entrant >= len(_organised(live, client).entries):
        raise Rejected(ErrorCode.MALFORMED, f"there is no entrant {request.entrant}")
    if request.playing:
        check_has_room_for(live, request.entrant)
    await change_presence(live, client, request.entrant, Presence.ACTIVE if request.playing else Presence.REMOVED)


@at_tournament
async def end_tournament(live: LiveTournament, client: Client, request: wire.EndTournament) -> None:
    await _between_rounds(live, client)
    await live.store(facts.TournamentEnded(now()))
    await acknowledge(live, client)


def _organised(live: LiveTournament, client: Client) -> Tournament:
    if client.player is None or client.player != live.tournament.organiser:
        raise Rejected(ErrorCode.FORBIDDEN, "only this tournament's organiser can do that")
    return live.tournament


async def _between_rounds(live: LiveTournament, client: Client) -> Tournament:
    tournament = _organised(live, client)
    check_not_over(live)
    await live.gather_results()
    if tables := tournament.unfinished:
        number = tournament.places[tables[0]].pairing.number
        raise Rejected(ErrorCode.NOT_NOW, f"table {number} has no result yet: wait for it, or set one")
    return tournament
