"""What a table does by itself. Each step follows from what is stored, so a crash between two loses neither."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from domain.events.inputs import SeatSetup, Start
from domain.events.terms import Seat
from server.model.game import TextKept
from server.model.table import Table
from server.model.table_facts import AttendanceChanged, Ending, GameCommitted, SeatTaken, Stage
from server.services.tables import in_a_round, removing, timekeeping, timeouts, voting
from server.services.tables.judge_presence import review
from server.services.tables.live_game import read_fork
from server.services.tables.match import MOST_FACTS, Match
from server.services.tables.restoring import heed_restore
from server.services.tables.status import stage_ends
from server.system.time import now
from server.trust.rules_version import RULES_VERSION, same_rules
from server.trust.secret import Secret
from server.trust.signing import draw_spare_key
from server.trust.statements import MatchPlace, TableTerms
from server.trust.texts import Text
from server.work.suspending import in_slices


async def advance(match: Match) -> int | None:
    """Does all that is due, and returns the time at which more will be."""
    if not match.unsettled and now() < match.quiet_until:
        return match.quiet_until
    due = await _take_steps(match)
    if match.table.paired:
        while await in_a_round.take_step(match):
            due = await _take_steps(match)
        due = min(filter(None, [due, in_a_round.next_due(match)]), default=None)
    judges, silence = await review(match), timekeeping.announce_silence(match)
    # An answer can only put off the end of a silence. If nothing else is ahead, answers need none of these steps.
    match.quiet_until = 0 if due or judges or match.table.paired else silence or 0
    return min(filter(None, [due, judges, silence]), default=None)


async def _take_steps(match: Match) -> int | None:
    table = match.table
    if match.just_loaded:
        match.just_loaded = False
        await heed_restore(match)
    if table.settings.listed and not table.attended and not table.match_over and _attended(match):
        await match.store(AttendanceChanged(attended=True), tell=False)
    if table.judge_calls.call and table.judge_calls.call.judge:
        match.waiting_since = now()
    while (stage := table.stage) is not Stage.OVER:
        due = await _STEPS[stage](match)
        if table.stage is stage:
            return due
    return None


async def close(match: Match) -> None:
    """As an empty room leaves memory."""
    if match.table.attended and not match.table.match_over:
        await match.store(AttendanceChanged(attended=False))


def _attended(match: Match) -> bool:
    return bool(match.members.seats() if match.table.people else match.members)


async def _seating(match: Match) -> int | None:
    dues = await removing.free_strangers_seats(match), await _begin_or_unlist(match), await _close_if_late(match)
    return min(filter(None, dues), default=None)


async def _begin_or_unlist(match: Match) -> int | None:
    table = match.table
    if None not in table.seats and not table.pledges_due:
        await _commit_game(match)
    elif table.attended and table.people and not _attended(match) and table.version < MOST_FACTS:
        # A reload does not take the table off the list.
        if (due := max(map(match.members.absent_since, table.people)) + timeouts.BLIP) > now():
            return due
        await match.store(AttendanceChanged(attended=False), tell=False)
    return None


async def _close_if_late(match: Match) -> int | None:
    """A table whose players the lobby found. Nobody wins or loses by that."""
    ends = stage_ends(match) if match.table.stage is Stage.SEATING else None
    if ends is not None and ends <= now():
        await match.end((), Ending.ABANDONED)
    return ends


async def _shuffling(match: Match) -> int | None:
    ends = stage_ends(match)
    if not match.entry.nonces_due or (ends is not None and ends <= now()):
        await match.begin()
        return None
    return ends


async def _playing(match: Match) -> int | None:
    """A step that makes a move may bring another forward, so they are all asked again."""
    if (game := match.game) is None or not (match.table.settings.clock or match.unsettled):
        return None
    while True:
        moves, dues = game.chain.moves, []
        for step in (timekeeping.note_presence, voting.settle, timekeeping.watch_clocks):
            dues.append(await step(match, game))
            if match.game is not game or game.chain.moves != moves:
                break
        if match.game is not game or match.entry.sealed:
            return None
        if game.chain.moves == moves:
            due = min(filter(None, [*dues, await match.release_delayed_moves()]), default=None)
            match.unsettled = due is not None
            return due


async def _sideboarding(match: Match) -> int | None:
    table, ends = match.table, stage_ends(match)
    ready = table.ready.issuperset(table.people) and not table.pledges_due
    if ready and bots_to_sideboard(match):
        ready, ends = False, match.waiting_since + timeouts.BOT_SIDEBOARDING
    if ready or (ends is not None and ends <= now()):
        await _commit_game(match)
    return ends


def bots_to_sideboard(match: Match) -> set[Seat]:
    table = match.table
    if table.stage is not Stage.SIDEBOARDING or match.host.policy:
        return set()
    return {seat for seat, bot in table.bots.items() if bot.sideboard} - table.ready


async def _commit_game(match: Match) -> None:
    await match.wake()  # The players' stops are in the game before, which may have left memory.
    table = match.table
    number = len(table.games) + 1
    game, (private, public) = table.game_id(number), draw_spare_key()
    secret = Secret.draw() if match.host.seed is None else Secret.seeded(f"{match.host.seed} {game}")
    chooser = table.game.sealed.chooser if table.game and table.game.sealed else None
    seats = [taken for taken in table.seats if taken]
    names = [Text.salted(taken.setup.name) for taken in seats]
    setups = tuple([replace(await _setup(match, taken), name=names[taken.seat].reference) for taken in seats])
    fork, _ = await read_fork(match.host, table.fork)
    format, house, terms = table.format, table.settings.house, _terms(table)
    rules = format.recorded_rules(len(setups), house)
    start = Start(format.seated(setups, house), format.rules, chooser=chooser, fork=fork, rules=rules)
    commitment = await in_slices(lambda: secret.commit(game, RULES_VERSION, start, table.cards_for(start), terms))
    commitment = replace(
        commitment,
        seats=tuple(
            replace(
                each,
                remote=taken.seat in table.people,
                pledge=table.pledges.get(taken.seat),
                seating=taken.seating,
                checked_by=None if same_rules(taken.checked_by) else taken.checked_by,
            )
            for each, taken in zip(commitment.seats, seats, strict=True)
        ),
        match=MatchPlace(table.id, table.rules, number, tuple(table.wins(taken.seat) for taken in seats), chooser),
        spare_key=public,
    )
    signed = match.host.signer.sign(commitment)
    match.game = None
    committed = GameCommitted(game, secret.hex(), RULES_VERSION, start, signed, terms, private)
    await match.store(committed, beside=(TextKept(name).event() for name in names))


def _terms(table: Table) -> TableTerms:
    if (clock := table.settings.clock) is None:
        return TableTerms(table.assisted)
    whole = tuple(1000 * clock.time if seat in table.people else None for seat in range(len(table.seats)))
    left = table.game.sealed.clocks if table.game and table.game.sealed else None
    return TableTerms(table.assisted, left or whole, 1000 * clock.increment)


async def _setup(match: Match, taken: SeatTaken) -> SeatSetup:
    if match.game is None:
        return taken.setup
    viewer = await match.game.follow(taken.seat)
    stops = viewer.view.players[taken.seat].stops or taken.setup.stops
    return replace(taken.setup, stops=stops.between_games())


_STEPS: dict[Stage, Callable[[Match], Awaitable[int | None]]] = {
    Stage.SEATING: _seating,
    Stage.SHUFFLING: _shuffling,
    Stage.PLAYING: _playing,
    Stage.SIDEBOARDING: _sideboarding,
}
