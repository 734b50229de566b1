"""One reading of the log, without the rules: it checks the shuffles and the host's conduct, and tells what happened."""

from collections.abc import Sequence

from domain.events import inputs
from domain.events import table as e
from domain.events.base import Event
from domain.events.game import CardsPinned, Conceded, Decision, Forfeited, GameEnded
from domain.events.judging import Judging
from domain.events.move import Move
from domain.events.terms import Seat
from domain.state.fold import fold
from domain.state.state import State
from projections.assistance import assists
from projections.history import Narrator
from projections.history.table import clock_face
from projections.sight import Sight
from projections.view import Onlooker, Topic
from server.audit.conduct import Conduct
from server.audit.findings import BadMove, Finding, Incident, Kind, PlayerAccount, Report
from server.audit.shuffles import Shuffles
from server.system.time import utc
from server.trust.statements import TableTerms

_KINDS: dict[type, Kind] = {
    inputs.Recover: Kind.RECOVERY,
    inputs.ByHand: Kind.MANUAL_STEP,
    inputs.Correct: Kind.CORRECTION,
    inputs.Assist: Kind.ASSIST,
    inputs.Forfeit: Kind.FORFEIT,
    inputs.Decide: Kind.DECISION,
    Judging: Kind.JUDGE,
    e.RulesChanged: Kind.UPGRADE,
    e.BackupRestored: Kind.RESTORE,
    **dict.fromkeys((e.MotionMade, e.Voted, e.MotionLapsed), Kind.VOTE),
    **dict.fromkeys((e.ClocksSet, e.TimeAdded, e.Paused, e.Resumed, e.PlayStuck), Kind.CLOCK),
    **dict.fromkeys((e.Disconnected, e.Reconnected, e.ServerWasDown), Kind.CONNECTION),
}
_LINES_QUOTED = 6


def give_account(
    report: Report, key: bytes | None, start: inputs.Start, terms: TableTerms, moves: Sequence[Move]
) -> None:
    """Fills in the report, which has its players, as far as the first finding, and raises that."""
    state, narrator = State(), Narrator(Sight(Onlooker.EVERYTHING))
    shuffles = Shuffles(key, start.fork.at if start.fork else 0)
    conduct = Conduct({seat for seat, player in enumerate(report.players) if player.remote}, terms)
    report.shuffles = shuffles.checks
    for number, move in enumerate(moves, 1):
        if move.number != number:
            raise Finding(f"move {number} says that it is move {move.number}", BadMove(number))
        try:
            turn, away, since = state.turn, set(conduct.clocks.absent), conduct.clocks.at
            conduct.see(state, move)
            for event in move.events:
                shuffles.see(state, number, event)
                _check_place(state, number, event)
                fold(state, event)
            _check_outcome(state, move)
            if kind := _kind(move.input):
                report.incidents.append(Incident(number, turn, utc(move.at), kind, _told(narrator, state, move)))
            report.assisted |= any(map(assists, move.events))
            _count_time(report.players, conduct, away, max(conduct.clocks.at - since, 0))
        except Finding:
            raise
        except Exception as error:
            raise Finding(f"move {number}: its events do not fit the game so far", BadMove(number)) from error
    report.claimed_winners = state.winners


def _check_place(state: State, move: int, event: Event) -> None:
    if event.n != len(state.log) + 1 or state.winners is not None:
        raise Finding(f"move {move}: event {event.n} is out of place", BadMove(move))
    if isinstance(event, CardsPinned) and state.cards:
        raise Finding(f"move {move}: the game's cards are pinned a second time", BadMove(move))


def _check_outcome(state: State, move: Move) -> None:
    """What holds under every version of the rules."""
    left = [event.player for event in move.events if isinstance(event, Conceded | Forfeited)]
    leaving = [move.input.seat] if isinstance(move.input, inputs.Concede | inputs.Forfeit) else []
    if move.number > 1 and left != leaving:
        raise Finding(f"move {move.number}: its input and its events differ on who left", BadMove(move.number))
    if not isinstance(end := move.events[-1], GameEnded):
        return
    if isinstance(move.input, inputs.Decide):
        follows = (end.winners, end.decision) == (tuple(sorted(move.input.winners)), move.input.why)
    else:
        follows = end.decision in (None, Decision.NO_RESULT) and not any(state.players[s].lost for s in end.winners)
    if not follows:
        raise Finding(f"move {move.number}: the result does not follow from the game", BadMove(move.number))


def _kind(input: inputs.Input) -> Kind | None:
    if isinstance(input, inputs.Rewind):
        return Kind.REWIND if isinstance(input.by, str) else Kind.TAKEBACK
    return _KINDS.get(type(input.event if isinstance(input, inputs.Notice) else input))


def _told(narrator: Narrator, state: State, move: Move) -> str:
    lines = [line.text for line in narrator.lines(state, list(move.events), 0) if line.topic is not Topic.TOTALS]
    if isinstance(clocks := move.events[-1], e.ClocksSet):
        timed = zip(state.players, clocks.left, strict=True)
        lines += [f"{player.name} has {clock_face(left)}" for player, left in timed if left is not None]
        return "; ".join(lines)
    return "; ".join(lines[:_LINES_QUOTED]) + ("; …" if len(lines) > _LINES_QUOTED else "")


def _count_time(players: list[PlayerAccount], conduct: Conduct, were_away: set[Seat], elapsed: int) -> None:
    for player, used in zip(players, conduct.clocks.used, strict=False):
        player.time_used = used
    for seat in were_away:
        players[seat].time_away += elapsed
    for seat in conduct.clocks.absent - were_away:
        players[seat].disconnects += 1
