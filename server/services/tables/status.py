"""What each viewer is told of a table, besides its game."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from domain.cards.deck_rules import size_limits
from domain.events.table import Motion
from domain.events.terms import Seat
from domain.events.turn import TurnBegan
from projections.view import Onlooker, Viewpoint
from server.model.table import Table
from server.model.table_facts import Said, Stage
from server.protocol.fairness import Chat, ChatLine, OpenMotion, Pause
from server.protocol.frames import Reply
from server.protocol.table import GameResult, MatchResult, OwnDeck, RoundStatus, SeatStatus, TableStatus
from server.services.tables import timeouts
from server.services.tables.delayed_spectators import DelayedSpectators
from server.services.tables.judge_log import judge_log
from server.services.tables.live_game import LiveGame
from server.services.tables.receipts import renewed_seating, sign_decklist
from server.services.tables.rights import delay_cutoff, full_log_refusal
from server.system.time import now

if TYPE_CHECKING:
    from server.services.tables.match import Match

LINES_ON_JOINING = 200
ShownGame: TypeAlias = LiveGame | DelayedSpectators


def table_status(match: "Match", viewpoint: Viewpoint) -> TableStatus:
    table, entry, stage = match.table, match.table.game, match.table.stage
    game = match.game if stage is Stage.PLAYING else None
    behind = game is not None and delay_cutoff(table, match.entry, viewpoint) is not None
    shown, delay = (match.delayed, 1000 * table.settings.delay) if behind else (game, 0)
    you = viewpoint if isinstance(viewpoint, int) else None
    archives = you is not None and full_log_refusal(match.host.store, table, viewpoint) is None
    return TableStatus(
        table.id,
        table.format,
        table.settings,
        stage,
        tuple(_seat(match, shown, seat) for seat in range(len(table.seats))),
        you,
        invitation=table.invitation if you is not None and stage is Stage.SEATING and table.open_seats else None,
        game=entry.id if entry else None,
        commitment=entry.committed.commitment if entry else None,
        decklist=sign_decklist(match.host.signer, table, you),
        games=tuple(
            GameResult(
                each.id, each.sealed.winners if each.sealed else None, f"/games/{each.id}.tape" if archives else None
            )
            for each in table.games
            if each.started
        ),
        result=MatchResult(table.result.winners, table.result.ending) if table.result else None,
        ends_in=_until(stage_ends(match)),
        motion=_motion(shown, delay) if shown else None,
        pause=_pause(shown, delay) if shown else None,
        fault=match.at_fault and not behind,
        suspect=entry.suspect if entry and match.at_fault and not behind else None,
        assisted=table.assisted,
        assisted_asked=you is not None and table.assisted_asked and table.may_allow_assisted,
        seating=renewed_seating(table, you),
        forked_from=table.forked_from,
        tournament=table.tournament,
        host=table.host,
        stalled=match.stalled,
        round=_round(match),
        rated=table.rated,
    )


def replies_on_joining(match: "Match", viewpoint: Viewpoint, blocked: frozenset[str]) -> Iterator[Reply]:
    """What somebody who has just joined is sent after the game."""
    if viewpoint is Onlooker.SPECTATOR:
        said = tuple(each.line for each in match.members.spectators_chat if each.player not in blocked)
    else:
        said = tuple(chat_line(each) for each in match.table.chat[-LINES_ON_JOINING:] if each.player not in blocked)
    if said:
        yield Chat(said, earlier=True)
    if page := judge_log(match.table, viewpoint):
        yield page
    if isinstance(viewpoint, int) and match.table.stage is Stage.SIDEBOARDING:
        yield own_deck(match.table, viewpoint)


def chat_line(said: Said) -> ChatLine:
    return ChatLine(said.name, said.text, said.at, said.seat)


def own_deck(table: Table, seat: Seat) -> OwnDeck:
    taken = table.seats[seat]
    assert taken is not None
    setup, played = taken.setup, table.games[-1].committed.start.seats[seat].deck
    return OwnDeck(
        setup.deck,
        taken.sideboard,
        taken.cards,
        *size_limits(table.format, table.settings.house),
        setup.companion,
        played,
    )


def stage_ends(match: "Match") -> int | None:
    """When the match goes on without whoever it waits for. Nobody is hurried to sideboard against a bot."""
    table = match.table
    if table.judge_calls.call and table.judge_calls.call.judge:
        return None
    if table.arrive_by and table.stage is Stage.SEATING:
        return arrival_ends(match)
    if table.stage is Stage.SIDEBOARDING and len(table.people) > 1:
        return match.waiting_since + timeouts.SIDEBOARDING
    return match.waiting_since + timeouts.NONCE if table.stage is Stage.SHUFFLING else None


def arrival_ends(match: "Match") -> int | None:
    """When a table stops waiting for its players. It allows for a restart, and for the last to sit down to pledge."""
    table = match.table
    arrive_by = table.paired.arrive_by if table.paired else table.arrive_by
    if arrive_by is None or table.stage is not Stage.SEATING:
        return None
    ends = max(arrive_by, match.waiting_since + timeouts.NONCE)
    return ends if None in table.seats else ends + timeouts.NONCE


def takebacks_left(table: Table, game: ShownGame, seat: Seat) -> int | None:
    """None if there is no limit."""
    allowed = table.settings.takebacks
    return None if allowed and len(table.people) < 2 else allowed - game.motions.made[seat, Motion.TAKEBACK]


def removable_at(match: "Match", game: LiveGame, seat: Seat) -> int | None:
    """None unless that player can be voted out, or soon can be."""
    if match.table.settings.clock or game.clocks.running is None or seat not in game.still_playing(match.table.people):
        return None
    silent = silence_ends(match, game) if game.clocks.running == seat else None
    times = [silent] if silent is not None and silent - timeouts.GRACE <= now() else []
    if seat not in match.members.audiences:
        times.append(max(match.members.absent_since(seat), game.clocks.resumed_at) + timeouts.GRACE)
    return min(times, default=None)


def silence_ends(match: "Match", game: LiveGame) -> int | None:
    """When the person who is being asked can be voted out for not answering. The server's downtime does not count."""
    table, clocks = match.table, game.clocks
    if table.settings.clock or len(table.people) < 2 or clocks.running not in table.people or match.at_fault:
        return None
    return max(max(clocks.waiting_since, match.waiting_since) + timeouts.SILENCE, clocks.resumed_at + timeouts.GRACE)


