"""Clocks and absences. Each step makes at most one move, and otherwise says when it will."""

from domain.events.game import Forfeiture
from domain.events.inputs import Forfeit
from domain.events.table import ClocksSet, Disconnected, Reconnected, Resumed
from server.model.table_facts import Ending, Stage
from server.services.tables import timeouts
from server.services.tables.live_game import LiveGame
from server.services.tables.match import Match
from server.services.tables.status import silence_ends
from server.system.time import now


async def note_presence(match: Match, game: LiveGame) -> int | None:
    table, members = match.table, match.members
    timed = table.settings.clock is not None
    if not timed and len(table.people) < 2:
        return None
    if await match.note_downtime():
        return None
    dues = []
    for seat in game.still_playing(table.people):
        if seat in members.audiences:
            if seat in game.clocks.absent:
                await match.notify(Reconnected(seat))
                return None
        elif seat not in game.clocks.absent:
            if timed or members.absent_since(seat) + timeouts.BLIP <= now():
                await match.notify(Disconnected(seat))
                return None
            dues.append(members.absent_since(seat) + timeouts.BLIP)
    return min(dues, default=None)


async def watch_clocks(match: Match, game: LiveGame) -> int | None:
    terms, clocks, at = match.entry.committed.terms, game.clocks, now()
    if terms.clocks and not clocks.setting:
        await match.notify(ClocksSet(terms.clocks, terms.increment, timeouts.GRACE))
    elif clocks.pause_ends is not None:
        if clocks.pause_ends > at:
            return clocks.pause_ends
        with game.as_of(at):
            await match.notify(Resumed())
    elif (falls := clocks.flag_falls) is not None:
        if falls > at:
            return falls
        assert clocks.running is not None
        with game.as_of(at):
            await match.play(Forfeit(clocks.running, Forfeiture.CLOCK), ending=Ending.TIME)
    return None


def announce_silence(match: Match) -> int | None:
    """Tells the table when a player is close to being removable for not answering, and when that is over."""
    ends = silence_ends(match, match.game) if match.game and match.table.stage is Stage.PLAYING else None
    due = None if ends is None else ends - timeouts.GRACE
    near = due is not None and due <= now()
    if match.game and near != match.silence_announced:
        match.silence_announced = near
        match.tell_status()
    return None if near or not match.members else due
