"""Motions, by the consent of every person still in the game. Bots have no vote, and wait for the result."""

from contextlib import suppress

from domain.events.table import MotionLapsed, MotionMade, Voted
from projections.motions import Motions
from server.protocol.endpoints import Client
from server.protocol.fairness import Propose, Vote
from server.services.tables import timeouts
from server.services.tables.live_game import LiveGame
from server.services.tables.match import Match, at_table
from server.services.tables.motions import KINDS
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.work.suspending import in_slices


@at_table
async def propose(match: Match, client: Client, request: Propose) -> None:
    seat, game = match.seat_of(client), match.live_game()
    people = game.still_playing(match.table.people)
    if seat not in people:
        raise Rejected(ErrorCode.FORBIDDEN, "you are no longer in this game")
    if game.motions.open:
        raise Rejected(ErrorCode.NOT_NOW, "another request is waiting for an answer")
    kind, made = KINDS[request.motion], MotionMade(seat, request.motion, tuple(s for s in people if s != seat))
    kind.allowed(match, game, made)
    await match.notify(await in_slices(lambda: kind.worded(match, game, made, request)))


@at_table
async def vote(match: Match, client: Client, request: Vote) -> None:
    seat, motions = match.seat_of(client), match.live_game().motions
    if motions.open is None or request.motion != motions.number or _has_lapsed(motions):
        raise Rejected(ErrorCode.NOT_NOW, "that request is no longer open")
    if seat not in motions.awaiting and (request.yes or seat != motions.open.player):
        raise Rejected(ErrorCode.NOT_NOW, "that request is not waiting for your answer")
    await match.notify(Voted(seat, request.yes))


async def settle(match: Match, game: LiveGame) -> int | None:
    """Carries out the open motion or lets it lapse, if that is due. Otherwise says when it will lapse."""
    motions = game.motions
    if (made := motions.open) is None:
        return None
    kind, concerned = KINDS[made.motion], [made.player, *motions.awaiting]
    if kind.stands(match, game, made) and game.still_playing(concerned) == concerned:
        if not motions.awaiting:
            with suppress(Rejected):
                if await kind.carry(match, made):
                    return None
        elif not _has_lapsed(motions):
            return motions.made_at + timeouts.VOTE
    await match.notify(MotionLapsed())
    return None


def _has_lapsed(motions: Motions) -> bool:
    return motions.outlived or motions.made_at + timeouts.VOTE <= now()