def _seat(match: "Match", game: ShownGame | None, seat: Seat) -> SeatStatus:
    table, taken = match.table, match.table.seats[seat]
    if taken is None:
        return SeatStatus(
            None, False, False, None, reserved=table.reserved[seat].name if seat in table.reserved else ""
        )
    connected = seat in match.members.audiences
    if isinstance(game, DelayedSpectators):
        connected = seat in table.people and seat not in game.clocks.absent
    return SeatStatus(
        name=taken.setup.name,
        bot=taken.token_hash is None,
        connected=connected,
        nonce=table.game.nonces[seat] if table.game else None,
        wins=table.wins(seat),
        ready=seat in table.ready,
        removable_in=_until(removable_at(match, game, seat)) if isinstance(game, LiveGame) else None,
        takebacks=takebacks_left(table, game, seat) if game and taken.token_hash else None,
        pledge_due=match.pledge_due(seat),
        claimed=taken.claimed,
        wants_rematch=match.members.wants_rematch(seat),
        level=taken.level if seat in table.bots else None,
    )


def _round(match: "Match") -> RoundStatus | None:
    table = match.table
    if (paired := table.paired) is None:
        return None
    ends = None if table.time_called or table.match_over else table.round_ends
    last_turn = table.time_called.last_turn if table.time_called else None
    return RoundStatus(
        paired.tournament, paired.round, paired.number, _until(arrival_ends(match)), _until(ends), last_turn
    )


def _motion(game: ShownGame, delay: int) -> OpenMotion | None:
    motions = game.motions
    if (made := motions.open) is None or not motions.awaiting:
        return None
    return OpenMotion(
        motions.number,
        made.motion,
        made.player,
        tuple(sorted(motions.awaiting)),
        _until(motions.made_at + timeouts.VOTE + delay) or 0,
        made.seat,
        made.minutes,
        made.card,
        sum(began.n <= made.to for began in game.state.history.this_game(TurnBegan)),
        made.back,
        made.seen,
    )


def _pause(game: ShownGame, delay: int) -> Pause | None:
    clocks = game.clocks
    ends = clocks.pause_ends and clocks.pause_ends + delay
    return Pause(_until(ends), clocks.stopped_by) if ends or clocks.stopped_by else None


def _until(time: int | None) -> int | None:
    return None if time is None else max(time - now(), 0)
